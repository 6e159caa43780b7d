"""Lines that open a unit, which is never cut: a table's row, or a code fence as in CommonMark."""

import cython

from ..text.spelling import as_chars

if not cython.compiled:
    from ..schema.limits import DEEPEST_INDENT, LONGEST_LINE, UNDECIDED
    from ..schema.traits import END, Trait
    from ..text.memory import Char, Chars, Flag, Int, Store
    from ..text.runs import has, repeats, run_of, run_until, strip_end
    from ..text.skipping import skip_line
    from .lists import after_markers

_LONGEST_FENCE = cython.declare(cython.const[Int], 200)
_LONGEST_ROW = cython.declare(cython.const[Int], 900)
_LONGEST_INFO = cython.declare(cython.const[Int], 200)
_TRAILING = cython.declare(cython.const[Int], 80)  # spaces
#: A longer run with no word after it is an ornament, unless it is closed within _ORNAMENT_REACH.
_USUAL_FENCE = cython.declare(cython.const[Int], 5)
_ORNAMENT_REACH = cython.declare(cython.const[Int], 1400)
_BEFORE_FENCE = " \t>\ufeff"


def next_break(text: Chars, at: Int, size: Int) -> Int:
    """The place of the next line break, or `size`."""
    at = skip_line(text, at, size)
    while at < size and text[at] != "\n":
        at += 1
    return at


def opening_end(text: Chars, at: Int, line_end: Int) -> Int:
    """The end of the backticks or tildes at `at`, if the rest of the line suits a fence."""
    after = repeats(text, at, text[at], _LONGEST_FENCE + 1) if text[at] in "`~" else at
    if not 3 <= after - at <= _LONGEST_FENCE:
        return 0
    return after if run_until(text, after, text[at], "\n", _LONGEST_INFO) == line_end else 0


def closing_end(text: Chars, line: Int, fence: Char, size: Int, last: Flag) -> Int:
    """The end of the fence on the line that starts at `line`, if it closes one; otherwise 0."""
    start = run_of(text, line, Trait.INLINE_SPACE, DEEPEST_INDENT)
    end = repeats(text, start, fence, _LONGEST_FENCE + _TRAILING)
    after = text[run_of(text, end, Trait.INLINE_SPACE, _TRAILING)]
    return end if end - start >= size and (after == "\n" or (last and after == END)) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_underline(text: Chars, at: Int, size: Int) -> Flag:
    """Whether the line above has text, and is about as long as this run."""
    end = strip_end(text, at - 3, at)
    if (
        not has(text[end - 1], Trait.SOLID)
        or text[end - 1] == ":"
        or text[end] == "\n" == text[end + 1]
    ):
        return False
    start = end
    while text[start - 1] != "\n" and end - start <= size + 2:
        start -= 1
    return end - start <= size + 2 and text[start] != text[at]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _if_closed_soon(text: Chars, end: Int, fence: Char, size: Int, last: Flag) -> Int:
    at = end
    while text[at] == "\n" and at < end + _ORNAMENT_REACH:
        if closing_end(text, at + 1, fence, size, last):
            return end
        at = run_until(text, at + 1, "\n", "\n", _ORNAMENT_REACH)
    return UNDECIDED if text[at] == END and not last else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bare_fence_end(text: Chars, at: Int, size: Int, end: Int, last: Flag) -> Int:
    """A run alone on its line may also part scenes, underline a heading, or be an ornament."""
    if text[at] == "`" and size <= _USUAL_FENCE:
        return end
    below = text[run_of(text, end + 1, Trait.INLINE_SPACE, _TRAILING)] if text[end] == "\n" else END
    if below in ("\n", END):
        return UNDECIDED if below == END and not last else 0
    if size == 3:
        return end
    return 0 if _is_underline(text, at, size) else _if_closed_soon(text, end, text[at], size, last)


def unit_line(text: Chars, line: Int, last: Flag) -> Int:
    """The end of a line that is a row or may open a fence, 0 for another line, or UNDECIDED."""
    at = line if text[line] == "|" else after_markers(text, line)
    fence = text[at]
    if fence == END or fence not in "`~|" or (fence == "|" and at > line):
        return UNDECIDED if fence == END and not last else 0
    end = run_until(text, at, "\n", "\n", LONGEST_LINE)
    if text[end] != "\n" and not (last and text[end] == END):
        return UNDECIDED if text[end] == END else 0
    solid = strip_end(text, max(end - _TRAILING, at), end)
    if fence == "|":
        return end if text[solid - 1] == "|" and 2 <= solid - at <= _LONGEST_ROW + 2 else 0
    after = opening_end(text, at, end)
    if after == solid:
        return _bare_fence_end(text, at, after - at, end, last)
    return end if after else 0


def fence_line(line: str) -> tuple[str, str] | None:
    """The backticks or tildes and the info string of a line that has the form of a fence.

    An indent, `>` and list markers may precede them. Only `regions` knows whether it is closed.
    """
    line = f" {line.lstrip(_BEFORE_FENCE).rstrip()}\n"
    part: Store = as_chars(line)
    at = after_markers(part.chars, 1)
    after = opening_end(part.chars, at, len(line) - 1)
    return (line[at:after], line[after:].strip()) if after else None


def is_table_row(line: str) -> bool:
    """Whether a string is one line between two `|`, and no longer than a row can be."""
    line = line.strip()
    part: Store = as_chars(line)
    return line[:1] == "|" and unit_line(part.chars, 0, True) == len(line)
