"""The shape of a word and the forms of a token. Each function sets flags in a descriptor's row."""

import cython

if not cython.compiled:
    from ..scan.lists import looks_like_marker
    from ..schema.descriptor import Form, Shape
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Floats, Int, code_of, put
    from ..text.runs import (
        all_have,
        any_has,
        has,
        holds,
        is_ascii_lower,
        is_small,
        repeats,
        starts_with,
        value_of,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_only(word: Chars, start: Int, size: Int, case: Int) -> Flag:
    """As `str.islower` and `str.isupper`."""
    others = (Trait.LOWER | Trait.UPPER | Trait.TITLE) & ~case
    return any_has(word, start, size, case) and not any_has(word, start, size, others)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_title(word: Chars, size: Int) -> Flag:
    """As `str.istitle`."""
    after_cased: Flag = False
    for at in range(size):
        if has(word[at], Trait.UPPER | Trait.TITLE if after_cased else Trait.LOWER):
            return False
        after_cased = has(word[at], Trait.LOWER | Trait.UPPER | Trait.TITLE)
    return any_has(word, 0, size, Trait.UPPER | Trait.TITLE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _case_column(word: Chars, size: Int) -> Shape:
    if _is_only(word, 0, size, Trait.LOWER):
        return Shape.LOWER
    if _is_only(word, 0, size, Trait.UPPER):
        return Shape.UPPER
    if _is_title(word, size) or _is_only(word, 1, size, Trait.LOWER):
        return Shape.TITLE
    if has(word[0], Trait.UPPER | Trait.LOWER):
        return Shape.CAMEL if has(word[0], Trait.UPPER) else Shape.LOWER_CAMEL
    return Shape.UNSPACED if has(word[0], Trait.UNSPACED) else Shape.CASELESS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lacks_vowels(word: Chars, size: Int) -> Flag:
    for at in range(size):
        if code_of(word[at]) > 127 or word[at] in "aeiouyAEIOUY":
            return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_roman(folded: Chars, size: Int) -> Flag:
    """Up to 39."""
    at = repeats(folded, 0, "x", 3)
    if starts_with(folded, at, "ix") or starts_with(folded, at, "iv"):
        return at + 2 == size
    return repeats(folded, repeats(folded, at, "v", 1), "i", 3) == size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _looks_like_address(word: Chars, size: Int) -> Flag:
    for at in range(size):
        if word[at] == "@" or starts_with(word, at, "://"):
            return True
        if word[at] == ".":
            end = at + 1
            while end < at + 5 and is_ascii_lower(word[end]):
                end += 1
            if end > at + 2 and (end == size or word[end] == "/"):
                return True
    return starts_with(word, 0, "www.")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flag_compound(word: Chars, size: Int, row: Floats) -> cython.void:
    possessive: Flag = size > 1 and starts_with(word, size - 2, "'s")
    put(row, Shape.POSSESSIVE, possessive)
    put(row, Shape.CONTRACTION, holds(word, 0, size, "'") and not possessive)
    put(row, Shape.ALPHANUMERIC, any_has(word, 0, size, Trait.DIGIT))
    put(row, Shape.INNER_PERIOD, holds(word, 0, size, "."))
    put(row, Shape.ADDRESS, _looks_like_address(word, size))
    put(row, Shape.HYPHENATED, holds(word, 0, size, "-"))
    for at in range(size):
        if word[at] in "?!(/_":
            put(row, Shape.INNER_MARK, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flag_number(word: Chars, size: Int, row: Floats) -> cython.void:
    if all_have(word, 0, size, Trait.DECIMAL):
        value: Int = 0
        for at in range(min(size, 5)):
            value = 10 * value + value_of(word[at])
        put(row, Shape.DIGITS, 1)
        put(row, Shape.ONE, value == 1)
        put(row, Shape.DAY, 1 <= value <= 31)
        put(row, Shape.YEAR, 1500 <= value <= 2100)
        return
    end: Int = 0
    while has(word[end], Trait.DIGIT) or word[end] == ".":
        end += 1
    if end == size:
        put(row, Shape.DOTTED_NUMBER, 1)
    elif any_has(word, 0, size, Trait.LETTER):
        put(row, Shape.OTHER_NUMBER, 1)
        _flag_compound(word, size, row)
    else:
        put(row, Shape.TIME if holds(word, 0, size, ":") else Shape.OTHER_NUMBER, 1)


def flag_length(size: Int, row: Floats) -> None:
    """For a word of at least one character."""
    if size <= 4:
        put(row, Shape.LENGTH_1 + size - 1, 1)
    put(row, Shape.LONG, size > 8)


def flag_shape(word: Chars, size: Int, folded: Chars, folded_size: Int, row: Floats) -> None:
    """All but the length. Both forms of the word end in END."""
    if has(word[0], Trait.DIGIT):
        _flag_number(word, size, row)
        return
    put(row, _case_column(word, size), 1)
    put(row, Shape.NOT_LATIN, code_of(word[0]) > 0x24F)
    put(row, Shape.NO_VOWEL, _lacks_vowels(word, size))
    put(row, Shape.ROMAN, folded_size > 0 and _is_roman(folded, folded_size))
    if not all_have(word, 0, size, Trait.LETTER):
        _flag_compound(folded, folded_size, row)


def flag_forms(token: Chars, size: Int, start: Int, end: Int, row: Floats) -> None:
    """Its word, which may be empty, is from `start` to `end`. END follows the token."""
    put(row, Form.MARKER, looks_like_marker(token, 0, size))
    if start >= end:
        return
    put(row, Form.MENTION, start > 0 and token[start - 1] == "@")
    put(row, Form.CALL, holds(token, start, min(end + 1, size), "("))
    put(row, Form.SNAKE, holds(token, start, end, "_"))
    put(row, Form.PATH, holds(token, 0, end, "/") or holds(token, 0, end, "\\"))
    put(row, Form.AFTER_TAG, holds(token, 0, end, ">"))
    put(row, Form.SYLLABLES, has(token[end - 1], Trait.SYLLABLE))
    put(row, Form.NO_CAPITALS, has(token[start], Trait.LOWER) and not is_small(token[start]))
