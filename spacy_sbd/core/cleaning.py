"""The scanner's buffer of clean text, and the way back to the caller's offsets.

Every line break becomes LF, no-break spaces become spaces, accents join their letters, and
invisible characters go. So a file gives the same sentences however it was saved.
"""

from typing import final

from .composing import composed
from .primitives import (
    Char,
    Chars,
    Flag,
    Int,
    Source,
    Store,
    as_char,
    fallible,
    move_chars,
    native,
    native_class,
)
from .runs import BATCH
from .traits import DROPPED, END, LETTER, QUOTING, UNSTABLE, USUAL, has, meet

#: The buffer opens with this many line breaks, so that every character has some before it.
LEAD: Int = 4
_SPACES_BEFORE_QUOTING: Int = 8


@native
def _is_plain_ascii(text: Chars, at: Int) -> Flag:
    other: Flag = False
    for ahead in range(BATCH):
        char = text[at + ahead]
        other |= (char < " ") | (char > "~") | (char == ">")
    return not other


@final
@native_class
class Buffer:
    """The part of a growing text that may still be read. END follows it."""

    store: Store
    size: Int
    base: Int  #: the buffer's offset in the clean text
    after_cr: Flag
    quoting: Flag  #: whether a `>` that opens a line becomes QUOTING
    #: Pairs of an offset in the clean text and what must be added to any offset beyond it.
    edits: Store
    edit_count: Int
    shift: Int  #: what must be added before the first of them

    def __init__(self, quoting: Flag = False) -> None:
        self.quoting = quoting
        self.store, self.edits = Store(LEAD + 1), Store(0, True)
        self.clear()

    @native
    def clear(self) -> None:
        """Start another text."""
        self.size, self.base, self.after_cr = LEAD, -LEAD, False
        self.edit_count = self.shift = 0
        for at in range(LEAD):
            self.store.chars[at] = "\n"
        self.store.chars[LEAD] = END

    @fallible
    def append(self, source: Source, start: Int, stop: Int) -> Int:
        """Clean a part of a string, and add it."""
        count = stop - start
        self.store.reserve(self.size + 2 * count + 1)  # one character can become two
        text, size = self.store.chars, self.size
        at, end = size + count, size + 2 * count
        source.copy(start, stop, text, at)
        text[end] = END  # which is not usual
        while at < end:
            first = at
            while at + BATCH <= end and _is_plain_ascii(text, at):
                at += BATCH
            while has(text[at], USUAL):
                at += 1
            if at > first:
                move_chars(text, first, text, size, at - first)
                size, self.after_cr = size + at - first, False
            if at < end:
                meet(text, at, at + 1)
                size = self._rewrite(text[at], size)
                at += 1
        self.size, text[size] = size, END
        return 0

    @fallible
    def _rewrite(self, char: Char, size: Int) -> Int:
        """Write what stands for a character at the buffer's end, and give the new end."""
        text, after_cr = self.store.chars, self.after_cr
        self.after_cr = char == "\r"
        joined = self._join(char, size) if has(char, UNSTABLE) else 0
        if joined or has(char, DROPPED) or (char == "\n" and after_cr):
            self._edit(self.base + size - 1, 1)  # it stays with what precedes it
            return size
        if char == "\u2029":
            self._edit(self.base + size, -1)
            text[size] = "\n"
            size += 1
        if char in "\r\x85\u2028\u2029":
            char = "\n"
        elif char in "\xa0\u2009\u202f":
            char = " "
        elif char in (END, QUOTING):
            char = "\ufffe"
        elif char == ">" and self.quoting and self._opens_line(size):
            char = QUOTING
        text[size] = char
        return size + 1

    @fallible
    def _join(self, accent: Char, size: Int) -> Int:
        """Whether the accent has become part of the letter before it."""
        text = self.store.chars
        text[size] = accent
        letter = composed(text, size - 1) if has(text[size - 1], LETTER) else 0
        if letter:
            text[size - 1] = as_char(letter)
            meet(text, size - 1, size)
        return letter > 0

    @native
    def _opens_line(self, at: Int) -> Flag:
        text, floor = self.store.chars, at - _SPACES_BEFORE_QUOTING
        while at > floor and text[at - 1] == " ":
            at -= 1
        return text[at - 1] == "\n" or text[at - 1] == QUOTING

    @fallible
    def _edit(self, offset: Int, change: Int) -> Int:
        count = self.edit_count
        if not count or self.edits.longs[2 * count - 2] != offset:  # a run is one edit
            self.edits.reserve(2 * count + 2)
            self.edits.longs[2 * count] = offset
            self.edits.longs[2 * count + 1] = self._shift_after(count)
            self.edit_count += 1
        edits = self.edits.longs
        edits[2 * self.edit_count - 1] += change
        return 0

    @native
    def _shift_after(self, count: Int) -> Int:
        return self.edits.longs[2 * count - 1] if count else self.shift

    @native
    def _edits_before(self, offset: Int) -> Int:
        low: Int = 0
        high = self.edit_count
        while low < high:
            middle = (low + high) >> 1
            if self.edits.longs[2 * middle] < offset:
                low = middle + 1
            else:
                high = middle
        return low

    @native
    def restore(self, offset: Int) -> Int:
        """An offset in the clean text as an offset in the caller's."""
        return offset + self._shift_after(self._edits_before(offset))

    @native
    def drop(self, count: Int) -> None:
        """Forget the first characters."""
        move_chars(self.store.chars, count, self.store.chars, 0, self.size + 1 - count)
        self.size -= count
        self.base += count
        spent = self._edits_before(self.base)
        self.shift = self._shift_after(spent)
        self.edit_count -= spent
        for at in range(2 * self.edit_count):
            self.edits.longs[at] = self.edits.longs[at + 2 * spent]
