"""The word table: strings to numbers, with no Python object for either."""

from collections.abc import Iterable
from secrets import randbits
from typing import final

from .primitives import (
    Chars,
    Flag,
    Int,
    Source,
    Store,
    code_of,
    fallible,
    move_chars,
    native,
    native_class,
)

#: Differs in each process, so that no text can be made to fill one run of slots.
_HASH_SEED: Int = randbits(30)
_HASH_FACTOR: Int = 0x5BD1E995
_HASH_MASK: Int = (1 << 32) - 1
_FIRST_SLOTS: Int = 256


@native
def same_chars(one: Chars, start: Int, other: Chars, at: Int, count: Int) -> Flag:
    """Whether two stretches are equal. Nothing is read after the first difference."""
    done: Int = 0
    while done < count and one[start + done] == other[at + done]:
        done += 1
    return done == count


@native
def _hash(text: Chars, start: Int, stop: Int) -> Int:
    value = _HASH_SEED
    for at in range(start, stop):
        value = (value ^ code_of(text[at])) * _HASH_FACTOR & _HASH_MASK
        value ^= value >> 15
    return value


@final
@native_class
class Table:
    """Numbers its entries from zero, in the order in which they are added."""

    count: Int
    mask: Int
    slots: Store  #: an entry's number plus one, or zero
    starts: Store  #: of each entry in `letters`, and the end of the last
    letters: Store

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.count, self.mask = 0, _FIRST_SLOTS - 1
        self.slots, self.starts, self.letters = Store(_FIRST_SLOTS), Store(1, True), Store(0)
        spelled: Store = Store(0)
        for word in words:
            source: Source = Source(word)
            spelled.reserve(source.size)
            source.copy(0, source.size, spelled.chars, 0)
            self.add(spelled.chars, 0, source.size)

    @native
    def find(self, text: Chars, start: Int, stop: Int) -> Int:
        """The number of an entry, or -1."""
        return self.slots.ints[self._slot(text, start, stop)] - 1

    @fallible
    def add(self, text: Chars, start: Int, stop: Int) -> Int:
        """Add an entry, which hides any equal one, and give its number."""
        if 2 * self.count > self.mask:
            self._grow()
        used = self.starts.longs[self.count]
        self.starts.reserve(self.count + 2)
        self.letters.reserve(used + stop - start)
        move_chars(text, start, self.letters.chars, used, stop - start)
        self.starts.longs[self.count + 1] = used + stop - start
        self.slots.ints[self._slot(text, start, stop)] = self.count + 1
        self.count += 1
        return self.count - 1

    @native
    def clear(self) -> None:
        """Forget every entry, and keep the memory."""
        self.count = 0
        for slot in range(self.mask + 1):
            self.slots.ints[slot] = 0

    @native
    def _slot(self, text: Chars, start: Int, stop: Int) -> Int:
        """The slot that holds the word, or the empty one that it would take."""
        slot, size = _hash(text, start, stop) & self.mask, stop - start
        while self.slots.ints[slot]:
            entry = self.slots.ints[slot]
            first = self.starts.longs[entry - 1]
            fits: Flag = self.starts.longs[entry] - first == size
            if fits and same_chars(self.letters.chars, first, text, start, size):
                break
            slot = (slot + 1) & self.mask
        return slot

    @fallible
    def _grow(self) -> Int:
        count = self.count
        self.slots.reserve(4 * (self.mask + 1))
        self.mask = 4 * self.mask + 3
        self.clear()
        for entry in range(count):
            start, stop = self.starts.longs[entry], self.starts.longs[entry + 1]
            self.slots.ints[self._slot(self.letters.chars, start, stop)] = entry + 1
        self.count = count
        return 0
