"""What is known of a language's words, in a form that can be read without the interpreter lock."""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np

from ..schema.categories import CLASSES, TAGS, WORD_CLASSES
from ..schema.descriptor import SETTINGS

if not cython.compiled:
    from ..schema.categories import TAG_COUNT, USAGE_COUNT, Habit
    from ..schema.traits import Trait
    from ..text.memory import Chars, Int, Ints, Store, StringView, View, code_of, prefetch
    from ..text.runs import all_have
    from ..text.table import Table

_LONGEST_EXPECTED = cython.declare(cython.const[Int], 20)
_LISTED_ENDING = cython.declare(cython.const[Int], 3)  # as in `-str.`
_HABIT_MASK = cython.declare(cython.const[Int], 15)
_PRINT_MASK = cython.declare(cython.const[Int], (1 << 31) - 1)


def _habits(counts: np.ndarray) -> np.ndarray:
    usage = counts[:, len(TAGS) :].T.astype(np.int64)
    initial, last, lower, capitalised, dotted = usage
    seen = np.maximum(counts[:, : len(TAGS)].sum(axis=1), initial + lower + capitalised)
    familiar = seen >= 3
    return (
        Habit.FAMILIAR * familiar
        + Habit.SHORTENED * (10 * dotted > last)
        + Habit.LINKING * ((seen >= 100) & (200 * last < seen))
        + Habit.OPENING * (familiar & (initial + lower / 20 > 3 * capitalised))
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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


class WordCounts:
    """A lexicon's words, and for each the counts of its tags and usages. Threads share it."""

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
            source: StringView = StringView(words[row])
            spelled.reserve(source.size)
            source.copy(0, source.size, spelled.chars, 0)
            mark = _fingerprint(spelled.chars, 0, source.size)
            self.habits.ints[self._place(mark)] = mark & _PRINT_MASK & ~_HABIT_MASK | bits

    def _place(self, mark: Int) -> Int:
        place = mark >> 31 & self.mask
        while self.habits.ints[place]:
            if (self.habits.ints[place] ^ mark) & _PRINT_MASK <= _HABIT_MASK:
                break
            place = (place + 1) & self.mask
        return place

    if not cython.compiled:  # knowledge.pxd has it, to be inlined

        def count(self, row: Int, column: Int) -> Int:
            """One of a word's counts."""
            return max(self.counts.ints[row * (TAG_COUNT + USAGE_COUNT) + column], 0)

    def expect(self, text: Chars, start: Int, stop: Int) -> None:
        """Have a word's habits fetched from memory, while other work goes on."""
        if stop - start <= _LONGEST_EXPECTED:
            prefetch(self.habits.ints, _fingerprint(text, start, stop) >> 31 & self.mask)

    def expect_counts(self, folded: Chars, starts: Ints, count: Int, rows: Ints) -> None:
        """The same for the counts of some words side by side. `rows` is room to work in."""
        self.words.find_all(folded, starts, count, rows)
        for word in range(count):
            first = max(rows[word], 0) * (TAG_COUNT + USAGE_COUNT)
            for column in range(0, TAG_COUNT + USAGE_COUNT + 15, 16):
                prefetch(self.counts.ints, first + column)

    def habits_of(self, folded: Chars, size: Int) -> Int:
        """None for a word that is not here."""
        return self.habits.ints[self._place(_fingerprint(folded, 0, size))] & _HABIT_MASK


class WordList:
    """Words with their classes, as bits."""

    def __init__(self, entries: Any, names: tuple[str, ...]) -> None:
        bits = [sum([1 << names.index(name) for name in set(each)]) for each in entries.values()]
        self.words, self.bits = Table(entries), View(np.array([0, *bits], np.int32))

    def classes(self, text: Chars, start: Int, stop: Int) -> Int:
        """None for a word that is not listed."""
        if not self.words.count:
            return 0
        return self.bits.ints[self.words.find(text, start, stop) + 1]


class Knowledge:
    """Made from a `Describer`. Threads share it."""

    def __init__(self, known: Any) -> None:
        self.lexicon = known.lexicon.table
        self.abbreviations = WordList(known.abbreviations, CLASSES)
        endings = {key[1:]: names for key, names in known.abbreviations.items() if key[:1] == "-"}
        self.endings = WordList(endings, CLASSES)
        self.word_classes = WordList(known.word_classes, WORD_CLASSES)
        chosen = [at for at, name in enumerate(SETTINGS) if getattr(known.language, name)]
        self.settings = sum([1 << at for at in chosen])
        self.capital_nouns = bool(known.language.capital_nouns)
        self.ordinal_period = bool(known.language.ordinal_period)
        self.marked_by_spaces = bool(known.language.marked_by_spaces)

    def abbreviation(self, folded: Chars, size: Int) -> Int:
        """A word's own classes, or those of its ending (`-str.`) or its last part (`ex-Gov.`)."""
        classes = self.abbreviations.classes(folded, 0, size)
        if not classes:
            classes = self.endings.classes(folded, max(size - _LISTED_ENDING, 0), size)
        if not classes and size > 3 and not all_have(folded, 0, size, Trait.LETTER):
            part = size
            while part and folded[part - 1] not in "-'/—(":
                part -= 1
            classes = self.abbreviations.classes(folded, part, size)
        return classes
