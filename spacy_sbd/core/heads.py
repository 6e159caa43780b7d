"""A candidate's head, which is a run of marks or stands for one, and what follows its tail."""

from .context import MARK_SORTS
from .enclosures import is_address
from .primitives import Chars, Flag, Int, code_of, native, starts_with
from .runs import any_has, holds, repeats, run_of, run_until
from .tails import line_break_tag_end, mouth_end
from .tokens import RIGHT_REACH, token_end, token_start
from .traits import (
    ALNUM,
    DECIMAL,
    EMOJI,
    LETTER,
    MARK,
    SOLID,
    SPACE,
    STRONG,
    UNSPACED,
    UPPER,
    WORDLIKE,
    has,
    is_ascii_letter,
    is_ascii_lower,
    is_nondigit,
)

_PERIOD_SORT: Int = MARK_SORTS.index("period")
_QUESTION_SORT: Int = MARK_SORTS.index("question")
_STRONG_SORT: Int = MARK_SORTS.index("full stop")
_ELLIPSIS_SORT: Int = MARK_SORTS.index("ellipsis")
_OTHER_SORT: Int = MARK_SORTS.index("other")
_MOST_MORE_MARKS: Int = 16
_SPACED_MARKS: Int = 8
_LONGEST_ADDRESS: Int = 200
_LONGEST_ENTITY: Int = 10
_LONGEST_PART: Int = 40
_LONGEST_TAG: Int = 40


@native
def _spaced_marks_end(text: Chars, at: Int) -> Int:
    """Marks after a space, as in `. . .` or `Quoi ? !`"""
    if text[at] in "！？":
        return at + 1
    end = at
    while end < at + _SPACED_MARKS and text[end] in ".!?…":
        end += 1
    after = text[end]
    if end > at and (not has(after, SOLID) or after in "\"'”’)]" or has(after, UNSPACED)):
        return end
    return 0


@native
def _marks_end(text: Chars, at: Int) -> Int:
    char, end = text[at], at + 1
    if char == "." and is_ascii_lower(text[end]):
        return 0
    if char in ".．" and has(text[at - 1], DECIMAL) and has(text[end], DECIMAL):
        return 0
    for _ in range(_MOST_MORE_MARKS):
        if has(text[end], MARK):
            end += 1
        elif text[end] == " " and _spaced_marks_end(text, end + 1):
            end = _spaced_marks_end(text, end + 1)
        else:
            break
    return end


@native
def _block_tag_end(text: Chars, at: Int) -> Int:
    if text[at + 1] != "/":
        return line_break_tag_end(text, at)
    name = at + 2
    end = run_of(text, name, WORDLIKE, 10)
    if text[end] != ">":
        return 0
    first, last = text[name], text[end - 1]
    short: Flag = (first == "h" and last in "123456") or (first == "t" and last in "dhr")
    if end - name == 2 and (short or (first == "d" and last in "dt")):
        return end + 1
    if starts_with(text, name, "p>") or starts_with(text, name, "li>"):
        return end + 1
    if starts_with(text, name, "div>") or starts_with(text, name, "title>"):
        return end + 1
    return end + 1 if starts_with(text, name, "blockquote>") else 0


@native
def head_end(text: Chars, at: Int) -> Int:
    """The end of the marks, emoji, emoticon or end of an HTML block at `at`, or 0."""
    char = text[at]
    if has(char, MARK):
        return _marks_end(text, at)
    if has(char, EMOJI):
        return at + 1
    if char in ":;":
        return mouth_end(text, at + 1) if has(text[at - 1], SPACE) else 0
    return _block_tag_end(text, at) if char == "<" else 0


@native
def mark_sort(text: Chars, start: Int, head: Int, end: Int, named: Int) -> Int:
    """The index in MARK_SORTS of a head with its tail. `named` is what the rules call it, or 0."""
    closed: Flag = end > head
    first, last = text[start], text[head - 1]
    if named:
        return named + closed if named == _STRONG_SORT else named
    if not has(first, MARK):
        return _OTHER_SORT
    if last in ".…" and (last == "…" or head > start + 1) and first in ".…":
        return _ELLIPSIS_SORT
    if last in ".．" and head == start + 1:
        return _PERIOD_SORT + closed
    if has(last, STRONG) and last not in "！？":
        return _STRONG_SORT + closed
    return _QUESTION_SORT + closed


@native
def _follows_script(text: Chars, at: Int, first: Int, last: Int) -> Flag:
    """Whether two letters of this range of code points precede, but for closers and a space."""
    floor = at - 3
    while at > floor and (text[at - 1] in ' »”")' or has(text[at - 1], DECIMAL)):
        at -= 1
    return first <= code_of(text[at - 1]) <= last and first <= code_of(text[at - 2]) <= last


@native
def is_typed_mark(text: Chars, at: Int) -> Flag:
    """Whether keyboards have put this character in the place of a script's own mark."""
    char = text[at]
    if char == ";":
        return _follows_script(text, at, 0x386, 0x3CE)
    if char == ":" and _follows_script(text, at, 0x531, 0x587):
        return True
    ethiopic: Flag = char in ":\u1361" and text[at + 1] == char
    return ethiopic and _follows_script(text, at, 0x1200, 0x135A)


@native
def _word_end(text: Chars, at: Int) -> Int:
    """It stops at a script without spaces, where a stream does not wait for a space."""
    return token_end(text, at, at + RIGHT_REACH, UNSPACED)


@native
def named_head_end(text: Chars, first: Int, at: Int) -> Int:
    """The end of a run of a character that is only sometimes a mark, or 0 where it is none."""
    end = repeats(text, at, text[at], _SPACED_MARKS)
    word = token_start(text, max(at - _LONGEST_ENTITY, first), at, 0)
    if text[at] == ";" and holds(text, word, at, "&"):
        return 0
    if not has(text[end], SOLID):
        return end
    if has(text[at - 1], DECIMAL) and has(text[end], DECIMAL):
        return 0
    inner: Flag = has(text[end], ALNUM) or text[end] == "/"
    following = run_until(text, end, text[at], " ", _word_end(text, end) - end)
    if inner and (is_address(text, word, at) or is_address(text, end, following)):
        return 0
    return end


@native
def may_start_sentence(text: Chars, at: Int, capital: Int) -> Flag:
    """Whether what follows a mark with no space between could be a new sentence."""
    char = text[at]
    if has(char, UNSPACED) or char in "「『" or (char == "<" and is_ascii_lower(text[at + 1])):
        return True
    if char in '"“„«(—¿¡':
        at += 1
    if not has(text[at], capital):
        return False
    second = text[at + 1]
    if second in "'’ ":
        return has(text[at + 2], WORDLIKE)
    return is_nondigit(second) and not has(second, capital)


@native
def is_inner(text: Chars, first: Int, start: Int, end: Int) -> Flag:
    """Whether a mark with no space after it is in an address, or follows an initial."""
    if code_of(text[end]) > 0x3000:  # a script that has no spaces to miss
        return False
    word = token_start(text, max(start - _LONGEST_ADDRESS, first), start, 0)
    if word == start:
        return True
    if text[start] == "<" or text[end] == "<":
        return False
    if has(text[start - 1], LETTER) and (word == start - 1 or text[start - 2] == "."):
        return True
    return is_address(text, word, start) or is_address(text, end, _word_end(text, end))


@native
def is_dotted_name(text: Chars, first: Int, start: Int, end: Int) -> Flag:
    """Whether a period with no space after it joins the parts of a name in a program.

    The part after it is called, has a further part or a capital inside, or closes a quotation; or
    the part before it follows a period too, and is no sentence of one word.
    """
    if text[start] != "." or end > start + 1 or not has(text[start - 1], WORDLIKE):
        return False
    stop = run_of(text, end, WORDLIKE, _LONGEST_PART)
    if any_has(text, end, stop, UNSPACED):
        return False
    if text[stop] == "(" or (text[stop] == "." and is_ascii_lower(text[stop + 1])):
        return True
    part, floor = start, max(start - _LONGEST_PART, first)
    while part > floor and has(text[part - 1], WORDLIKE):
        part -= 1
    chained: Flag = part > floor + 1 and text[part - 1] == "." and is_ascii_letter(text[part - 2])
    further: Flag = text[stop] == "." and is_ascii_letter(text[stop + 1])
    if chained and (further or is_ascii_lower(text[part])):
        return True
    opening = text[token_start(text, floor, start, 0)]
    quoted: Flag = opening in "'\"" and text[stop] == opening
    return quoted or any_has(text, min(end + 3, stop), stop, UPPER)  # but not `McKay`


@native
def is_label(text: Chars, item: Int, end: Int) -> Flag:
    """Whether a line so far is only a bullet's emoji or a word in square brackets: `- [fix]`."""
    if end - item > _LONGEST_TAG:
        return False
    labelled: Flag = False
    depth: Int = 0
    for at in range(item, end):
        char = text[at]
        depth += (char == "[") - (char == "]")
        if has(char, SPACE if depth else LETTER):
            return False
        labelled |= has(char, LETTER | EMOJI)
    return labelled and not depth
