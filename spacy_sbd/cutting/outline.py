"""The outline of plain text: what each sentence is, and how good a place its start is for a cut."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..core.scan.lists import list_marker_end
from ..core.scan.regions import RegionScanner
from ..core.schema.marks import CLOSING_BRACKETS, CLOSING_QUOTES, MARKS
from ..core.schema.regions import Region, RegionKind
from ..offsets import Span

#: Ranks, worst first. `LEADS_ON` is after a heading, its number, or a colon that announces more.
#: `HEADING` is before a line that looks like one; markup adds from 6 for `#` to 1 for `######`.
LEADS_ON, SENTENCE, LINE, PARAGRAPH, HEADING = -2, 0, 1, 2, 3
#: So much of the text after a sentence can bear on its place.
AHEAD = 2000

_LONGEST = 400  # the longest heading, with its underline
_LONGEST_PLAIN = 80  # and the longest that has no markup
_BREAKS = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
_TAGGED = re.compile(r"\ufeff?<[hH]([1-6])\b[^<>\n]{0,200}>((?:(?!</[hH])[^\r\n]){0,200})")
_NUMBER = re.compile(r"(?:\d{1,2}\.)+|\d{1,2}(?:\.\d{1,2})+|\(\w{1,3}\)")
#: A page's number, a tag, code, an address, or a telephone number.
_NO_TITLE = re.compile(
    r"\A(?i:page) \d+(?: of \d+)?\Z|\A<.*>\Z|[{}]\Z|=>|://|\w@\w|(?:\d[ ().-]{0,2}){10}"
)
_RUNS_ON = re.compile(r"[ \t]*\r?\n[ \t]*[a-z]{2,}[ ,]")
_KINDS = {RegionKind.LIST_ITEM: "list item", RegionKind.FENCE: "code"}
_KINDS[RegionKind.TABLE_ROW] = "table row"


class Placed(NamedTuple):
    """A sentence in the outline."""

    start: int
    end: int
    kind: str  #: "prose", "heading", "list item", "code" or "table row"
    headings: tuple[str, ...]  #: those above it, outermost first
    rank: int  #: of the gap before it


class Outline:
    """Places the sentences of one text, in their order, by the scanner's regions."""

    def __init__(self) -> None:
        self._scanner = RegionScanner()
        self._regions: deque[Region] = deque()
        self._above: list[tuple[int, str]] = []  # the rank and text of each heading
        self._headings: tuple[str, ...] = ()
        self._heading_end = 0
        self._gap, self._leads_on = PARAGRAPH, False  # after the last sentence

    def feed(self, piece: str, final: bool) -> None:
        """Read on. Until its end is read, a list item counts as prose."""
        self._regions += self._scanner.feed(piece, final)

    def place(self, text: str, base: int, span: Span, following: int | None) -> Placed:
        """Place a sentence, given where the next starts. `text` is the text from `base` on."""
        start, end, gap, regions = span[0] - base, span[1] - base, self._gap, self._regions
        self._gap = PARAGRAPH if following is None else _gap(text[end : following - base])
        while regions and regions[0].end <= span[0]:
            regions.popleft()
        region = regions[0] if regions and regions[0].start < span[1] else None
        kind = _KINDS.get(region.kind, "prose") if region else "prose"
        heading, title = 0, ""
        if gap >= LINE and span[0] >= self._heading_end and kind not in ("code", "table row"):
            heading, title, stop = _marked_heading(text, base, start, region)
            if not heading and gap == PARAGRAPH and self._gap and _is_title(text, start, end):
                heading, title, stop = HEADING, text[start:end], end
            self._heading_end = base + stop
        in_heading = span[0] < self._heading_end
        rank = LEADS_ON if self._leads_on else max(heading, gap)
        is_number = gap >= LINE and end - start < 12 and _NUMBER.fullmatch(text, start, end)
        self._leads_on = in_heading or bool(self._gap and (is_number or text[end - 1] in ":："))
        if heading:
            self._above = [entry for entry in self._above if entry[0] > heading]
            self._above.append((heading, unwrapped(title)))
            self._headings = tuple(title for _, title in self._above)
        if in_heading:
            return Placed(*span, "heading", self._headings[:-1], rank)
        return Placed(*span, kind, self._headings, rank)


def outline(text: str, sentences: Sequence[Span]) -> list[Placed]:
    """The places of all the sentences of a text."""
    whole, starts = Outline(), [start for start, _ in sentences[1:]]
    whole.feed(text, True)
    return [whole.place(text, 0, *pair) for pair in zip(sentences, [*starts, None], strict=False)]


def headings_of(held: Sequence[Any]) -> tuple[str, ...]:
    """The headings of a chunk: those above the first of its sentences that is no heading."""
    return next((each for each in held if each.kind != "heading"), held[-1]).headings


def unwrapped(text: str) -> str:
    """A sentence on one line."""
    return " ".join(text.replace("\ufeff", "").split())


def gaps(text: str, sentences: Sequence[Span]) -> list[int]:
    """The rank of the whitespace after each sentence."""
    return [*(_gap(text[end:start]) for (_, end), (start, _) in pairwise(sentences)), PARAGRAPH]


def _gap(space: str) -> int:
    if space == " ":
        return SENTENCE
    return PARAGRAPH if "\u2029" in space else min(len(_BREAKS.findall(space)), PARAGRAPH)


def _marked_heading(
    text: str, base: int, start: int, region: Region | None
) -> tuple[int, str, int]:
    """The rank, text and end of the Markdown or HTML heading that opens at `start`, if any."""
    if region and region.kind == RegionKind.HEADING and region.end - region.start <= _LONGEST:
        first, body, end = region.start - base, region.body - base, region.end - base
        if start <= first < body:
            return HEADING + 7 - text.count("#", first, body), text[body:end], end
        if start <= first:
            title = text[first:end].rstrip(text[end - 1])
            return HEADING + {"=": 6, "-": 5}.get(text[end - 1], 4), title, end
    if tagged := _TAGGED.match(text, start):
        return HEADING + 7 - int(tagged[1]), tagged[2], tagged.end()
    return 0, "", 0


def _is_title(text: str, start: int, end: int) -> bool:
    """Whether a sentence on a line of its own is short and has no closing punctuation."""
    if end - start > _LONGEST_PLAIN or _RUNS_ON.match(text, end, end + _LONGEST_PLAIN):
        return False
    line = text[start:end].lstrip("\ufeff")
    if _NO_TITLE.search(line):
        return False
    marker = line[: list_marker_end(line)]  # a title may have a number, but no bullet
    if line[:1] in ">|`~" or (marker and not any(map(str.isalnum, marker))):
        return False
    line = line.rstrip("*_" + CLOSING_QUOTES + CLOSING_BRACKETS)
    return any(map(str.isalpha, line)) and line[-1] not in MARKS + ",;:" and "\n" not in line
