"""Builds a `Prose` from the pieces of a source that a reader picks out."""

import re

from ..core.marks import UNSPACED_SET
from .prose import HEADING, LIST_ITEM, PROSE, TABLE_ROW, Block, Prose, Span

#: Soft hyphens, byte order marks, word joiners and control characters.
_UNSEEN = "\xad\ufeff\u2060\x00-\x08\x0e-\x1b\x7f"
#: Words, whitespace, or a terminal's colour code.
_PIECE = re.compile(rf"([^\s{_UNSEEN}]+(?: [^\s{_UNSEEN}]+)*)|(\s+)|\x1b\[[\d;]{{0,20}}m")
_UNSPACED = re.compile(f"[{UNSPACED_SET}\u3001-\u303f\uff01-\uff60]{{2}}")
_LONGEST_HEADING = 500  # what is longer is prose under a heading's tag that was left open

#: What may lie between two pieces of a block, weakest first.
NOTHING, WRAP, SPACE, BREAK = range(4)


class Writer:
    """Collects blocks. Whitespace in them is collapsed, and an empty block leaves no trace."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.prose = Prose()
        self.length = 0  #: of the clean text so far
        self.speaker: str | None = None  #: of the present block and those after it
        self._parts: list[str] = []
        self._outline: list[tuple[int, str]] = []  # the level and text of each heading above
        self._headings: tuple[str, ...] = ()
        self._kind, self._level = PROSE, 0
        self._outer: Span | None = None
        self._first_part: int | None = None  # of the block, once it has one
        self._start = 0
        self._gap, self._separator = NOTHING, " "
        self._opening: int | None = None

    @property
    def in_block(self) -> bool:
        """Whether the present block has any text yet."""
        return self._first_part is not None

    def begin(self, kind: str = PROSE, level: int = 0, outer: Span | None = None) -> None:
        """End the present block and begin another. `level` is that of a heading, from 1."""
        if self._first_part is not None:
            self._close()
        self._kind, self._level, self._outer = kind, level, outer
        self._first_part = self._opening = None
        self._gap, self._separator = NOTHING, " "

    def _close(self) -> None:
        kind = self._kind
        if kind == HEADING and self.length - self._start > _LONGEST_HEADING:
            kind = PROSE
        if kind == HEADING:
            self._outline = [entry for entry in self._outline if entry[0] < self._level]
            self._headings = tuple(text for _, text in self._outline)
        block = Block(self._start, self.length, kind, self._headings, self._outer, self.speaker)
        self.prose.blocks.append(block)
        if kind == HEADING:
            self._outline.append((self._level, "".join(self._parts[self._first_part :])))
            self._headings += (self._outline[-1][1],)

    def gap(self, strength: int = SPACE, separator: str = "") -> None:
        """Part the next piece from the last, if the block goes on: by a space, or `separator`."""
        self._gap = max(self._gap, strength)
        if separator:
            self._separator = separator

    def cell(self) -> None:
        """Begin the next cell of a table row."""
        self.gap(SPACE, " | ")

    def copy(self, start: int, end: int, text: str | None = None) -> None:
        """Add part of the source, or a text of the same length that stands for it."""
        for match in _PIECE.finditer(self.source[start:end] if text is None else text):
            if match[1]:
                self.put(match[1], start + match.start(), start + match.end())
            elif match[2]:
                self.gap(WRAP if "\n" in match[0] or "\r" in match[0] else SPACE)

    def replace(self, text: str, start: int, end: int) -> None:
        """Add a text that stands for part of the source as a whole, as a decoded entity does."""
        for match in _PIECE.finditer(text):
            if match[1]:
                self.put(match[1], start, end)
            elif match[2]:
                self.gap()

    def put(self, text: str, start: int, end: int) -> None:
        """Add a text exactly as it is. It must not be empty."""
        prose = self.prose
        if self._first_part is None:
            if prose.blocks:
                tight = prose.blocks[-1].kind == self._kind in (LIST_ITEM, TABLE_ROW)
                self._append("\n" if tight else "\n\n")
            self._first_part, self._start = len(self._parts), self.length
        elif self._gap and not (
            self._gap == WRAP and _UNSPACED.match(self._parts[-1][-1] + text[0])
        ):
            if self._gap != SPACE and self._separator == " ":
                (prose.breaks if self._gap == BREAK else prose.wraps).append(self.length)
            self._append(self._separator)
        self._gap, self._separator = NOTHING, " "
        if self._opening is not None:
            prose.openings[self.length], self._opening = self._opening, None
        prose.runs.append((self.length, self.length + len(text)))
        prose.sources.append((start, end))
        self._append(text)

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self.length += len(text)

    def leave_out(self, start: int, end: int, text: str | None = None) -> None:
        """Record part of the source, or `text` for it, as furniture: at any time, in any order."""
        pieces = _PIECE.findall(self.source[start:end] if text is None else text)
        if clean := " ".join("".join(words or space for words, space in pieces).split()):
            self.prose.furniture.append((start, end, clean))

    def opens(self, start: int) -> None:
        """Note inline markup, from this offset of the source, that belongs to the next piece."""
        if self._opening is None:
            self._opening = start

    def closes(self, end: int) -> None:
        """Note inline markup, up to this offset of the source, that belongs to the last piece."""
        if self._opening is not None:  # it held nothing
            self._opening = None
        elif self.in_block:
            self.prose.closings[self.length] = end

    def mark(self) -> int:
        """The present place, for `literal`."""
        return len(self.prose.runs)

    def literal(self, mark: int, kind: str) -> None:
        """Declare what was added since `mark` to be inline code, mathematics or an address."""
        if mark < len(self.prose.runs):
            start, literals = self.prose.runs[mark][0], self.prose.literals
            while literals and literals[-1][0] >= start:
                literals.pop()
            literals.append((start, self.length, kind))

    def finish(self) -> Prose:
        """The document."""
        self.begin()
        self.prose.text = "".join(self._parts)
        return self.prose
