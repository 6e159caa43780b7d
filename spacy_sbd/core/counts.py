"""A lexicon as the core reads it."""

from collections.abc import Sequence
from typing import final

import numpy as np

from .categories import TAGS, USAGES
from .primitives import Chars, Int, View, native, native_class
from .table import Table

TAG_COUNT: Int = len(TAGS)
USAGE_COUNT: Int = len(USAGES)

#: A word's habits, as bits.
FAMILIAR_WORD: Int = 1
DOTTED_WORD: Int = 2  #: it often has a period of its own
LINKING_WORD: Int = 4  #: it hardly ever ends a sentence
OPENING_WORD: Int = 8  #: with a capital, it is more likely to open a sentence than to be a name


def _habits(counts: np.ndarray) -> np.ndarray:
    usage = counts[:, len(TAGS) :].T.astype(np.int64)
    initial, last, lower, capitalised, dotted = usage
    seen = np.maximum(counts[:, : len(TAGS)].sum(axis=1), initial + lower + capitalised)
    familiar = seen >= 3
    return (
        FAMILIAR_WORD * familiar
        + DOTTED_WORD * (10 * dotted > last)
        + LINKING_WORD * ((seen >= 100) & (200 * last < seen))
        + OPENING_WORD * (familiar & (initial + lower / 20 > 3 * capitalised))
    )


@final
@native_class
class Counts:
    """A lexicon's words, and for each the counts of its tags and usages. Threads share it."""

    words: Table
    counts: View
    habits: View  #: of no word, and then of each
    bare: Int  #: the row of the empty ending, which stands for any unknown word

    def __init__(self, words: Sequence[str], counts: np.ndarray) -> None:
        if counts.shape != (len(words), TAG_COUNT + USAGE_COUNT) or " " not in words:
            raise ValueError("its words and counts do not fit together")
        self.words, self.bare = Table(words), words.index(" ")
        self.counts = View(np.ascontiguousarray(counts, np.uint32).view(np.int32).ravel())
        self.habits = View(np.append(0, _habits(counts)).astype(np.int32))

    @native
    def count(self, row: Int, column: Int) -> Int:
        """One of a word's counts."""
        return max(self.counts.ints[row * (TAG_COUNT + USAGE_COUNT) + column], 0)

    @native
    def habits_of(self, folded: Chars, size: Int) -> Int:
        """None for a word that is not here."""
        return self.habits.ints[self.words.find(folded, 0, size) + 1]
