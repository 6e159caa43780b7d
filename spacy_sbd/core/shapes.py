"""The shape of a word: its letters and digits. Each function sets flags in a descriptor's row."""

from .columns import COLUMN
from .primitives import Chars, Flag, Floats, Int, code_of, native, starts_with
from .runs import all_have, any_has, holds, repeats
from .traits import (
    DECIMAL,
    DIGIT,
    LETTER,
    LOWER,
    TITLE,
    UNSPACED,
    UPPER,
    has,
    is_ascii_lower,
    value_of,
)

SHAPE_NO_WORD: Int = COLUMN["shape: no word"]
SHAPE_LOWER: Int = COLUMN["shape: lower"]
SHAPE_TITLE: Int = COLUMN["shape: title"]
SHAPE_UPPER: Int = COLUMN["shape: upper"]
SHAPE_CAMEL: Int = COLUMN["shape: camel"]
SHAPE_LOWER_CAMEL: Int = COLUMN["shape: lower camel"]
SHAPE_CASELESS: Int = COLUMN["shape: caseless"]
SHAPE_UNSPACED: Int = COLUMN["shape: unspaced"]
SHAPE_NOT_LATIN: Int = COLUMN["shape: not latin"]
SHAPE_LENGTH_1: Int = COLUMN["shape: length 1"]
SHAPE_LONG: Int = COLUMN["shape: long"]
SHAPE_NO_VOWEL: Int = COLUMN["shape: no vowel"]
SHAPE_ROMAN: Int = COLUMN["shape: roman"]
SHAPE_DIGITS: Int = COLUMN["shape: digits"]
SHAPE_ONE: Int = COLUMN["shape: one"]
SHAPE_DAY: Int = COLUMN["shape: day"]
SHAPE_YEAR: Int = COLUMN["shape: year"]
SHAPE_DOTTED_NUMBER: Int = COLUMN["shape: dotted number"]
SHAPE_TIME: Int = COLUMN["shape: time"]
SHAPE_OTHER_NUMBER: Int = COLUMN["shape: other number"]
SHAPE_ALPHANUMERIC: Int = COLUMN["shape: alphanumeric"]
SHAPE_INNER_PERIOD: Int = COLUMN["shape: inner period"]
SHAPE_ADDRESS: Int = COLUMN["shape: address"]
SHAPE_HYPHENATED: Int = COLUMN["shape: hyphenated"]
SHAPE_POSSESSIVE: Int = COLUMN["shape: possessive"]
SHAPE_CONTRACTION: Int = COLUMN["shape: contraction"]
SHAPE_INNER_MARK: Int = COLUMN["shape: inner mark"]


@native
def _is_only(word: Chars, start: Int, size: Int, case: Int) -> Flag:
    """As `str.islower` and `str.isupper`."""
    others = (LOWER | UPPER | TITLE) & ~case
    return any_has(word, start, size, case) and not any_has(word, start, size, others)


@native
def _is_title(word: Chars, size: Int) -> Flag:
    """As `str.istitle`."""
    after_cased: Flag = False
    for at in range(size):
        if has(word[at], UPPER | TITLE if after_cased else LOWER):
            return False
        after_cased = has(word[at], LOWER | UPPER | TITLE)
    return any_has(word, 0, size, UPPER | TITLE)


@native
def _case_column(word: Chars, size: Int) -> Int:
    if _is_only(word, 0, size, LOWER):
        return SHAPE_LOWER
    if _is_only(word, 0, size, UPPER):
        return SHAPE_UPPER
    if _is_title(word, size) or _is_only(word, 1, size, LOWER):
        return SHAPE_TITLE
    if has(word[0], UPPER | LOWER):
        return SHAPE_CAMEL if has(word[0], UPPER) else SHAPE_LOWER_CAMEL
    return SHAPE_UNSPACED if has(word[0], UNSPACED) else SHAPE_CASELESS


@native
def _lacks_vowels(word: Chars, size: Int) -> Flag:
    for at in range(size):
        if code_of(word[at]) > 127 or word[at] in "aeiouyAEIOUY":
            return False
    return True


@native
def _is_roman(folded: Chars, size: Int) -> Flag:
    """Up to 39."""
    at = repeats(folded, 0, "x", 3)
    if starts_with(folded, at, "ix") or starts_with(folded, at, "iv"):
        return at + 2 == size
    return repeats(folded, repeats(folded, at, "v", 1), "i", 3) == size


@native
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


@native
def _flag_compound(word: Chars, size: Int, row: Floats) -> None:
    possessive: Flag = size > 1 and starts_with(word, size - 2, "'s")
    row[SHAPE_POSSESSIVE] = possessive
    row[SHAPE_CONTRACTION] = holds(word, 0, size, "'") and not possessive
    row[SHAPE_ALPHANUMERIC] = any_has(word, 0, size, DIGIT)
    row[SHAPE_INNER_PERIOD] = holds(word, 0, size, ".")
    row[SHAPE_ADDRESS] = _looks_like_address(word, size)
    row[SHAPE_HYPHENATED] = holds(word, 0, size, "-")
    for at in range(size):
        if word[at] in "?!(/_":
            row[SHAPE_INNER_MARK] = 1


@native
def _flag_number(word: Chars, size: Int, row: Floats) -> None:
    if all_have(word, 0, size, DECIMAL):
        value: Int = 0
        for at in range(min(size, 5)):
            value = 10 * value + value_of(word[at])
        row[SHAPE_DIGITS], row[SHAPE_ONE] = 1, value == 1
        row[SHAPE_DAY], row[SHAPE_YEAR] = 1 <= value <= 31, 1500 <= value <= 2100
        return
    end: Int = 0
    while has(word[end], DIGIT) or word[end] == ".":
        end += 1
    if end == size:
        row[SHAPE_DOTTED_NUMBER] = 1
    elif any_has(word, 0, size, LETTER):
        row[SHAPE_OTHER_NUMBER] = 1
        _flag_compound(word, size, row)
    else:
        row[SHAPE_TIME if holds(word, 0, size, ":") else SHAPE_OTHER_NUMBER] = 1


@native
def flag_length(size: Int, row: Floats) -> None:
    """For a word of at least one character."""
    if size <= 4:
        row[SHAPE_LENGTH_1 + size - 1] = 1
    row[SHAPE_LONG] = size > 8


@native
def flag_shape(word: Chars, size: Int, folded: Chars, folded_size: Int, row: Floats) -> None:
    """All but the length. Both forms of the word end in END."""
    if has(word[0], DIGIT):
        _flag_number(word, size, row)
        return
    row[_case_column(word, size)] = 1
    row[SHAPE_NOT_LATIN] = code_of(word[0]) > 0x24F
    row[SHAPE_NO_VOWEL] = _lacks_vowels(word, size)
    row[SHAPE_ROMAN] = folded_size > 0 and _is_roman(folded, folded_size)
    if not all_have(word, 0, size, LETTER):
        _flag_compound(folded, folded_size, row)
