"""Teach each window network the new kinds, with the lessons of all the languages that share it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from random import Random

from corpora.languages import has_marks, training_passages
from corpora.sources import Sources
from recipes.kinds import common, english, languages
from recipes.languages.models import TUNED
from spacy_sbd.bundled import GENERAL
from spacy_sbd.model import PUNCTUATED, Model
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.synthesis import example_documents

#: The epochs, and the weight of a taught candidate beside a rehearsed one.
_ENGLISH, _OTHERS = (4, 0.7), (6, 0.25)
#: These keep the network that they had: with the new one they fall by over 0.15 on their test set.
KEPT = ("zu",)
_STORIES = 8  # of each language, for the general model


def _general_lessons(sources: Sources, model: Model, seed: int) -> common.Lessons:
    """The general model shares the network, and learns nothing of its own."""
    random = Random(seed)
    names = [n for n in sources.names(use="ship") if "ntrex" in n and has_marks(n.split("/")[0])]
    stories = (
        story for n in names for story in random.sample(training_passages(sources, n), _STORIES)
    )
    found = chain(map(Document.join, stories), example_documents(model.language, 1500, seed))
    rehearsed = common.described(model, found)
    return common.Lessons(rehearsed.take(slice(0)), rehearsed)


def lessons(sources: Sources, model: Model, seed: int) -> common.Lessons:
    """What a model's network is to learn, and to keep, of its language."""
    make = {"en": english.lessons, GENERAL: _general_lessons}.get(model.language.code)
    return (make or languages.lessons)(sources, model, seed)


def trained(
    models: Sequence[Model], taught: Mapping[str, common.Lessons], seed: int
) -> Iterator[Model]:
    """Each model, with a network that has gone on learning if its language has lessons."""
    sharing: dict[bytes, list[Model]] = defaultdict(list)
    for model in models:
        sharing[model.files[PUNCTUATED]].append(model)
    for network, group in sharing.items():
        codes = [model.language.code for model in group]
        if parts := [taught[code] for code in codes if code in taught]:
            epochs, weight = _ENGLISH if codes == ["en"] else _OTHERS
            network = common.continued(network, parts, seed, epochs, weight)
        for model in group:
            yield model if model.language.code in KEPT else model.replace({PUNCTUATED: network})


def is_taught(model: Model) -> bool:
    """Few kinds apply to a script with spaces and no capitals: too few for a network of its own."""
    language = model.language
    is_own = language.marked_by_spaces or language.code in TUNED
    return language.cased or not (language.spaced and is_own)


def build(sources: Sources, models: Sequence[Model], seed: int) -> Iterator[Model]:
    """The models after their lessons, in any order."""
    taught = {m.language.code: lessons(sources, m, seed) for m in models if is_taught(m)}
    return trained(models, taught, seed)
