"""Structure that needs no judgement: paragraphs, code fences and table rows."""

import cython

if not cython.compiled:
    from ..schema.limits import (
        DEEPEST_INDENT,
        FENCE_LIMIT,
        LEAD,
        LONGEST_LINE,
        TRAILING_REACH,
        UNDECIDED,
    )
    from ..schema.regions import Progress, RegionKind
    from ..schema.traits import END, Trait
    from ..text.memory import Chars, Flag, Int
    from ..text.runs import any_has, has, holds, repeats, run_of, run_until, strip_end
    from .fences import closing_end, next_break, opening_end, unit_line
    from .lines import indent_at, quoting_depth
    from .lists import after_markers
    from .tokens import count_tokens

#: Longer runs count as this, so that few fences that are never closed can search the same text.
_LARGEST_FENCE = cython.declare(cython.const[Int], 12)
#: How long a block may be that shows the fence before it to be a stray one.
_DOUBT_REACH = cython.declare(cython.const[Int], 5000)


class Layout:
    """Cuts a growing text into regions, in the same way however the text arrives."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        """Start another text."""
        self.position = self.start = self.stop = LEAD
        self.reading, self.kind = False, RegionKind.PARAGRAPH

    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.position -= dropped
        self.start -= dropped

    def advance(self, text: Chars, size: Int, last: Flag) -> Progress:
        """Find the next region, from `start` to `stop`. An OPEN paragraph comes again later."""
        if not self.reading and not self._begin(text, size, last):
            return Progress.WAITING
        progress: Progress = Progress.CLOSED
        if self.kind == RegionKind.PARAGRAPH:
            progress = self._read_paragraph(text, size, last)
        elif self.kind == RegionKind.FENCE:
            progress = self._read_fence(text, size, last)
        if progress == Progress.CLOSED:
            self.position, self.reading = self.stop, False
        return progress

    def _begin(self, text: Chars, size: Int, last: Flag) -> Flag:
        """Skip to the next region, if enough has arrived to tell its kind."""
        start = self.position = run_of(text, self.position, Trait.SPACE, size)
        end = unit_line(text, start, last)
        if start == size or end == UNDECIDED:
            return False
        self.start, self.stop, self.reading, self.kind = start, end, True, RegionKind.PARAGRAPH
        if end and text[start] == "|":
            self.kind = RegionKind.TABLE_ROW
        elif end and indent_at(text, start) <= DEEPEST_INDENT:
            at = after_markers(text, start)
            after = opening_end(text, at, end)
            self.kind, self.fence = RegionKind.FENCE, text[at]
            self.fence_size = min(after - at, _LARGEST_FENCE)
            self.bare = not any_has(text, after, end, Trait.SOLID)
            self.quoted, self.listed = quoting_depth(text, start) > 0, at > start
            self.searched, self.doubtful = end - start, 0
        return True

    def _read_paragraph(self, text: Chars, size: Int, last: Flag) -> Progress:
        at = self.position
        while True:
            at = next_break(text, at, size)
            if at == size:
                self.position = self.stop = size
                return Progress.CLOSED if last else Progress.OPEN
            line = run_of(text, at + 1, Trait.INLINE_SPACE, DEEPEST_INDENT + 1)
            blank: Flag = line - at > DEEPEST_INDENT + 1 or text[line] == "\n"
            unit = 0 if blank else unit_line(text, line, last)
            if unit == UNDECIDED:
                self.position, self.stop = at, at + 1
                return Progress.OPEN
            if blank or unit:
                self.stop = at
                return Progress.CLOSED
            at = line

    def _read_fence(self, text: Chars, size: Int, last: Flag) -> Progress:
        """One that is never closed is a line of prose, which stands alone unless it has words."""
        limit = min(self.start + FENCE_LIMIT, size)
        hidden, text[limit] = text[limit], END
        length = self._fence_length(text, limit, last or limit == self.start + FENCE_LIMIT)
        text[limit] = hidden
        if length == UNDECIDED:
            return Progress.WAITING
        if length:
            self.stop = self.start + length
            return Progress.CLOSED
        self.kind, self.stop = RegionKind.PARAGRAPH, next_break(text, self.start, size)
        if count_tokens(text, after_markers(text, self.start), self.stop, 0, 3) < 3:
            return Progress.CLOSED
        return self._read_paragraph(text, size, last)

    def _fence_length(self, text: Chars, limit: Int, complete: Flag) -> Int:
        """Up to the end of the line that closes it; 0 if none does; or UNDECIDED.

        The search ends where another fence of its kind opens, so the text is read only once more.
        """
        while True:
            at = next_break(text, self.start + self.searched, limit)
            self.searched = at - self.start
            if self.doubtful and self.searched > self.doubtful + _DOUBT_REACH:
                return self.doubtful
            if at == limit:
                return self.doubtful if complete else UNDECIDED
            first = after_markers(text, run_of(text, at + 1, Trait.INLINE_SPACE, DEEPEST_INDENT))
            fenced: Flag = text[first] == self.fence
            line_end = run_until(text, first, "\n", "\n", LONGEST_LINE) if fenced else first
            if text[line_end] == END and not complete:
                return UNDECIDED
            end = closing_end(text, at + 1, self.fence, self.fence_size, complete) if fenced else 0
            if end:
                opens: Flag = self._follows_prose(text, at) and text[line_end] == "\n"
                below = (
                    run_of(text, line_end + 1, Trait.INLINE_SPACE, DEEPEST_INDENT) if opens else at
                )
                if text[below] == END and not complete:
                    return UNDECIDED
                opens = opens and has(text[below], Trait.SOLID)
                if self.doubtful:  # if this line only closes, that one opened
                    return self.doubtful if opens else 0
                if not opens:
                    return end - self.start
                self.doubtful = end - self.start
            elif self._is_left_at(text, at) or (
                fenced and opening_end(text, first, line_end) >= first + self.fence_size
            ):
                return self.doubtful
            self.searched += 1

    def _follows_prose(self, text: Chars, at: Int) -> Flag:
        """Whether the line before this break is blank or, for a bare fence, ends as prose does."""
        end = strip_end(text, max(at - TRAILING_REACH, self.start), at)
        ended: Flag = has(text[end - 1], Trait.MARK) or text[end - 1] in ":："
        return holds(text, end, at, "\n") or (self.bare and ended)

    def _is_left_at(self, text: Chars, at: Int) -> Flag:
        """Whether the quote or the item that holds the fence ends at this line break."""
        if self.quoted:
            first = text[repeats(text, at + 1, " ", DEEPEST_INDENT)]
            return first != END and first != self.fence and not has(first, Trait.INLINE_SPACE)
        if not self.listed or text[at - 1] != "\n":
            return False
        return has(text[at + 1], Trait.SOLID) and text[at + 1] != self.fence
