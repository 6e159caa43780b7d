"""The word network's scores for a text that arrives a piece at a time."""

from functools import lru_cache

import numpy as np

from .affixes import LONGEST_RUN
from .features import CASE_MEMORY, cases, composed_entry
from .network import WordModel

_BATCH = 1024  # words: the vectors of so many stay in the processor's cache
_NO_SHAPES = np.zeros(0, np.int16)
_entry = lru_cache(maxsize=20_000)(composed_entry)


class Gaps:
    """Scores the gap after each word of one run of text, once enough words follow it."""

    def __init__(self, model: WordModel, outputs: int = 2) -> None:
        self._model, self._outputs = model, outputs
        self._run = model.network.start()
        self._shapes = _NO_SHAPES  # of the last CASE_MEMORY words, since the first capital
        self._entries: list[str] = []  # of the last few characters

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
        vectors, affixes = rows[:, :-1] + added, self._model.affixes
        if affixes and affixes.characters:
            entries = [*self._entries, *map(_entry, words)]
            self._model.network.add_affixes(vectors, affixes.of_run(entries)[len(self._entries) :])
            self._entries = entries[-LONGEST_RUN:]
        return self._run.feed(vectors, final)[:, : self._outputs]
