"""`Chunker`: the chunks of a plain text that arrives a piece at a time."""

from bisect import bisect_left, bisect_right
from collections import deque
from operator import itemgetter
from typing import NamedTuple

from ..model import Model
from ..offsets import Span
from ..stream import Stream
from .chunks import FIRST_STEP, Budget, Score, plain_packer
from .outline import AHEAD, Outline, Placed, headings_of

_START = itemgetter(0)


class Piece(NamedTuple):
    """A chunk of plain text."""

    start: int
    end: int
    text: str
    headings: tuple[str, ...]


class Chunker:
    """Gives the chunks of `Splitter.chunks` for one text, however that is cut into pieces.

    It holds the text from the last chunk's first sentence on.
    """

    def __init__(self, stream: Stream, budget: Budget, model: Model, score: Score) -> None:
        self._stream, self._settings = stream, (budget, model, score)
        self._outline = Outline()
        self._held: list[str] = []
        self._base = self._length = 0  # the offsets at which what is held starts and ends
        self._due = 0  # the length at which to pack again; waiting for it keeps the time linear
        self._unplaced: deque[Span] = deque()
        self._placed: list[Placed] = []
        self._last = FIRST_STEP  # counted from `_base`

    def advance(self, piece: str, final: bool = False) -> list[Piece]:
        """The chunks that this piece settles, and all the rest if it is `final`."""
        self._unplaced += [(s.start, s.end) for s in self._stream.advance(piece, final)]
        self._outline.feed(piece, final)
        self._held.append(piece)
        self._length += len(piece)
        if self._length < self._due and not final:
            return []
        text, base, placed, unplaced = "".join(self._held), self._base, self._placed, self._unplaced
        while unplaced and (final or unplaced[0][1] + AHEAD < unplaced[-1][1]):
            span = unplaced.popleft()
            placed.append(
                self._outline.place(text, base, span, unplaced[0][0] if unplaced else None)
            )
        chunks = []
        for step in plain_packer(text, base, placed, *self._settings).steps(self._last, final):
            start, end, _ = self._last = step
            first = bisect_right(placed, base + start, key=_START) - 1
            held = placed[first : bisect_left(placed, base + end, key=_START)]
            chunks.append(Piece(base + start, base + end, text[start:end], headings_of(held)))
        if chunks:
            del placed[:first]
            self._base = placed[0].start
            self._last = chunks[-1].start - self._base, chunks[-1].end - self._base, self._last[2]
        self._held = [text[self._base - base :]]
        self._due = self._length + len(self._held[0])
        return chunks
