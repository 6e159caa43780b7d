"""Numbered lists that run along one line, as in `a) Cats b) Dogs`."""

from .primitives import Chars, Int, as_char, code_of, move_chars, native, starts_with
from .runs import repeats, run_of
from .traits import DECIMAL, value_of

#: The most characters in a marker, with its space.
LONGEST_MARKER: Int = 8


@native
def _label_end(text: Chars, at: Int) -> Int:
    """The end of one or two digits, a letter up to h, or a Roman numeral up to v."""
    if text[at] in "abcdefghABCDEFGHv":
        return at + 1
    if starts_with(text, at, "iv"):
        return at + 2
    return max(repeats(text, at, "i", 3), run_of(text, at, DECIMAL, 2))


@native
def _next_label(text: Chars, start: Int, stop: Int, out: Chars, at: Int) -> Int:
    """Write the label that follows this one, and give its end."""
    size = stop - start
    if text[start] == "v":
        out[at], out[at + 1] = "v", "i"
        return at + 2
    if text[start] == "i":
        if text[stop - 1] == "v":
            out[at] = "v"
            return at + 1
        out[at], out[at + 1], out[at + 2] = "i", "i", "i"
        if size < 3:
            return at + size + 1
        out[at + 1] = "v"
        return at + 2
    if text[start] in "abcdefghABCDEFGH":
        out[at] = as_char(code_of(text[start]) + 1)
        return at + 1
    number = 1 + value_of(text[stop - 1]) + (10 * value_of(text[start]) if size == 2 else 0)
    end = at + (3 if number == 100 else 2 if number > 9 else 1)
    for place in range(end - 1, at - 1, -1):
        out[place] = as_char(48 + number % 10)
        number //= 10
    return end


@native
def next_marker(text: Chars, at: Int, out: Chars) -> Int:
    """Write the marker, with its space, that would follow the one at `at`. Gives its size, or 0."""
    label = at + 1 if text[at] == "(" else at
    closing = end = _label_end(text, label)
    if text[end] == ".":
        end += 1
    if text[end] == ")":
        end += 1
    if closing == label or end == closing or text[end] != " ":
        return 0
    out[0] = "("
    size = _next_label(text, label, closing, out, label - at)
    move_chars(text, closing, out, size, end + 1 - closing)
    return size + end + 1 - closing
