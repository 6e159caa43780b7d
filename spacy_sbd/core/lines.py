"""The lines of a paragraph, and the key that describes a line break."""

from typing import final

import numpy as np

from .context import LINE_FIELDS, UNDECIDED
from .fences import DEEPEST_INDENT
from .keys import Keys
from .primitives import Chars, Flag, Int, View, native, native_class, starts_with
from .runs import repeats, run_of, run_until, strip_end
from .sorts import is_marker
from .traits import END, INLINE_SPACE, LOWER, MARK, QUOTING, SOLID, UPPER, has, is_small

#: How much is read of the line after a break, and of the line before it.
NEXT_LINE_REACH: Int = 130
LINE_REACH: Int = 300
_WRAPPED_LENGTH: Int = 25  # the shortest line that is plainly wrapped
_CASE_REACH: Int = 60
_LONGEST_LABEL: Int = 8
_LENGTHS: View = View(np.array([8, 16, 26, 36, 48, 60, 82, 110, 160], np.int32))
_FITS: View = View(np.array([45, 70, 85, 100, 112, 145], np.int32))  # per cent
_LENGTH_COUNT: Int = LINE_FIELDS["length"] - 1
_FIT_COUNT: Int = LINE_FIELDS["fit to next line"] - 2


@native
def _line_ending(text: Chars, start: Int, stop: Int) -> Int:
    """How a line ends: 1 with a mark, 2 with a comma or the like, 3 otherwise."""
    while stop > start and text[stop - 1] in " \t\"'”’)*_":
        stop -= 1
    if stop <= start:
        return 3
    return 1 if has(text[stop - 1], MARK) else 2 if text[stop - 1] in ",;:" else 3


@native
def _length_class(length: Int) -> Int:
    passed: Int = 0
    while passed < _LENGTH_COUNT and length >= _LENGTHS.ints[passed]:
        passed += 1
    return passed


@native
def _fit(length: Int, width: Int) -> Int:
    """How a line of this length, the next word included, compares with a width; 0 for none."""
    if not width:
        return 0
    passed: Int = 0
    while passed < _FIT_COUNT and length / (width + 0.5) >= _FITS.ints[passed] / 100.0:
        passed += 1
    return 1 + passed


@native
def _has_columns(text: Chars, start: Int, stop: Int) -> Flag:
    for at in range(start, stop):
        if text[at] == "\t" or (at + 3 <= stop and starts_with(text, at, "   ")):
            return True
    return False


@native
def _line_case(text: Chars, start: Int, stop: Int) -> Int:
    """As the field "line's case" has it."""
    first: Int = 0
    big: Int = 0  # words
    small: Int = 0
    lower: Flag = False
    for at in range(start, min(stop, start + _CASE_REACH)):
        lower = lower or has(text[at], LOWER)
        if has(text[at], UPPER | LOWER) and not has(text[at - 1], UPPER | LOWER):
            capital = has(text[at], UPPER)
            first = first if first else 3 if capital else 4
            big, small = big + capital, small + (not capital)
    if first and not lower:
        return 1
    return 2 if first == 3 and big > 1 and big > small else first


@native
def _quoting_depth(text: Chars, at: Int, indent: Int) -> Int:
    depth: Int = 0
    for before in range(at - indent, at):
        depth += text[before] == QUOTING
    return depth


@native
def _comparison(before: Int, after: Int) -> Int:
    """None, the same, more or less."""
    return min(after, 1) if after == before else 3 if after < before else 2


@native
def indent_at(text: Chars, at: Int) -> Int:
    """The whitespace before `at` in its line, if nothing else precedes it there."""
    start = at
    while start > at - DEEPEST_INDENT - 1 and has(text[start - 1], INLINE_SPACE):
        start -= 1
    return at - start if text[start - 1] == "\n" or at - start > DEEPEST_INDENT else 0


@native
def underline_end(text: Chars, at: Int, closed: Flag) -> Int:
    """The end of a line that could underline a heading, 0 for another, or UNDECIDED."""
    if text[at] not in "=-~^*+#_":
        return 0
    end = repeats(text, at, text[at], LINE_REACH)
    if end - at < 3:
        return 0
    after = text[run_of(text, end, INLINE_SPACE, _CASE_REACH)]
    if after == END and not closed:
        return UNDECIDED
    return end if after == "\n" or after == END else 0


@final
@native_class
class Lines:
    """The line that is being read, and what is remembered of those before it."""

    start: Int  #: of its text
    indent: Int
    last_ending: Int
    width_1: Int  #: the lengths of the last three lines
    width_2: Int
    width_3: Int
    widest: Int  #: of all earlier lines, though it fades
    wrapped: Int  #: as its field has it
    depth: Int  #: of quoting
    item_column: Int  #: where the text starts after the latest list marker, or 0

    @native
    def reset(self, text: Chars, start: Int) -> None:
        """Start a paragraph."""
        self._enter(text, start)
        self.last_ending = self.width_1 = self.width_2 = self.width_3 = 0
        self.widest = self.wrapped = self.item_column = 0

    @native
    def _enter(self, text: Chars, start: Int) -> None:
        self.start, self.indent = start, indent_at(text, start)
        self.depth = _quoting_depth(text, start, self.indent)

    @native
    def _marker_width(self, text: Chars, end: Int) -> Int:
        """Of the list marker that opens the line, with its spaces, or 0."""
        if not 0 < end - self.start < LINE_REACH:
            return 0
        stop = run_of(text, self.start, SOLID, min(_LONGEST_LABEL, end - self.start))
        if stop == end or has(text[stop], SOLID) or not is_marker(text, self.start, stop):
            return 0
        return run_of(text, stop, INLINE_SPACE, _LONGEST_LABEL) - self.start

    @native
    def length(self, end: Int) -> Int:
        """Of the line, if it ends here."""
        return self.indent + end - self.start

    @native
    def advance(self, text: Chars, end: Int, after: Int) -> None:
        """Leave the line that ends at `end` for the one whose text starts at `after`."""
        self.width_3, self.width_2, self.width_1 = self.width_2, self.width_1, self.length(end)
        self.last_ending = _line_ending(text, max(self.start, end - LINE_REACH), end)
        self.widest = max(min(self.width_1, LINE_REACH), self.widest - self.widest // 24)
        runs_on: Flag = self.last_ending > 1 and is_small(text[after])
        plainly: Flag = runs_on and self.width_1 >= _WRAPPED_LENGTH
        self.wrapped = 3 if plainly else 2 if self.wrapped > 1 else 1
        marker = self._marker_width(text, end)
        self.item_column = self.indent + marker if marker else self.item_column
        self._enter(text, after)

    @native
    def spell(self, keys: Keys, text: Chars, end: Int, after: Int, word: Int, ahead: Flag) -> None:
        """The fields of a line break. A line was probably wrapped if the next word did not fit.

        `word` is that word's length, and `ahead` says whether the next line may be read.
        """
        length, indent = self.length(end), indent_at(text, after)
        stop = after
        if ahead:
            stop = strip_end(text, after, run_until(text, after, "\n", "\n", NEXT_LINE_REACH))
        keys.put_field(_length_class(length))
        keys.put_field(_fit(length + 1 + word, max(self.width_1, self.width_2, self.width_3)))
        keys.put_field(_fit(length + 1 + word, indent + stop - after if stop > after else 0))
        keys.put_field(_line_ending(text, after, stop) if stop > after else 0)
        keys.put_field(self.last_ending)
        keys.put_field(_comparison(self.indent, indent))
        keys.put_field(_has_columns(text, max(self.start, end - LINE_REACH), end))
        keys.put_field(_line_case(text, max(self.start, end - LINE_REACH), end))
        keys.put_field(_line_case(text, after, max(stop, after + word)))
        keys.put_field(self.wrapped)
        keys.put_field(_fit(length + 1 + word, self.widest))
        marker = self._marker_width(text, end)
        column = self.indent + marker if marker else self.item_column
        keys.put_field(2 if marker else min(column, 1))
        keys.put_field(column > 0 and indent == column)
        keys.put_field(_comparison(self.depth, _quoting_depth(text, after, indent)))
