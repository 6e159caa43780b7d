"""Cuts a long text into sections that are split apart from each other, and checks every seam.

A cut at a blank line is only a guess: the line may be inside a code fence, for one. So whoever
splits a section reads on into the next. The seam holds if the engine ended a unit of layout at the
cut, and scored what follows just as the next section's engine did, which started afresh. Where a
seam does not hold, one engine reads on through it. Nothing here knows the grammar.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.schema.candidates import Kind
from ..engine.detection import Scored
from ..splitter import Splitter
from ..stream import Sentence, Stream
from .reading import PAUSE

#: Text with no blank line is passed on in parts after this many sections' length.
_LONGEST = 8
_BLANK_LINE = re.compile(r"\n[^\S\n]{0,80}\n(?=\S)")

#: The offset, probability and kind of some candidates.
Candidates = list[tuple[int, float, int]]


class Section(NamedTuple):
    """A piece of the text."""

    text: str
    start: int  #: its offset
    opens: bool  #: it starts the text, or follows a cut
    overlap: int  #: the characters after a cut in which candidates are compared
    ahead: str = ""  #: the start of what follows, if it ends at a cut
    final: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether it can be tried apart from the rest."""
        return self.opens and (self.final or bool(self.ahead))


class Seams(NamedTuple):
    """The candidates just after a section's start, and just after its end if a unit ends there."""

    head: Candidates
    tail: Candidates | None


def sections(pieces: Iterable[str], size: int) -> Iterator[Section]:
    """The text in sections of about `size` characters. All that precedes a PAUSE is given then."""
    ahead, overlap = size // 4 + 1, size // 128 + 1
    text, start, opens, searched = "", 0, True, size
    for piece in pieces:
        text += piece
        while blank := _BLANK_LINE.search(text, searched, len(text) - ahead):
            cut = blank.end()
            yield Section(text[:cut], start, opens, overlap, text[cut : cut + ahead])
            text, start, opens, searched = text[cut:], start + cut, True, size
        searched = max(searched, len(text) - ahead - 100)
        if piece == PAUSE or len(text) >= size * (_LONGEST if opens else 1):
            yield Section(text, start, opens, overlap)
            text, start, opens, searched = "", start + len(text), False, 0
    yield Section(text, start, opens, overlap, final=True)


class Reader:
    """One engine, which starts at an offset and reads sections in their order."""

    def __init__(self, splitter: Splitter, start: int) -> None:
        self.start = self._fed = start  #: the offsets of its sentences count from here
        self._detector = splitter.detector()
        self._stream = Stream(lambda: self, splitter.options.t1)
        self._seen: Candidates = []
        self._early: list[Sentence] = []  # of a later section

    @property
    def settled(self) -> int:
        """As the detector has it."""
        return self._detector.settled

    def feed(self, piece: str, final: bool) -> Scored:
        """Stand between the stream and its detector, to see the candidates."""
        scored = self._detector.feed(piece, final)
        self._seen += zip(*scored, strict=True)
        return scored

    def read(self, section: Section) -> tuple[list[Sentence], Seams]:
        """The sentences that end in the next section, as far as they are settled, and its seams."""
        text, overlap = section.text, section.overlap
        start = section.start - self.start
        stop = start + len(text)
        found = self._early + self._advance(text, section.start, section.final)
        for at in range(0, len(section.ahead), overlap):
            if self.settled > stop + overlap:
                break
            found += self._advance(section.ahead[at : at + overlap], self.start + stop + at)
        count = bisect_right(found, stop, key=lambda sentence: sentence.end)
        last = start + len(text.rstrip())
        holds = self.settled > stop + overlap and (1, 1.0, Kind.AT_STRUCTURE) in self._after(
            last - 1, 1
        )
        seams = Seams(self._after(start, overlap), self._after(stop, overlap) if holds else None)
        self._early = found[count:]
        del self._seen[: self._count(stop)]
        return found[:count], seams

    def _advance(self, text: str, offset: int, final: bool = False) -> list[Sentence]:
        """Feed what is new of a text that starts at this offset."""
        new = text[self._fed - offset :]
        self._fed += len(new)
        return self._stream.advance(new, final)

    def _count(self, offset: int) -> int:
        return bisect_right(self._seen, offset, key=lambda candidate: candidate[0])

    def _after(self, offset: int, length: int) -> Candidates:
        near = self._seen[self._count(offset) : self._count(offset + length)]
        return [(at - offset, probability, kind) for at, probability, kind in near]


class Joiner:
    """Takes the sections of one text in order, and says what stands of the workers' results."""

    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter
        self._reader: Reader | None = None  # unless a worker's result stood for the last section
        self._last: Section | None = None
        self._tail: Candidates | None = None

    def redo(self, section: Section, seams: Seams | None) -> tuple[list[Sentence], int] | None:
        """None if a worker's result with these seams is right. Otherwise, the section's
        sentences, and the offset from which theirs count."""
        last, self._last = self._last, section
        starts_well = seams is not None and (last is None or seams.head == self._tail)
        if seams and starts_well and (section.final or seams.tail is not None):
            self._reader, self._tail = None, seams.tail
            return None
        if self._reader is None:
            self._reader = Reader(self._splitter, (last or section).start)
            if last:
                self._reader.read(last)
        sentences, (_, self._tail) = self._reader.read(section)
        return sentences, self._reader.start
