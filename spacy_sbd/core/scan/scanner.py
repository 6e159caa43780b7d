"""Text to judged candidates, a piece at a time.

Every candidate reads a bounded distance each way and waits until that much has arrived. So the
candidates do not depend on how the text is cut into pieces, time is linear, and memory is flat.
"""

import cython

if not cython.compiled:
    from ..schema.candidates import CERTAIN, Kind
    from ..schema.limits import LOOK_BACK, SCAN_BLOCK, SLACK, TRAILING_REACH
    from ..schema.regions import Progress, RegionKind
    from ..schema.traits import QUOTING, Trait
    from ..text.cleaning import Buffer
    from ..text.memory import Flag, Int, StringView, heed_signals
    from ..text.runs import has, strip_end
    from .found import Found
    from .judge import Judge
    from .layout import Layout
    from .paragraph import Paragraph
    from .settings import ScanSettings

#: A piece of this size is worth releasing the interpreter lock for.
_UNLOCKED = cython.declare(cython.const[Int], 4096)
#: After so many characters the lock is taken again, so that Ctrl-C is heard.
_UNINTERRUPTED = cython.declare(cython.const[Int], 1 << 21)


class Scanner:
    """Finds the candidates of one text."""

    def __init__(self, settings: ScanSettings) -> None:
        self.buffer, self.layout = Buffer(), Layout()
        self.paragraph = Paragraph(settings, self.buffer)
        self.restart()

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

    def take(self, piece: str, last: Flag, judge: Judge) -> Found:
        """`feed`, for the core itself."""
        if self.busy:
            raise RuntimeError("a stream cannot be fed by two threads at once, or after an error")
        self.busy = True
        source: StringView = StringView(piece)
        found: Found = Found()
        self.paragraph.report_to(judge, found)
        if source.size < _UNLOCKED:
            self._read(source, 0, source.size, last)
        else:
            start: Int = 0
            while start < source.size:
                heed_signals(0)
                stop = min(start + _UNINTERRUPTED, source.size)
                with cython.nogil:
                    self._read(source, start, stop, last and stop == source.size)
                start = stop
        self.busy = False
        return found

    def _read(self, source: StringView, start: Int, end: Int, last: Flag) -> Int:
        while True:
            stop = min(start + SCAN_BLOCK, end)
            self.buffer.append(source, start, stop)
            self._read_regions(last and stop == end)
            if stop < end or not last:
                self._trim()
            if stop == end:
                return self.paragraph.judge.judge(self.paragraph.found)
            start = stop

    def _read_regions(self, last: Flag) -> Int:
        while True:
            progress = self.layout.advance(self.buffer.store.chars, self.buffer.size, last)
            if progress == Progress.WAITING:
                return self._close_quoting() if last else 0
            if self.layout.kind == RegionKind.PARAGRAPH:
                if not self.in_paragraph:
                    self.paragraph.reset(self.layout.start)
                self.in_paragraph = progress == Progress.OPEN
                self.paragraph.scan(self.layout.stop, progress == Progress.CLOSED)
            if progress == Progress.OPEN:
                return 0
            self._close(self.layout.start, self.layout.stop)

    def _close(self, start: Int, stop: Int) -> Int:
        """Add the end of a region."""
        floor = max(start, stop - TRAILING_REACH)
        return self._add_end(strip_end(self.buffer.store.chars, floor, stop))

    def _close_quoting(self) -> Int:
        """Add the end of a text whose last lines are quoted, and empty."""
        text, end = self.buffer.store.chars, self.buffer.size
        floor = max(end - TRAILING_REACH, 1)
        while end > floor and has(text[end - 1], Trait.SPACE) and text[end - 1] != QUOTING:
            end -= 1
        return self._add_end(end) if text[end - 1] == QUOTING else 0

    def _add_end(self, end: Int) -> Int:
        end += self.buffer.base
        if end > self.paragraph.last:
            self.paragraph.last = end
            self.paragraph.found.add(self.buffer.restore(end), Kind.AT_STRUCTURE, CERTAIN)
        return 0

    def _trim(self) -> None:
        position = self.paragraph.position if self.in_paragraph else self.layout.position
        solid = strip_end(self.buffer.store.chars, max(position - TRAILING_REACH, 0), position)
        settled = max(self.buffer.base + solid, self.paragraph.last)
        self.reached = max(self.reached, self.buffer.restore(settled))
        dropped = position - LOOK_BACK
        if dropped > SLACK:
            self.buffer.drop(dropped)
            self.layout.shift(dropped)
            if self.in_paragraph:
                self.paragraph.shift(dropped)
