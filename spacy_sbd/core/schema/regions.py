"""The parts of a plain text that its lines show."""

from enum import IntEnum
from typing import NamedTuple


class RegionKind(IntEnum):
    """A fence and a table's row are never cut."""

    PARAGRAPH, LIST_ITEM, HEADING, FENCE, TABLE_ROW = range(5)


class Progress(IntEnum):
    """How much of a region has arrived: too little to tell its kind, a part, or all."""

    WAITING, OPEN, CLOSED = range(3)


class Region(NamedTuple):
    """Whole lines, without the whitespace and the `>` before the first and after the last."""

    kind: RegionKind
    start: int
    body: int  #: where the text starts after a list marker or a heading's `#`; else `start`
    end: int
    quoting: int  #: how many `>` its lines stand behind
