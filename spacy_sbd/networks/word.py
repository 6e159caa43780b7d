"""The word network: embeddings, residual dilated convolutions, and a few outputs for each word.

Weights and activations are whole numbers, so a score does not depend on the processor, nor on how
many words are read at once.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .. import arrays
from ..core.network.dense import Dense
from ..core.network.residual import ResidualRun, ResidualStack
from ..core.text.table import Table
from ..lazy import lazy

#: Weights are whole multiples of 1/WEIGHT_SCALE; activations and scores, of 1/ACTIVATION_SCALE.
WEIGHT_SCALE, ACTIVATION_SCALE = 256, 128
#: The embeddings of words are most of the file, so they are stored more coarsely than the rest.
#: They can be narrower than the network, and then fill the start of a vector.
EMBEDDING_SCALE = 16
EMBEDDINGS = ("embed.words", "embed.affixes")
#: The outputs: a sentence ends after the word; a sentence or a clause does; a comma follows, if
#: no end does; the word is in a question; it has a capital, if it is not its sentence's first.
#: Where the units are characters, the last says that the comma, if there is one, is "、".
#: Older files have only the first two.
END, PAUSE, COMMA, QUESTION, CAPITAL = range(5)
OUTPUTS = 5

_SHIFT = 8  # divides by WEIGHT_SCALE


def to_bytes(stored: Mapping[str, np.ndarray]) -> bytes:
    """The content of `unpunctuated.npz`. What splitting reads stays plain, to load quickly."""
    return arrays.pack(stored, [name for name in stored if not name.startswith("spelling.")])


def needs_priors(rows: np.ndarray, complete: int) -> np.ndarray:
    """Which words get priors and affixes added: the first `complete` entries hold theirs."""
    return (rows == 0) | (rows > complete)


class Vocabulary(Mapping[str, int]):
    """Each line's number, from 1. It is ready in a fifth of the time that a dict takes."""

    def __init__(self, lines: str) -> None:
        self._lines, self._table = lines, Table()
        self._table.add_lines(lines)

    def __len__(self) -> int:
        return self._table.count

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines.split("\n")[:-1])

    def __getitem__(self, word: str) -> int:
        if row := self.get(word, 0):
            return row
        raise KeyError(word)

    def get(self, word: str, default: Any = None) -> Any:
        """A word's row, or the default."""
        return self._table.numbers([word])[0] + 1 or default

    def rows(self, words: list[str]) -> np.ndarray:
        """The row of each word, or 0."""
        return np.array(self._table.numbers(words), np.intp) + 1


class WordNetwork:
    """The weights of `unpunctuated.npz`, for so many features, kinds of case and affixes."""

    def __init__(
        self, stored: Mapping[str, np.ndarray], features: int, cases: int, affixes: int = 0
    ) -> None:
        def weights(name: str, *shape: int) -> np.ndarray:
            found = stored[name]
            if found.shape != shape or not found.size:
                raise ValueError(f"{name} has shape {found.shape}, not {shape}")
            if found.dtype.kind != "i" or found.itemsize > (1 if name in EMBEDDINGS else 2):
                raise ValueError(f"{name} holds numbers of the type {found.dtype}")
            return found

        def layer(name: str, bias: str | None, inputs: int, outputs: int) -> Dense:
            added = weights(bias, outputs) if bias else np.zeros(outputs)
            matrix = weights(name, inputs, outputs).astype(np.int16, copy=False)
            return Dense(matrix, added.astype(np.int32) * ACTIVATION_SCALE)

        self.vocabulary = entries = Vocabulary(arrays.to_lines(stored["vocabulary"]))
        self.complete = int(stored.get("complete", 0))
        self._forms = arrays.to_lines(stored["forms"]) if "forms" in stored else ""
        self.width = width = stored["embed.cases"].shape[1]
        narrow = min(stored["embed.words"].shape[1], width)
        self._words = weights("embed.words", len(entries) + 1, narrow)
        self._affixes = weights("embed.affixes", affixes, narrow) if affixes else None
        self._features = layer("embed.features", None, features, width)
        halves = weights("embed.cases", cases, width) * (ACTIVATION_SCALE / WEIGHT_SCALE)
        #: What each kind of case adds to a word's vector.
        self.cases = np.rint(halves).astype(np.int16)
        blocks = []
        for index, (left, right) in enumerate(stored["reaches"].tolist()):
            name, hidden = f"block{index}", len(stored[f"block{index}.b"])
            inner = layer(f"{name}.W", f"{name}.b", 3 * width, hidden)
            outer = layer(f"{name}.V", None, hidden, width)
            blocks.append((left, right, inner, outer))
        if not blocks or f"block{len(blocks)}.W" in stored:
            raise ValueError("its blocks and their reaches differ in number")
        self.outputs = OUTPUTS if len(stored["output.b"]) > 2 else 2
        output = layer("output.W", "output.b", width, self.outputs)
        self._blocks = ResidualStack(blocks, output, _SHIFT)
        #: How many words before and after a word its scores depend on.
        self.left, self.right = stored["reaches"].sum(axis=0).tolist()

    @lazy
    def forms(self) -> dict[str, str]:
        """Spellings such as "NASA" and "iPhone", by their lower case."""
        return {form.lower(): form for form in self._forms.split("\n")[:-1]}

    def embed(
        self,
        rows: np.ndarray,
        features: np.ndarray | None = None,
        affixes: np.ndarray | None = None,
    ) -> np.ndarray:
        """A vector for each row of the vocabulary. Complete entries need nothing else."""
        vectors = np.zeros((len(rows), self.width), np.int16)
        _add(vectors, self._words[rows])
        if features is not None and affixes is not None:
            needed = needs_priors(rows, self.complete)[:, None]
            whole = np.rint(features * needed * ACTIVATION_SCALE).astype(np.int16)
            vectors += self._features.rounded(whole, _SHIFT)
            for column in (affixes * needed).T:
                self.add_affixes(vectors, column)
        return vectors

    def add_affixes(self, vectors: np.ndarray, rows: np.ndarray) -> None:
        """Add an affix's embedding to each vector. That of row 0 is all zeros."""
        if self._affixes is not None:
            _add(vectors, self._affixes[rows])

    def start(self) -> ResidualRun:
        """What turns the vectors of one run of words into their scores, as they arrive."""
        return ResidualRun(self._blocks)


def _add(vectors: np.ndarray, embeddings: np.ndarray) -> None:
    scale = ACTIVATION_SCALE // EMBEDDING_SCALE
    vectors[:, : embeddings.shape[1]] += embeddings.astype(np.int16) * scale
