"""The forms that a whole token can have: those of code, of lists, and of some scripts."""

from .columns import COLUMN
from .primitives import Chars, Floats, Int, native
from .runs import holds
from .sorts import is_marker
from .traits import LOWER, SYLLABLE, has, is_small

_MENTION: Int = COLUMN["form: mention"]
_CALL: Int = COLUMN["form: call"]
_SNAKE: Int = COLUMN["form: snake"]
_PATH: Int = COLUMN["form: path"]
_MARKER: Int = COLUMN["form: marker"]
_AFTER_TAG: Int = COLUMN["form: after tag"]
_SYLLABLES_FORM: Int = COLUMN["form: syllables"]
_NO_CAPITALS_FORM: Int = COLUMN["form: no capitals"]


@native
def flag_forms(token: Chars, size: Int, start: Int, end: Int, row: Floats) -> None:
    """Its word, which may be empty, is from `start` to `end`. END follows the token."""
    row[_MARKER] = is_marker(token, 0, size)
    if start >= end:
        return
    row[_MENTION] = start > 0 and token[start - 1] == "@"
    row[_CALL] = holds(token, start, min(end + 1, size), "(")
    row[_SNAKE] = holds(token, start, end, "_")
    row[_PATH] = holds(token, 0, end, "/") or holds(token, 0, end, "\\")
    row[_AFTER_TAG] = holds(token, 0, end, ">")
    row[_SYLLABLES_FORM] = has(token[end - 1], SYLLABLE)
    row[_NO_CAPITALS_FORM] = has(token[start], LOWER) and not is_small(token[start])
