"""What is known of a language's words, in a form that can be read without the interpreter lock."""

from typing import Any

import cython
import numpy as np

from ..schema.categories import CLASSES, TAG_INDEX, WORD_CLASSES
from ..schema.descriptor import SETTINGS

if not cython.compiled:
    from ..schema.categories import TAG_COUNT, USAGE_COUNT, Habit, Usage
    from ..schema.traits import Trait
    from ..text.memory import Chars, Int, Ints, Store, View, code_of, prefetch, to_str
    from ..text.runs import all_have
    from ..text.table import Table

_LONGEST_EXPECTED = cython.declare(cython.const[Int], 20)
_LISTED_ENDING = cython.declare(cython.const[Int], 3)  # as in `-str.`
_HABIT_MASK = cython.declare(cython.const[Int], 15)
_STARTER = cython.declare(cython.const[Int], 16)
_PRINT_MASK = cython.declare(cython.const[Int], (1 << 31) - 1)
_PROPER = cython.declare(Int, TAG_INDEX["proper"])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _usage(counts: Ints, which: Int) -> Int:
    return counts[TAG_COUNT + which]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _habits(counts: Ints, tagged: Int) -> Int:
    """A word's `Habit`s, and whether it is a starter."""
    initial, last = _usage(counts, Usage.OPENS), _usage(counts, Usage.CLOSES)
    lower, capitalised = _usage(counts, Usage.LOWER), _usage(counts, Usage.CAPITALISED)
    seen = max(tagged, initial + lower + capitalised)
    named: Int = counts[_PROPER]
    return (
        Habit.FAMILIAR * (seen >= 3)
        + Habit.SHORTENED * (10 * _usage(counts, Usage.DOTTED) > last)
        + Habit.LINKING * ((seen >= 100) & (200 * last < seen))
        + Habit.OPENING * ((seen >= 3) & (20 * initial + lower > 60 * capitalised))
        + _STARTER * ((initial >= 3) & (initial > 2 * max(capitalised, named)))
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
    """A lexicon's words, and for each the counts of its tags and usages. Threads share it.

    It takes them as `lexicon.npz` has them: a line for each word, the number of its counts that
    are not zero, and the columns and values of all those.
    """

    def __init__(
        self, lines: str, sizes: np.ndarray, columns: np.ndarray, values: np.ndarray
    ) -> None:
        self.words = Table()
        self.words.add_lines(lines)
        starts = np.zeros(self.words.count + 1, np.int32)
        if (
            sizes.shape != (self.words.count,)
            or not columns.shape == values.shape == (sizes.sum(),)
            or not sizes.dtype == columns.dtype == np.uint8
            or columns.max(initial=0) >= TAG_COUNT + USAGE_COUNT
        ):
            raise ValueError("its words and counts do not fit together")
        (self.bare,) = self.words.numbers([" "])
        if self.bare < 0:
            raise ValueError("it has no entry for unknown words")
        self.starts = View(np.cumsum(np.append(np.uint8(0), sizes), out=starts))
        self.columns = View(columns.astype(np.int32))
        self.values = View(np.require(values, np.uint32, ["C", "A"]).view(np.int32))
        self._learn_habits()

    def _learn_habits(self) -> None:
        counts: Store = Store(TAG_COUNT + USAGE_COUNT)
        bits: Store = Store(self.words.count)
        habitual: Int = 0
        for row in range(self.words.count):
            bits.ints[row] = _habits(counts.ints, self.read(row, counts.ints))
            habitual += bits.ints[row] & _HABIT_MASK != 0
        self.mask = 2 ** int(np.log2(3 * habitual + 2)) - 1
        self.habits, self.starters = Store(self.mask + 1), []
        letters = self.words.letters.chars
        start: Int = 2  # a word follows its number and size
        for row in range(self.words.count):
            stop, own = start + self.words.letters.ints[start - 1], bits.ints[row]
            if own & _HABIT_MASK:
                mark = _fingerprint(letters, start, stop)
                mark_bits = mark & _PRINT_MASK & ~_HABIT_MASK
                self.habits.ints[self._place(mark)] = mark_bits | own & _HABIT_MASK
            if own & _STARTER:
                self.starters.append(to_str(letters, start, stop))
            start = stop + 2

    def _place(self, mark: Int) -> Int:
        place = mark >> 31 & self.mask
        while self.habits.ints[place]:
            if (self.habits.ints[place] ^ mark) & _PRINT_MASK <= _HABIT_MASK:
                break
            place = (place + 1) & self.mask
        return place

    def read(self, row: Int, counts: Ints) -> Int:
        """Write all of a word's counts, and give the sum of those for tags."""
        seen: Int = 0
        for column in range(TAG_COUNT + USAGE_COUNT):
            counts[column] = 0
        for at in range(self.starts.ints[row], self.starts.ints[row + 1]):
            counts[self.columns.ints[at]] = max(self.values.ints[at], 0)
            seen += max(self.values.ints[at], 0) * (self.columns.ints[at] < TAG_COUNT)
        return seen

    def count(self, row: Int, column: Int) -> Int:
        """One of a word's counts."""
        for at in range(self.starts.ints[row], self.starts.ints[row + 1]):
            if self.columns.ints[at] == column:
                return max(self.values.ints[at], 0)
        return 0

    def expect(self, text: Chars, start: Int, stop: Int) -> None:
        """Have a word's habits fetched from memory, while other work goes on."""
        if stop - start <= _LONGEST_EXPECTED:
            prefetch(self.habits.ints, _fingerprint(text, start, stop) >> 31 & self.mask)

    def expect_counts(self, folded: Chars, starts: Ints, count: Int, rows: Ints) -> None:
        """The same for the counts of some words side by side. `rows` is room to work in."""
        self.words.find_all(folded, starts, count, rows)
        for word in range(count):
            first = self.starts.ints[max(rows[word], 0)]
            prefetch(self.columns.ints, first)
            prefetch(self.values.ints, first)

    def habits_of(self, folded: Chars, size: Int) -> Int:
        """None for a word that is not here."""
        return self.habits.ints[self._place(_fingerprint(folded, 0, size))] & _HABIT_MASK


class WordList:
    """Words with their classes, as bits."""

    def __init__(self, entries: Any, names: tuple[str, ...]) -> None:
        kinds = list(map(tuple, entries.values()))
        bits = {each: sum([1 << names.index(name) for name in set(each)]) for each in set(kinds)}
        self.words = Table(entries)
        self.bits = View(np.array([0, *map(bits.__getitem__, kinds)], np.int32))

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
