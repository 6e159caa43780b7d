"""List markers: the one definition, what the network takes for one, and lists along a line."""

import cython

from ..text.spelling import as_chars

if not cython.compiled:
    from ..schema.limits import LINE_REACH, LONGEST_MARKER, UNBOUNDED
    from ..schema.traits import END, Trait
    from ..text.memory import Char, Chars, Flag, Int, Store, as_char, code_of, move_chars
    from ..text.runs import all_have, has, repeats, run_of, starts_with, value_of

_NESTED_LISTS = cython.declare(cython.const[Int], 3)
_SPACES_AFTER_MARKER = cython.declare(cython.const[Int], 4)


def looks_like_marker(text: Chars, start: Int, stop: Int) -> Flag:
    """Whether a token is like `•`, `#`, `—`, `2.`, `1.2.`, `b)` or `(iv)`. Models learned it."""
    first, last = text[start], text[stop - 1]
    if first == last and (has(first, Trait.BULLET) or first in "-*+#–—·"):
        return stop - start == 1 or first == "#"
    label = start + 1 if first in "([" else start
    if last not in ".)]" or not 1 < stop - label <= 6:
        return False
    if stop - label == 2 and has(text[label], Trait.ALNUM):
        return last != "." or not has(text[label], Trait.UPPER)
    at = label
    while at < stop - 1 and (has(text[at], Trait.DECIMAL) or text[at] in "ivx.-"):
        at += 1
    return at == stop - 1 and not (stop - label > 4 and all_have(text, label, at, Trait.DECIMAL))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_bullet(ch: Char) -> Flag:
    """The last two are Word's, from its symbol fonts."""
    return has(ch, Trait.BULLET) or ch in "-*+·∙◆◇❖★✓✔☐☑➔\uf0a7\uf0b7"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_label(text: Chars, start: Int, stop: Int) -> Flag:
    """A number, a letter or a Roman numeral, with its period or brackets."""
    label = at = start + 1 if text[start] in "([" else start
    while text[at] in "IVX":
        at += 1
    if label + 1 < at == stop - 1:
        return text[at] in ".)]"
    return has(text[label], Trait.ALNUM) and looks_like_marker(text, start, stop)


def marker_end(text: Chars, at: Int) -> Int:
    """The end of the list marker at `at`, or 0. If END comes too soon to tell, its place."""
    end = at + 1
    if has(text[at], Trait.LETTER) and has(text[end], Trait.LETTER) and text[at] not in "ivxIVX":
        return 0  # as for most lines
    if _is_bullet(text[at]):
        glued: Flag = has(text[at], Trait.BULLET) and has(text[end], Trait.LETTER)
        return end if glued or has(text[end], Trait.INLINE_SPACE) or text[end] == END else 0
    end = at
    while end < at + LONGEST_MARKER:
        lettered: Flag = end < at + 2 and has(text[end], Trait.LOWER | Trait.UPPER)
        if not (lettered or has(text[end], Trait.DECIMAL) or text[end] in "()[].-ivxIVX"):
            break
        end += 1
    if text[end] == END:
        return end
    return (
        end if end > at and has(text[end], Trait.INLINE_SPACE) and _is_label(text, at, end) else 0
    )


def after_markers(text: Chars, at: Int) -> Int:
    """The end of the list markers that open a line, with their spaces; or END's place, as above."""
    for _ in range(_NESTED_LISTS):
        end = marker_end(text, at)
        if not end:
            break
        at = run_of(text, end, Trait.INLINE_SPACE, _SPACES_AFTER_MARKER)
    return at


def list_marker_end(text: str, at: Int = 0) -> int:
    """For a string: where an item's text starts, if its marker stands at `at`, and otherwise 0."""
    part: Store = as_chars(f" {text[at : at + LINE_REACH]}\n")
    end = marker_end(part.chars, 1)
    return at + run_of(part.chars, end, Trait.INLINE_SPACE, UNBOUNDED) - 1 if end else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _label_end(text: Chars, at: Int) -> Int:
    """The end of one or two digits, a letter up to h, or a Roman numeral up to v."""
    if text[at] in "abcdefghABCDEFGHv":
        return at + 1
    if starts_with(text, at, "iv"):
        return at + 2
    return max(repeats(text, at, "i", 3), run_of(text, at, Trait.DECIMAL, 2))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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


def next_marker(text: Chars, at: Int, out: Chars) -> Int:
    """Write the marker and the space that would follow the one at `at`, as in `a) Cats b) Dogs`.

    Gives their size, or 0.
    """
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
