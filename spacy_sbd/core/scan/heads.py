"""A candidate's head, which is a run of marks or stands for one, and what follows its tail."""

import cython

if not cython.compiled:
    from ..schema.candidates import MarkSort
    from ..schema.limits import RIGHT_REACH
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Int, code_of
    from ..text.runs import (
        any_has,
        has,
        holds,
        is_ascii_letter,
        is_ascii_lower,
        is_nondigit,
        repeats,
        run_of,
        run_until,
        starts_with,
    )
    from .enclosures import is_address
    from .tails import line_break_tag_end, mouth_end, opens_name
    from .tokens import token_end, token_start

_MOST_MORE_MARKS = cython.declare(cython.const[Int], 16)
_SPACED_MARKS = cython.declare(cython.const[Int], 8)
_LONGEST_ADDRESS = cython.declare(cython.const[Int], 200)
_LONGEST_ENTITY = cython.declare(cython.const[Int], 10)
_LONGEST_PART = cython.declare(cython.const[Int], 40)
_LONGEST_TAG = cython.declare(cython.const[Int], 40)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spaced_marks_end(text: Chars, at: Int) -> Int:
    """Marks after a space, as in `. . .` or `Quoi ? !`"""
    if text[at] in "！？":
        return at + 1
    end = at
    while end < at + _SPACED_MARKS and text[end] in ".!?…":
        end += 1
    after = text[end]
    if end > at and (
        not has(after, Trait.SOLID) or after in "\"'”’)]" or has(after, Trait.UNSPACED)
    ):
        return end
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _marks_end(text: Chars, at: Int) -> Int:
    ch, end = text[at], at + 1
    if ch == "." and is_ascii_lower(text[end]):
        return 0
    if ch in ".．" and has(text[at - 1], Trait.DECIMAL) and has(text[end], Trait.DECIMAL):
        return 0
    for _ in range(_MOST_MORE_MARKS):
        if has(text[end], Trait.MARK) and not opens_name(text, end):
            end += 1
        elif text[end] == " " and _spaced_marks_end(text, end + 1):
            end = _spaced_marks_end(text, end + 1)
        else:
            break
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _block_tag_end(text: Chars, at: Int) -> Int:
    if text[at + 1] != "/":
        return line_break_tag_end(text, at)
    name = at + 2
    end = run_of(text, name, Trait.WORDLIKE, 10)
    if text[end] != ">":
        return 0
    first, last = text[name], text[end - 1]
    brief: Flag = (first == "h" and last in "123456") or (first == "t" and last in "dhr")
    if end - name == 2 and (brief or (first == "d" and last in "dt")):
        return end + 1
    if starts_with(text, name, "p>") or starts_with(text, name, "li>"):
        return end + 1
    if starts_with(text, name, "div>") or starts_with(text, name, "title>"):
        return end + 1
    return end + 1 if starts_with(text, name, "blockquote>") else 0


def head_end(text: Chars, at: Int) -> Int:
    """The end of the marks, emoji, emoticon or end of an HTML block at `at`, or 0."""
    ch = text[at]
    if has(ch, Trait.MARK):
        return _marks_end(text, at)
    if has(ch, Trait.EMOJI):
        return at + 1
    if ch in ":;":
        return mouth_end(text, at + 1) if has(text[at - 1], Trait.SPACE) else 0
    return _block_tag_end(text, at) if ch == "<" else 0


def mark_sort(text: Chars, start: Int, head: Int, end: Int, named: Int) -> Int:
    """The `MarkSort` of a head with its tail. `named` is what the rules call it, or 0."""
    closed: Flag = end > head
    first, last = text[start], text[head - 1]
    if named:
        return named + closed if named == MarkSort.FULL_STOP else named
    if not has(first, Trait.MARK):
        return MarkSort.OTHER
    if last in ".…" and (last == "…" or head > start + 1) and first in ".…":
        return MarkSort.ELLIPSIS
    if last in ".．" and head == start + 1:
        return MarkSort.PERIOD + closed
    if has(last, Trait.STRONG) and last not in "！？":
        return MarkSort.FULL_STOP + closed
    return MarkSort.QUESTION + closed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follows_script(text: Chars, at: Int, first: Int, last: Int) -> Flag:
    """Whether two letters of this range of code points precede, but for closers and a space."""
    floor = at - 3
    while at > floor and (text[at - 1] in ' »”")' or has(text[at - 1], Trait.DECIMAL)):
        at -= 1
    return first <= code_of(text[at - 1]) <= last and first <= code_of(text[at - 2]) <= last


def is_typed_mark(text: Chars, at: Int) -> Flag:
    """Whether keyboards have put this character in the place of a script's own mark."""
    ch = text[at]
    if ch == ";":
        return _follows_script(text, at, 0x386, 0x3CE)
    if ch == ":" and _follows_script(text, at, 0x531, 0x587):
        return True
    ethiopic: Flag = ch in ":\u1361" and text[at + 1] == ch
    return ethiopic and _follows_script(text, at, 0x1200, 0x135A)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_end(text: Chars, at: Int) -> Int:
    """It stops at a script without spaces, where a stream does not wait for a space."""
    return token_end(text, at, at + RIGHT_REACH, Trait.UNSPACED)


def named_head_end(text: Chars, first: Int, at: Int) -> Int:
    """The end of a run of a character that is only sometimes a mark, or 0 where it is none."""
    end = repeats(text, at, text[at], _SPACED_MARKS)
    word = token_start(text, max(at - _LONGEST_ENTITY, first), at, 0)
    if text[at] == ";" and holds(text, word, at, "&"):
        return 0
    if not has(text[end], Trait.SOLID):
        return end
    if has(text[at - 1], Trait.DECIMAL) and has(text[end], Trait.DECIMAL):
        return 0
    inner: Flag = has(text[end], Trait.ALNUM) or text[end] == "/"
    following = run_until(text, end, text[at], " ", _word_end(text, end) - end)
    if inner and (is_address(text, word, at) or is_address(text, end, following)):
        return 0
    return end


def may_start_sentence(text: Chars, at: Int) -> Flag:
    """Whether what follows a mark with no space between could be a new sentence."""
    ch = text[at]
    if has(ch, Trait.UNSPACED) or ch in "「『" or (ch == "<" and is_ascii_lower(text[at + 1])):
        return True
    if ch in '"“„«(—¿¡':
        at += 1
    if not has(text[at], Trait.UPPER):
        return False
    second = text[at + 1]
    if second in "'’ ":
        return has(text[at + 2], Trait.WORDLIKE)
    return is_nondigit(second) and not has(second, Trait.UPPER)


def lacks_space(text: Chars, start: Int, end: Int) -> Flag:
    """Whether a lone mark stands between two words of a script that has no capitals."""
    between: Flag = end == start + 1 and has(text[start - 1], Trait.WORD)
    return (
        between and has(text[end], Trait.LETTER) and not has(text[end], Trait.LOWER | Trait.UPPER)
    )


def is_inner(text: Chars, first: Int, start: Int, end: Int) -> Flag:
    """Whether a mark with no space after it is in an address, or follows an initial."""
    if code_of(text[end]) > 0x3000:  # a script that has no spaces to miss
        return False
    word = token_start(text, max(start - _LONGEST_ADDRESS, first), start, 0)
    if word == start:
        return True
    if text[start] == "<" or text[end] == "<":
        return False
    if has(text[start - 1], Trait.LETTER) and (word == start - 1 or text[start - 2] == "."):
        return True
    return is_address(text, word, start) or is_address(text, end, _word_end(text, end))


def is_dotted_name(text: Chars, first: Int, start: Int, end: Int) -> Flag:
    """Whether a period with no space after it joins the parts of a name in a program.

    The part after it is called, has a further part or a capital inside, or closes a quotation; or
    the part before it follows a period too, and is no sentence of one word.
    """
    if text[start] != "." or end > start + 1 or not has(text[start - 1], Trait.WORDLIKE):
        return False
    stop = run_of(text, end, Trait.WORDLIKE, _LONGEST_PART)
    if any_has(text, end, stop, Trait.UNSPACED):
        return False
    if text[stop] == "(" or (text[stop] == "." and is_ascii_lower(text[stop + 1])):
        return True
    part, floor = start, max(start - _LONGEST_PART, first)
    while part > floor and has(text[part - 1], Trait.WORDLIKE):
        part -= 1
    chained: Flag = part > floor + 1 and text[part - 1] == "." and is_ascii_letter(text[part - 2])
    further: Flag = text[stop] == "." and is_ascii_letter(text[stop + 1])
    if chained and (further or is_ascii_lower(text[part])):
        return True
    opening = text[token_start(text, floor, start, 0)]
    quoted: Flag = opening in "'\"" and text[stop] == opening and stop > end
    return quoted or any_has(text, min(end + 3, stop), stop, Trait.UPPER)  # but not `McKay`


def is_label(text: Chars, item: Int, end: Int) -> Flag:
    """Whether a line so far is only a bullet's emoji or a word in square brackets: `- [fix]`."""
    if end - item > _LONGEST_TAG:
        return False
    labelled: Flag = False
    depth: Int = 0
    for at in range(item, end):
        ch = text[at]
        depth += (ch == "[") - (ch == "]")
        if has(ch, Trait.SPACE if depth else Trait.LETTER):
            return False
        labelled |= has(ch, Trait.LETTER | Trait.EMOJI)
    return labelled and not depth
