"""Structure that needs no judgement: paragraphs, code fences and table rows."""

import re
from collections.abc import Iterator
from functools import lru_cache

#: A fence that is not closed within this many characters ends there.
FENCE_LIMIT = 100_000
_INDENT = r"[^\S\n]{0,199}"  # a deeper one counts as a blank line
_LINE = 1000  # the longest table row or first line of a fence

# Longer runs of tildes or backticks underline headings, and a lone ~~~ separates scenes.
_UNIT = (
    r"(?:(`{3,5})(?!`)[^`\n]{0,200}|(~~~)(?!(?:[^\S\n]{0,80}\n){2})[^~\n]{0,200}"
    r"|\|[^\n]{0,900}\|[^\S\n]{0,80})(?=\n|\Z)"
)
_UNIT_START = re.compile(_UNIT)
_BREAK = re.compile(rf"\n(?:{_INDENT}(?:\n|{_UNIT})|[^\S\n]{{200}})")
_UNDECIDED_LINE = rf"[`~|][^\n]{{0,{_LINE}}}(?:\n[^\S\n]{{0,80}})?"
_UNDECIDED_START = re.compile(rf"{_UNDECIDED_LINE}\Z")
_UNDECIDED_BREAK = re.compile(rf"\n{_INDENT}(?:{_UNDECIDED_LINE})?\Z")
_SOLID = re.compile(r"\S")

#: The kinds of region: a paragraph so far, a whole paragraph, and a unit that is never cut.
OPEN, CLOSED, UNIT = range(3)


@lru_cache
def _closing_fence(fence: str) -> re.Pattern[str]:
    return re.compile(rf"\n{_INDENT}{fence}{fence[0]}{{0,80}}(?=[^\S\n]{{0,80}}(\n|\Z))")


class Layout:
    """Cuts a growing text into regions, in the same way however the text arrives."""

    def __init__(self) -> None:
        self.position = 0  # where the search goes on
        self._start: int | None = None  # of the region that is being read
        self._fence = ""

    def shift(self, dropped: int) -> None:
        """Follow the text when its first characters are dropped."""
        self.position -= dropped
        if self._start is not None:
            self._start -= dropped

    def regions(self, text: str, final: bool) -> Iterator[tuple[int, int, int]]:
        """(kind, start, stop) for what is new in `text`. An open paragraph comes again later."""
        while self._start is not None or self._begin(text, final):
            start = self._start
            assert start is not None
            if self._fence:
                kind, stop = self._read_unit(text, start, final)
                if kind == OPEN:
                    return
            else:
                kind, stop = self._read_paragraph(text, final)
            yield kind, start, stop
            if kind == OPEN:
                return
            self.position, self._start, self._fence = stop, None, ""

    def _begin(self, text: str, final: bool) -> bool:
        """Skip to the next region, if enough has arrived to tell its kind."""
        solid = _SOLID.search(text, self.position)
        start = self.position = solid.start() if solid else len(text)
        if not solid:
            return False
        if solid[0] in "`~|":
            if not final and _UNDECIDED_START.match(text, start):
                return False
            if unit := _UNIT_START.match(text, start):
                self._fence = unit[1] or unit[2] or "|"
                self.position = unit.end()
        self._start = start
        return True

    def _read_paragraph(self, text: str, final: bool) -> tuple[int, int]:
        found = _BREAK.search(text, self.position)
        if final:
            return CLOSED, found.start() if found else len(text)
        recent = len(text) - _LINE - 210
        undecided = None
        if not found or found.start() >= recent:
            undecided = _UNDECIDED_BREAK.search(text, max(self.position, recent))
        if found and (not undecided or found.start() < undecided.start()):
            return CLOSED, found.start()
        self.position = undecided.start() if undecided else len(text)
        return OPEN, self.position + bool(undecided)

    def _read_unit(self, text: str, start: int, final: bool) -> tuple[int, int]:
        if self._fence == "|":
            return UNIT, self.position
        limit = start + FENCE_LIMIT
        found = _closing_fence(self._fence).search(text, self.position, limit)
        complete = final or len(text) >= limit
        if found and (found[1] or complete):
            return UNIT, found.end()
        if complete:
            return UNIT, min(len(text), limit)
        self.position = max(self.position, len(text) - 400)  # a closing line is shorter
        return OPEN, self.position
