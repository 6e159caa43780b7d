"""Text to judged candidates, a piece at a time.

Every candidate reads a bounded distance each way and waits until that much has arrived. So the
candidates do not depend on how the text is cut into pieces, time is linear, and memory is flat.
"""

from typing import final

from .cleaning import Buffer
from .context import AT_STRUCTURE
from .found import CERTAIN, Found
from .grammar import Grammar
from .judge import Judge
from .layout import NO_REGION, OPEN, UNIT, Layout
from .paragraph import TRAILING_REACH, Paragraph
from .primitives import Flag, Int, Source, fallible, inner, native, native_class, nogil
from .runs import strip_end
from .traits import QUOTING, SPACE, has

#: How far back the scan can read from an event.
LOOK_BACK: Int = 1500
_SLACK: Int = 4096  # the buffer is trimmed only when this much of it is spent
_SCAN_BLOCK: Int = 1 << 14  # characters, so that the buffer stays in the processor's cache
_UNLOCKED: Int = 4096  # a piece of this size is worth releasing the interpreter lock for


@final
@native_class
class Scanner:
    """Finds the candidates of one text."""

    buffer: Buffer
    layout: Layout
    paragraph: Paragraph
    in_paragraph: Flag
    busy: Flag
    reached: Int

    def __init__(self, grammar: Grammar) -> None:
        self.buffer, self.layout = Buffer(not grammar.legacy), Layout()
        self.paragraph = Paragraph(grammar, self.buffer)
        self.restart()

    @native
    def restart(self) -> None:
        """Start another text."""
        self.buffer.clear()
        self.layout.clear()
        self.in_paragraph, self.busy, self.reached, self.paragraph.last = False, False, 0, 0

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self.reached

    @property
    def held(self) -> int:
        """How much is kept of the text: its characters, or the changes made to them if more."""
        return max(self.buffer.size, self.buffer.edit_count)

    def feed(self, piece: str, last: Flag, judge: Judge) -> Found:
        """The candidates that this piece settles. The end of the text is the last of them."""
        return self.take(piece, last, judge)

    @inner
    def take(self, piece: str, last: Flag, judge: Judge) -> Found:
        """`feed`, for the core itself."""
        if self.busy:
            raise RuntimeError("a stream cannot be fed by two threads at once, or after an error")
        self.busy = True
        source: Source = Source(piece)
        found: Found = Found()
        self.paragraph.judge, self.paragraph.found = judge, found
        if source.size < _UNLOCKED:
            self._read(source, last)
        else:
            with nogil:
                self._read(source, last)
        self.busy = False
        return found

    @fallible
    def _read(self, source: Source, last: Flag) -> Int:
        start: Int = 0
        while True:
            stop = min(start + _SCAN_BLOCK, source.size)
            self.buffer.append(source, start, stop)
            self._read_regions(last and stop == source.size)
            if stop < source.size or not last:
                self._trim()
            if stop == source.size:
                return 0
            start = stop

    @fallible
    def _read_regions(self, last: Flag) -> Int:
        while True:
            kind = self.layout.advance(self.buffer.store.chars, self.buffer.size, last)
            if kind == NO_REGION:
                return self._close_quoting() if last else 0
            if kind != UNIT:
                if not self.in_paragraph:
                    self.paragraph.reset(self.layout.start)
                self.in_paragraph = kind == OPEN
                self.paragraph.scan(self.layout.stop, kind != OPEN)
            if kind == OPEN:
                return 0
            self._close(self.layout.start, self.layout.stop)

    @fallible
    def _close(self, start: Int, stop: Int) -> Int:
        """Add the end of a region."""
        floor = max(start, stop - TRAILING_REACH)
        return self._add_end(strip_end(self.buffer.store.chars, floor, stop))

    @fallible
    def _close_quoting(self) -> Int:
        """Add the end of a text whose last lines are quoted, and empty."""
        text, end = self.buffer.store.chars, self.buffer.size
        floor = max(end - TRAILING_REACH, 1)
        while end > floor and has(text[end - 1], SPACE) and text[end - 1] != QUOTING:
            end -= 1
        return self._add_end(end) if text[end - 1] == QUOTING else 0

    @fallible
    def _add_end(self, end: Int) -> Int:
        end += self.buffer.base
        if end > self.paragraph.last:
            self.paragraph.last = end
            self.paragraph.found.add(self.buffer.restore(end), AT_STRUCTURE, CERTAIN)
        return 0

    @native
    def _trim(self) -> None:
        position = self.paragraph.position if self.in_paragraph else self.layout.position
        solid = strip_end(self.buffer.store.chars, max(position - TRAILING_REACH, 0), position)
        settled = max(self.buffer.base + solid, self.paragraph.last)
        self.reached = max(self.reached, self.buffer.restore(settled))
        dropped = position - LOOK_BACK
        if dropped > _SLACK:
            self.buffer.drop(dropped)
            self.layout.shift(dropped)
            if self.in_paragraph:
                self.paragraph.shift(dropped)
