"""Questions about a character, and small searches in a buffer. Those that go forward stop at END.

This is for the interpreter. `runs.pxd` is the same for the compiler, which inlines them.
"""

from ..schema.traits import CLASS_AT, END, FOLDED_AT, VALUE_AT, Trait
from .characters import ENTRIES
from .memory import Ascii, Char, Chars, Flag, Int, as_char, code_of


def has(ch: Char, traits: Int) -> Flag:
    """Whether the character has any of these traits."""
    return ENTRIES[code_of(ch)] & traits != 0


def is_nondigit(ch: Char) -> Flag:
    """Whether it is a letter in the widest sense: alphanumeric, but no decimal digit."""
    return ENTRIES[code_of(ch)] & (Trait.ALNUM | Trait.DECIMAL) == Trait.ALNUM


def is_small(ch: Char) -> Flag:
    """Whether it is a letter that would be a capital at a sentence's start. Georgian has none."""
    return has(ch, Trait.LOWER) and not 0x10D0 <= code_of(ch) <= 0x10FF


def is_ascii_letter(ch: Char) -> Flag:
    """Whether it is one of the 52."""
    return code_of(ch) < 128 and has(ch, Trait.LETTER)


def is_ascii_lower(ch: Char) -> Flag:
    """Whether it is one of a to z."""
    return code_of(ch) < 128 and has(ch, Trait.LOWER)


def punctuation_class(ch: Char) -> Int:
    """Its index in `Punctuation`."""
    return ENTRIES[code_of(ch)] >> CLASS_AT & 31


def value_of(ch: Char) -> Int:
    """A decimal digit's value. For punctuation, how far its tag follows the tag "number"."""
    return ENTRIES[code_of(ch)] >> VALUE_AT & 31


def folded_char(ch: Char) -> Char:
    """As `fold` has a character that stands alone."""
    return as_char(ENTRIES[code_of(ch)] >> FOLDED_AT)


def starts_with(text: Chars, at: Int, word: Ascii) -> Flag:
    """Whether the word stands at this place. Nothing is read after the first difference."""
    return text[at] == word[0] and text[at : at + len(word)] == list(word)


def ends_with(text: Chars, stop: Int, word: Ascii) -> Flag:
    """The same for a word before this place, which is read backwards."""
    return text[stop - 1] == word[-1] and text[max(stop - len(word), 0) : stop] == list(word)


def same_chars(one: Chars, start: Int, other: Chars, at: Int, count: Int) -> Flag:
    """Whether two stretches are equal. Nothing is read after the first difference."""
    done: Int = 0
    while done < count and one[start + done] == other[at + done]:
        done += 1
    return done == count


def index_in(chars: Chars, ch: Char) -> Int:
    """Where a character is in a buffer that `as_chars` made, or -1."""
    at: Int = 0
    while chars[at] != END:
        if chars[at] == ch:
            return at
        at += 1
    return -1


def run_of(text: Chars, at: Int, traits: Int, most: Int) -> Int:
    """The end of up to `most` characters that each have one of the traits."""
    limit = at + most
    while at < limit and has(text[at], traits):
        at += 1
    return at


def repeats(text: Chars, at: Int, ch: Char, most: Int) -> Int:
    """The end of up to `most` copies of a character."""
    limit = at + most
    while at < limit and text[at] == ch:
        at += 1
    return at


def run_until(text: Chars, at: Int, one: Char, other: Char, most: Int) -> Int:
    """The place of the first of two characters, or of END, but no more than `most` further."""
    limit = at + most
    while at < limit and text[at] != one and text[at] != other and text[at] != END:
        at += 1
    return at


def strip_end(text: Chars, floor: Int, at: Int) -> Int:
    """The start of the whitespace that ends at `at`, but not below `floor`."""
    while at > floor and has(text[at - 1], Trait.SPACE):
        at -= 1
    return at


def holds(text: Chars, start: Int, stop: Int, ch: Char) -> Flag:
    """Whether the character is in the stretch."""
    while start < stop and text[start] != ch:
        start += 1
    return start < stop


def any_has(text: Chars, start: Int, stop: Int, traits: Int) -> Flag:
    """Whether a character of the stretch has one of the traits."""
    while start < stop and not has(text[start], traits):
        start += 1
    return start < stop


def all_have(text: Chars, start: Int, stop: Int, traits: Int) -> Flag:
    """Whether the stretch is not empty, and each of its characters has one of the traits."""
    return start < stop and run_of(text, start, traits, stop - start) == stop
