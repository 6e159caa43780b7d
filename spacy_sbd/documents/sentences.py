"""The sentences of a document: a reader finds its blocks, and the engine divides them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from ..core.schema.marks import CLOSING_BRACKETS, CLOSING_QUOTES, MARKS
from ..cutting.chunks import Budget, Packer, Score
from ..cutting.outline import outline, unwrapped
from ..model import Model
from ..options import Options, one_of
from .foreign import refuse_encoded_text
from .prose import CODE, FURNITURE, HEADING, PROSE, RUNNING, Block, Prose, Span, Times
from .readers import FORMATS, read

#: What must not count in a literal: marks, and whatever may open or close a quotation.
_INERT = str.maketrans(dict.fromkeys(MARKS + "\"'`()[]{}<>|:;", "_"))
_CLOSERS = re.escape(CLOSING_QUOTES + CLOSING_BRACKETS)
_AFTER_MARK = re.compile(rf"[{re.escape(MARKS)}][{_CLOSERS}]{{0,3}}\s\Z")
#: The engine knows one raised number after a mark, and these are several.
_NOTE_MARKS = re.compile(r"\.(?=[⁰¹²³⁴-⁹]+[,⁻])([⁰¹²³⁴-⁹,⁻]+)(?= )")
_START = attrgetter("start")
_SOLID, _SEEN = re.compile(r"\S"), re.compile(r"[^\s\ufeff]")


class _Fields(NamedTuple):
    text: str
    start: int
    end: int
    kind: str
    headings: tuple[str, ...]
    page: int | None = None
    times: Times | None = None


class DocumentSentence(_Fields):
    """A sentence of a document, or a unit such as a heading or a block of code.

    It unpacks as `(text, start, end, kind, headings, page, times)`.
    """

    text: str  #: without markup, and on one line unless it is code or mathematics
    start: int  #: in the source
    end: int
    kind: str  #: "prose", "heading", "list item", "code", "table row", "mathematics", "furniture"
    headings: tuple[str, ...]  #: those above it, outermost first
    page: int | None  #: on which it starts, counted from 1
    times: Times | None  #: the seconds at which it starts and ends
    speaker: str | None = None  #: from `<v>` in WebVTT

    def _replace(self, **changes: Any) -> "DocumentSentence":  # type: ignore[override]
        speaker = changes.pop("speaker", self.speaker)
        changed = super()._replace(**changes)
        if speaker is not None:
            changed.speaker = speaker
        return changed

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"DocumentSentence({fields})"


class Divided(NamedTuple):
    """A document's prose, with the span of each sentence in that and the block that holds it."""

    format: str
    prose: Prose
    spans: list[Span]
    blocks: list[Block]

    def sentences(self, furniture: bool = False) -> list[DocumentSentence]:
        """The sentences, with their places in the source, and if asked what was left out."""
        prose, found = self.prose, []
        for (start, end), block in zip(self.spans, self.blocks, strict=True):
            text = prose.text[start:end]
            if self.format == "text":
                text = text if block.kind == CODE else unwrapped(text)
                found.append(DocumentSentence(text, start, end, block.kind, block.headings))
                continue
            source = prose.source_span(start, end, markup=True)
            place = prose.page(start), prose.times(start, end)
            found.append(DocumentSentence(text, *source, block.kind, block.headings, *place))
            if prose.voices and (speaker := prose.speaker(start)):
                found[-1].speaker = speaker
        found.sort(key=_START)  # a footnote that interrupts a paragraph follows it in the prose
        return sorted([*found, *self._furniture(found)], key=_START) if furniture else found

    def _furniture(self, kept: list[DocumentSentence]) -> Iterator[DocumentSentence]:
        for start, end, text in self.prose.furniture:
            headings: tuple[str, ...] = ()
            if index := bisect_right(kept, start, key=_START):
                before = kept[index - 1]
                headings = before.headings + (before.text,) * (before.kind == HEADING)
            page = bisect_right(self.prose.page_starts, start) or None
            yield DocumentSentence(text, start, end, FURNITURE, headings, page)


def divide(
    source: str,
    format: str,
    score: Score,
    model: Model,
    options: Options,
    more_ends: Callable[[str], list[int]] | None = None,
) -> Divided:
    """Read a document, and find its sentences with `score`, which gives a text's candidates.

    `more_ends` gives further ends, for prose whose marks are to be restored.
    """
    if not isinstance(source, str):
        raise TypeError(f"text must be a str, not {type(source).__name__}")
    format = one_of("format", format, FORMATS)
    refuse_encoded_text(source)
    if format == "text":
        cuts = score(source).ends(options.t1)
        cuts = sorted({*cuts, *more_ends(source)}) if more_ends else cuts
        pieces = _pieces(source, 0, len(source), cuts)
        spans = [(start, end) for start, end in pieces if _SEEN.search(source, start, end)]
        blocks = [Block(*placed[:4]) for placed in outline(source, spans)]
        whole = 0, len(source)
        return Divided(format, Prose(source, [whole], [whole], blocks), spans, blocks)
    prose = read(source, format, model)
    cuts = score(seen := _for_engine(prose, options)).ends(options.t1)
    in_prose = sorted({*cuts, *more_ends(seen)}) if more_ends else cuts
    divided = Divided(format, prose, [], [])
    for block in prose.blocks:
        spans = [(block.start, block.end)]
        if block.kind in RUNNING:
            ends = in_prose if block.kind == PROSE else cuts
            spans = list(_pieces(prose.text, block.start, block.end, ends))
        elif options.max_length and block.end - block.start > options.max_length:
            budget, is_code = Budget(options.max_length, None, None, 0), block.kind == CODE
            unit = prose.text[block.start : block.end]
            parts = Packer(unit, [(0, len(unit))], [0], budget, model, score, lambda _: is_code)  # noqa: B023
            spans = [(block.start + start, block.start + end) for start, end in parts]
        divided.spans.extend(spans)
        divided.blocks.extend([block] * len(spans))
    return divided


def restored(sentences: list[DocumentSentence], model: Model) -> list[DocumentSentence]:
    """The same sentences, with marks and capitals where their prose has none."""
    from ..transcripts.restoring import restore_sentences  # on first use: it is slow to import

    texts = iter(restore_sentences(model, [s.text for s in sentences if s.kind == PROSE]))
    return [s._replace(text=next(texts)) if s.kind == PROSE else s for s in sentences]


def _pieces(text: str, start: int, stop: int, cuts: list[int]) -> Iterator[Span]:
    """The stripped pieces into which the cuts divide part of a text."""
    for end in [*cuts[bisect_right(cuts, start) : bisect_right(cuts, stop - 1)], stop]:
        if solid := _SOLID.search(text, start, end):
            yield solid.start(), start + len(text[start:end].rstrip())
        start = end


def _for_engine(prose: Prose, options: Options) -> str:
    """The prose as the engine should see it, at the same offsets.

    Each running block is a paragraph, and the others are blank. A literal is a plain word.
    """
    text = prose.text
    seen = list(text)
    for start, end, _ in prose.literals:
        seen[start:end] = text[start:end].translate(_INERT)
        if _AFTER_MARK.search(text, max(start - 5, 0), start):  # code has no capital to show
            seen[start] = "X"
    for marks in _NOTE_MARKS.finditer(text):
        seen[slice(*marks.span(1))] = "¹" * len(marks[1])
    for offset in prose.breaks + prose.wraps * (options.line_breaks == "always"):
        seen[offset] = "\n"
    for block in prose.blocks:
        if block.kind not in RUNNING:
            seen[block.start : block.end] = "\n" * (block.end - block.start)
        elif text[block.start] in "`~|":  # no fence or row: the reader has found those
            seen[block.start] = "_"
        if block.end < len(text):
            seen[block.end] = "\u2029"
    return "".join(seen)
