"""Chunks of a document's prose, each with its place, headings, pages and times."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from ..cutting import outline
from ..cutting.chunker import Piece
from ..cutting.chunks import Budget, Packer, Score, chunk_spans
from ..model import Model
from .prose import CODE, HEADING, Block, Span, Times
from .sentences import Divided


class Chunk(tuple[int, int]):
    """(start, end) in the source, like a chunk of plain text, with what is known of it."""

    text: str  #: clean; the limit measures this. Later chunks of a table repeat its header row
    headings: tuple[str, ...]  #: those above its first sentence that is no heading
    pages: tuple[int, ...]  #: empty for a format without pages
    times: Times | None
    speakers: tuple[str, ...] = ()  #: from `<v>` in WebVTT, in the order in which they first speak
    _span: Span  # of its text in the prose, without a repeated header

    @property
    def start(self) -> int:
        """Where the chunk starts in the source."""
        return self[0]

    @property
    def end(self) -> int:
        """Where it ends."""
        return self[1]

    def _asdict(self) -> dict[str, Any]:
        known = {name: value for name, value in vars(self).items() if name[0] != "_"}
        return {"text": self.text, "start": self.start, "end": self.end} | known

    def __repr__(self) -> str:
        return f"Chunk({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


def plain_chunks(pieces: Iterable[Piece]) -> list[Chunk]:
    """What a `Chunker` gives, as the chunks of a document."""
    chunks = []
    for start, end, text, headings in pieces:
        chunks.append(chunk := Chunk((start, end)))
        vars(chunk).update(_span=(start, end), text=text, headings=headings, pages=(), times=None)
    return chunks


def chunk_document(document: Divided, budget: Budget, model: Model, score: Score) -> list[Chunk]:
    """The chunks of a document. Unless it is plain text, none reaches into another section."""
    prose, spans, blocks = document.prose, document.spans, document.blocks
    leads = _headers(document, budget)
    if document.format == "text":
        found = chunk_spans(prose.text, spans, budget, model, score)
    else:
        sections = _sections(document)
        found = [span for s in sections for span in _pack(document, s, budget, model, score, leads)]
    starts, chunks = [start for start, _ in spans], []
    for start, end in found:
        within = slice(bisect_right(starts, start) - 1, bisect_left(starts, end))
        held = blocks[within]
        first, last = prose.source_span(start, end, markup=True)
        if held[0].outer and start == held[0].start:
            first = min(first, held[0].outer[0])
        if held[-1].outer and end == held[-1].end:
            last = max(last, held[-1].outer[1])
        chunk = Chunk((first, last))
        chunk._span = start, end
        chunk.text = leads.get(start, "") + prose.text[start:end]
        chunk.headings = outline.headings_of(held)
        pages = [bisect_right(prose.page_starts, at) for at in (first, last - 1)]
        chunk.pages = tuple(range(pages[0], pages[1] + 1)) if prose.page_starts else ()
        chunk.times = prose.times(start, end)
        if prose.voices:
            chunk.speakers = tuple(dict.fromkeys(filter(None, map(prose.speaker, starts[within]))))
        chunks.append(chunk)
    return chunks


def _headers(document: Divided, budget: Budget) -> dict[int, str]:
    """For each row of a table, the header to put before it, unless the two are too long."""
    text, leads = document.prose.text, {}
    for block in document.prose.blocks:
        if block.header:
            header = text[slice(*block.header)] + "\n"
            if budget.holds(header + text[block.start : block.end]):
                leads[block.start] = header
    return leads


def _sections(document: Divided) -> Iterator[slice]:
    """The runs of sentences that each open with their headings, or are in one language."""
    prose, blocks = document.prose, document.blocks

    def opens(a: Block, b: Block) -> bool:
        if prose.timed:
            return a is not b and prose.source_start(b.start) < prose.source_end(a.end)
        return b.kind == HEADING and a.kind != HEADING

    starts = [index for index, pair in enumerate(pairwise(blocks), 1) if opens(*pair)]
    return (slice(*pair) for pair in pairwise([0, *starts, len(blocks)]) if blocks)


def _pack(
    document: Divided,
    section: slice,
    budget: Budget,
    model: Model,
    score: Score,
    leads: dict[int, str],
) -> Iterator[Span]:
    spans, blocks = document.spans[section], document.blocks[section]
    base = spans[0][0]
    text = document.prose.text[base : spans[-1][1]]
    spans = [(start - base, end - base) for start, end in spans]
    ranks = outline.gaps(text, spans)
    for index, ((_, end), block) in enumerate(zip(spans, blocks, strict=True)):
        if block.kind == HEADING or (ranks[index] >= outline.LINE and text[end - 1] in ":："):
            ranks[index] = outline.LEADS_ON
        if block.header and index and block.header[1] == blocks[index - 1].end:
            ranks[index - 1] = outline.LEADS_ON

    def is_code(index: int) -> bool:
        return blocks[index].kind == CODE

    def lead(start: int) -> str:
        return leads.get(base + start, "")

    packer = Packer(text, spans, ranks, budget, model, score, is_code, lead)
    return ((base + start, base + end) for start, end in packer)
