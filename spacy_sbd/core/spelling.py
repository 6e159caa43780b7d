"""A word in a buffer of its own, composed or folded. Only unusual letters need the interpreter."""

import unicodedata
from typing import final

from .categories import fold
from .primitives import Chars, Int, Store, fallible, gil, move_chars, native_class, to_str
from .runs import any_has, write_chars
from .traits import END, UNSTABLE, folded_char


@final
@native_class
class Spelling:
    """`size` characters, with END after them."""

    store: Store
    size: Int

    def __init__(self) -> None:
        self.store, self.size = Store(64), 0

    @fallible
    def copy(self, text: Chars, start: Int, stop: Int) -> Int:
        """Take a stretch of another buffer as it is."""
        self.size = stop - start
        self.store.reserve(self.size + 1)
        move_chars(text, start, self.store.chars, 0, self.size)
        self.store.chars[self.size] = END
        return 0

    @fallible
    def compose(self, text: Chars, start: Int, stop: Int) -> Int:
        """Take it in Unicode's normal form C."""
        if not any_has(text, start, stop, UNSTABLE):
            return self.copy(text, start, stop)
        with gil:
            self.write(unicodedata.normalize("NFC", to_str(text, start, stop)))
        return 0

    @fallible
    def take_folded(self, text: Chars, start: Int, stop: Int) -> Int:
        """Take it as the lexicon keeps it."""
        self.copy(text, start, stop)
        for at in range(start, stop):
            if text[at] in "Σİ\u0307":  # these do not fold one to one
                with gil:
                    self.write(fold(to_str(text, start, stop)))
                break
            self.store.chars[at - start] = folded_char(text[at])
        return 0

    def write(self, text: str) -> None:
        """Take a string."""
        self.size = write_chars(text, self.store)
