"""A window's keys, spelled out."""

from typing import final

from .context import SLOTS
from .primitives import Char, Chars, Int, Store, as_char, move_chars, native, native_class

SLOT_COUNT: Int = len(SLOTS)
#: A key of fields is spelled as one of these, and then a character for each field's value.
CONTEXT_SIGN: Char = "\n"
LINE_SIGN: Char = "\r"
#: More than all the bounded parts of a window come to.
_KEYS_ROOM: Int = 4096


@final
@native_class
class Keys:
    """The keys of one window, one after another."""

    letters: Store
    starts: Store  #: of each key, and the end of the last
    count: Int
    size: Int

    def __init__(self) -> None:
        self.letters, self.starts = Store(_KEYS_ROOM), Store(SLOT_COUNT + 1)
        self.count = self.size = 0

    @native
    def put(self, char: Char) -> None:
        """Add a character to the key that is being spelled."""
        self.letters.chars[self.size] = char
        self.size += 1

    @native
    def put_field(self, value: Int) -> None:
        """Add a field's value to it."""
        self.put(as_char(value))

    @native
    def finish(self) -> None:
        """End the key, which may be empty."""
        self.count += 1
        self.starts.ints[self.count] = self.size

    @native
    def finish_with(self, text: Chars, start: Int, stop: Int) -> None:
        """End the key with a stretch of text."""
        move_chars(text, start, self.letters.chars, self.size, stop - start)
        self.size += stop - start
        self.finish()
