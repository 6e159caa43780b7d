"""Stretches that are never cut: code, links, tags, formulas, and if asked, quotes and brackets.

Each function gives the end of what opens at `at`, 0 if nothing does, or UNDECIDED. `closed` says
that no more text will follow END.
"""

import cython

from ..schema.marks import LEFT_OF_PAIRS, RIGHT_OF_PAIRS
from ..text.spelling import as_chars, write_chars

if not cython.compiled:
    from ..schema.limits import PAIR_LIMIT, UNDECIDED
    from ..schema.traits import END, Trait
    from ..text.memory import Ascii, Char, Chars, Flag, Int, Store
    from ..text.runs import (
        ends_with,
        has,
        index_in,
        is_ascii_letter,
        repeats,
        run_until,
        starts_with,
    )

_CODE = cython.declare(cython.const[Int], 200)  # the longest inline code, and so on
_BACKTICKS = cython.declare(cython.const[Int], 100)
_LINK_TEXT = cython.declare(cython.const[Int], 300)
_LINK_ADDRESS = cython.declare(cython.const[Int], 600)
_TAG_NAME = cython.declare(cython.const[Int], 30)
_ATTRIBUTE_NAME = cython.declare(cython.const[Int], 40)
_ATTRIBUTES = cython.declare(cython.const[Int], 400)
_TAG = cython.declare(cython.const[Int], 480)
_FORMULA = cython.declare(cython.const[Int], 900)
_INNER_ENVIRONMENTS = cython.declare(cython.const[Int], 4)
_LONGEST_ENVIRONMENT = cython.declare(cython.const[Int], 12)
_LEFT_OF_PAIRS = cython.declare(Store, as_chars(LEFT_OF_PAIRS))
_RIGHT_OF_PAIRS = cython.declare(Store, as_chars(RIGHT_OF_PAIRS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _unless_more_comes(text: Chars, at: Int, closed: Flag, end: Int) -> Int:
    return UNDECIDED if text[at] == END and not closed else end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _code_end(text: Chars, at: Int, closed: Flag) -> Int:
    start = repeats(text, at, "`", 3)
    stop = run_until(text, start, "`", "`", _CODE)
    if text[stop] != "`":
        return _unless_more_comes(text, stop, closed, 0)
    before = text[at - 1]
    if (
        has(before, Trait.WORDLIKE)
        or before == "`"
        or stop == start
        or has(text[stop - 1], Trait.SPACE)
    ):
        return 0
    for inner in range(start, stop):  # TeX's ``quotes'' also open with backticks
        if starts_with(text, inner, "''"):
            return 0
    end = repeats(text, stop, "`", _BACKTICKS)
    return _unless_more_comes(text, end, closed, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _link_end(text: Chars, at: Int, closed: Flag) -> Int:
    at = run_until(text, at + 1, "[", "]", _LINK_TEXT)
    if text[at] == "]":
        at += 1
        if text[at] == "(":
            at = run_until(text, at + 1, ")", "\n", _LINK_ADDRESS)
            if text[at] == ")":
                return _unless_more_comes(text, at + 1, closed, at + 1)
    return _unless_more_comes(text, at, closed, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tag_end(text: Chars, at: Int, closed: Flag) -> Int:
    """Only a tag with attributes counts."""
    if not is_ascii_letter(text[at + 1]):
        return _unless_more_comes(text, at + 1, closed, 0)
    stop = run_until(text, at + 2, "<", ">", _TAG)
    if text[stop] != ">":
        return _unless_more_comes(text, stop, closed, 0)
    space = at + 2
    while space < at + 2 + _TAG_NAME and (has(text[space], Trait.WORDLIKE) or text[space] in ":-"):
        space += 1
    if not has(text[space], Trait.SPACE):
        return 0
    equals = run_until(text, space + 1, "=", ">", _ATTRIBUTE_NAME)
    if text[equals] != "=" or stop - equals > _ATTRIBUTES + 1:
        return 0
    return _unless_more_comes(text, stop + 1, closed, stop + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _formula_end(text: Chars, at: Int, closed: Flag, closing: Ascii, size: Int) -> Int:
    limit = at + _FORMULA
    while at < limit and text[at] != END:
        if starts_with(text, at, closing):
            return _unless_more_comes(text, at + size, closed, at + size)
        if starts_with(text, at, "\\[") and text[at - 1] != "\\":  # displays do not nest
            return 0
        at += 1
    return _unless_more_comes(text, at, closed, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_display(text: Chars, name: Int) -> Flag:
    """Whether an environment of TeX with this name is a formula or code that a sentence holds."""
    if starts_with(text, name, "align"):
        return text[name + 5] != "e"  # `aligned` stands inside another
    return (
        starts_with(text, name, "equation")
        or starts_with(text, name, "eqnarray")
        or starts_with(text, name, "gather")
        or starts_with(text, name, "multline")
        or starts_with(text, name, "displaymath")
        or starts_with(text, name, "lstlisting")
        or starts_with(text, name, "verbatim")
    )


def opens_display(text: Chars, at: Int) -> Flag:
    """Whether the `\\begin` of such an environment stands here."""
    return starts_with(text, at, "\\begin{") and _is_display(text, at + 7)


def formula_end(text: Chars, at: Int, closed: Flag) -> Int:
    """TeX's displays, from their bracket or second dollar sign."""
    if starts_with(text, at - 1, "\\["):
        return _formula_end(text, at, closed, "\\]", 2)
    if starts_with(text, at - 1, "$$") and text[at - 2] != "$" and text[at + 1] != "$":
        return _formula_end(text, at + 1, closed, "$$", 2)
    if ends_with(text, at + 1, "\\begin{") and _is_display(text, at + 1):
        end = _formula_end(text, at, closed, "\\end{", 5)
        for _ in range(_INNER_ENVIRONMENTS):
            if end <= 0:
                break
            name_end = run_until(text, end, "}", "}", _LONGEST_ENVIRONMENT)
            if text[name_end] == END and not closed:
                return UNDECIDED
            if not _is_display(text, end):
                end = _formula_end(text, end, closed, "\\end{", 5)
        return end
    return 0


def markup_end(text: Chars, at: Int, closed: Flag) -> Int:
    """Inline code, a link or a tag."""
    if text[at] == "`":
        return _code_end(text, at, closed)
    if text[at] == "[":
        return _link_end(text, at, closed)
    return _tag_end(text, at, closed) if text[at] == "<" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _closes(left: Char, right: Char, ch: Char) -> Flag:
    """A low quote is closed by either high one, and » by either guillemet."""
    return ch == right or (left == "„" and ch == "“") or (left == "»" and ch == "«")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pair_close(text: Chars, at: Int, limit: Int) -> Int:
    left = right = text[at]
    index = index_in(_LEFT_OF_PAIRS.chars, left)
    if index >= 0:
        right = _RIGHT_OF_PAIRS.chars[index]
    nested: Flag = False
    for inner in range(at + 1, limit):
        ch = text[inner]
        if _closes(left, right, ch):
            apostrophe: Flag = (
                left in "'‘" and inner + 1 < limit and has(text[inner + 1], Trait.WORDLIKE)
            )
            if not nested and not apostrophe:
                return inner + 1
            nested = False
        elif ch == left:
            if nested or not has(left, Trait.OPENER):
                break
            nested = True
    return 0


def pair_end(text: Chars, at: Int, stop: Int, closed: Flag) -> Int:
    """A quotation, or a bracket with at most one level of its kind inside. END is at `stop`."""
    end = _pair_close(text, at, min(stop, at + PAIR_LIMIT))
    if not closed and stop < at + PAIR_LIMIT and (not end or end == stop):
        return UNDECIDED
    return end


def is_address(text: Chars, start: Int, stop: Int) -> Flag:
    """Whether a half of a word looks like part of a URL, address or path."""
    found: Flag = False
    webbed: Flag = False
    for at in range(start, stop):  # with no branch, so that it is done many at once
        ch = text[at]
        webbed |= ch == "w"
        found |= (ch == "@") | (ch == "=") | (ch == "/") | (ch == "\\") | (ch == "_")
    for at in range(start, stop - 3 if webbed else start):
        found |= (
            (text[at] == "w")
            & (text[at + 1] == "w")
            & (text[at + 2] == "w")
            & (text[at + 3] == ".")
        )
    return found


def enclosure_end(text: str, at: Int, closed: Flag, pairs: str = "") -> int:
    """For a string: the end of the markup at `at`, or of what opens there if it is in `pairs`."""
    if not 0 <= at < len(text):
        raise IndexError(f"no character at {at}")
    part: Store = Store(0)
    stop = write_chars((text[at - 1] if at else " ") + text[at : at + PAIR_LIMIT], part)
    end = markup_end(part.chars, 1, closed or stop > PAIR_LIMIT)
    if not end and text[at] in pairs:
        end = pair_end(part.chars, 1, stop, closed)
    return end + at - 1 if end > 0 else end
