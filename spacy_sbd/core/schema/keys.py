"""What the network is shown of a candidate: a key for each slot of its window.

A key is a token (a run of characters without whitespace) or a `Feature`. `describe.descriptors`
turns each distinct key into a vector, once.
"""

from bisect import bisect_right
from enum import IntEnum
from typing import NamedTuple

from .candidates import PLACES, Kind, MarkSort, TextCase

SLOTS = (
    *("left 4", "left 3", "left 2", "left 1", "right 1", "right 2", "right 3"),
    *("mark", "first word", "line start", "context", "line"),
)
SLOT_COUNT = len(SLOTS)


class KeyKind(IntEnum):
    """An unread token is too far away, or the caller is in haste."""

    TOKEN, UNREAD_TOKEN, MARK, CONTEXT, LINE = range(5)


class Feature(NamedTuple):
    """A key that is no token: a mark with its tail and any space before it, or some fields."""

    kind: KeyKind
    value: str | tuple[int, ...]


Key = str | Feature
#: Beyond the paragraph; not read; and the line of a candidate that is at no line's end.
NOTHING, UNREAD, NO_LINE = "", Feature(KeyKind.UNREAD_TOKEN, ""), Feature(KeyKind.LINE, ())


class Quotation(IntEnum):
    """A fresh one was opened right after a candidate, so it may well hold a whole sentence."""

    OUTSIDE, INSIDE, CLOSED, CLOSED_FRESH = range(4)


class Bracket(IntEnum):
    """Open, at three distances, or shut by this mark's tail."""

    NO_BRACKET, NEAR, FURTHER, FAR, SHUT, SHUT_FRESH = range(6)


class Opening(IntEnum):
    """What a quotation was opened after."""

    UNOPENED, AFTER_MARK, AFTER_COLON, AFTER_COMMA, AFTER_WORD = range(5)


class Start(IntEnum):
    """The first letter of a plain sentence."""

    NO_START, BIG, SMALL = range(3)


class LeftSeen(IntEnum):
    """How the word before a period was met earlier."""

    UNSEEN, BARE, DOTTED, DOTTED_WITHIN = range(4)


class RightSeen(IntEnum):
    """The same for the word after a mark, as bits: in lower case, or as a name in mid-sentence."""

    AS_WORD, AS_NAME = 1, 2


class LineEnd(IntEnum):
    """A line's last character. Semicolons and colons count as commas."""

    NO_SUCH_LINE, MARKED, COMMA, UNMARKED = range(4)


class Change(IntEnum):
    """Of the indent or the depth of quoting, from one line to the next."""

    NEITHER_HAS, SAME, DEEPER, SHALLOWER = range(4)


class LineCase(IntEnum):
    """How a line uses capitals."""

    CASELESS, UPPER, TITLE, CAPITAL_FIRST, LOWER = range(5)


class Wrapping(IntEnum):
    """Which earlier lines were plainly wrapped."""

    FIRST_LINE, NONE_WRAPPED, ONE_WRAPPED, LAST_WRAPPED = range(4)


class Item(IntEnum):
    """Which line of the paragraph last had a list marker."""

    NO_ITEM, EARLIER_LINE, THIS_LINE = range(3)


#: The fields of the context key, each with its number of values.
CONTEXT_FIELDS = {
    "kind": int(Kind.AT_STRUCTURE),
    "quotation": len(Quotation),
    "bracket": len(Bracket),
    "since last mark": 8,
    "first in paragraph": 2,
    "words in line": 5,  # 0 to 3 before the mark, or more
    "mark": len(MarkSort),
    "place": len(PLACES),
    "case": len(TextCase),
    "starts": 7,  # the last Start, and twice the one before it
    "left word seen": len(LeftSeen),
    "right word seen": 1 << len(RightSeen),
    "quotation opened": len(Opening),
}
LINE_FIELDS = {
    "length": 10,
    "fit to earlier lines": 8,
    "fit to next line": 8,
    "next line's end": len(LineEnd),
    "last line's end": len(LineEnd),
    "indent": len(Change),
    "columns": 2,
    "line's case": len(LineCase),
    "next line's case": len(LineCase),
    "wrapped": len(Wrapping),
    "fit to widest line": 8,
    "item": len(Item),
    "hanging": 2,  # the next line starts under the text after that marker
    "quoting": len(Change),
}
_FIELDS = {KeyKind.CONTEXT: CONTEXT_FIELDS, KeyKind.LINE: LINE_FIELDS}
#: The field "since last mark" for each distance in characters, up to the furthest that counts.
DISTANCES = tuple(bisect_right((5, 9, 16, 30, 55, 100, 160), far) for far in range(161))
_TOKEN = chr(KeyKind.TOKEN)


def spell_key(key: Key) -> str:
    """A key as the core holds it: a character for its kind, then its text or one for each field."""
    if isinstance(key, str):
        return _TOKEN + key
    kind, value = key
    if isinstance(value, str) and kind in (KeyKind.MARK, KeyKind.UNREAD_TOKEN):
        return chr(kind) + value
    sizes = _FIELDS.get(kind, {}).values()
    if isinstance(value, tuple) and sizes and len(value) in (0, len(sizes)):  # noqa: SIM102
        if all(0 <= field < size for field, size in zip(value, sizes, strict=False)):
            return chr(kind) + bytes(value).decode()
    raise ValueError(f"{key} is no mark, context or line")
