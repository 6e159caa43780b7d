"""The table of characters. One is classified when it is first met."""

import unicodedata

import cython

from ..schema.categories import TAG_INDEX, from_punctuation
from ..schema.marks import CLASS_OF, JOINING, SETS

if not cython.compiled:
    from ..schema.categories import NUMBER_TAG
    from ..schema.marks import Punctuation
    from ..schema.traits import CLASS_AT, END, FOLDED_AT, QUOTING, VALUE_AT, Trait
    from .memory import Chars, Int, code_of

    ENTRIES = [0] * 0x110000


def _traits(ch: str) -> int:
    found: Int = Trait.KNOWN
    space = ch.isspace() or ord(ch) == code_of(QUOTING)
    combining = unicodedata.category(ch)[0] == "M"
    for trait, applies in (
        (Trait.USUAL, ch not in SETS["unusual"] and ch not in JOINING),
        (Trait.DROPPED, ch in SETS["invisible"]),
        (Trait.SOLID, not space and ord(ch) != code_of(END)),
        (Trait.SPACE, space),
        (Trait.INLINE_SPACE, space and ch != "\n"),
        (Trait.BLANK, ch == " "),
        (Trait.LETTER, ch.isalpha()),
        (Trait.ALNUM, ch.isalnum()),
        (Trait.WORDLIKE, ch.isalnum() or ch == "_"),
        (Trait.DIGIT, ch.isdigit()),
        (Trait.DECIMAL, ch.isdecimal()),
        (Trait.LOWER, ch.islower()),
        (Trait.NOTABLE | Trait.UPPER, ch.isupper()),
        (Trait.TITLE, ch.istitle() and not ch.isupper()),
        (Trait.COMBINING | Trait.UNSTABLE, combining),
        (Trait.WORD, (ch.isalnum() or combining) and ch not in SETS["face"]),
        (Trait.UNSTABLE, ch in SETS["unstable"] or not unicodedata.is_normalized("NFC", ch)),
        (Trait.NOTABLE, ch in "\n:;'‘`<$\u1361"),
        (Trait.NOTABLE | Trait.MARK, ch in SETS["mark"]),
        (Trait.STRONG, ch in SETS["strong"]),
        (Trait.UNSPACED | Trait.ALONE, ch in SETS["unspaced"]),
        (Trait.SYLLABLE, ch in SETS["syllable"]),
        (Trait.ALONE, ch in SETS["wide punctuation"]),
        (Trait.NOTABLE | Trait.EMOJI, ch in SETS["emoji"]),
        (Trait.EMOJI_PART, ch in SETS["emoji part"]),
        (Trait.NOTABLE | Trait.QUOTE, ch in SETS["quote"]),
        (Trait.NOTABLE | Trait.OPENER, ch in SETS["opener"]),
        (Trait.NOTABLE | Trait.CLOSER, ch in SETS["closer"]),
        (Trait.NOTABLE | Trait.BULLET, ch in SETS["bullet"]),
        (Trait.SUPERSCRIPT, ch in SETS["superscript"]),
    ):
        if applies:
            found |= trait
    return found


def classify(ch: str) -> None:
    """Enter a character, and its folded form, in the table."""
    if ENTRIES[ord(ch)]:
        return
    folded = "'" if ch == "’" else ch.lower()[0]
    if folded != ch:
        classify(folded)
    kind: Int = int(CLASS_OF.get(ch, Punctuation.SYMBOL))
    value: Int = int(ch) if ch.isdecimal() else TAG_INDEX[from_punctuation(ch)]
    if not ch.isdecimal():
        value -= NUMBER_TAG  # the tags of punctuation all follow this one
    code: Int = ord(folded)
    details = kind << CLASS_AT | value << VALUE_AT | code << FOLDED_AT
    entry: Int = _traits(ch) | details
    ENTRIES[ord(ch)] |= entry


def notice(chars: str) -> None:
    """Make the scan stop at these characters. A grammar that has no use for one passes it."""
    for ch in chars:
        classify(ch)
        ENTRIES[ord(ch)] |= Trait.NOTABLE


for _first in map(chr, [*range(128), 0x4E00, 0xAC00, 0xFDD0, 0xFFFE, 0xFFFF]):
    classify(_first)


def meet(text: Chars, start: Int, stop: Int) -> Int:
    """Make sure that these characters are in the table."""
    for at in range(start, stop):
        code = code_of(text[at])
        if ENTRIES[code]:
            continue
        if 0x4E00 <= code <= 0x9FA5 or 0xAC00 <= code <= 0xD7A3:  # thousands, each like the first
            like: Int = 0x4E00 if code <= 0x9FA5 else 0xAC00
            ENTRIES[code] = ENTRIES[like] + ((code - like) << FOLDED_AT)
        else:
            with cython.gil:
                classify(chr(code))
    return 0
