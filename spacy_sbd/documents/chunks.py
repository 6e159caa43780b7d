"""Chunks of a document's prose, each with its place, headings, pages and times."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..cutting import outline
from ..cutting.chunks import Budget, Packer, Score, chunk_spans
from ..model import Model
from .prose import CODE, HEADING, Block, Span, Times
from .sentences import Divided


class Chunk(tuple[int, int]):
    """(start, end) in the source, like a chunk of plain text, with what is known of it."""

    text: str  #: clean; it is this that the limit measures
    headings: tuple[str, ...]  #: those above its first sentence that is no heading
    pages: tuple[int, ...]  #: empty for a format without pages
    times: Times | None

    @property
    def start(self) -> int:
        """Where the chunk starts in the source."""
        return self[0]

    @property
    def end(self) -> int:
        """Where it ends."""
        return self[1]

    def _asdict(self) -> dict[str, Any]:
        return {"text": self.text, "start": self.start, "end": self.end} | vars(self)

    def __repr__(self) -> str:
        return f"Chunk({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


def chunk_document(document: Divided, budget: Budget, model: Model, score: Score) -> list[Chunk]:
    """The chunks of a document. Unless it is plain text, none reaches into another section."""
    prose, spans, blocks = document.prose, document.spans, document.blocks
    if document.format == "text":
        found = chunk_spans(prose.text, spans, budget, model, score)
    else:
        found = [
            span for s in _sections(blocks) for span in _pack(document, s, budget, model, score)
        ]
    starts, chunks = [start for start, _ in spans], []
    for start, end in found:
        held = blocks[bisect_right(starts, start) - 1 : bisect_left(starts, end)]
        first, last = prose.source_span(start, end, markup=True)
        if held[0].outer and start == held[0].start:
            first = min(first, held[0].outer[0])
        if held[-1].outer and end == held[-1].end:
            last = max(last, held[-1].outer[1])
        chunk = Chunk((first, last))
        chunk.text = prose.text[start:end]
        chunk.headings = next((b for b in held if b.kind != HEADING), held[-1]).headings
        pages = [bisect_right(prose.page_starts, at) for at in (first, last - 1)]
        chunk.pages = tuple(range(pages[0], pages[1] + 1)) if prose.page_starts else ()
        chunk.times = prose.times(start, end)
        chunks.append(chunk)
    return chunks


def _sections(blocks: list[Block]) -> Iterator[slice]:
    """The runs of sentences that each open with their headings."""
    pairs = enumerate(pairwise(blocks), 1)
    opens = [index for index, (a, b) in pairs if b.kind == HEADING and a.kind != HEADING]
    return (slice(*pair) for pair in pairwise([0, *opens, len(blocks)]) if blocks)


def _pack(
    document: Divided, section: slice, budget: Budget, model: Model, score: Score
) -> Iterator[Span]:
    spans, blocks = document.spans[section], document.blocks[section]
    base = spans[0][0]
    text = document.prose.text[base : spans[-1][1]]
    spans = [(start - base, end - base) for start, end in spans]
    ranks = outline.gaps(text, spans)[1:]
    for index, ((_, end), block) in enumerate(zip(spans, blocks, strict=True)):
        if block.kind == HEADING or (ranks[index] >= outline.LINE and text[end - 1] in ":："):
            ranks[index] = outline.LEADS_ON
    chunker = Packer(text, spans, ranks, budget, model, score, lambda i: blocks[i].kind == CODE)
    return ((base + start, base + end) for start, end in chunker)
