"""The punctuation around a word: where it starts and stops, and its classes.

The text of each function is one token or a part of one, with END after it.
"""

import cython

if not cython.compiled:
    from ..scan.tails import mouth_end
    from ..schema.limits import UNBOUNDED
    from ..schema.marks import Punctuation
    from ..schema.traits import END, Trait
    from ..text.memory import Chars, Int
    from ..text.runs import has, is_ascii_letter, punctuation_class, run_of, run_until, starts_with

#: A set of classes has a bit for each `Punctuation`.
_TWO_DOTS = cython.declare(Int, 1 << Punctuation.TWO_DOTS)
_ELLIPSIS = cython.declare(Int, 1 << Punctuation.ELLIPSIS)
_FOUR_DOTS = cython.declare(Int, 1 << Punctuation.FOUR_DOTS)
_FULL_STOP = cython.declare(Int, 1 << Punctuation.FULL_STOP)
_REPEATED = cython.declare(Int, 1 << Punctuation.REPEATED)
_TAG_CLASS = cython.declare(Int, 1 << Punctuation.TAG)
_EMOJI_CLASS = cython.declare(Int, 1 << Punctuation.EMOJI)
_ONE_CLASS = cython.declare(cython.const[Int], 1)
_NUMBERS_AFTER_MARK = cython.declare(cython.const[Int], 9)  # characters


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _any_tag_end(text: Chars, at: Int) -> Int:
    if text[at] != "<":
        return 0
    name = at + 2 if text[at + 1] == "/" else at + 1
    if not is_ascii_letter(text[name]):
        return 0
    end = run_until(text, name, "<", ">", UNBOUNDED)
    return end + 1 if text[end] == ">" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _emoji_end(text: Chars, at: Int) -> Int:
    if has(text[at], Trait.EMOJI | Trait.EMOJI_PART):
        return run_of(text, at, Trait.EMOJI | Trait.EMOJI_PART, UNBOUNDED)
    if text[at] in ":;":
        return mouth_end(text, at + 1)
    return at + 2 if starts_with(text, at, "<3") else 0


def word_start(text: Chars, stop: Int) -> Int:
    """The end of a token's prefix, which is `stop` if it has no word."""
    if _emoji_end(text, 0) == stop:
        return stop
    at: Int = 0
    while at < stop and not has(text[at], Trait.ALNUM):
        at = max(at + 1, _any_tag_end(text, at))
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _suffix_part_start(text: Chars, start: Int, end: Int) -> Int:
    """The start of the closing tag, footnote mark or punctuation before `end`, or else `end`."""
    last, at = text[end - 1], end - 1
    if last == ">":
        while at > start and text[at - 1] not in "<>":
            at -= 1
        if at > start and text[at - 1] == "<" and text[at] == "/":
            return at - 1
    elif last == "]":
        while at > max(start, end - 4) and has(text[at - 1], Trait.DECIMAL):
            at -= 1
        if start + 1 < at < end - 1 and text[at - 1] == "[":
            return at - 1
    at = end
    while at > max(start, end - _NUMBERS_AFTER_MARK):
        if not has(text[at - 1], Trait.DECIMAL) and text[at - 1] not in ",–-":
            break
        at -= 1
    if start + 1 < at < end and text[at - 1] in '.”"' and not has(text[at - 2], Trait.DECIMAL):
        return at
    return end - 1 if not has(last, Trait.ALNUM) or has(last, Trait.SUPERSCRIPT) else end


def word_end(text: Chars, start: Int, stop: Int) -> Int:
    """The start of a token's suffix."""
    end = stop
    while end > start:
        earlier = _suffix_part_start(text, start, end)
        if earlier == end:
            break
        end = earlier
    return run_of(text, end, Trait.COMBINING, stop)  # a vowel sign


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _dots_end(text: Chars, at: Int) -> Int:
    """Two or more periods, with or without spaces between them."""
    if text[at] != ".":
        return 0
    end = at + 1
    while text[end] == "." or starts_with(text, end, " ."):
        end += 1 if text[end] == "." else 2
    return end if end > at + 1 else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _dots_class(text: Chars, start: Int, stop: Int) -> Int:
    count: Int = 0
    for at in range(start, stop):
        count += text[at] == "."
    return _TWO_DOTS if count == 2 else _ELLIPSIS if count == 3 else _FOUR_DOTS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_runs(text: Chars, kind: Int) -> Int:
    """Put a space for each tag, each emoji or each run of dots. Gives the classes of those."""
    found: Int = 0
    at: Int = 0
    size: Int = 0
    while text[at] != END:
        if kind == _TAG_CLASS:
            end = _any_tag_end(text, at)
        else:
            end = _emoji_end(text, at) if kind == _EMOJI_CLASS else _dots_end(text, at)
        if end:
            found |= _dots_class(text, at, end) if kind == _ELLIPSIS else kind
        text[size] = " " if end else text[at]
        size, at = size + 1, max(at + 1, end)
    text[size] = END
    return found


def take_classes(text: Chars) -> Int:
    """The classes of a prefix, suffix or mark. Only its single characters are left in `text`."""
    runs = _take_runs(text, _TAG_CLASS)
    runs |= _take_runs(text, _EMOJI_CLASS)
    runs |= _take_runs(text, _ELLIPSIS)
    singles: Int = 0
    at: Int = 0
    while text[at] != END:
        if text[at] != " ":
            bit = _ONE_CLASS << punctuation_class(text[at])
            runs |= _REPEATED if singles & bit else 0
            runs |= _FULL_STOP if has(text[at], Trait.STRONG) else 0  # so ？ differs from ?
            singles |= bit
        at += 1
    return runs | singles
