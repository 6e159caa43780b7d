"""Text to candidates, a piece at a time.

Every candidate reads a bounded distance each way and waits until that much has arrived. So the
candidates do not depend on how the text is cut into pieces, time is linear, and memory is flat.
"""

from .context import AT_STRUCTURE, Candidates
from .layout import OPEN, UNIT, Layout
from .newlines import Newlines
from .paragraph import LOOK_BACK, Paragraph, Rules

_SLACK = 4096  # the buffer is trimmed only when this much of it is spent


class Scanner:
    """Finds the candidates of one text."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._newlines = Newlines()
        self._layout = Layout()
        self._paragraph: Paragraph | None = None
        self._text = "\n"  # so that every character has one before it
        self._base = -1  # the offset of the buffer in the clean text
        self._last = 0  # the offset of the last candidate, in the clean text
        #: Every candidate still to come has an offset of at least this.
        self.settled = 0

    def feed(self, piece: str, final: bool) -> Candidates:
        """The candidates that this piece settles. The end of the text is the last of them."""
        text = self._text = self._text + self._newlines.clean(piece)
        found = Candidates()
        for kind, start, stop in self._layout.regions(text, final):
            if kind != UNIT:
                paragraph = self._paragraph or Paragraph(self._rules, text, start)
                paragraph.scan(text, stop, kind != OPEN, self._base, found)
                self._paragraph = paragraph if kind == OPEN else None
            if found.offsets:
                self._last = found.offsets[-1]
            if kind != OPEN:
                self._close(text[max(start, stop - 200) : stop], stop, found)
        found.offsets = self._newlines.restore(found.offsets)
        if not final:
            self._trim()
        return found

    def _close(self, ending: str, stop: int, found: Candidates) -> None:
        """Add the end of a region, which has this ending."""
        solid = len(ending.rstrip())
        end = self._base + stop - len(ending) + solid
        if end > self._last:
            found.offsets.append(end)
            found.kinds.append(AT_STRUCTURE)
            self._last = end

    def _trim(self) -> None:
        position = (self._paragraph or self._layout).position
        recent = self._text[max(position - 200, 0) : position]
        settled = max(self._base + position - len(recent) + len(recent.rstrip()), self._last)
        self.settled = max(self.settled, *self._newlines.restore([settled]))
        dropped = position - LOOK_BACK
        if dropped > _SLACK:
            self._text = self._text[dropped:]
            self._base += dropped
            self._layout.shift(dropped)
            if self._paragraph:
                self._paragraph.shift(dropped)
            self._newlines.forget(self._base)
