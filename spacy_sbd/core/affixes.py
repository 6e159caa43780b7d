"""The punctuation around a word: where it starts and stops, and its classes.

The text of each function is one token or a part of one, with END after it.
"""

from .marks import PUNCTUATION
from .primitives import Chars, Int, native, starts_with
from .runs import UNBOUNDED, run_of, run_until
from .tails import mouth_end
from .traits import (
    ALNUM,
    COMBINING,
    DECIMAL,
    EMOJI,
    EMOJI_PART,
    END,
    STRONG,
    SUPERSCRIPT,
    has,
    is_ascii_letter,
    punctuation_class,
)

#: A set of classes has a bit for each of `PUNCTUATION`.
TWO_DOTS: Int = 1 << PUNCTUATION.index("two dots")
ELLIPSIS: Int = 1 << PUNCTUATION.index("ellipsis")
FOUR_DOTS: Int = 1 << PUNCTUATION.index("four dots")
FULL_STOP: Int = 1 << PUNCTUATION.index("full stop")
REPEATED: Int = 1 << PUNCTUATION.index("repeated")
TAG_CLASS: Int = 1 << PUNCTUATION.index("tag")
EMOJI_CLASS: Int = 1 << PUNCTUATION.index("emoji")
_ONE_CLASS: Int = 1
_NUMBERS_AFTER_MARK: Int = 9  # characters


@native
def _any_tag_end(text: Chars, at: Int) -> Int:
    if text[at] != "<":
        return 0
    name = at + 2 if text[at + 1] == "/" else at + 1
    if not is_ascii_letter(text[name]):
        return 0
    end = run_until(text, name, "<", ">", UNBOUNDED)
    return end + 1 if text[end] == ">" else 0


@native
def _emoji_end(text: Chars, at: Int) -> Int:
    if has(text[at], EMOJI | EMOJI_PART):
        return run_of(text, at, EMOJI | EMOJI_PART, UNBOUNDED)
    if text[at] in ":;":
        return mouth_end(text, at + 1)
    return at + 2 if starts_with(text, at, "<3") else 0


@native
def word_start(text: Chars, stop: Int) -> Int:
    """The end of a token's prefix, which is `stop` if it has no word."""
    if _emoji_end(text, 0) == stop:
        return stop
    at: Int = 0
    while at < stop and not has(text[at], ALNUM):
        at = max(at + 1, _any_tag_end(text, at))
    return at


@native
def _suffix_part_start(text: Chars, start: Int, end: Int) -> Int:
    """The start of the closing tag, footnote mark or punctuation before `end`, or else `end`."""
    last, at = text[end - 1], end - 1
    if last == ">":
        while at > start and text[at - 1] not in "<>":
            at -= 1
        if at > start and text[at - 1] == "<" and text[at] == "/":
            return at - 1
    elif last == "]":
        while at > max(start, end - 4) and has(text[at - 1], DECIMAL):
            at -= 1
        if start + 1 < at < end - 1 and text[at - 1] == "[":
            return at - 1
    at = end
    while at > max(start, end - _NUMBERS_AFTER_MARK):
        if not has(text[at - 1], DECIMAL) and text[at - 1] not in ",–-":
            break
        at -= 1
    if start + 1 < at < end and text[at - 1] in '.”"' and not has(text[at - 2], DECIMAL):
        return at
    return end - 1 if not has(last, ALNUM) or has(last, SUPERSCRIPT) else end


@native
def word_end(text: Chars, start: Int, stop: Int) -> Int:
    """The start of a token's suffix."""
    end = stop
    while end > start:
        earlier = _suffix_part_start(text, start, end)
        if earlier == end:
            break
        end = earlier
    return run_of(text, end, COMBINING, stop)  # a vowel sign


@native
def _dots_end(text: Chars, at: Int) -> Int:
    """Two or more periods, with or without spaces between them."""
    if text[at] != ".":
        return 0
    end = at + 1
    while text[end] == "." or starts_with(text, end, " ."):
        end += 1 if text[end] == "." else 2
    return end if end > at + 1 else 0


@native
def _dots_class(text: Chars, start: Int, stop: Int) -> Int:
    count: Int = 0
    for at in range(start, stop):
        count += text[at] == "."
    return TWO_DOTS if count == 2 else ELLIPSIS if count == 3 else FOUR_DOTS


@native
def _take_runs(text: Chars, kind: Int) -> Int:
    """Put a space for each tag, each emoji or each run of dots. Gives the classes of those."""
    found: Int = 0
    at: Int = 0
    size: Int = 0
    while text[at] != END:
        if kind == TAG_CLASS:
            end = _any_tag_end(text, at)
        else:
            end = _emoji_end(text, at) if kind == EMOJI_CLASS else _dots_end(text, at)
        if end:
            found |= _dots_class(text, at, end) if kind == ELLIPSIS else kind
        text[size] = " " if end else text[at]
        size, at = size + 1, max(at + 1, end)
    text[size] = END
    return found


@native
def take_classes(text: Chars) -> Int:
    """The classes of a prefix, suffix or mark. Only its single characters are left in `text`."""
    runs = _take_runs(text, TAG_CLASS)
    runs |= _take_runs(text, EMOJI_CLASS)
    runs |= _take_runs(text, ELLIPSIS)
    singles: Int = 0
    at: Int = 0
    while text[at] != END:
        if text[at] != " ":
            bit = _ONE_CLASS << punctuation_class(text[at])
            runs |= REPEATED if singles & bit else 0
            runs |= FULL_STOP if has(text[at], STRONG) else 0  # so ？ differs from ?
            singles |= bit
        at += 1
    return runs | singles
