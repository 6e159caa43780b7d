"""The lines of a paragraph, and the key that describes a line break."""

import cython
import numpy as np

from ..schema.keys import LINE_FIELDS

if not cython.compiled:
    from ..schema.keys import Change, Item, LineCase, LineEnd, Wrapping
    from ..schema.limits import DEEPEST_INDENT, LINE_REACH, NEXT_LINE_REACH, UNDECIDED
    from ..schema.traits import END, QUOTING, Trait
    from ..text.memory import Chars, Flag, Int, View
    from ..text.runs import has, holds, is_small, repeats, run_of, run_until, strip_end
    from .keys import Keys
    from .lists import looks_like_marker, marker_end

_WRAPPED_LENGTH = cython.declare(cython.const[Int], 25)  # the shortest line that is plainly wrapped
_CASE_REACH = cython.declare(cython.const[Int], 60)
_LONGEST_LABEL = cython.declare(cython.const[Int], 8)
_LENGTHS = cython.declare(View, View(np.array([8, 16, 26, 36, 48, 60, 82, 110, 160], np.int32)))
_FITS = cython.declare(View, View(np.array([45, 70, 85, 100, 112, 145], np.int32)))  # per cent
_LENGTH_COUNT = cython.declare(Int, LINE_FIELDS["length"] - 1)
_FIT_COUNT = cython.declare(Int, LINE_FIELDS["fit to next line"] - 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _line_ending(text: Chars, start: Int, stop: Int) -> LineEnd:
    while stop > start and text[stop - 1] in " \t\"'”’)*_":
        stop -= 1
    if stop > start and has(text[stop - 1], Trait.MARK):
        return LineEnd.MARKED
    return LineEnd.COMMA if stop > start and text[stop - 1] in ",;:" else LineEnd.UNMARKED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _length_class(length: Int) -> Int:
    passed: Int = 0
    while passed < _LENGTH_COUNT and length >= _LENGTHS.ints[passed]:
        passed += 1
    return passed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fit(length: Int, width: Int) -> Int:
    """How a line of this length, the next word included, compares with a width; 0 for none."""
    if not width:
        return 0
    passed: Int = 0
    while passed < _FIT_COUNT and 200 * length >= _FITS.ints[passed] * (2 * width + 1):
        passed += 1
    return 1 + passed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_columns(text: Chars, start: Int, stop: Int) -> Flag:
    found: Flag = False
    for at in range(start, stop - 2):  # with no branch, so that it is done many at once
        found |= (text[at] == "\t") | (
            (text[at] == " ") & (text[at + 1] == " ") & (text[at + 2] == " ")
        )
    return found or holds(text, max(stop - 2, start), stop, "\t")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _line_case(text: Chars, start: Int, stop: Int) -> LineCase:
    first: LineCase = LineCase.CASELESS
    big: Int = 0  # words
    small: Int = 0
    lower: Flag = False
    within: Flag = has(text[start - 1], Trait.UPPER | Trait.LOWER)
    for at in range(start, min(stop, start + _CASE_REACH)):
        is_lower, is_upper = has(text[at], Trait.LOWER), has(text[at], Trait.UPPER)
        if first == LineCase.CASELESS and (is_lower or is_upper) and not within:
            first = LineCase.CAPITAL_FIRST if is_upper else LineCase.LOWER
        big, small = big + (is_upper & (not within)), small + (is_lower & (not within))
        lower, within = lower | is_lower, is_lower | is_upper
    if first != LineCase.CASELESS and not lower:
        return LineCase.UPPER
    return LineCase.TITLE if first == LineCase.CAPITAL_FIRST and big > max(small, 1) else first


def quoting_depth(text: Chars, at: Int) -> Int:
    """How many `>` precede a line's text."""
    depth: Int = 0
    for before in range(at - indent_at(text, at), at):
        depth += text[before] == QUOTING
    return depth


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _comparison(before: Int, after: Int) -> Change:
    if after == before:
        return Change.SAME if after else Change.NEITHER_HAS
    return Change.SHALLOWER if after < before else Change.DEEPER


def indent_at(text: Chars, at: Int) -> Int:
    """The whitespace before `at` in its line, if nothing else precedes it there."""
    start = at
    while start > at - DEEPEST_INDENT - 1 and has(text[start - 1], Trait.INLINE_SPACE):
        start -= 1
    return at - start if text[start - 1] == "\n" or at - start > DEEPEST_INDENT else 0


def underline_end(text: Chars, at: Int, closed: Flag) -> Int:
    """The end of a line that could underline a heading, 0 for another, or UNDECIDED."""
    if text[at] not in "=-~^*+#_":
        return 0
    end = repeats(text, at, text[at], LINE_REACH)
    if end - at < 3:
        return 0
    after = text[run_of(text, end, Trait.INLINE_SPACE, _CASE_REACH)]
    if after == END and not closed:
        return UNDECIDED
    return end if after == "\n" or after == END else 0


class Lines:
    """The line that is being read, and what is remembered of those before it."""

    def reset(self, text: Chars, start: Int) -> None:
        """Start a paragraph."""
        self._enter(text, start)
        self.last_ending, self.wrapped = LineEnd.NO_SUCH_LINE, Wrapping.FIRST_LINE
        self.width_1 = self.width_2 = self.width_3 = self.widest = self.item_column = 0

    def _enter(self, text: Chars, start: Int) -> None:
        self.start, self.indent = start, indent_at(text, start)
        self.depth = quoting_depth(text, start) if self.indent else 0

    def _marker_width(self, text: Chars, end: Int) -> Int:
        """Of the list marker that opens the line, with its spaces, or 0."""
        if not 0 < end - self.start < LINE_REACH:
            return 0
        stop = run_of(text, self.start, Trait.SOLID, min(_LONGEST_LABEL, end - self.start))
        if (
            stop == end
            or has(text[stop], Trait.SOLID)
            or not looks_like_marker(text, self.start, stop)
        ):
            return 0
        return run_of(text, stop, Trait.INLINE_SPACE, _LONGEST_LABEL) - self.start

    def is_marker(self, text: Chars, end: Int) -> Flag:
        """Whether the line so far is surely a list's marker: one before a tab, or such as `iv.`

        The network judges the others, which may be the end of a wrapped sentence.
        """
        if end - self.start > _LONGEST_LABEL or marker_end(text, self.start) != end:
            return False
        return text[end] == "\t" or (text[self.start] in "ivx" and text[self.start + 1] in "ivx")

    def length(self, end: Int) -> Int:
        """Of the line, if it ends here."""
        return self.indent + end - self.start

    def stresses(self, text: Chars, end: Int, start: Int, stop: Int) -> Flag:
        """Whether the underline from `start` to `stop` is under some inner words of the line."""
        column = indent_at(text, start)
        return column > self.indent + 1 and column + stop - start < self.length(end) - 1

    def advance(self, text: Chars, end: Int, after: Int) -> None:
        """Leave the line that ends at `end` for the one whose text starts at `after`."""
        self.width_3, self.width_2, self.width_1 = self.width_2, self.width_1, self.length(end)
        self.last_ending = _line_ending(text, max(self.start, end - LINE_REACH), end)
        self.widest = max(min(self.width_1, LINE_REACH), self.widest - self.widest // 24)
        runs_on: Flag = self.last_ending != LineEnd.MARKED and is_small(text[after])
        if runs_on and self.width_1 >= _WRAPPED_LENGTH:
            self.wrapped = Wrapping.LAST_WRAPPED
        elif self.wrapped == Wrapping.LAST_WRAPPED:
            self.wrapped = Wrapping.ONE_WRAPPED
        elif self.wrapped == Wrapping.FIRST_LINE:
            self.wrapped = Wrapping.NONE_WRAPPED
        marker = self._marker_width(text, end)
        self.item_column = self.indent + marker if marker else self.item_column
        self._enter(text, after)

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
        keys.put_field(_line_ending(text, after, stop) if stop > after else LineEnd.NO_SUCH_LINE)
        keys.put_field(self.last_ending)
        keys.put_field(_comparison(self.indent, indent))
        keys.put_field(_has_columns(text, max(self.start, end - LINE_REACH), end))
        keys.put_field(_line_case(text, max(self.start, end - LINE_REACH), end))
        keys.put_field(_line_case(text, after, max(stop, after + word)))
        keys.put_field(self.wrapped)
        keys.put_field(_fit(length + 1 + word, self.widest))
        marker = self._marker_width(text, end)
        column = self.indent + marker if marker else self.item_column
        keys.put_field(Item.THIS_LINE if marker else Item.EARLIER_LINE if column else Item.NO_ITEM)
        keys.put_field(column > 0 and indent == column)
        keys.put_field(_comparison(self.depth, quoting_depth(text, after)))
