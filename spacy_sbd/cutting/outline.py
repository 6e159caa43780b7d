"""The outline of plain text: what each sentence is, and how good a place its start is for a cut."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..core.marks import MARKS
from ..offsets import Span

#: Ranks, worst first. `LEADS_ON` is the end of a heading, or a colon before what it announces.
#: `HEADING` is before a line that looks like one; markup adds from 6 for `#` to 1 for `######`.
LEADS_ON, SENTENCE, LINE, PARAGRAPH, HEADING = -2, 0, 1, 2, 3

#: So much of the text after a sentence can bear on its place.
AHEAD = 4000

_LONGEST = 200  # the longest heading
_LONGEST_PLAIN = 80  # and the longest that has no markup
_BREAK = r"(?:\r\n|\r(?!\n)|[\n\x85\u2028\u2029])"
_BREAKS = re.compile(_BREAK)
_LINE = re.compile(rf"[^\r\n\x85\u2028\u2029]{{0,{_LONGEST}}}")
_MARKUP = re.compile(r"\ufeff?(?:(#{1,6})[ \t\xa0]|<[hH]([1-6])\b)")
_UNDERLINE = re.compile(
    rf"{_BREAK} {{0,3}}(?:(={{3,400}})|-{{3,400}})[ \t]{{0,200}}(?={_BREAK}|\Z)"
)
_FENCE = re.compile(r"\ufeff?(?:```|~~~)")
_NO_TITLE = re.compile(r"\ufeff?(?:[-*+•>]\s|[|`~])")
_ITEM = re.compile(r"\ufeff?(?:[-*+•◦▪‣]|\(?(?:\d{1,3}|[a-z])[.)])\s")
_ROW = re.compile(r"\ufeff?\|.*\|")
_HEADING_MARKS = re.compile(r"^#{1,6} | [=-]{3,}$")


class Placed(NamedTuple):
    """A sentence in the outline."""

    start: int
    end: int
    kind: str  #: "prose", "heading", "list item", "code" or "table row"
    headings: tuple[str, ...]  #: those above it, outermost first
    rank: int  #: of the gap before it


class Outline:
    """Places the sentences of one text, in their order."""

    def __init__(self) -> None:
        self._above: list[tuple[int, str]] = []  # the rank and text of each heading
        self._headings: tuple[str, ...] = ()
        self._kind, self._heading_end = "prose", 0
        self._gap, self._leads_on = PARAGRAPH, False  # after the last sentence

    def place(self, text: str, base: int, span: Span, following: int | None) -> Placed:
        """Place a sentence, given where the next starts. `text` is the text from `base` on."""
        start, end, gap = span[0] - base, span[1] - base, self._gap
        self._gap = PARAGRAPH if following is None else _gap(text[end : following - base])
        heading = LEADS_ON if span[0] < self._heading_end else 0
        if not heading and gap >= LINE:
            heading, stop = _heading(text, start)
            if not heading and gap == PARAGRAPH and self._gap and _is_title(text, start, end):
                heading, stop = HEADING, end
            self._heading_end = base + stop
        rank = LEADS_ON if self._leads_on else max(heading, gap)
        self._leads_on = bool(heading or (self._gap and text[end - 1] in ":："))
        if is_fence(text, start):
            self._kind = "code"
        elif gap >= LINE and _ROW.fullmatch(text, start, end):
            self._kind = "table row"
        elif heading:
            self._kind = "heading"
        elif gap >= LINE or self._kind != "list item":
            self._kind = "list item" if _ITEM.match(text, start) else "prose"
        if self._kind != "heading" or heading < HEADING:
            return Placed(*span, self._kind, self._headings, rank)
        self._above = [entry for entry in self._above if entry[0] > heading]
        self._above.append((heading, _HEADING_MARKS.sub("", unwrapped(text[start:end]))))
        self._headings = tuple(title for _, title in self._above)
        return Placed(*span, self._kind, self._headings[:-1], rank)


def outline(text: str, sentences: Sequence[Span]) -> list[Placed]:
    """The places of all the sentences of a text."""
    place, starts = Outline().place, [start for start, _ in sentences[1:]]
    return [place(text, 0, *pair) for pair in zip(sentences, [*starts, None], strict=False)]


def headings_of(held: Sequence[Any]) -> tuple[str, ...]:
    """The headings of a chunk: those above the first of its sentences that is no heading."""
    return next((each for each in held if each.kind != "heading"), held[-1]).headings


def unwrapped(text: str) -> str:
    """A sentence on one line."""
    return " ".join(text.replace("\ufeff", "").split())


def is_fence(text: str, start: int) -> bool:
    """Whether the sentence that starts here is a fenced block of code."""
    return bool(_FENCE.match(text, start))


def gaps(text: str, sentences: Sequence[Span]) -> list[int]:
    """The rank of the whitespace after each sentence."""
    return [*(_gap(text[end:start]) for (_, end), (start, _) in pairwise(sentences)), PARAGRAPH]


def _gap(space: str) -> int:
    if space == " ":
        return SENTENCE
    return PARAGRAPH if "\u2029" in space else min(len(_BREAKS.findall(space)), PARAGRAPH)


def _heading(text: str, start: int) -> tuple[int, int]:
    """The rank and end of the Markdown or HTML heading on the line at `start`, or zeros."""
    end = _LINE.match(text, start).end()  # type: ignore[union-attr]
    if markup := _MARKUP.match(text, start):
        if markup[2]:
            end = text.find("</", start, end) + 1 or end
        return HEADING + 7 - (len(markup[1]) if markup[1] else int(markup[2])), end
    if not is_fence(text, start) and (underline := _UNDERLINE.match(text, end)):
        return HEADING + (6 if underline[1] else 5), underline.end()
    return 0, 0


def _is_title(text: str, start: int, end: int) -> bool:
    """Whether a sentence on a line of its own is short and has no closing punctuation."""
    if end - start > _LONGEST_PLAIN or _NO_TITLE.match(text, start):
        return False
    line = text[start:end].rstrip("*_\"'”’»)]")
    return any(map(str.isalpha, line)) and line[-1] not in MARKS + ",;:" and "\n" not in line
