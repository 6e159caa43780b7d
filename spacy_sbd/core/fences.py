"""Lines that open a unit, which is never cut: a table's row, or a code fence as in CommonMark."""

from .context import UNDECIDED
from .primitives import Char, Chars, Flag, Int, native
from .runs import UNBOUNDED, repeats, run_of, run_until, strip_end
from .traits import DECIMAL, END, INLINE_SPACE, SOLID, has

#: A deeper indent than this counts as a blank line.
DEEPEST_INDENT: Int = 199
LONGEST_FENCE: Int = 200
_LONGEST_LINE: Int = 1000  # of a table, or the first of a fence
_LONGEST_ROW: Int = 900
_LONGEST_INFO: Int = 200
_TRAILING: Int = 80  # spaces
_NESTED_LISTS: Int = 3
#: A longer run with no word after it is an ornament, unless it is closed within _ORNAMENT_REACH.
_USUAL_FENCE: Int = 5
_ORNAMENT_REACH: Int = 1400


@native
def after_markers(text: Chars, at: Int) -> Int:
    """The end of the list markers that open a line, with their spaces. END counts as a space."""
    for _ in range(_NESTED_LISTS):
        end = run_of(text, at, DECIMAL, 9)
        if text[end] == END:
            return end
        is_marker: Flag = text[end] in ".)" if end > at else text[end] in "-*+"
        if not is_marker or has(text[end + 1], SOLID) or text[end + 1] == "\n":
            break
        at = run_of(text, end + 1, INLINE_SPACE, 4)
    return at


@native
def closing_end(text: Chars, line: Int, fence: Char, size: Int, last: Flag) -> Int:
    """The end of the fence on the line that starts at `line`, if it closes one; otherwise 0."""
    start = run_of(text, line, INLINE_SPACE, DEEPEST_INDENT)
    end = repeats(text, start, fence, size + _TRAILING)
    after = text[run_of(text, end, INLINE_SPACE, _TRAILING)]
    return end if end - start >= size and (after == "\n" or (last and after == END)) else 0


@native
def _is_underline(text: Chars, at: Int, size: Int) -> Flag:
    """Whether the line above has text, and is about as long as this run."""
    end = strip_end(text, at - 3, at)
    if not has(text[end - 1], SOLID) or text[end - 1] == ":" or text[end] == "\n" == text[end + 1]:
        return False
    start = end
    while text[start - 1] != "\n" and end - start <= size + 2:
        start -= 1
    return end - start <= size + 2 and text[start] != text[at]


@native
def _if_closed_soon(text: Chars, end: Int, fence: Char, size: Int, last: Flag) -> Int:
    at = end
    while text[at] == "\n" and at < end + _ORNAMENT_REACH:
        if closing_end(text, at + 1, fence, size, last):
            return end
        at = run_until(text, at + 1, "\n", "\n", _ORNAMENT_REACH)
    return UNDECIDED if text[at] == END and not last else 0


@native
def _bare_fence_end(text: Chars, at: Int, size: Int, end: Int, last: Flag) -> Int:
    """A run alone on its line may also part scenes, underline a heading, or be an ornament."""
    if text[at] == "`" and size <= _USUAL_FENCE:
        return end
    below = text[run_of(text, end + 1, INLINE_SPACE, _TRAILING)] if text[end] == "\n" else END
    if below in ("\n", END):
        return UNDECIDED if below == END and not last else 0
    if size == 3:
        return end
    return 0 if _is_underline(text, at, size) else _if_closed_soon(text, end, text[at], size, last)


@native
def unit_line(text: Chars, line: Int, last: Flag) -> Int:
    """The end of a line that is a row or opens a fence, 0 for another line, or UNDECIDED."""
    at = line if text[line] == "|" else after_markers(text, line)
    fence = text[at]
    if fence == END or fence not in "`~|" or (fence == "|" and at > line):
        return UNDECIDED if fence == END and not last else 0
    end = run_until(text, at, "\n", "\n", _LONGEST_LINE)
    if text[end] != "\n" and not (last and text[end] == END):
        return UNDECIDED if text[end] == END else 0
    solid = strip_end(text, end - _TRAILING, end)
    if fence == "|":
        return end if text[solid - 1] == "|" and 2 <= solid - at <= _LONGEST_ROW + 2 else 0
    after = repeats(text, at, fence, UNBOUNDED)
    if not 3 <= after - at <= LONGEST_FENCE:
        return 0
    if after == solid:
        return _bare_fence_end(text, at, after - at, end, last)
    return end if run_until(text, after, fence, "\n", _LONGEST_INFO) == end else 0
