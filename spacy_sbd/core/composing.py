"""A letter and the accent after it as one character, so that both spellings are read alike."""

import unicodedata

import numpy as np

from .primitives import Chars, Int, View, code_of, native
from .table import Table

_FIRST_SYLLABLE: Int = 0xAC00  # Unicode composes Hangul by arithmetic
_SYLLABLES: Int = 11172


def _composed_letters() -> dict[str, int]:
    found = {}
    for letter in map(chr, [*range(0xC0, 0x2000), *range(0x3040, 0x3100)]):
        parts = unicodedata.decomposition(letter).split()
        if len(parts) == 2 and parts[0][0] != "<" and unicodedata.is_normalized("NFC", letter):
            found[chr(int(parts[0], 16)) + chr(int(parts[1], 16))] = ord(letter)
    return found


_LETTERS = _composed_letters()
#: The characters that can join the one before them.
JOINING = {pair[1] for pair in _LETTERS} | set(map(chr, range(0x1161, 0x11C3)))
_PAIRS: Table = Table(_LETTERS)
_COMPOSED: View = View(np.array([0, *_LETTERS.values()], np.int32))


@native
def composed(text: Chars, at: Int) -> Int:
    """The code point for the two characters at `at`, or 0."""
    first, second = code_of(text[at]), code_of(text[at + 1])
    if 0x1100 <= first <= 0x1112 and 0x1161 <= second <= 0x1175:
        return _FIRST_SYLLABLE + ((first - 0x1100) * 21 + second - 0x1161) * 28
    syllable = first - _FIRST_SYLLABLE
    if 0 <= syllable < _SYLLABLES and syllable % 28 == 0 and 0x11A8 <= second <= 0x11C2:
        return first + second - 0x11A7
    return _COMPOSED.ints[_PAIRS.find(text, at, at + 2) + 1]
