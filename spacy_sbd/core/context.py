"""What the network is shown of a candidate: a key for each slot of its window.

A key is a token (a run of characters without whitespace), a mark, or a tuple of small numbers.
`lexicon.descriptors` turns each distinct key into a vector, once.
"""

from bisect import bisect_right
from dataclasses import dataclass, field

from .marks import MARKS

Key = str | tuple[int, ...]

SLOTS = (
    *("left 4", "left 3", "left 2", "left 1", "right 1", "right 2", "right 3"),
    *("mark", "first word", "line start", "context", "line"),
)
#: Keys that no token can be: beyond the paragraph, and not read because the caller is in haste.
NOTHING, UNREAD = "", "\t"
#: A mark's key is the mark and its tail behind one space, or two if a space precedes it.
MARK_PREFIX = " "

#: Kinds of candidate: a mark before whitespace, a mark before a word, a line break with no
#: mark, a space with no mark, and structure, which the network is not asked about.
AT_MARK, AT_MISSING_SPACE, AT_LINE_BREAK, AT_SPACE, AT_STRUCTURE = range(5)

#: The fields of the context key, each with its number of values.
CONTEXT_FIELDS = {
    "kind": 4,
    "quotation": 4,  # none; open; closed here; closed here, and opened after a mark
    "bracket": 6,  # none; open, at three distances; closed here, as for a quotation
    "since last mark": 8,
    "first in paragraph": 2,
    "words in line": 5,  # 0 to 3 before the mark, or more
}
#: The fields of the line key. A candidate that is not at a line break has the empty key.
LINE_FIELDS = {
    "length": 10,
    "fit to earlier lines": 8,
    "fit to next line": 8,
    "next line's end": 4,
    "last line's end": 4,
    "indent": 4,  # none; the same; deeper; shallower
    "columns": 2,
}
NO_LINE: Key = ()

FAR = 160
DISTANCES = tuple(bisect_right((5, 9, 16, 30, 55, 100, FAR), n) for n in range(FAR + 1))
_LENGTHS = (8, 16, 26, 36, 48, 60, 82, 110, 160)
_FITS = (0.45, 0.7, 0.85, 1.0, 1.12, 1.45)


@dataclass
class Candidates:
    """Possible sentence ends, in order. Each that is not structure has a key for every slot."""

    offsets: list[int] = field(default_factory=list)
    kinds: list[int] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)


def ending(line: str) -> int:
    """How a line ends: 1 with a mark, 2 with a comma or the like, 3 otherwise."""
    last = line.rstrip(" \t\"'”’)*_")[-1:]
    return 3 if not last else 1 if last in MARKS else 2 if last in ",;:" else 3


def _fit(length: int, width: int) -> int:
    """How a line of this length, the next word included, compares with a width; 0 for none."""
    return 1 + bisect_right(_FITS, length / (width + 0.5)) if width else 0


def line_key(
    line: str,
    length: int,
    word: str,
    width: int,
    last_ending: int,
    indents: tuple[int, int],
    following: str,
) -> Key:
    """The key for a line break. A line was probably wrapped if the next word did not fit on it.

    `line` is the end of a line of `length` characters, `word` the first of the `following` line,
    which is empty if it was not read, and `width` the longest of the lines just before.
    """
    wanted = length + 1 + len(word)
    indent, next_indent = indents
    return (
        bisect_right(_LENGTHS, length),
        _fit(wanted, width),
        _fit(wanted, next_indent + len(following) if following else 0),
        ending(following) if following else 0,
        last_ending,
        min(indent, 1) if next_indent == indent else 2 if next_indent > indent else 3,
        "\t" in line or "   " in line,
    )
