"""Structure that needs no judgement: paragraphs, code fences and table rows."""

from typing import final

from .cleaning import LEAD
from .context import UNDECIDED
from .fences import DEEPEST_INDENT, LONGEST_FENCE, after_markers, closing_end, unit_line
from .primitives import Char, Chars, Flag, Int, native, native_class
from .runs import holds, next_break, repeats, run_of, run_until
from .traits import END, INLINE_SPACE, QUOTING, SOLID, SPACE, has

#: A fence that is not closed within this many characters ends there.
FENCE_LIMIT: Int = 100_000
_LONGEST_CLOSING: Int = 600

#: The kinds of region: none yet, a paragraph so far, a whole one, and a unit that is never cut.
NO_REGION: Int = 0
OPEN: Int = 1
CLOSED: Int = 2
UNIT: Int = 3


@native
def _is_quoted(text: Chars, start: Int) -> Flag:
    """Whether a line's text follows a `>`."""
    at = start
    while at > start - DEEPEST_INDENT and has(text[at - 1], INLINE_SPACE):
        at -= 1
    return holds(text, at, start, QUOTING)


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
    quoted: Flag  #: whether the fence is in a block quote, and so ends with that
    listed: Flag  #: or in a list's item

    def __init__(self) -> None:
        self.clear()

    @native
    def clear(self) -> None:
        """Start another text."""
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
        end = unit_line(text, start, last)
        if start == size or end == UNDECIDED:
            return False
        self.start, self.reading, self.fence = start, True, " "
        if end:
            fence = after_markers(text, start)
            self.position, self.fence = end, text[fence]
            self.fence_size = repeats(text, fence, self.fence, LONGEST_FENCE) - fence
            self.quoted, self.listed = _is_quoted(text, start), fence > start
        return True

    @native
    def _read_paragraph(self, text: Chars, size: Int, last: Flag) -> Int:
        at = self.position
        while True:
            at = next_break(text, at, size)
            if at == size:
                self.position = self.stop = size
                return CLOSED if last else OPEN
            line = run_of(text, at + 1, INLINE_SPACE, DEEPEST_INDENT + 1)
            blank: Flag = line - at > DEEPEST_INDENT + 1 or text[line] == "\n"
            unit = 0 if blank else unit_line(text, line, last)
            if unit == UNDECIDED:
                self.position, self.stop = at, at + 1
                return OPEN
            if blank or unit:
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
        """The end of the fence that closes this one, or of what holds it; or 0."""
        at = run_until(text, self.position, "\n", "\n", limit)
        while at < limit:
            end = closing_end(text, at + 1, self.fence, self.fence_size, complete)
            if end:
                return end
            if self._is_left_at(text, at):
                return at
            at = run_until(text, at + 1, "\n", "\n", limit)
        return 0

    @native
    def _is_left_at(self, text: Chars, at: Int) -> Flag:
        """Whether the quote or the item that holds the fence ends at this line break."""
        if self.quoted:
            line = repeats(text, at + 1, " ", DEEPEST_INDENT)
            return text[line] not in (QUOTING, END, self.fence) and not has(
                text[line], INLINE_SPACE
            )
        if not self.listed or text[at - 1] != "\n":
            return False
        return has(text[at + 1], SOLID) and text[at + 1] != self.fence
