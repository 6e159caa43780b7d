"""The scan's settings, in a form that can be read without the interpreter lock."""

from typing import Any, final

from .primitives import Flag, Int, Store, native_class
from .runs import as_chars
from .table import Table
from .traits import ALONE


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

    def __init__(self, rules: Any) -> None:
        self.starters = Table(rules.starters)
        self.opening_quotes = as_chars(rules.opening_quotes)
        self.kept_whole = as_chars(rules.kept_whole)
        self.alone = 0 if rules.spaced else ALONE
        self.always_break = rules.line_breaks == "always"
        self.never_break = rules.line_breaks == "never"
        self.hasty = rules.hasty
