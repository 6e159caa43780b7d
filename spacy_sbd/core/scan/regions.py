"""What each part of a plain text is, for the code above the core, by the scanner's layout."""

import cython

from ..schema import regions as schema
from ..schema.regions import Region

if not cython.compiled:
    from ..schema.limits import DEEPEST_INDENT, LOOK_BACK, SCAN_BLOCK, SLACK, TRAILING_REACH
    from ..schema.regions import Progress, RegionKind
    from ..schema.traits import END, Trait
    from ..text.cleaning import Buffer
    from ..text.memory import Chars, Flag, Int, StringView, heed_signals
    from ..text.runs import has, repeats, run_of, strip_end
    from .fences import next_break
    from .layout import Layout
    from .lines import quoting_depth, underline_end
    from .lists import after_markers, marker_end

#: A line's kind is known from so many characters.
_HEAD = cython.declare(cython.const[Int], 400)
_DEEPEST_HEADING = cython.declare(cython.const[Int], 6)
_HEADING_LINES = cython.declare(cython.const[Int], 2)  # above an underline
_KINDS = tuple(schema.RegionKind)


class RegionScanner:
    """Finds the regions of one text, a piece at a time. The pieces do not change them."""

    def __init__(self) -> None:
        self.buffer, self.layout = Buffer(), Layout()
        self.found: list[Region] = []
        self.position = self.line_count = self.start = self.body = self.quoting = 0
        self.kind = RegionKind.PARAGRAPH

    def feed(self, piece: str, final: Flag) -> list[Region]:
        """The regions that this piece completes."""
        source: StringView = StringView(piece)
        start: Int
        for start in range(0, source.size + 1, SCAN_BLOCK):
            heed_signals(start)
            self.buffer.append(source, start, min(start + SCAN_BLOCK, source.size))
            self._read(final and start + SCAN_BLOCK > source.size)
            dropped = self.layout.position - LOOK_BACK
            if dropped > SLACK:
                self.buffer.drop(dropped)
                self.layout.shift(dropped)
                self.position -= dropped
        found, self.found = self.found, []
        return found

    def _read(self, last: Flag) -> None:
        text, layout = self.buffer.store.chars, self.layout
        while True:
            progress = layout.advance(text, self.buffer.size, last)
            if progress == Progress.WAITING:
                return
            if layout.kind == RegionKind.PARAGRAPH:
                self._read_lines(text, layout.stop, progress == Progress.CLOSED)
            else:
                self._open(text, layout.kind, layout.start, after_markers(text, layout.start))
            if progress == Progress.OPEN:
                return
            self._close(text, layout.stop)

    def _read_lines(self, text: Chars, stop: Int, closed: Flag) -> None:
        """Part a paragraph at its items, its headings, and where its depth of quoting changes."""
        while True:
            line = self.layout.start
            if self.line_count:
                self.position = next_break(text, self.position, stop)
                line = run_of(text, self.position, Trait.SPACE, stop - self.position)
            if line >= stop:
                return
            if not closed and stop < line + _HEAD and next_break(text, line, stop) == stop:
                return
            self._take_line(text, line)
            self.position = line

    def _take_line(self, text: Chars, line: Int) -> None:
        running: Flag = self.line_count > 0 and self.kind != RegionKind.HEADING
        running = running and quoting_depth(text, line) == self.quoting
        in_paragraph: Flag = running and self.kind == RegionKind.PARAGRAPH
        hashes, marker = repeats(text, line, "#", _DEEPEST_HEADING), marker_end(text, line)
        if in_paragraph and self.line_count <= _HEADING_LINES and underline_end(text, line, True):
            self.kind = RegionKind.HEADING
        elif hashes > line and has(text[hashes], Trait.INLINE_SPACE):
            self._open(text, RegionKind.HEADING, line, hashes)
        elif marker and text[marker] != END and not (in_paragraph and _runs_on(text, line, marker)):
            self._open(text, RegionKind.LIST_ITEM, line, marker)
        elif running:
            self.line_count += 1
        else:
            self._open(text, RegionKind.PARAGRAPH, line, line)

    def _open(self, text: Chars, kind: RegionKind, start: Int, marker: Int) -> None:
        self._close(text, start)
        self.kind, self.line_count, self.quoting = kind, 1, quoting_depth(text, start)
        self.start = self.buffer.restore(self.buffer.base + start)
        body = run_of(text, marker, Trait.INLINE_SPACE, DEEPEST_INDENT)
        self.body = self.buffer.restore(self.buffer.base + body)

    def _close(self, text: Chars, stop: Int) -> None:
        if self.line_count:
            solid = strip_end(text, max(stop - TRAILING_REACH - DEEPEST_INDENT, 0), stop)
            end = self.buffer.restore(self.buffer.base + solid)
            body = min(self.body, end)
            self.found.append(Region(_KINDS[self.kind], self.start, body, end, self.quoting))
        self.line_count = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _runs_on(text: Chars, line: Int, marker: Int) -> Flag:
    """Whether what looks like `12.` only ends a wrapped sentence, or `p.` goes on with one."""
    if text[marker - 1] != "." or (marker == line + 2 and text[line] in "1ai"):
        return False
    above = text[strip_end(text, max(line - TRAILING_REACH, 1), line) - 1]
    return not has(above, Trait.MARK) and above not in ":："


def regions(text: str) -> list[Region]:
    """The paragraphs, list items, headings, code fences and table rows of a text, in order."""
    return RegionScanner().feed(text, True)
