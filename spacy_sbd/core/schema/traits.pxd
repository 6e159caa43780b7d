# traits.py documents each name.

cdef enum Trait:
    KNOWN = 1 << 0, USUAL = 1 << 1, NOTABLE = 1 << 2, SOLID = 1 << 3, SPACE = 1 << 4
    INLINE_SPACE = 1 << 5, BLANK = 1 << 6, LETTER = 1 << 7, ALNUM = 1 << 8, WORDLIKE = 1 << 9
    DIGIT = 1 << 10, DECIMAL = 1 << 11, LOWER = 1 << 12, UPPER = 1 << 13, TITLE = 1 << 14
    COMBINING = 1 << 15, UNSTABLE = 1 << 16, MARK = 1 << 17, STRONG = 1 << 18, UNSPACED = 1 << 20
    ALONE = 1 << 21, EMOJI = 1 << 22, EMOJI_PART = 1 << 23, QUOTE = 1 << 24, OPENER = 1 << 25
    CLOSER = 1 << 26, BULLET = 1 << 27, SUPERSCRIPT = 1 << 28, SYLLABLE = 1 << 29
    DROPPED = 1 << 30, WORD = 1 << 19

cdef enum:
    CLASS_AT = 32
    VALUE_AT = 37
    FOLDED_AT = 42

cdef extern from *:
    const Py_UCS4 END "0xFFFF"
    const Py_UCS4 QUOTING "0xFDD0"
