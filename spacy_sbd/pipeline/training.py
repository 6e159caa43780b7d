"""What the component needs to train under spaCy's loop and optimizer."""

import os
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from spacy.training import Example

from .. import arrays, papers
from ..engine.factory import scan_rules, window_scorer
from ..errors import ModelError
from ..lexicon.lexicon import Lexicon
from ..model import PUNCTUATED, Model
from ..options import Options
from ..training.cards import with_network
from ..training.descent import backpropagate
from ..training.punctuated.examples import Examples as Candidates
from ..training.punctuated.examples import make_examples
from ..training.punctuated.fit import as_batch, open_cells, open_network, pack_network
from ..training.punctuated.tuning import REHEARSED, ordinary_examples
from ..training.starting import check_trainable, with_counts
from ..training.tagged import read_tagged
from ..training.transcripts import (
    examples_for,
    familiar_examples,
    pack,
    rehearsed,
    train_unpunctuated,
)
from ..training.transcripts.examples import Source
from ..training.transcripts.fit import backpropagate as backpropagate_words
from ..training.transcripts.network import import_weights as import_word_weights
from ..transcripts import UNPUNCTUATED
from ..transcripts.network import word_model
from .gold import read_gold

#: A batch is taken for this much of the corpus, to judge how rare its words are.
_BATCH_SHARE = 0.02
#: However few candidates a batch has, so many are rehearsed at a time, which steadies the steps.
_FEWEST_REHEARSED = 32
_DATA = "the user's corpus, in spaCy's training loop"


class PunctuatedTrainer:
    """Holds the window network in thinc, at full precision, beside the model that it came from.

    Unless it starts from scratch, it rehearses that model's view of ordinary text at every step.
    """

    def __init__(self, model: Model, options: Options, scratch: bool, network: Any) -> None:
        if network is None:
            network = open_network(None if scratch else model.files[PUNCTUATED], _seed())
        self.network = network
        self._model, self._options, self._scratch = model, options, scratch
        self._rules = scan_rules(model, options)
        self._random = np.random.default_rng(_seed())

    def backpropagate(self, examples: Iterable[Example]) -> float:
        """Add the gradient for the candidates of some examples, and return the loss."""
        gold = list(filter(None, map(read_gold, examples)))
        labelled = make_examples(
            (document for document, _ in gold),
            window_scorer(self._model, self._options).describe,
            self._rules,
            dict(gold),
        )
        if not labelled:
            return 0.0
        open_cells(self.network, labelled)
        if not self._scratch and (ordinary := _ordinary(self._model)):
            size = REHEARSED, max(len(labelled), _FEWEST_REHEARSED)
            for chosen in self._random.integers(len(ordinary), size=size):
                backpropagate(self.network, as_batch(ordinary, chosen))
        return backpropagate(self.network, as_batch(labelled))

    def export(self) -> Model:
        """The model with the network's present weights."""
        content = pack_network(self.network)
        return with_network(self._model, "punctuated", content, _DATA, scratch=self._scratch)


class TranscriptTrainer:
    """The same for the word network. Its vocabulary stays as it is."""

    def __init__(self, model: Model, scratch: bool) -> None:
        if UNPUNCTUATED not in model.files:
            raise ModelError(
                "the model has no part for transcripts yet: `nlp.initialize` with examples "
                "makes one, as `spacy-sbd train --mode unpunctuated` does"
            )
        self._model, self._random = model, np.random.default_rng(_seed())
        self._entries = list(word_model(model).network.vocabulary)
        self._stored = model.read(UNPUNCTUATED, arrays.unpack)
        self.network = import_word_weights(self._stored, len(self._entries), self._random)
        self._teacher = import_word_weights(self._stored, len(self._entries), self._random)
        self._familiar = None if scratch else familiar_examples(model, self._entries)

    def backpropagate(self, examples: Iterable[Example]) -> float:
        """Add the gradient for the words of some examples, and return the loss."""
        sentences = [
            sentence
            for gold in map(read_gold, examples)
            if gold and not gold.unknown  # this network learns from whole sentences
            for sentence in gold.document.sentences()
            if any(map(str.isalnum, sentence))
        ]
        if not sentences:
            return 0.0
        source = Source(sentences, shuffled=0.4)
        supply = examples_for(self._model, source, self._entries, _BATCH_SHARE)
        size = round(supply.size)
        if self._familiar is not None:
            again = rehearsed(self._familiar, self._teacher, size, self._random)
            backpropagate_words(self.network, again)
        return backpropagate_words(self.network, supply.batch(size, self._random))

    def export(self) -> Model:
        """The model with the network's present weights."""
        stored = self._stored
        weights = pack(self.network, self._entries, stored["lengths"], float(stored["threshold"]))
        return with_network(self._model, "unpunctuated", weights, _DATA, scratch=False)


@lru_cache(maxsize=1)
def _ordinary(model: Model) -> Candidates:
    """What is rehearsed. It takes seconds to make, and does not belong in a trainer's pickle."""
    return ordinary_examples(model, 0)[2]


def _seed() -> int:
    """A seed from the global generator, which spaCy's `system.seed` has set."""
    return int(np.random.randint(1 << 30))


def start_training(
    model: Model,
    options: Options,
    get_examples: Callable[[], Iterable[Example]] | None = None,
    scratch: bool = False,
    network: Any = None,
) -> PunctuatedTrainer | TranscriptTrainer:
    """A trainer for the network that the options use."""
    check_trainable(
        model,
        "list the component in frozen_components, or name a system under [initialize.components]",
    )
    if options.mode != "unpunctuated":
        return PunctuatedTrainer(model, options, scratch, network)
    if network is not None:
        raise ValueError("network is for punctuated text, and cannot go with mode='unpunctuated'")
    scratch = scratch or UNPUNCTUATED not in model.files
    if get_examples and scratch:
        documents = [gold.document for gold in map(read_gold, get_examples()) if gold]
        model = train_unpunctuated(model, documents, from_scratch=True, seed=_seed())
    return TranscriptTrainer(model, scratch)


def train_system(model: Model, system: Any, settings: Any, examples: Iterable[Example]) -> Model:
    """One of the papers' systems, trained on the examples with the model's lexicon."""
    if not isinstance(settings, dict | None):
        raise ValueError(f"settings must be a mapping from names to values, not {settings!r}")
    documents = (gold.document for gold in map(read_gold, examples) if gold)
    settings = {"lang": model.language.code, **(settings or {})}
    trained = papers.train(system, documents, model.lexicon, **settings)
    return trained.replace({}, {part: model.card[part] for part in model.card.keys() & {"lexicon"}})


def with_lexicon(model: Model, path: Any, tagset: str) -> Model:
    """The model with the counts of a tagged corpus added to its lexicon."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"lexicon must be the path of a tagged corpus or null, not {path!r}")
    counts = Lexicon.build(read_tagged(path, tagset=tagset), spaced=model.language.spaced)
    return with_counts(model, counts)
