"""Cuts a long text into sections that can be split apart from each other with the same result.

The engine carries nothing over the end of a paragraph, so sections end there. The scanner's own
`Layout` finds those ends, since a blank line inside a code fence is not one.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.layout import OPEN, Layout
from ..core.newlines import Newlines
from .reading import PAUSE

#: A paragraph of more than this many sections' length is passed on in parts.
_LONGEST = 8
_MARGIN = 2000  # more than Layout reads behind its position


class Part(NamedTuple):
    """A section, or a part of one. Only whitespace is repeated or added."""

    text: str
    start: int  #: the offset of its section in the whole text
    opens: bool
    closes: bool


class _ParagraphEnds:
    """Follows a growing text."""

    def __init__(self) -> None:
        self._newlines, self._layout = Newlines(), Layout()
        self._text, self._base = "", 0

    def last(self, piece: str) -> int:
        """The offset of the last end that this piece settles, or -1."""
        text = self._text + self._newlines.clean(piece)
        regions = self._layout.regions(text, False)
        ends = [stop for kind, _, stop in regions if kind != OPEN and text.startswith("\n", stop)]
        last = self._newlines.restore([self._base + ends[-1]])[0] if ends else -1
        dropped = max(self._layout.position - _MARGIN, 0)
        self._text, self._base = text[dropped:], self._base + dropped
        self._layout.shift(dropped)
        self._newlines.forget(self._base)
        return last


def sections(pieces: Iterable[str], size: int) -> Iterator[Part]:
    """The text in sections of about `size` characters.

    Little is held back: at a PAUSE, or in a very long paragraph, a section comes in several parts.
    """
    ends = _ParagraphEnds()
    held: list[str] = []
    start = passed = read = 0  # the offsets of the section, of what is held, and of its end
    end, opens = -1, True
    for piece in pieces:
        held.append(piece)
        read += len(piece)
        end = max(end, ends.last(piece))
        if end > passed and (read - passed >= size or not opens):
            text = "".join(held)
            body = text[: end - passed].rstrip()
            # The blank line is kept in view, and the next section starts where the last word ends.
            if body and not body.endswith("\ufeff"):
                yield Part(text[: end - passed] + "\n\n", start, opens, True)
                start = passed = passed + len(body)
                held, opens = [text[len(body) :]], True
            end = -1
        if piece == PAUSE or read - passed >= size * (_LONGEST if opens else 1):
            yield Part("".join(held), start, opens, False)
            held, passed, opens = [], read, False
    yield Part("".join(held), start, opens, True)
