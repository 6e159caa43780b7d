"""A lexicon as the core reads it."""

from collections.abc import Sequence
from typing import final

import numpy as np

from .categories import TAGS, USAGES
from .primitives import (
    Chars,
    Int,
    Ints,
    Source,
    Store,
    View,
    code_of,
    native,
    native_class,
    prefetch,
)
from .table import Table

TAG_COUNT: Int = len(TAGS)
USAGE_COUNT: Int = len(USAGES)

#: A word's habits, as bits.
FAMILIAR_WORD: Int = 1
DOTTED_WORD: Int = 2  #: it often has a period of its own
LINKING_WORD: Int = 4  #: it hardly ever ends a sentence
OPENING_WORD: Int = 8  #: with a capital, it is more likely to open a sentence than to be a name

_LONGEST_EXPECTED: Int = 20
_HABIT_MASK: Int = 15
_PRINT_MASK: Int = (1 << 31) - 1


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


@native
def _fingerprint(text: Chars, start: Int, stop: Int) -> Int:
    """Two hashes of 31 bits, side by side. They are the same in every process.

    The higher one ignores the case of ASCII letters, so a word need not be folded to be expected.
    """
    high: Int = stop - start
    low: Int = 0
    for at in range(start, stop):
        high = (high + (code_of(text[at]) | 32)) * 0x5BD1E995 & _PRINT_MASK
        low = (low ^ code_of(text[at])) * 0x6C8E9CF5 & _PRINT_MASK
    return (high ^ high >> 16) << 31 | low


@final
@native_class
class Counts:
    """A lexicon's words, and for each the counts of its tags and usages. Threads share it."""

    words: Table
    counts: View
    #: For each word with habits, those below a part of its fingerprint. The first stage reads
    #: this for every candidate, so it is kept small enough for the processor's cache.
    habits: Store
    mask: Int
    bare: Int  #: the row of the empty ending, which stands for any unknown word

    def __init__(self, words: Sequence[str], counts: np.ndarray) -> None:
        if counts.shape != (len(words), TAG_COUNT + USAGE_COUNT) or " " not in words:
            raise ValueError("its words and counts do not fit together")
        self.words, self.bare = Table(words), words.index(" ")
        self.counts = View(np.ascontiguousarray(counts, np.uint32).view(np.int32).ravel())
        habits = _habits(counts)
        rows = np.flatnonzero(habits).tolist()
        self.mask = 2 ** int(np.log2(3 * len(rows) + 2)) - 1
        self.habits = Store(self.mask + 1)
        spelled: Store = Store(0)
        for row, bits in zip(rows, habits[rows].tolist(), strict=True):
            source: Source = Source(words[row])
            spelled.reserve(source.size)
            source.copy(0, source.size, spelled.chars, 0)
            mark = _fingerprint(spelled.chars, 0, source.size)
            self.habits.ints[self._place(mark)] = mark & _PRINT_MASK & ~_HABIT_MASK | bits

    @native
    def _place(self, mark: Int) -> Int:
        place = mark >> 31 & self.mask
        while self.habits.ints[place]:
            if (self.habits.ints[place] ^ mark) & _PRINT_MASK <= _HABIT_MASK:
                break
            place = (place + 1) & self.mask
        return place

    @native
    def count(self, row: Int, column: Int) -> Int:
        """One of a word's counts."""
        return max(self.counts.ints[row * (TAG_COUNT + USAGE_COUNT) + column], 0)

    @native
    def expect(self, text: Chars, start: Int, stop: Int) -> None:
        """Have a word's habits fetched from memory, while other work goes on."""
        if stop - start <= _LONGEST_EXPECTED:
            prefetch(self.habits.ints, _fingerprint(text, start, stop) >> 31 & self.mask)

    @native
    def expect_counts(self, folded: Chars, starts: Ints, count: Int, rows: Ints) -> None:
        """The same for the counts of some words side by side. `rows` is room to work in."""
        self.words.find_all(folded, starts, count, rows)
        for word in range(count):
            first = max(rows[word], 0) * (TAG_COUNT + USAGE_COUNT)
            for column in range(0, TAG_COUNT + USAGE_COUNT + 15, 16):
                prefetch(self.counts.ints, first + column)

    @native
    def habits_of(self, folded: Chars, size: Int) -> Int:
        """None for a word that is not here."""
        return self.habits.ints[self._place(_fingerprint(folded, 0, size))] & _HABIT_MASK
