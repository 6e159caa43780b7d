"""A window's keys, spelled out as `spell_key` does."""

import cython

if not cython.compiled:
    from ..schema.keys import SLOT_COUNT, KeyKind
    from ..text.memory import Char, Chars, Flag, Int, Store, as_char, move_chars

#: More than all the bounded parts of a window come to.
_KEYS_ROOM = cython.declare(cython.const[Int], 4096)
#: Windows are judged so many at once, so that their waits for memory overlap.
WINDOWS_AT_ONCE = 16
_MOST_KEYS = cython.declare(Int, WINDOWS_AT_ONCE * SLOT_COUNT)


class Keys:
    """The keys of some windows, one after another."""

    def __init__(self) -> None:
        self.letters, self.starts = Store(2 * _KEYS_ROOM), Store(_MOST_KEYS + 1)
        self.count = self.size = 0

    if not cython.compiled:  # keys.pxd has these two, to be inlined

        def put(self, ch: Char) -> None:
            """Add a character to the key that is being spelled."""
            self.letters.chars[self.size] = ch
            self.size += 1

        def put_field(self, value: Int) -> None:
            """Add a field's value to it."""
            self.put(as_char(value))

    def is_full(self) -> Flag:
        """Whether another window may not fit."""
        return self.count == _MOST_KEYS or self.size > _KEYS_ROOM

    def begin(self, kind: KeyKind) -> None:
        """Start a key."""
        self.put(as_char(kind))

    def finish(self) -> None:
        """End the key."""
        self.count += 1
        self.starts.ints[self.count] = self.size

    def add(self, kind: KeyKind, text: Chars, start: Int, stop: Int) -> None:
        """A whole key, from a stretch of text."""
        self.begin(kind)
        move_chars(text, start, self.letters.chars, self.size, stop - start)
        self.size += stop - start
        self.finish()
