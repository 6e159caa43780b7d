"""The word table: strings to numbers, with no Python object for either."""

import os
from collections.abc import Iterable

import cython

if not cython.compiled:
    from .memory import Chars, Flag, Int, Ints, Store, StringView, code_of, move_chars, prefetch
    from .runs import same_chars

_RANDOM = int.from_bytes(os.urandom(12), "little")
#: Differs in each process, so that no text can be made to fill one run of slots.
_HASH_SEED = cython.declare(Int, _RANDOM % 2**30)
_HASH_FACTOR = cython.declare(Int, (_RANDOM >> 30) % 2**29 << 2 | 1 << 30 | 3)
_PAIR_FACTOR = cython.declare(Int, _RANDOM >> 66 << 1 | 1)
_HASH_MASK = cython.declare(cython.const[Int], (1 << 31) - 1)
_PLACE_MASK = cython.declare(cython.const[Int], (1 << 32) - 1)
_FIRST_SLOTS = cython.declare(cython.const[Int], 256)
_QUICK_GROWTH = cython.declare(cython.const[Int], 1 << 13)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash(text: Chars, start: Int, stop: Int) -> Int:
    value = _HASH_SEED
    for at in range(start + 1, stop, 2):  # two at a time, since each step waits for the last
        value = (value + code_of(text[at - 1])) * _HASH_FACTOR + code_of(text[at]) * _PAIR_FACTOR
        value &= _HASH_MASK
    if (stop - start) & 1:
        value = (value + code_of(text[stop - 1])) * _HASH_FACTOR & _HASH_MASK
    return value ^ value >> 16


class Table:
    """Numbers its entries from zero, in the order in which they are added."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.count, self.used, self.longest, self.mask = 0, 0, 0, _FIRST_SLOTS - 1
        self.slots, self.letters = Store(_FIRST_SLOTS, cython.sizeof(Int)), Store(0)
        self.sieve = Store(_FIRST_SLOTS // 4)
        spelled: Store = Store(0)
        for word in words:
            source: StringView = StringView(word)
            spelled.reserve(source.size)
            source.copy(0, source.size, spelled.chars, 0)
            self.add(spelled.chars, 0, source.size)

    def add_lines(self, lines: str) -> None:
        """Add each line that a line break ends. No string is made for any, so this is quick."""
        source: StringView = StringView(lines)
        count: Int = lines.count("\n")
        self._grow(self.count + count)
        at = self.used + count + 1  # each line then moves down, behind its number and size
        self.letters.reserve(at + source.size)
        text, place = self.letters.chars, self.used + 2
        source.copy(0, source.size, text, at)
        for _ in range(count):
            stop = place
            while text[at] != "\n":
                text[stop] = text[at]
                stop, at = stop + 1, at + 1
            self._append(place, stop)
            place, at = stop + 2, at + 1

    def numbers(self, words: list) -> list[int]:
        """`find` for each of some strings."""
        found = []
        spelled: Store = Store(self.longest)
        for word in words:
            source: StringView = StringView(word)
            source.copy(0, min(source.size, self.longest), spelled.chars, 0)
            found.append(self.find(spelled.chars, 0, source.size))
        return found

    def find(self, text: Chars, start: Int, stop: Int) -> Int:
        """The number of an entry, or -1."""
        if stop - start > self.longest:
            return -1
        hashed = _hash(text, start, stop)
        if not self.sieve.ints[hashed >> 4 & self.mask >> 2] >> (hashed & 15) & 1:
            return -1
        held = self.slots.longs[self._slot(text, start, stop, hashed)]
        return self.letters.ints[(held & _PLACE_MASK) - 2] if held else -1

    def find_all(self, text: Chars, starts: Ints, count: Int, entries: Ints) -> None:
        """`find` for words side by side: a step at a time for all, so that the waits overlap."""
        for word in range(count):
            entries[word] = _hash(text, starts[word], starts[word + 1])
            prefetch(self.slots.ints, 2 * (entries[word] & self.mask))
            prefetch(self.sieve.ints, entries[word] >> 4 & self.mask >> 2)  # for a later `find`
        for word in range(count):
            place = self.slots.longs[entries[word] & self.mask] & _PLACE_MASK
            prefetch(self.letters.ints, max(place - 2, 0))
            prefetch(self.letters.ints, place + starts[word + 1] - starts[word])
        for word in range(count):
            held = self.slots.longs[self._slot(text, starts[word], starts[word + 1], entries[word])]
            entries[word] = self.letters.ints[(held & _PLACE_MASK) - 2] if held else -1

    def add(self, text: Chars, start: Int, stop: Int) -> Int:
        """Add an entry, which hides any equal one, and give its number."""
        if 2 * self.count > self.mask:
            self._grow(2 * self.count if self.mask < _QUICK_GROWTH else self.count)
        place = self.used + 2
        self.letters.reserve(place + stop - start)
        move_chars(text, start, self.letters.chars, place, stop - start)
        self._append(place, place + stop - start)
        return self.count - 1

    def _append(self, place: Int, stop: Int) -> None:
        self.letters.ints[place - 2], self.letters.ints[place - 1] = self.count, stop - place
        self.used, self.longest = stop, max(self.longest, stop - place)
        self._enter(place, stop)
        self.count += 1

    def _enter(self, place: Int, stop: Int) -> None:
        text, sieve = self.letters.chars, self.sieve.ints
        hashed = _hash(text, place, stop)
        self.slots.longs[self._slot(text, place, stop, hashed)] = hashed << 32 | place
        sieve[hashed >> 4 & self.mask >> 2] |= 1 << (hashed & 15)

    def clear(self) -> None:
        """Forget every entry, and keep the memory."""
        self.count = self.used = 0
        for slot in range(self.mask + 1):
            self.slots.longs[slot] = 0
        for slot in range((self.mask + 1) // 4):
            self.sieve.ints[slot] = 0

    def _slot(self, text: Chars, start: Int, stop: Int, hashed: Int) -> Int:
        """The slot that holds the word, or the empty one that it would take."""
        slot, size = hashed & self.mask, stop - start
        while self.slots.longs[slot]:
            held = self.slots.longs[slot]
            place = held & _PLACE_MASK
            fits: Flag = held >> 32 == hashed and self.letters.ints[place - 1] == size
            if fits and same_chars(self.letters.chars, place, text, start, size):
                break
            slot = (slot + 1) & self.mask
        return slot

    def _grow(self, wanted: Int) -> Int:
        count, used, mask = self.count, self.used, self.mask
        while 2 * wanted > mask:
            mask = 2 * mask + 1
        self.slots.reserve(mask + 1)
        self.sieve.reserve((mask + 1) // 4)
        self.mask = mask
        self.clear()
        place: Int = 2
        while place <= used:
            stop = place + self.letters.ints[place - 1]
            self._enter(place, stop)
            place = stop + 2
        self.count, self.used = count, used
        return 0
