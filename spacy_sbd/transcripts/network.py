"""The word network, run in NumPy: embeddings, residual dilated convolutions, and two outputs.

As in `models.window`, weights and activations are rounded to binary fractions. Every sum is
then exact in float32, and a score does not depend on how many words are read at once.
"""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from .. import arrays
from ..lexicon.lexicon import Lexicon
from ..model import Model
from ..networks.window import ACTIVATION_SCALE, WEIGHT_SCALE
from . import UNPUNCTUATED
from .cuts import Lengths
from .features import CASES, FEATURES, describe

#: The embeddings of words are most of the file, so they are stored more coarsely than the rest.
EMBEDDING_SCALE = 16
#: The outputs: a sentence ends after the word, and a sentence or a clause does.
END, PAUSE = range(2)

_CACHE_LIMIT = 60_000  # words


def spread(states: np.ndarray, left: int, right: int) -> np.ndarray:
    """Each row between those `left` before it and `right` after it; zeros beyond the ends."""
    count, width = states.shape
    wide = np.empty((count, 3, width), np.float32)
    wide[:left, 0] = wide[-right:, 2] = 0
    wide[left:, 0], wide[:, 1], wide[:-right, 2] = states[:-left], states, states[right:]
    return wide.reshape(count, 3 * width)


class WordNetwork:
    """The content of `unpunctuated.npz`. Scores are logits times ACTIVATION_SCALE."""

    def __init__(self, stored: Mapping[str, np.ndarray]) -> None:
        def weights(name: str, *shape: int, scale: float = 1 / WEIGHT_SCALE) -> np.ndarray:
            if stored[name].shape != shape:
                raise ValueError(f"{name} has shape {stored[name].shape}, not {shape}")
            return stored[name].astype(np.float32) * np.float32(scale)

        entries = arrays.to_strings(stored["vocabulary"])
        self.vocabulary = {word: row for row, word in enumerate(entries, 1)}
        width, bias = stored["embed.words"].shape[1], ACTIVATION_SCALE / WEIGHT_SCALE
        self._words = weights(
            "embed.words", len(entries) + 1, width, scale=ACTIVATION_SCALE / EMBEDDING_SCALE
        )
        self._features = weights("embed.features", FEATURES, width)
        self._cases = np.rint(weights("embed.cases", CASES, width, scale=bias))
        self._blocks = []
        for index, (left, right) in enumerate(stored["reaches"].tolist()):
            if not (0 < left <= 64 and 0 < right <= 64):
                raise ValueError(f"block {index} reaches {left} and {right} words")
            hidden = len(stored[f"block{index}.b"])
            inner = weights(f"block{index}.W", 3 * width, hidden)
            inner_bias = weights(f"block{index}.b", hidden, scale=bias)
            outer = weights(f"block{index}.V", hidden, width)
            self._blocks.append((left, right, inner, inner_bias, outer))
        if not self._blocks or f"block{len(self._blocks)}.W" in stored:
            raise ValueError("its blocks and their reaches differ in number")
        self._output = weights("output.W", width, 2), weights("output.b", 2, scale=bias)
        #: How many words before and after a word its scores depend on.
        self.left, self.right = stored["reaches"].sum(axis=0).tolist()
        self.lengths = Lengths(stored["lengths"], float(stored["threshold"]))

    def embed(self, rows: np.ndarray, features: np.ndarray) -> np.ndarray:
        """A vector for each described word."""
        rounded = np.rint(features * np.float32(ACTIVATION_SCALE))
        return self._words[rows] + np.rint(rounded.dot(self._features))

    def __call__(self, vectors: np.ndarray, cases: np.ndarray) -> np.ndarray:
        """The END and PAUSE scores of the gap after each of a run of words."""
        states = vectors + self._cases[cases]
        for left, right, inner, bias, outer in self._blocks:
            hidden = spread(states, left, right).dot(inner)
            hidden += bias
            change = np.rint(hidden.clip(0, np.inf, out=hidden), out=hidden).dot(outer)
            states += np.rint(change, out=change)
        matrix, bias = self._output
        return (states.dot(matrix) + bias).astype(np.intp)


class WordModel:
    """The network with its lexicon, and a bounded table of the vectors of words seen so far.

    Threads can share it: entries are never changed, and a full table is replaced, not emptied.
    """

    def __init__(self, network: WordNetwork, lexicon: Lexicon) -> None:
        self.network = network
        self.lexicon = lexicon
        self._table: dict[str, bytes] = {}

    def look_up(self, words: Sequence[str]) -> np.ndarray:
        """For each of one or more words, its vector followed by its shape."""
        table = self._table
        try:
            rows = b"".join(map(table.__getitem__, words))
        except KeyError:
            if len(table) > _CACHE_LIMIT:
                table = self._table = {}
            missing = [word for word in dict.fromkeys(words) if word not in table]
            known, features, shapes = describe(self.lexicon, self.network.vocabulary, missing)
            found = np.column_stack([self.network.embed(known, features), shapes])
            table.update(zip(missing, map(bytes, found.astype(np.float32, "C")), strict=True))
            rows = b"".join(map(table.__getitem__, words))
        return np.frombuffer(rows, np.float32).reshape(len(words), -1)


_LOADED: WeakKeyDictionary[Model, WordModel] = WeakKeyDictionary()


def word_model(model: Model) -> WordModel:
    """A model's part for unpunctuated text, parsed when it is first asked for."""
    found = _LOADED.get(model)
    if found is None:
        network = model.read(UNPUNCTUATED, lambda data: WordNetwork(arrays.unpack(data)))
        found = _LOADED[model] = WordModel(network, model.lexicon)
    return found
