"""A model's part for unpunctuated text: the word network, and the words that it has met."""

from collections.abc import Mapping, Sequence
from itertools import compress
from weakref import WeakKeyDictionary

import numpy as np

from .. import arrays
from ..lexicon.lexicon import Lexicon
from ..model import Model
from ..networks.word import WordNetwork, needs_priors
from . import UNPUNCTUATED
from .affixes import Affixes
from .cuts import Lengths
from .features import CASES, FEATURES, LOWER, describe
from .units import Characters, Words

_CACHE_LIMIT = 60_000  # words


class WordModel:
    """The network with its lexicon, and a bounded table of the vectors of words seen so far.

    Threads can share it: entries are never changed, and a full table is replaced, not emptied.
    """

    def __init__(self, stored: Mapping[str, np.ndarray], lexicon: Lexicon) -> None:
        self.affixes = affixes = Affixes.read(stored)
        #: Whether it reads a script without spaces, a character at a time.
        self.characters = bool(affixes and affixes.characters)
        #: Given the offset of a text, this makes what cuts it into the network's units.
        self.units: type[Words | Characters] = Characters if self.characters else Words
        self.network = WordNetwork(stored, FEATURES, CASES, affixes.size if affixes else 0)
        self.threshold = float(stored["threshold"])
        self.lengths = Lengths(stored["lengths"], self.threshold, self.characters)
        self.lexicon = lexicon
        self._table: dict[str, bytes] = {}

    def look_up(self, words: Sequence[str]) -> np.ndarray:
        """For each word, its vector followed by its shape."""
        table = self._table
        try:
            rows = b"".join(map(table.__getitem__, words))
        except KeyError:
            if len(table) > _CACHE_LIMIT:
                table = self._table = {}
            self._add(table, [word for word in dict.fromkeys(words) if word not in table])
            rows = b"".join(map(table.__getitem__, words))
        return np.frombuffer(rows, np.int16).reshape(len(words), self.network.width + 1)

    def _add(self, table: dict[str, bytes], words: list[str]) -> None:
        """Most words are spelt as their entries are, and need nothing from the lexicon."""
        network = self.network
        rows = network.vocabulary.rows(words)
        needy = needs_priors(rows, network.complete)
        if plain := list(compress(words, (~needy).tolist())):
            _store(table, plain, network.embed(rows[~needy]), LOWER)
        if rest := list(compress(words, needy.tolist())):
            found = describe(self.lexicon, network.vocabulary, rest, self.affixes)
            vectors = network.embed(found.rows, found.features, found.affixes)
            _store(table, rest, vectors, found.shapes)


def _store(
    table: dict[str, bytes], words: list[str], vectors: np.ndarray, shapes: np.ndarray | int
) -> None:
    rows = np.empty((len(words), vectors.shape[1] + 1), np.int16)
    rows[:, :-1], rows[:, -1] = vectors, shapes
    table.update(zip(words, rows.view(f"V{rows[0].nbytes}").ravel().tolist(), strict=True))


_LOADED: WeakKeyDictionary[Model, WordModel] = WeakKeyDictionary()


def word_model(model: Model) -> WordModel:
    """A model's part for unpunctuated text, parsed when it is first asked for."""
    found = _LOADED.get(model)
    if found is None:
        lexicon = model.lexicon
        found = model.read(UNPUNCTUATED, lambda data: WordModel(arrays.Stored(data), lexicon))
        _LOADED[model] = found
    return found
