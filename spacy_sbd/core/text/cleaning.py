"""A letter and the accent after it as one character, so that both spellings are read alike."""

from collections import namedtuple

import cython
import numpy as np

from ..schema.marks import COMPOSED

if not cython.compiled:
    from ..schema.limits import LEAD
    from ..schema.traits import END, QUOTING, Trait
    from .characters import meet
    from .memory import (
        Char,
        Chars,
        Flag,
        Int,
        Store,
        StringView,
        View,
        as_char,
        code_of,
        move_chars,
    )
    from .runs import has, run_of
    from .skipping import skip_clean
    from .table import Table

    Edit = namedtuple("Edit", "offset shift")

_FIRST_SYLLABLE = cython.declare(cython.const[Int], 0xAC00)  # Hangul is composed by arithmetic
_SYLLABLES = cython.declare(cython.const[Int], 11172)
_PAIRS = cython.declare(Table, Table(COMPOSED))
_LETTERS = cython.declare(View, View(np.array([0, *COMPOSED.values()], np.int32)))
_BETWEEN_SKIPS = cython.declare(cython.const[Int], 32)
_SPACES_BEFORE_QUOTING = cython.declare(cython.const[Int], 8)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _composed(text: Chars, at: Int) -> Int:
    """The code point for the two characters at `at`, or 0."""
    first, second = code_of(text[at]), code_of(text[at + 1])
    if 0x1100 <= first <= 0x1112 and 0x1161 <= second <= 0x1175:
        return _FIRST_SYLLABLE + ((first - 0x1100) * 21 + second - 0x1161) * 28
    syllable = first - _FIRST_SYLLABLE
    if 0 <= syllable < _SYLLABLES and syllable % 28 == 0 and 0x11A8 <= second <= 0x11C2:
        return first + second - 0x11A7
    return _LETTERS.ints[_PAIRS.find(text, at, at + 2) + 1]


class Buffer:
    """The part of a growing text that may still be read. END follows it."""

    def __init__(self) -> None:
        self.store, self.edits = Store(LEAD + 1), Store(0, cython.sizeof(Edit))
        self.clear()

    def clear(self) -> None:
        """Start another text."""
        self.size, self.base, self.after_cr = LEAD, -LEAD, False
        self.edit_count = self.shift = 0
        for at in range(LEAD):
            self.store.chars[at] = "\n"
        self.store.chars[LEAD] = END

    def append(self, source: StringView, start: Int, stop: Int) -> Int:
        """Clean a part of a string, and add it."""
        count = stop - start
        self.store.reserve(self.size + 2 * count + 1)  # one character can become two
        text, size = self.store.chars, self.size
        at, end = size, size + count
        source.copy(start, stop, text, at)
        text[end] = END  # which is not usual
        while at < end:
            first = at
            while has(text[at], Trait.USUAL):
                at = run_of(text, skip_clean(text, at, end), Trait.USUAL, _BETWEEN_SKIPS)
            if at > first:
                if first > size:
                    move_chars(text, first, text, size, at - first)
                size, self.after_cr = size + at - first, False
            if at == size and text[at] == "\u2029":  # make room for all the rest to double
                move_chars(text, at, text, end, end - at + 1)
                at, end = end, 2 * end - at
            if at < end:
                meet(text, at, at + 1)
                size = self._rewrite(text[at], size)
                at += 1
        self.size, text[size] = size, END
        return 0

    def _rewrite(self, ch: Char, size: Int) -> Int:
        """Write what stands for a character at the buffer's end, and give the new end."""
        text, after_cr = self.store.chars, self.after_cr
        self.after_cr = ch == "\r"
        joined = self._join(ch, size) if has(ch, Trait.UNSTABLE) else 0
        if joined or has(ch, Trait.DROPPED) or (ch == "\n" and after_cr):
            self._edit(self.base + size - 1, 1)  # it stays with what precedes it
            return size
        if ch == "\u2029":
            self._edit(self.base + size, -1)
            text[size] = "\n"
            size += 1
        if ch in "\r\x85\u2028\u2029":
            ch = "\n"
        elif ch in "\xa0\u2009\u202f":
            ch = " "
        elif ch in (END, QUOTING):
            ch = "\ufffe"
        elif ch == ">" and self._opens_line(size):
            ch = QUOTING
        text[size] = ch
        return size + 1

    def _join(self, accent: Char, size: Int) -> Int:
        """Whether the accent has become part of the letter before it."""
        text = self.store.chars
        text[size] = accent
        letter = _composed(text, size - 1) if has(text[size - 1], Trait.LETTER) else 0
        if letter:
            text[size - 1] = as_char(letter)
            meet(text, size - 1, size)
        return letter > 0

    def _opens_line(self, at: Int) -> Flag:
        text, floor = self.store.chars, at - _SPACES_BEFORE_QUOTING
        while at > floor and text[at - 1] == " ":
            at -= 1
        return text[at - 1] == "\n" or text[at - 1] == QUOTING

    def _edit(self, offset: Int, change: Int) -> Int:
        self.edits.reserve(self.edit_count + 1)
        edits, count = cython.cast("Edit*", self.edits.items), self.edit_count
        shift = self._shift_after(count) + change
        if not count or edits[count - 1].offset != offset:  # a run is one edit
            self.edit_count += 1
        edits[self.edit_count - 1] = Edit(offset, shift)
        return 0

    def _shift_after(self, count: Int) -> Int:
        return cython.cast("Edit*", self.edits.items)[count - 1].shift if count else self.shift

    def _edits_before(self, offset: Int) -> Int:
        low: Int = 0
        high, edits = self.edit_count, cython.cast("Edit*", self.edits.items)
        while low < high:
            middle = (low + high) >> 1
            if edits[middle].offset < offset:
                low = middle + 1
            else:
                high = middle
        return low

    def restore(self, offset: Int) -> Int:
        """An offset in the clean text as an offset in the caller's."""
        return offset + self._shift_after(self._edits_before(offset))

    def drop(self, count: Int) -> None:
        """Forget the first characters."""
        move_chars(self.store.chars, count, self.store.chars, 0, self.size + 1 - count)
        self.size -= count
        self.base += count
        spent = self._edits_before(self.base)
        self.shift = self._shift_after(spent)
        self.edit_count -= spent
        edits = cython.cast("Edit*", self.edits.items)
        for at in range(self.edit_count):
            edits[at] = edits[at + spent]
