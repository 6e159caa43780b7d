"""A file's blocks as a plain string, so that what the geometry showed survives any transport.

Each block is followed by a tag of whitespace: U+205F, a space that stands for its kind, and one for
its level or flags. Every other character is the document's own, and a page can be read by itself.
"""

import re
from collections.abc import Iterable, Iterator

from ..prose import CODE, FURNITURE, HEADING, LIST_ITEM, MATHEMATICS, PROSE, RUNNING, TABLE_ROW
from .blocks import Block, Line

_KINDS = (PROSE, HEADING, LIST_ITEM, CODE, TABLE_ROW, MATHEMATICS, FURNITURE)
_ZERO = 0x2002  # Unicode's spaces of fixed width are the digits
DEEPEST = 8  #: of the levels
TAG = re.compile("\u205f([\u2002-\u2008])([\u2002-\u200a])")
_LINE = re.compile(r"[^\r\n\f]+|\f")


def write_page(blocks: Iterable[Block]) -> str:
    """The text of a page."""
    return "\n".join("\n".join(line.text for line in b.lines) + _tag(b) + "\n" for b in blocks)


def _tag(block: Block) -> str:
    detail = block.full + 2 * block.aside if block.kind in RUNNING else block.level
    return "\u205f" + chr(_ZERO + _KINDS.index(block.kind)) + chr(_ZERO + detail)


def read_blocks(source: str) -> Iterator[Block]:
    """The blocks of such pages. One that has lost its tag is prose."""
    lines: list[Line] = []
    page = 0
    for match in _LINE.finditer(source):
        page += match[0] == "\f"
        if text := match[0].rstrip():
            lines.append(Line(text, page, match.start(), apart=not lines))
        if lines and (tag := TAG.match(match[0], len(text))):
            kind, detail = _KINDS[ord(tag[1]) - _ZERO], ord(tag[2]) - _ZERO
            if kind in RUNNING:
                yield Block(lines, kind, full=bool(detail & 1), aside=bool(detail & 2))
            else:
                yield Block(lines, kind, level=detail)
            lines = []
    if lines:
        yield Block(lines)
