"""Plain text: the splitter's own sentences, with the kinds that their lines suggest."""

import re
from collections.abc import Sequence

from ..cutting import outline
from .prose import CODE, HEADING, LIST_ITEM, PROSE, TABLE_ROW, Block, Prose, Span

_ITEM = re.compile(r"\ufeff?(?:[-*+•◦▪‣]|\(?(?:\d{1,3}|[a-z])[.)])\s")
_ROW = re.compile(r"\ufeff?\|.*\|")
_HEADING_MARKS = re.compile(r"^#{1,6} | [=-]{3,}$")


def unwrapped(text: str) -> str:
    """A sentence on one line."""
    return " ".join(text.replace("\ufeff", "").split())


def read_plain(text: str, sentences: Sequence[Span]) -> Prose:
    """A text as it stands, with a block for each sentence."""
    prose = Prose(text, runs=[(0, len(text))], sources=[(0, len(text))])
    above: list[tuple[int, str]] = []
    headings: tuple[str, ...] = ()
    kind = PROSE
    gaps = outline.gaps(text, sentences)
    ranks = outline.heading_ranks(text, sentences, gaps)
    for (start, end), gap, rank in zip(sentences, gaps, ranks, strict=False):
        if outline.is_fence(text, start):
            kind = CODE
        elif gap >= outline.LINE and _ROW.fullmatch(text, start, end):
            kind = TABLE_ROW
        elif rank:
            kind = HEADING
        elif gap >= outline.LINE or kind != LIST_ITEM:
            kind = LIST_ITEM if _ITEM.match(text, start) else PROSE
        opens = kind == HEADING and rank >= outline.HEADING
        if opens:
            above = [entry for entry in above if entry[0] > rank]
            headings = tuple(title for _, title in above)
        prose.blocks.append(Block(start, end, kind, headings))
        if opens:
            above.append((rank, _HEADING_MARKS.sub("", unwrapped(text[start:end]))))
            headings += (above[-1][1],)
    return prose
