"""Train the English network from scratch, and put it in a model with its lexicon and card."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from random import Random

import numpy as np

from corpora import datasets
from corpora.pretraining import train_network
from corpora.sources import Sources
from recipes import cards
from recipes.english import documents, lexicon, text
from recipes.english.shortening import Shortener
from spacy_sbd import bundled
from spacy_sbd.bundled import DATA, GENERAL
from spacy_sbd.core.schema.descriptor import PRIORS
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.lexicon.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import LEXICON, PUNCTUATED, Model
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.punctuated.fit import open_network, pack_network
from spacy_sbd.training.synthesis import marked, read_examples, synthesise
from spacy_sbd.training.synthesis.material import Material

KINDS = ("labelled", "running", "shortened", "laid_out", "filled", "generated", "foreign")
GENERATED = 12_000  # documents in each fold
#: These kinds count more. Only they have ends without a mark, and the rarer phenomena.
_WEIGHTS = {"labelled": 2.5, "generated": 1.5}
_EPOCHS, _DECAY = 6, 0.1
_HASTY_SHARE = 0.05
_TAGGER_CREDIT = {
    "name": f"{lexicon.TAGGER} (tagger)",
    "source": "https://spacy.io/models/en",
    "licence": "MIT",
}


class Lessons:
    """The marked texts of one fold, in a method for each of the `KINDS`.

    The lexicon of `model` has not seen the fold, so that its words are as new as a user's.
    """

    def __init__(self, sources: Sources, fold: text.Text, model: Model, seed: str) -> None:
        self._sources, self._fold, self._model, self._seed = sources, fold, model, seed
        self._describer = model.describer

    def _random(self, kind: str) -> Random:
        return Random(f"{self._seed} {kind}")

    @cached_property
    def _sentences(self) -> list[str]:
        """Those that people labelled, and twice as many of edited prose."""
        fold = self._fold
        labelled = [s for found in chain(*fold.labelled.values()) for s in found.sentences()]
        written = (found for source, found in fold.known.items() if documents.is_written(source))
        known = [s for document in chain(*written) for s in chain(*document)]
        return labelled + self._random("").sample(known, min(len(known), 2 * len(labelled)))

    def labelled(self, random: Random) -> Iterator[str]:
        """Text that people labelled."""
        return documents.labelled(self._fold, self._describer, random)

    def running(self, random: Random) -> Iterator[str]:
        """Text that labels itself."""
        return documents.running(self._fold, self._describer, random)

    def shortened(self, random: Random) -> Iterator[str]:
        """The same, with abbreviations put in."""
        material = Material(self._sentences, self._describer, random)
        shorten = Shortener(self._describer, material.tag, random)
        return documents.shortened(self._fold, shorten, random)

    def laid_out(self, random: Random) -> Iterator[str]:
        """Text that real tools have laid out."""
        material = Material(self._sentences, self._describer, self._random("titles"))
        cache = self._sources.cache / "layouts" / f"en-{self._seed}.json"
        pages = documents.laid_out(self._fold, material, self._random("layouts"), cache)
        return documents.varied(pages, random)

    def filled(self, random: Random) -> Iterator[str]:
        """Plain paragraphs in short lines."""
        material = Material(self._sentences, self._describer, random)
        return chain(documents.filled(self._fold, random), documents.wired(material, random))

    def generated(self, random: Random) -> Iterator[str]:
        """Text from templates and examples. The describer learns its made-up abbreviations."""
        found, self._describer = synthesise(
            self._describer, self._sentences, read_examples("en"), GENERATED, random.getrandbits(32)
        )
        return map(marked.mark, found)

    def foreign(self, random: Random) -> Iterator[str]:
        """Text in other scripts."""
        general = replace(self._describer, language=Language(GENERAL), lexicon=Lexicon.build([]))
        found = [*read_examples("zh")[1], *read_examples("ja")[1]]
        for path in sorted((DATA / GENERAL / "examples").glob("*.txt")):
            examples = read_examples(GENERAL, path.stem)
            found += synthesise(general, [], examples, 8, random.getrandbits(32))[0]
        return map(marked.mark, found)

    def examples(self, kind: str) -> Examples:
        """The candidates of one kind. A few texts are read as a stream reads in haste."""
        random, self._describer = self._random(kind), self._model.describer
        parts: dict[bool, list[Document]] = {False: [], True: []}
        for found in getattr(self, kind)(random):
            parts[random.random() < _HASTY_SHARE].append(marked.unmark(found))
        examples = Examples.concatenate(
            [
                make_examples(part, self._describer, scan_rules(self._model, Options(), hasty))
                for hasty, part in parts.items()
            ]
        )
        return replace(examples, weights=examples.weighting() * np.float32(_WEIGHTS.get(kind, 1)))


def untrained(words: Lexicon) -> Model:
    """The bundled model with this lexicon and a random network."""
    files = {LEXICON: words.to_bytes(), PUNCTUATED: pack_network(open_network(None))}
    return bundled.read("en").replace(files)


def prepare(sources: Sources, seed: int) -> tuple[Model, Examples]:
    """The model with its new lexicon, and the examples for its network."""
    folds = text.folds(sources)
    whole, *unseen = map(untrained, text.lexicons(sources, folds))
    parts: list[Examples] = []
    for index, (fold, model) in enumerate(zip(folds, unseen, strict=True)):
        parts += map(Lessons(sources, fold, model, f"{seed}-{index}").examples, KINDS)
    return whole, Examples.concatenate(parts)


def train(examples: Examples, seed: int, priors: bool = True) -> bytes:
    """The content of `punctuated.npz`. Without `priors` the network is blind to parts of speech."""
    if not priors:
        shown = np.arange(examples.descriptors.shape[1]) >= PRIORS
        examples = replace(examples, descriptors=examples.descriptors * shown)
    network = train_network(examples, epochs=_EPOCHS, decay=_DECAY, seed=seed)
    if not priors:
        np.asarray(network.get_ref("embed").get_param("W"))[:, :PRIORS] = 0
    return pack_network(network)


def with_network(sources: Sources, model: Model, network: bytes) -> Model:
    """The model with this network, and a card that credits its sources and states its scores."""
    data = [*cards.credits(sources, text.names(sources)), _TAGGER_CREDIT]
    model = model.replace({PUNCTUATED: network})
    scores = cards.scores(sources, model, "punctuated", datasets.ENGLISH)
    spoken = cards.scores(sources, model, "unpunctuated", datasets.TRANSCRIPTS)  # by this lexicon
    card = {
        "unpunctuated": {**model.card["unpunctuated"], "scores": spoken},
        "lexicon": {"data": data, "words": len(model.describer.lexicon)},
        "punctuated": {"data": [*data, cards.EXAMPLES_CREDIT], "scores": scores},
    }
    return model.replace({}, card=card)


def build(sources: Sources, seed: int = 0, priors: bool = True) -> Model:
    """The English model. Its network for transcripts is the bundled one."""
    model, examples = prepare(sources, seed)
    return with_network(sources, model, train(examples, seed, priors))
