"""Builds a `Prose` from the pieces of a source that a reader picks out."""

import re

from ..core.schema.marks import UNSPACED_SET
from .prose import HEADING, LIST_ITEM, PROSE, RUNNING, TABLE_ROW, Block, Prose, Span
from .scripts import lowered, raised

#: Soft hyphens, byte order marks, word joiners and control characters.
UNSEEN_SET = "\xad\ufeff\u2060\x00-\x08\x0e-\x1b\x7f"
#: Words, whitespace, or a terminal's colour code.
_PIECE = re.compile(rf"([^\s{UNSEEN_SET}]+(?: [^\s{UNSEEN_SET}]+)*)|(\s+)|\x1b\[[\d;]{{0,20}}m")
#: The scripts without spaces, and their punctuation.
WIDE_SET = f"{UNSPACED_SET}\u3001-\u303f\uff01-\uff60"
_UNSPACED = re.compile(f"[{WIDE_SET}]{{2}}")
_LONGEST_HEADING = 500  # what is longer is prose under a heading's tag that was left open

#: What may lie between two pieces of a block, weakest first. `APART` is a space, except where
#: punctuation would stand off from its word.
NOTHING, APART, WRAP, SPACE, BREAK = range(5)
_CLINGING = re.compile(r"[(\[“‘$£€].|.[.,;:!?)\]”’%](?!\d)")


class Writer:
    """Collects blocks. Whitespace in them is collapsed, and an empty block leaves no trace."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.prose = Prose()
        self.length = 0  #: of the clean text so far
        self.header: Span | None = None  #: of the table that is being written
        self._parts: list[str] = []
        self._outline: list[tuple[int, str]] = []  # the level and text of each heading above
        self._headings: tuple[str, ...] = ()
        self.kind = PROSE  #: of the present block
        self._level = 0
        self._outer: Span | None = None
        self._first_part: int | None = None  # of the block, once it has one
        self._start = 0
        self._gap, self._separator = NOTHING, " "
        self._opening: int | None = None
        self._cells = 0  # that were begun since the last piece
        self._is_indented = False  # whether whitespace came before all else

    @property
    def in_block(self) -> bool:
        """Whether the present block has any text yet."""
        return self._first_part is not None

    @property
    def last(self) -> str:
        """The last character of the present block, if it has any."""
        return self._parts[-1][-1] if self.in_block else ""

    def title(self, text: str) -> None:
        """Name the document, before any block. The title is above all headings, and no block."""
        if text:
            self._outline, self._headings = [(-1, text)], (text,)

    def begin(self, kind: str = PROSE, level: int = 0, outer: Span | None = None) -> None:
        """End the present block and begin another.

        `level` is that of a heading, from 1, and is 1 for the header row of a table.
        """
        if self._first_part is not None:
            self._close()
        self.kind, self._level, self._outer = kind, level, outer
        self._first_part = self._opening = None
        self._gap, self._separator, self._cells = NOTHING, " ", 0

    def _close(self) -> None:
        kind, level, header = self.kind, self._level, None
        if self._cells:
            self._run(" |" * self._cells, *[self.prose.sources[-1][1]] * 2)
        if kind == HEADING and self.length - self._start > _LONGEST_HEADING:
            kind = PROSE
        if kind == HEADING:
            text = "".join(self._parts[self._first_part :])
            if self._outline[:1] == [(-1, text)] and 1 in (level, len(self._outline)):  # the title
                level = -1
            self._outline = [entry for entry in self._outline if entry[0] < level]
            self._headings = tuple(text for _, text in self._outline)
        elif kind == TABLE_ROW and level:
            goes_on = self.header and self.header[1] + 1 == self._start
            self.header = self.header[0] if self.header and goes_on else self._start, self.length
        elif kind == TABLE_ROW:
            header = self.header
        block = Block(self._start, self.length, kind, self._headings, self._outer, header)
        self.prose.blocks.append(block)
        if kind == HEADING:
            self._outline.append((level, text))
            self._headings += (text,)

    def gap(self, strength: int = SPACE, separator: str = "") -> None:
        """Part the next piece from the last, if the block goes on: by a space, or `separator`."""
        self._gap = max(self._gap, strength)
        if separator:
            self._separator = separator

    def part(self) -> None:
        """End the block, unless it is one unit, such as a heading or a row."""
        if self.kind in RUNNING:
            self.begin(self.kind)
        self.gap()

    def cell(self, columns: int = 1) -> None:
        """Begin a cell of a table row, so many columns on. An empty cell keeps its place."""
        self._cells += columns

    def copy(self, start: int, end: int, text: str | None = None) -> None:
        """Add part of the source, or a text of the same length that stands for it."""
        text = self.source[start:end] if text is None else text
        if text.isprintable() and "  " not in text:  # the common case, which has one piece
            is_indented = text.startswith(" ")
            if is_indented:
                self.gap()
            if words := text.strip():
                self.put(words, start + is_indented, start + is_indented + len(words))
                self._gap = SPACE if text[-1] == " " else NOTHING
            return
        for match in _PIECE.finditer(text):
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
        prose, gap = self.prose, self._gap
        if self._first_part is None:
            if prose.blocks:
                tight = prose.blocks[-1].kind == self.kind in (LIST_ITEM, TABLE_ROW)
                self._append("\n" if tight else "\n\n")
            self._first_part, self._start = len(self._parts), self.length
            self._is_indented = gap > APART
            if self._cells > 1:
                self._run("| " * (self._cells - 1), start, start)
        elif self._cells:
            self._append(" |" * self._cells + " ")
        elif gap == APART:
            if not _CLINGING.match(self._parts[-1][-1] + text[:2]):
                self._append(" ")
        elif gap and not (gap == WRAP and _UNSPACED.match(self._parts[-1][-1] + text[0])):
            if gap != SPACE and self._separator == " ":
                (prose.breaks if gap == BREAK else prose.wraps).append(self.length)
            self._append(self._separator)
        self._gap, self._separator, self._cells = NOTHING, " ", 0
        if self._opening is not None:
            prose.openings[self.length], self._opening = self._opening, None
        self._run(text, start, end)

    def _run(self, text: str, start: int, end: int) -> None:
        length = self.length + len(text)
        self.prose.runs.append((self.length, length))
        self.prose.sources.append((start, end))
        self._parts.append(text)
        self.length = length

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self.length += len(text)

    def leave_out(self, start: int, end: int, text: str | None = None) -> None:
        """Record part of the source, or `text` for it, as furniture: at any time, in any order."""
        pieces = _PIECE.findall(self.source[start:end] if text is None else text)
        if clean := " ".join("".join(words or space for words, space in pieces).split()):
            self.prose.furniture.append((start, end, clean))

    def take(self, inner: "Writer", tag: str) -> None:
        """Add what another writer collected: as "sup" or "sub", or else as furniture."""
        after, prose = min(inner._gap, SPACE), inner.finish()
        self.prose.furniture += prose.furniture
        if tag not in ("sup", "sub"):
            for start, end, *_ in prose.blocks:
                self.prose.furniture.append((*prose.source_span(start, end), prose.text[start:end]))
            if prose.blocks and self._separator == " " and self._gap < BREAK:
                self._gap = APART if self._gap or after or inner._is_indented else NOTHING
            return
        if text := " ".join(prose.text.split()):
            shifted = raised(text) if tag == "sup" else lowered(text)
            if shifted[0] in "^_" and not text[0].isdecimal() and (self._gap or not self.last):
                shifted = text  # small print, which belongs to no word
            self.gap(SPACE * (shifted == text and inner._is_indented))
            self.put(shifted, *prose.source_span(0, len(prose.text)))
        self.gap(after)

    def opens(self, start: int) -> None:
        """Note inline markup, from this offset of the source, that belongs to the next piece."""
        if self._opening is None:
            self._opening = start

    def closes(self, end: int | None) -> None:
        """Note inline markup, up to this offset of the source, that belongs to the last piece."""
        if self._opening is not None:  # it held nothing
            self._opening = None
        elif end and self.in_block:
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
        self.prose.is_shuffled = self.prose.sources != sorted(self.prose.sources)
        return self.prose
