"""What every reader makes: a document's clean text in blocks, and the way back to the source."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from ..offsets import Mapped
from ..offsets import Span as Span

Times = tuple[float, float]

PROSE, HEADING, LIST_ITEM = "prose", "heading", "list item"
CODE, TABLE_ROW, MATHEMATICS = "code", "table row", "mathematics"
KINDS = (PROSE, HEADING, LIST_ITEM, CODE, TABLE_ROW, MATHEMATICS)
#: The kind of what a reader leaves out. It is no block.
FURNITURE = "furniture"
#: The kinds of block that are divided into sentences. Any other block is one unit.
RUNNING = (PROSE, LIST_ITEM)
#: A link's address that is shown as its text. Like inline code and mathematics, it is a literal.
ADDRESS = "address"
_START = itemgetter(0)


class Block(NamedTuple):
    """A paragraph, heading, list item, block of code, table row or formula."""

    start: int  #: in the clean text
    end: int
    kind: str
    headings: tuple[str, ...]  #: those above it, outermost first
    outer: Span | None = None  #: in the source, with markers such as `#` and fences
    header: Span | None = None  #: in the clean text, of the header row above a table's row


@dataclass
class Prose(Mapped):
    """The clean text of a document. Offsets count its characters, unless they say otherwise."""

    blocks: list[Block] = field(default_factory=list)
    #: (start, end, kind) of inline code, mathematics and addresses, where no sentence ends.
    literals: list[tuple[int, int, str]] = field(default_factory=list)
    #: The spaces that stand for line breaks which may end a sentence, such as `<br>`.
    breaks: list[int] = field(default_factory=list)
    #: The spaces that stand for line breaks which only wrap the text.
    wraps: list[int] = field(default_factory=list)
    #: (start, end, text) of what is left out, such as a running head, with offsets in the source.
    furniture: list[tuple[int, int, str]] = field(default_factory=list)
    #: Where in the source the inline markup begins that opens at an offset, or ends that closes.
    openings: dict[int, int] = field(default_factory=dict)
    closings: dict[int, int] = field(default_factory=dict)
    #: Where in the source each page starts. Empty for a format without pages.
    page_starts: list[int] = field(default_factory=list)
    #: (start, end, seconds at the start, seconds at the end) of each cue, or timed word.
    timed: list[tuple[int, int, float, float]] = field(default_factory=list)
    #: The offsets at which the speaker changes, each with the name, or None if that is not known.
    voices: list[tuple[int, str | None]] = field(default_factory=list)
    is_shuffled: bool = False  #: whether some text comes from before that which it follows

    def source_span(self, start: int, end: int, markup: bool = False) -> Span:
        """The part of the source that gave `text[start:end]`.

        With `markup`, it takes in the emphasis and links that open or close at its edges.
        """
        if not 0 <= start <= end <= len(self.text):
            raise IndexError(f"({start}, {end}) is no span of a text of length {len(self.text)}")
        first, last = self.source_start(start), self.source_end(end)
        if markup:
            first, last = self.openings.get(start, first), self.closings.get(end, last)
        if (self.is_shuffled or self.page_starts) and start < end:
            held = self.sources[self.run_at(start) : self.run_at(end - 1) + 1]
            for (_, before), (after, _) in pairwise(held):
                if after < before:
                    first, last = min(first, after), max(last, before)
        return (first, last) if first <= last else (last, first)

    def page(self, offset: int) -> int | None:
        """The page of a character, counted from 1."""
        if not self.page_starts:
            return None
        return bisect_right(self.page_starts, self.source_start(offset))

    def speaker(self, offset: int) -> str | None:
        """Who says a character."""
        index = bisect_right(self.voices, offset, key=_START)
        return self.voices[index - 1][1] if index else None

    def times(self, start: int, end: int) -> Times | None:
        """The seconds at which a span begins and ends."""
        if not self.timed:
            return None
        first = self.timed[max(bisect_right(self.timed, start, key=_START) - 1, 0)]
        last = self.timed[max(bisect_left(self.timed, end, key=_START) - 1, 0)]
        began = _between(*first, start)
        return began, max(began, _between(*last, end))


def _between(start: int, end: int, began: float, ended: float, offset: int) -> float:
    share = min(max((offset - start) / (end - start), 0), 1)
    return round(began + share * (ended - began), 3)
