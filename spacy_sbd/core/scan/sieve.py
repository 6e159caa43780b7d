"""Which gaps are worth a look: by how the next word begins, and how the last one ends."""

import cython
import numpy as np

if not cython.compiled:
    from ..schema.gaps import SIEVE_BITS
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Int, View, code_of
    from ..text.runs import folded_char, has

_MASK = cython.declare(cython.const[Int], (1 << 31) - 1)
_FACTOR = cython.declare(cython.const[Int], 0x5BD1E995)
_WORD_BITS = cython.declare(cython.const[Int], 32)


def opening_bit(text: Chars, at: Int) -> Int:
    """For a word's first five letters, two syllables of Hangul, or one character of Han or kana."""
    stop: Int = at + (2 if has(text[at], Trait.SYLLABLE) else 5)
    value: Int = code_of(folded_char(text[at])) * _FACTOR & _MASK
    if not has(text[at], Trait.ALONE):
        at += 1
        while at < stop and has(text[at], Trait.WORD) and not has(text[at], Trait.ALONE):
            value = (value + code_of(folded_char(text[at]))) * _FACTOR & _MASK
            at += 1
    return value >> 14


def closing_bit(text: Chars, stop: Int) -> Int:
    """For a word's last three letters, or two syllables."""
    value: Int = code_of(text[stop - 1]) * 0x2C1B3C6D
    if has(text[stop - 2], Trait.WORD):
        value += code_of(text[stop - 2]) * 0x297A2D39
        if has(text[stop - 3], Trait.WORD) and not has(text[stop - 1], Trait.SYLLABLE):
            value += code_of(text[stop - 3]) * 0x6C8E9CF5
    return (value & _MASK) * _FACTOR >> 30 & SIEVE_BITS - 1


class GapSieve:
    """It never changes, so threads share it. With no `bits` it lets nothing through.

    In a `cased` script a gap is before a capital, and passes if either bit is set. In another it
    passes if the ending's bit is set and the beginning's is not, which there means: seldom first.
    """

    def __init__(self, bits: np.ndarray | None = None, cased: Flag = True) -> None:
        if bits is not None and (bits.shape != (SIEVE_BITS // 8,) or bits.dtype != np.uint8):
            raise ValueError(f"a sieve has {SIEVE_BITS // 8} bytes")
        self.by_capitals = bits is not None and cased
        self.by_endings = bits is not None and not cased
        words = np.zeros(1, np.int32) if bits is None else np.ascontiguousarray(bits).view("<i4")
        self.bits = View(words.astype(np.int32))

    def _is_set(self, bit: Int) -> Flag:
        return self.bits.ints[bit // _WORD_BITS] >> (bit & _WORD_BITS - 1) & 1 != 0

    def passes_capital(self, text: Chars, word: Int) -> Flag:
        """Whether the gap before a capital, which follows a space, is worth a look."""
        if not self.by_capitals:
            return False
        if self._is_set(opening_bit(text, word)):
            return True
        return has(text[word - 2], Trait.LOWER) and self._is_set(closing_bit(text, word - 1))

    def may_open(self, text: Chars, word: Int) -> Flag:
        """Whether a sentence of a script without capitals could start here."""
        if not self.by_endings or not has(text[word], Trait.WORD):
            return False
        return not self._is_set(opening_bit(text, word))

    def next_gap(self, text: Chars, at: Int, limit: Int, wanted: Int) -> Int:
        """The next word after an ending that passes, or character with a `wanted` trait."""
        while at < limit and not has(text[at], wanted):
            spaced: Flag = text[at - 1] == " "
            if spaced or has(text[at], Trait.UNSPACED):
                stop: Int = at - spaced
                last = text[stop - 1]
                if has(last, Trait.WORD):
                    if self._is_set(closing_bit(text, stop)) and self.may_open(text, at):
                        break
                elif (last in "~^～〜" or has(last, Trait.LETTER)) and self.may_open(text, at):
                    break  # a face, as in `ㅎㅎ` or `^^`
            at += 1
        return at
