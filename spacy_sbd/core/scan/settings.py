"""The scan's settings, in a form that can be read without the interpreter lock."""

from typing import Any

import cython

from ..text.characters import notice
from ..text.skipping import PLAIN
from ..text.spelling import as_chars

if not cython.compiled:
    from ..schema.candidates import MarkSort
    from ..schema.traits import Trait
    from ..text.memory import Char, Chars, Flag, Int, Store, code_of
    from ..text.runs import index_in
    from ..text.table import Table

_SIEVE = cython.declare(cython.const[Int], 4096)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sieve_row(first: Char, middle: Char, size: Int) -> Int:
    return (code_of(first) + 32 * code_of(middle) + 999 * size) & _SIEVE - 1


class ScanSettings:
    """Made from `Rules`. It never changes, so threads share it."""

    def __init__(self, rules: Any) -> None:
        self.starters = Table(rules.starters)
        self.sieve = Store(_SIEVE)
        for word in filter(None, rules.starters):
            size: Int = len(word)
            row = _sieve_row(word[0], word[size >> 1], size)
            self.sieve.ints[row] |= 1 << code_of(word[size - 1]) % 31
        self.quotatives = Table(rules.quotatives)
        self.opening_quotes = as_chars(rules.opening_quotes)
        self.kept_whole = as_chars(rules.kept_whole)
        self.alone = 0 if rules.spaced else Trait.ALONE
        self.always_break = rules.line_breaks == "always"
        self.never_break = rules.line_breaks == "never"
        self.hasty = rules.hasty
        self.marked_by_spaces = rules.marked_by_spaces
        self.notable = Trait.NOTABLE | Trait.BLANK if rules.marked_by_spaces else Trait.NOTABLE
        marks = rules.own_marks + rules.doubtful_marks + rules.marks
        notice(marks)
        self.skips_plain = not rules.marked_by_spaces and set(marks).isdisjoint(PLAIN)
        self.marks, self.own_count = as_chars(marks), len(rules.own_marks)
        self.doubtful_end = self.own_count + len(rules.doubtful_marks)

    def is_starter(self, text: Chars, start: Int, stop: Int) -> Flag:
        """Whether a capitalised word is one before which a mark may be missing."""
        row = self.sieve.ints[_sieve_row(text[start], text[start + stop >> 1], stop - start)]
        if not row >> code_of(text[stop - 1]) % 31 & 1:
            return False
        return self.starters.find(text, start, stop) >= 0

    def named_sort(self, ch: Char) -> Int:
        """The `MarkSort` of a mark that the rules name, and otherwise 0."""
        index = index_in(self.marks.chars, ch)
        if index < self.own_count:
            return 0 if index < 0 else MarkSort.OWN
        return MarkSort.DOUBTFUL if index < self.doubtful_end else MarkSort.FULL_STOP
