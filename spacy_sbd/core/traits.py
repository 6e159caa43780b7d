"""What the core knows of each character. A character is classified when it is first met."""

import unicodedata

from .categories import TAG_INDEX, from_punctuation
from .composing import JOINING
from .marks import CLASS_OF, PUNCTUATION, SETS
from .primitives import (
    Char,
    Chars,
    Flag,
    Int,
    Longs,
    Store,
    as_char,
    code_of,
    fallible,
    gil,
    native,
)

#: Stands after the last character that may be read, so that no loop needs a bound of its own.
END: Char = "\uffff"
#: Stands for a `>` that quotes a line. It counts as a space.
QUOTING: Char = "\ufdd0"

KNOWN: Int = 1 << 0
USUAL: Int = 1 << 1  #: cleaning leaves it as it is
NOTABLE: Int = 1 << 2  #: an event can start with it
SOLID: Int = 1 << 3  #: neither whitespace nor END
SPACE: Int = 1 << 4  #: any whitespace
INLINE_SPACE: Int = 1 << 5  #: whitespace other than a line break
BLANK: Int = 1 << 6  #: the space itself
LETTER: Int = 1 << 7
ALNUM: Int = 1 << 8
WORDLIKE: Int = 1 << 9  #: ALNUM or the underscore
DIGIT: Int = 1 << 10
DECIMAL: Int = 1 << 11
LOWER: Int = 1 << 12
UPPER: Int = 1 << 13
TITLE: Int = 1 << 14  #: the capital of a digraph, such as ǅ
COMBINING: Int = 1 << 15
UNSTABLE: Int = 1 << 16  #: composing may change it
MARK: Int = 1 << 17
STRONG: Int = 1 << 18
CAPITAL: Int = 1 << 19
UNSPACED: Int = 1 << 20
ALONE: Int = 1 << 21  #: a token of its own in a language without spaces
EMOJI: Int = 1 << 22
EMOJI_PART: Int = 1 << 23
QUOTE: Int = 1 << 24  #: a double quotation mark
OPENER: Int = 1 << 25
CLOSER: Int = 1 << 26
BULLET: Int = 1 << 27
SUPERSCRIPT: Int = 1 << 28
SYLLABLE: Int = 1 << 29  #: of Han, kana or Hangul
DROPPED: Int = 1 << 30  #: cleaning drops it

# A character's entry holds its traits, then these small numbers, then its folded form.
_CLASS_AT: Int = 32
_VALUE_AT: Int = 37
_FOLDED_AT: Int = 42
_ENTRY_STORE: Store = Store(0x110000, True)
ENTRIES: Longs = _ENTRY_STORE.longs


def _traits(char: str) -> int:
    found, space = KNOWN, char.isspace() or char == QUOTING
    for trait, holds in (
        (USUAL, char not in SETS["unusual"] and char not in JOINING),
        (DROPPED, char in SETS["invisible"]),
        (SOLID, not space and char != END),
        (SPACE, space),
        (INLINE_SPACE, space and char != "\n"),
        (BLANK, char == " "),
        (LETTER, char.isalpha()),
        (ALNUM, char.isalnum()),
        (WORDLIKE, char.isalnum() or char == "_"),
        (DIGIT, char.isdigit()),
        (DECIMAL, char.isdecimal()),
        (LOWER, char.islower()),
        (NOTABLE | UPPER, char.isupper()),
        (TITLE, char.istitle() and not char.isupper()),
        (COMBINING | UNSTABLE, unicodedata.category(char)[0] == "M"),
        (UNSTABLE, char in SETS["unstable"] or not unicodedata.is_normalized("NFC", char)),
        (NOTABLE, char in "\n:;'‘`<$\u1361"),
        (NOTABLE | MARK, char in SETS["mark"]),
        (STRONG, char in SETS["strong"]),
        (NOTABLE | CAPITAL, char in SETS["capital"]),
        (UNSPACED | ALONE, char in SETS["unspaced"]),
        (SYLLABLE, char in SETS["syllable"]),
        (ALONE, char in SETS["wide punctuation"]),
        (NOTABLE | EMOJI, char in SETS["emoji"]),
        (EMOJI_PART, char in SETS["emoji part"]),
        (NOTABLE | QUOTE, char in SETS["quote"]),
        (NOTABLE | OPENER, char in SETS["opener"]),
        (NOTABLE | CLOSER, char in SETS["closer"]),
        (NOTABLE | BULLET, char in SETS["bullet"]),
        (SUPERSCRIPT, char in SETS["superscript"]),
    ):
        if holds:
            found |= trait
    return found


def classify(char: str) -> None:
    """Enter a character, and its folded form, in the table."""
    if ENTRIES[ord(char)]:
        return
    folded = "'" if char == "’" else char.lower()[0]
    if folded != char:
        classify(folded)
    kind = PUNCTUATION.index(CLASS_OF.get(char, "symbol"))
    value = int(char) if char.isdecimal() else TAG_INDEX[from_punctuation(char)]
    if not char.isdecimal():
        value -= TAG_INDEX["number"]  # the tags of punctuation all follow this one
    details = kind << _CLASS_AT | value << _VALUE_AT | ord(folded) << _FOLDED_AT
    entry: Int = _traits(char) | details
    ENTRIES[ord(char)] |= entry


def notice(chars: str) -> None:
    """Make the scan stop at these characters. A grammar that has no use for one passes it."""
    for char in chars:
        classify(char)
        ENTRIES[ord(char)] |= NOTABLE


for _first in map(chr, [*range(128), 0x4E00, 0xAC00, 0xFDD0, 0xFFFE, 0xFFFF]):
    classify(_first)


@fallible
def meet(text: Chars, start: Int, stop: Int) -> Int:
    """Make sure that these characters are in the table."""
    for at in range(start, stop):
        code = code_of(text[at])
        if ENTRIES[code]:
            continue
        if 0x4E00 <= code <= 0x9FA5 or 0xAC00 <= code <= 0xD7A3:  # thousands, each like the first
            like: Int = 0x4E00 if code <= 0x9FA5 else 0xAC00
            ENTRIES[code] = ENTRIES[like] + ((code - like) << _FOLDED_AT)
        else:
            with gil:
                classify(chr(code))
    return 0


@native
def has(char: Char, traits: Int) -> Flag:
    """Whether the character has any of these traits."""
    return ENTRIES[code_of(char)] & traits != 0


@native
def is_nondigit(char: Char) -> Flag:
    """Whether it is a letter in the widest sense: alphanumeric, but no decimal digit."""
    return ENTRIES[code_of(char)] & (ALNUM | DECIMAL) == ALNUM


@native
def is_small(char: Char) -> Flag:
    """Whether it is a letter that would be a capital at a sentence's start. Georgian has none."""
    return has(char, LOWER) and not 0x10D0 <= code_of(char) <= 0x10FF


@native
def is_ascii_letter(char: Char) -> Flag:
    """Whether it is one of the 52."""
    return code_of(char) < 128 and has(char, LETTER)


@native
def is_ascii_lower(char: Char) -> Flag:
    """Whether it is one of a to z."""
    return code_of(char) < 128 and has(char, LOWER)


@native
def punctuation_class(char: Char) -> Int:
    """Its index in `marks.PUNCTUATION`."""
    return ENTRIES[code_of(char)] >> _CLASS_AT & 31


@native
def value_of(char: Char) -> Int:
    """A decimal digit's value. For punctuation, how far its tag follows the tag "number"."""
    return ENTRIES[code_of(char)] >> _VALUE_AT & 31


@native
def folded_char(char: Char) -> Char:
    """As `fold` has a character that stands alone."""
    return as_char(ENTRIES[code_of(char)] >> _FOLDED_AT)
