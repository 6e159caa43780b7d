"""Put the languages' lexicons, networks and cards together.

One network learns from all the languages whose sentences end in a mark, English among them. Thai
and Lao, where every space is a candidate, each have their own.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from benchmarks.scoring import score_sentences
from corpora import languages
from corpora.documents import documents
from corpora.pretraining import train_network
from corpora.sources import Sources
from recipes import cards
from recipes.languages import examples, lexicons, text
from spacy_sbd import Splitter
from spacy_sbd.bundled import DATA, GENERAL
from spacy_sbd.lexicon.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import ABBREVIATIONS, GAPS, LANGUAGE, LEXICON, PUNCTUATED, WORDS, Model
from spacy_sbd.model.saving import write_files
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.folds import FOLDS, others
from spacy_sbd.training.punctuated.examples import Examples
from spacy_sbd.training.punctuated.fit import fit, open_network, pack_network

CODES = sorted({path.parent.name for path in DATA.glob(f"*/{LANGUAGE}")} - {"en", GENERAL})
#: Where spaces end sentences, few do. F1 is best at a threshold of one half if they weigh more.
_END_WEIGHT = np.float32(2.2)
_EPOCHS = 6
#: The languages in which the shared network gains from tuning on their own text.
TUNED = ("ar", "ckb", "gu", "it", "ja", "ps", "zh")
_ENGLISH = ("en/en_ewt-ud-train.conllu.gz", "en/gum-train.tar.gz")
_ALL_DATA = {
    "name": "the data of all the bundled languages, credited in NOTICE.md",
    "source": "corpora/sources.tsv",
    "licence": "CC BY-SA 4.0",
}


@dataclass
class Counted:
    """A language's model without a network, and its text in folds."""

    model: Model
    folds: list[list[text.Story]]
    unseen: list[Lexicon]  #: for each fold, the lexicon of the others


@dataclass
class Prepared:
    """A language's model without a network, and what a network is to learn of it."""

    model: Model
    examples: Examples
    for_general: list[Document]


def _written_files(code: str) -> dict[str, bytes]:
    paths = [DATA / code / name for name in (LANGUAGE, ABBREVIATIONS, WORDS)]
    return {path.name: path.read_bytes() for path in paths if path.exists()}


def _bare(code: str, lexicon: Lexicon, card: dict[str, Any]) -> Model:
    files = {**_written_files(code), LEXICON: lexicon.to_bytes()}
    return Model.create(files, card={"lexicon": {**card, "words": len(lexicon)}})


def _sizes(stories: Iterable[text.Story]) -> dict[str, int]:
    """How many sentences there are with tags, and without."""
    tagged = untagged = 0
    for story in stories:
        tagged += len(story.tagged)
        untagged += 0 if story.tagged else len(story.sentences)
    return {"tagged": tagged, "untagged": untagged}


def count(sources: Sources, code: str) -> Counted:
    """Read a language's text, and count its words."""
    language = Language.from_json(_written_files(code)[LANGUAGE].decode())
    stories = text.read(sources, code)
    folds = [stories[index::FOLDS] for index in range(FOLDS)]
    counts = [lexicons.count(fold, language) for fold in folds]
    data = [*cards.credits(sources, text.source_names(sources, code)), cards.EXAMPLES_CREDIT]
    card = {"data": data, "sentences": _sizes(stories)}
    model = _bare(code, lexicons.assemble(counts, language), card)
    return Counted(model, folds, [lexicons.assemble(rest, language) for rest in others(counts)])


def prepare(counted: Counted, seed: int) -> Prepared:
    """Make a language's examples."""
    model, parts, general = counted.model, [], []
    random = Random(f"{seed} {model.language.code}")
    for fold, lexicon in zip(counted.folds, counted.unseen, strict=True):
        lesson = examples.lesson(model, fold, random)
        parts.append(examples.described(model, lesson, lexicon))
        general += examples.for_general(lesson, random)
    return Prepared(model, Examples.concatenate(parts), general)


def prepare_english(sources: Sources, english: Model, seed: int) -> Prepared:
    """Make examples with the lexicon and the lists of the English model."""
    model, random = _bare("en", english.lexicon, {}), Random(seed)
    labelled = [found for name in _ENGLISH for found in documents(sources, name)]
    lesson = examples.english_lesson(model, labelled, random)
    found = examples.described(model, lesson, model.lexicon)
    return Prepared(model, found, examples.for_general(lesson, random))


def prepare_general(prepared: Sequence[Prepared], seed: int) -> Prepared:
    """The general model, which knows the commonest words of every language."""
    lexicon = lexicons.general(each.model.lexicon for each in prepared)
    model = _bare(GENERAL, lexicon, {"data": [_ALL_DATA]})
    found = [document for each in prepared for document in each.for_general]
    lesson = examples.Lesson(found + examples.mixed(found, Random(seed)), model.describer)
    return Prepared(model, examples.described(model, lesson, lexicon), [])


def train_shared(prepared: Sequence[Prepared], seed: int) -> bytes:
    """The network of the languages that have marks."""
    parts = [each.examples for each in prepared if not each.model.language.marked_by_spaces]
    return pack_network(train_network(Examples.concatenate(parts), epochs=_EPOCHS, seed=seed))


def train_for_spaces(own: Prepared, english: Prepared, seed: int) -> bytes:
    """The network of a language whose sentences end at a space. English teaches it layout."""
    found = own.examples
    if not languages.has_marks(own.model.language.code):
        found = replace(found, weights=np.where(found.labels > 0.5, _END_WEIGHT, np.float32(1)))
    found = Examples.concatenate([found, english.examples])
    return pack_network(train_network(found, epochs=2, batch_size=256, decay=0.2, seed=seed))


def tuned(shared: bytes, own: Prepared, seed: int) -> bytes:
    """A copy of the shared network that has gone on learning from one language."""
    network = open_network(shared)
    return pack_network(fit(network, own.examples, epochs=4, rate=0.001, batch_size=256, seed=seed))


def scores(sources: Sources, model: Model) -> dict[str, float]:
    """Boundary F1 on the text that is held back of the model's language."""
    code, splitter = model.language.code, Splitter(model=model)
    is_general = code == GENERAL
    sets = {languages.MIXED: languages.mixed(sources)} if is_general else None
    return {
        name: round(100 * score_sentences(found, (splitter.split(d.text) for d in found)).f1, 2)
        for name, found in (sets or languages.held_back(sources, code)).items()
    }


def finished(sources: Sources, model: Model, network: bytes) -> Model:
    """The model with a network and its scores."""
    model = model.replace({PUNCTUATED: network})
    card = {"data": [_ALL_DATA], "scores": scores(sources, model)}
    return model.replace({}, card={"punctuated": card})


def build(sources: Sources, english: Model, seed: int) -> Iterator[Model]:
    """Every language's model but the English one, the general one first."""
    first = prepare_english(sources, english, seed)
    prepared = [prepare(count(sources, code), seed) for code in CODES]
    prepared.insert(0, prepare_general([first, *prepared], seed))
    shared = train_shared([first, *prepared], seed)
    for each in prepared:
        if each.model.language.marked_by_spaces:
            network = train_for_spaces(each, first, seed)
        else:
            network = tuned(shared, each, seed) if each.model.language.code in TUNED else shared
        yield finished(sources, each.model, network)


def write(model: Model, output: Path) -> None:
    """Write a language's folder, without its network if that is the general model's."""
    folder, shared = output / model.language.code, output / GENERAL / PUNCTUATED
    write_files(model.files, folder)
    if GAPS not in model.files:
        (folder / GAPS).unlink(missing_ok=True)
    is_shared = output.resolve() == DATA.resolve() and folder != shared.parent
    if is_shared and shared.read_bytes() == model.files[PUNCTUATED]:
        (folder / PUNCTUATED).unlink()
