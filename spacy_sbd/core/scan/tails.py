"""A mark's tail: what stays with the sentence that the mark closes.

Each function gives the end of what it looks for at `at`, or 0. Every repetition is bounded, and
whatever more text could lengthen ends near the text's end.
"""

import cython

if not cython.compiled:
    from ..schema.traits import END, Trait
    from ..text.memory import Char, Chars, Flag, Int
    from ..text.runs import has, is_ascii_letter, is_ascii_lower, repeats, run_of, starts_with

_MOST_TAIL_PARTS = cython.declare(cython.const[Int], 24)
_NOTE_WORD = cython.declare(cython.const[Int], 20)  # characters
_NOTE_WORDS = cython.declare(cython.const[Int], 3)
_NOTE_DIGITS = cython.declare(cython.const[Int], 3)
_NOTE_NUMBERS = cython.declare(cython.const[Int], 9)
_CITATION = cython.declare(cython.const[Int], 50)
_EMOJI_RUN = cython.declare(cython.const[Int], 40)


def mouth_end(text: Chars, at: Int) -> Int:
    """An emoticon after its eyes, which are a colon or a semicolon."""
    if text[at] in "'-":
        at += 1
    end = at
    while end < at + 4 and text[end] in "()":
        end += 1
    if end == at and text[at] in "DPp/|3O":
        end += 1
    if end > at and (has(text[end], Trait.WORDLIKE) or text[end] == "/"):
        end -= 1
    return end if end > at else 0


def opens_name(text: Chars, at: Int) -> Flag:
    """Whether `.env` or `*.log` starts here, right after a full stop that needs no space."""
    dot = at + 1 if text[at] == "*" else at
    return text[at - 1] in "。！？" and text[dot] == "." and is_ascii_letter(text[dot + 1])


def line_break_tag_end(text: Chars, at: Int) -> Int:
    """HTML's `<br>`, with or without its slash."""
    if not starts_with(text, at, "<br"):
        return 0
    at += 4 if text[at + 3] == " " else 3
    if text[at] == "/":
        at += 1
    return at + 1 if text[at] == ">" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_word_end(text: Chars, at: Int, left: Char, right: Char) -> Int:
    end = at
    while end < at + _NOTE_WORD and has(text[end], Trait.SOLID):
        if text[end] == left or text[end] == right:
            break
        end += 1
    return end if end > at else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _square_note_end(text: Chars, at: Int) -> Int:
    """`[1]` or `[citation needed]`, but not a link."""
    if text[at - 1] in "。！？」』" and not has(text[at + 1], Trait.DECIMAL):
        return 0
    end = _note_word_end(text, at + 1, "[", "]")
    if not end:
        return 0
    for _ in range(_NOTE_WORDS - 1):
        if text[end] == " ":
            end = max(end, _note_word_end(text, end + 1, "[", "]"))
    if text[end] == "]":
        return 0 if text[end + 1] == "(" else end + 1
    rest = end + 1 if text[end] == " " else end
    return end if text[rest + 1 if text[rest] == "\n" else rest] == END else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _numbers_end(text: Chars, at: Int) -> Int:
    """`12`, `1,2` or `3–5`."""
    end = run_of(text, at, Trait.DECIMAL, _NOTE_DIGITS)
    if end == at:
        return 0
    for _ in range(_NOTE_NUMBERS - 1):
        if text[end] in ",–-" and has(text[end + 1], Trait.DECIMAL):
            end = run_of(text, end + 1, Trait.DECIMAL, _NOTE_DIGITS)
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bare_note_end(text: Chars, at: Int) -> Int:
    end = _numbers_end(text, at) if text[at - 1] in '.?!"”’)' else 0
    if not end or has(text[end], Trait.SOLID):
        return 0
    return 0 if text[end] == " " and has(text[end + 1], Trait.UNSPACED) else end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _citation_end(text: Chars, at: Int) -> Int:
    """TeX's `\\cite{key}` and its kin."""
    if not starts_with(text, at, "\\cite"):
        return 0
    at = run_of(text, at + 1, Trait.LOWER, _NOTE_WORD)
    if text[at] != "{":
        return 0
    limit = at + _CITATION
    while at < limit and has(text[at], Trait.SOLID) and not has(text[at], Trait.ALONE):
        if text[at] == "}":
            return at + 1
        at += 1
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _closing_tag_end(text: Chars, at: Int) -> Int:
    if starts_with(text, at, "<sup>"):
        end = _note_word_end(text, at + 5, "<", ">")
        return end + 6 if end and starts_with(text, end, "</sup>") else 0
    if text[at + 1] != "/" or not is_ascii_lower(text[at + 2]):
        return line_break_tag_end(text, at)
    end = at + 3
    while end < at + 15 and (is_ascii_lower(text[end]) or text[end] in "0123456789"):
        end += 1
    return end + 1 if text[end] == ">" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _colour_code_end(text: Chars, at: Int) -> Int:
    """A terminal's."""
    if text[at + 1] != "[":
        return 0
    end = at + 2
    while end < at + 22 and (has(text[end], Trait.DECIMAL) or text[end] == ";"):
        end += 1
    return end + 1 if text[end] == "m" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spaced_note_end(text: Chars, at: Int) -> Int:
    """`[1]` or `[…]` after a space, unless the sentence goes on from it."""
    end = run_of(text, at + 1, Trait.DECIMAL, _NOTE_DIGITS)
    if end == at + 1:
        end += 1 if text[end] == "…" else 3 if starts_with(text, end, "...") else 0
    if end == at + 1 or text[end] != "]":
        return 0
    after = text[end + 1]
    if (after == " " and is_ascii_lower(text[end + 2])) or (
        has(after, Trait.SOLID) and after != "["
    ):
        return 0
    return end + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spaced_part_end(text: Chars, at: Int) -> Int:
    """What belongs to the tail even after a space."""
    ch, end = text[at], at
    if ch in ":;":
        return mouth_end(text, at + 1)
    if ch == "[":
        return _spaced_note_end(text, at)
    if ch in "」』）。" or (ch == '"' and (text[at + 1] == "\n" or text[at + 1] == END)):
        return at + 1
    if has(ch, Trait.EMOJI):
        end = run_of(text, at, Trait.EMOJI | Trait.EMOJI_PART, _EMOJI_RUN)
    elif starts_with(text, at, "<3") or starts_with(text, at, "''"):
        end = at + 2
    else:
        while end < at + 3 and text[end] in "”»)]":
            end += 1
    return end if end > at and (not has(text[end], Trait.SOLID) or text[end] in ".,!?") else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_outer_mark(text: Chars, at: Int) -> Flag:
    """As the period in `(Why?).`"""
    before, after = text[at - 1], text[at + 1]
    return has(before, Trait.SOLID) and not (
        has(before, Trait.WORDLIKE) or has(after, Trait.WORDLIKE) or after == "."
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _part_end(text: Chars, at: Int) -> Int:
    ch = text[at]
    if ch == " ":
        return 0 if has(text[at + 1], Trait.WORDLIKE) else _spaced_part_end(text, at + 1)
    if (
        has(ch, Trait.CLOSER | Trait.SUPERSCRIPT | Trait.EMOJI | Trait.EMOJI_PART)
        or ch in "”’」』〞〟\u200c"
    ):
        return at + 1
    if ch in "\"'“‘«»‹›*_~`＂﴾﴿":
        return 0 if has(text[at + 1], Trait.ALNUM) or opens_name(text, at) else at + 1
    if ch == "\\":
        return _citation_end(text, at)
    if ch in ".!?。！？":
        return at + 1 if _is_outer_mark(text, at) else 0
    if ch in ",–-⁻˒" and has(text[at - 1], Trait.SUPERSCRIPT):
        return at + 1 if has(text[at + 1], Trait.SUPERSCRIPT) else 0
    if ch in ":;":
        return mouth_end(text, at + 1)
    if ch == "[":
        return _square_note_end(text, at)
    if ch == "(":
        end = _numbers_end(text, at + 1)
        return end + 1 if end and text[end] == ")" else 0
    if ch == "<":
        return _closing_tag_end(text, at)
    if ch == "\x1b":
        return _colour_code_end(text, at)
    if has(ch, Trait.DECIMAL):
        return _bare_note_end(text, at)
    return at + 6 if starts_with(text, at, "&nbsp;") else 0


def tail_end(text: Chars, at: Int) -> Int:
    """Closing quotes and brackets, footnote marks, emoji and closing tags. It may be empty."""
    for _ in range(_MOST_TAIL_PARTS):
        end = _part_end(text, at)
        if not end:
            break
        at = end
    return at


def loose_quote_end(text: Chars, at: Int) -> Int:
    """A straight quote after the tail, which only the quotes before it can assign."""
    if starts_with(text, at, ' " ') and has(text[at + 3], Trait.SOLID):
        return at + 2
    return at + 1 if text[at] == '"' and has(text[at + 1], Trait.UNSPACED) else 0


def dash_end(text: Chars, at: Int) -> Int:
    """The dash with which older books join one sentence to the next."""
    end = at + 1 if text[at] == "—" else repeats(text, at, "-", 4)
    if end == at + (text[at] == "-") or text[end] in "->—":
        return 0
    return end if has(text[end], Trait.ALNUM) else tail_end(text, end)
