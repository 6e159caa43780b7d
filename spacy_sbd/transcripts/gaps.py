"""The word network's scores for a text that arrives a piece at a time."""

import re
from itertools import accumulate

import numpy as np

from .features import CASE_MEMORY, LONGEST_WORD, cases
from .network import WordModel

_SPACED_WORD = re.compile(r"\s*\S+")
_BATCH = 1024  # words: the vectors of so many stay in the processor's cache
_NO_SHAPES = np.zeros(0, np.int16)


class Words:
    """Cuts a growing text into words. A word is complete once whitespace follows it."""

    def __init__(self, start: int) -> None:
        self._position = start  # the offset of the next piece
        self._unfinished = ""

    def feed(self, piece: str, final: bool) -> tuple[list[str], list[int]]:
        """The start of each word that this piece completes, and the offset of its end."""
        if self._position == 0 and piece.startswith("\ufeff"):
            piece = " " + piece[1:]
        text = self._unfinished + piece
        base = self._position - len(self._unfinished)
        self._position += len(piece)
        words = text.split()
        if not final and len(words) == 1 and len(words[0]) == len(text):  # still the same word
            self._unfinished = text[:LONGEST_WORD]
            return [], []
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

    def __init__(self, model: WordModel, outputs: int = 2) -> None:
        self._model, self._outputs = model, outputs
        self._run = model.network.start()
        self._shapes = _NO_SHAPES  # of the last CASE_MEMORY words, since the first capital

    def feed(self, words: list[str], final: bool) -> np.ndarray:
        """The first `outputs` scores of the next gaps. The last word of all has scores too."""
        if len(words) > _BATCH:
            starts = range(0, len(words), _BATCH)
            return np.concatenate(
                [self.feed(words[at : at + _BATCH], final and at == starts[-1]) for at in starts]
            )
        rows, added = self._model.look_up(words), self._model.network.cases
        if len(self._shapes) or np.count_nonzero(rows[:, -1]):
            shapes = np.concatenate([self._shapes, rows[:, -1]])
            added = added.take(cases(shapes)[len(self._shapes) :], axis=0)
            self._shapes = shapes[-CASE_MEMORY:]
        else:
            added = added[0]  # lower case, with no starter before it
        return self._run.feed(rows[:, :-1] + added, final)[:, : self._outputs]
