"""The word network's scores for a text that arrives a piece at a time."""

import re
from itertools import accumulate

import numpy as np

from .features import CASE_MEMORY, LONGEST_WORD, cases
from .network import WordModel

_SPACED_WORD = re.compile(r"\s*\S+")
_BATCH = 1024  # words: the activations of so many stay in the processor's cache
_NO_SCORES = np.zeros((0, 2), np.intp)


class Words:
    """Cuts a growing text into words. A word is complete once whitespace follows it."""

    def __init__(self, start: int) -> None:
        self._position = start  # the offset of the next piece
        self._unfinished = ""

    def feed(self, piece: str, final: bool) -> tuple[list[str], list[int]]:
        """The start of each word that this piece completes, and the offset of its end."""
        text = self._unfinished + piece
        base = self._position - len(self._unfinished)
        self._position += len(piece)
        words = text.split()
        sizes = map(len, _SPACED_WORD.findall(text.rstrip()))
        ends = list(accumulate(sizes, initial=base))[1:]
        if words and max(map(len, words)) > LONGEST_WORD:
            words = [word[:LONGEST_WORD] for word in words]
        self._unfinished = ""
        if ends and ends[-1] == self._position and not final:
            self._unfinished = words.pop()
            ends.pop()
        return words, ends


class Gaps:
    """Scores the gap after each word of one run of text, once enough words follow it."""

    def __init__(self, model: WordModel) -> None:
        self._model = model
        self._words: list[str] = []  # some that are scored, as context, and those that wait
        self._shapes = np.zeros(0, np.float32)  # of the last CASE_MEMORY words
        self._cases = np.zeros(0, np.intp)
        self._scored = 0

    def feed(self, words: list[str], final: bool) -> np.ndarray:
        """The END and PAUSE scores of the next gaps. The last word of all has scores too."""
        if len(words) <= _BATCH:
            return self._feed(words, final)
        batches = -(-len(words) // _BATCH)
        size = -(-len(words) // batches)
        return np.concatenate(
            [
                self._feed(words[at : at + size], final and at + size >= len(words))
                for at in range(0, len(words), size)
            ]
        )

    def _feed(self, words: list[str], final: bool) -> np.ndarray:
        network, scored = self._model.network, self._scored
        self._words += words
        ready = len(self._words) - (0 if final else network.right)
        if ready <= scored:
            return _NO_SCORES
        rows = self._model.look_up(self._words)
        shapes = np.concatenate([self._shapes, rows[len(self._cases) :, -1]])
        new = cases(shapes.astype(np.intp))[len(self._shapes) :]
        found = np.concatenate([self._cases, new])
        spent = max(ready - network.left, 0)
        self._shapes, self._cases = shapes[-CASE_MEMORY:], found[spent:]
        self._words, self._scored = self._words[spent:], ready - spent
        return network(rows[:, :-1], found)[scored:ready]
