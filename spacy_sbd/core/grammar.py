"""The scan's settings, in a form that can be read without the interpreter lock."""

from typing import Any, final

from .context import MARK_SORTS
from .primitives import Char, Flag, Int, Store, native, native_class
from .runs import as_chars, index_in
from .table import Table
from .traits import ALONE, BLANK, CAPITAL, NOTABLE, UPPER, notice

FULL_STOP_SORT: Int = MARK_SORTS.index("full stop")
DOUBTFUL_SORT: Int = MARK_SORTS.index("doubtful")
OWN_SORT: Int = MARK_SORTS.index("own")


@final
@native_class
class Grammar:
    """Made from `Rules`. It never changes, so threads share it."""

    starters: Table
    opening_quotes: Store
    kept_whole: Store
    alone: Int  #: the trait of characters that are tokens by themselves, if any
    always_break: Flag
    never_break: Flag
    hasty: Flag
    legacy: Flag
    capital: Int  #: the trait of a capital letter
    notable: Int  #: the traits at which the scan stops
    marked_by_spaces: Flag
    marks: Store  #: the user's, the doubtful ones, and then the language's
    own_count: Int
    doubtful_end: Int

    def __init__(self, rules: Any) -> None:
        self.starters = Table(rules.starters)
        self.opening_quotes = as_chars(rules.opening_quotes)
        self.kept_whole = as_chars(rules.kept_whole)
        self.alone = 0 if rules.spaced else ALONE
        self.always_break = rules.line_breaks == "always"
        self.never_break = rules.line_breaks == "never"
        self.hasty = rules.hasty
        self.legacy, self.marked_by_spaces = rules.legacy, rules.marked_by_spaces
        self.capital = CAPITAL if rules.legacy else UPPER
        self.notable = NOTABLE | BLANK if rules.marked_by_spaces else NOTABLE
        marks = rules.own_marks + rules.doubtful_marks + rules.marks
        notice(marks)
        self.marks, self.own_count = as_chars(marks), len(rules.own_marks)
        self.doubtful_end = self.own_count + len(rules.doubtful_marks)

    @native
    def named_sort(self, char: Char) -> Int:
        """The index in MARK_SORTS of a mark that the rules name, and otherwise 0."""
        index = index_in(self.marks.chars, char)
        if index < self.own_count:
            return 0 if index < 0 else OWN_SORT
        return DOUBTFUL_SORT if index < self.doubtful_end else FULL_STOP_SORT
