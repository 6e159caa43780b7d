"""Tables for a terminal."""

import re
import unicodedata
from collections.abc import Sequence

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def width(text: str) -> int:
    """How many columns of a terminal a text takes."""
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(unicodedata.category(char) in ("Mn", "Cf") for char in text)


def table(rows: Sequence[Sequence[str]], numbers_from: int | None = None) -> str:
    """Rows in aligned columns. The columns from `numbers_from` on are aligned to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for index, cell in enumerate(row):
            padding = " " * (widths[index] - width(cell))
            right = numbers_from is not None and index >= numbers_from
            cells.append(padding + cell if right else cell + padding)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def visible(text: str) -> str:
    """A user's text on one line, with escapes for what would move a terminal's cursor."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
