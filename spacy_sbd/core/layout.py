"""Structure that needs no judgement: paragraphs, code fences and table rows."""

from typing import final

from .cleaning import LEAD
from .primitives import Char, Chars, Flag, Int, native, native_class, starts_with
from .runs import repeats, run_of, run_until, strip_end
from .traits import END, INLINE_SPACE, SPACE

#: A fence that is not closed within this many characters ends there.
FENCE_LIMIT: Int = 100_000
#: A deeper indent than this counts as a blank line.
DEEPEST_INDENT: Int = 199
_LONGEST_LINE: Int = 1000  # of a table, or the first of a fence
_LONGEST_ROW: Int = 900
_LONGEST_INFO: Int = 200
_TRAILING: Int = 80  # spaces
_LONGEST_CLOSING: Int = 400

#: The kinds of region: none yet, a paragraph so far, a whole one, and a unit that is never cut.
NO_REGION: Int = 0
OPEN: Int = 1
CLOSED: Int = 2
UNIT: Int = 3


@native
def _ends_line(char: Char) -> Flag:
    return char == "\n" or char == END


@native
def _is_scene_break(text: Chars, at: Int) -> Flag:
    """Whether a blank line follows the tildes that end here."""
    at = run_of(text, at, INLINE_SPACE, _TRAILING)
    return text[at] == "\n" and text[run_of(text, at + 1, INLINE_SPACE, _TRAILING)] == "\n"


@native
def _unit_line(text: Chars, at: Int) -> Int:
    """The end of the line at `at` if it is a table's row or opens a fence, and otherwise 0."""
    if text[at] == "|":
        end = run_until(text, at, "\n", "\n", _LONGEST_LINE)
        solid = strip_end(text, end - _TRAILING, end)
        is_row: Flag = text[solid - 1] == "|" and 2 <= solid - at <= _LONGEST_ROW + 2
        return end if is_row and _ends_line(text[end]) else 0
    if starts_with(text, at, "```"):  # longer runs underline headings
        after = repeats(text, at, "`", 5)
    elif starts_with(text, at, "~~~") and not _is_scene_break(text, at + 3):
        after = at + 3
    else:
        return 0
    end = run_until(text, after, text[at], "\n", _LONGEST_INFO)
    return end if _ends_line(text[end]) else 0


@native
def _may_be_unit(text: Chars, at: Int) -> Flag:
    """Whether only more text can tell if the line at `at` is the first of a unit."""
    if text[at] not in "`~|":
        return False
    end = run_until(text, at + 1, "\n", "\n", _LONGEST_LINE)
    if text[end] == "\n":
        end = run_of(text, end + 1, INLINE_SPACE, _TRAILING)
    return text[end] == END


@final
@native_class
class Layout:
    """Cuts a growing text into regions, in the same way however the text arrives."""

    position: Int  #: where the search goes on
    reading: Flag  #: whether a region has begun
    start: Int
    stop: Int
    fence: Char  #: what the unit opened with, or a space in a paragraph
    fence_size: Int

    def __init__(self) -> None:
        self.position = self.start = self.stop = LEAD
        self.reading, self.fence, self.fence_size = False, " ", 0

    @native
    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.position -= dropped
        self.start -= dropped

    @native
    def advance(self, text: Chars, size: Int, last: Flag) -> Int:
        """The kind of the next region, from `start` to `stop`. An OPEN one comes again later."""
        if not self.reading and not self._begin(text, size, last):
            return NO_REGION
        if self.fence == " ":
            kind = self._read_paragraph(text, size, last)
        else:
            kind = self._read_unit(text, size, last)
        if kind > OPEN:
            self.position, self.reading = self.stop, False
        return kind

    @native
    def _begin(self, text: Chars, size: Int, last: Flag) -> Flag:
        """Skip to the next region, if enough has arrived to tell its kind."""
        start = self.position = run_of(text, self.position, SPACE, size)
        if start == size or (not last and _may_be_unit(text, start)):
            return False
        self.start, self.reading, self.fence = start, True, " "
        end = _unit_line(text, start)
        if end:
            self.position, self.fence = end, text[start]
            self.fence_size = repeats(text, start, self.fence, 5) - start
        return True

    @native
    def _read_paragraph(self, text: Chars, size: Int, last: Flag) -> Int:
        at = self.position
        while True:
            while at < size and text[at] != "\n":
                at += 1
            if at == size:
                self.position = self.stop = size
                return CLOSED if last else OPEN
            line = run_of(text, at + 1, INLINE_SPACE, DEEPEST_INDENT + 1)
            blank: Flag = line - at > DEEPEST_INDENT + 1 or text[line] == "\n"
            if not blank and not last and (line == size or _may_be_unit(text, line)):
                self.position, self.stop = at, at + 1
                return OPEN
            if blank or _unit_line(text, line):
                self.stop = at
                return CLOSED
            at = line

    @native
    def _read_unit(self, text: Chars, size: Int, last: Flag) -> Int:
        self.stop = self.position
        if self.fence == "|":
            return UNIT
        limit = min(self.start + FENCE_LIMIT, size)
        complete: Flag = last or limit == self.start + FENCE_LIMIT
        hidden, text[limit] = text[limit], END
        end = self._closing_fence(text, limit, complete)
        text[limit] = hidden
        if end or complete:
            self.stop = end if end else limit
            return UNIT
        self.position = max(self.position, size - _LONGEST_CLOSING)
        return NO_REGION

    @native
    def _closing_fence(self, text: Chars, limit: Int, complete: Flag) -> Int:
        """The end of the fence that closes this one, or 0."""
        at = run_until(text, self.position, "\n", "\n", limit)
        while at < limit:
            line = run_of(text, at + 1, INLINE_SPACE, DEEPEST_INDENT)
            end = repeats(text, line, self.fence, self.fence_size + _TRAILING)
            after = text[run_of(text, end, INLINE_SPACE, _TRAILING)]
            if end - line >= self.fence_size and (after == "\n" or (complete and after == END)):
                return end
            at = run_until(text, end, "\n", "\n", limit)
        return 0
