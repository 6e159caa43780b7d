"""A word in a buffer of its own, composed or folded. Only unusual letters need the interpreter."""

import unicodedata

import cython

from ..schema.categories import fold

if not cython.compiled:
    from ..schema.traits import END, Trait
    from .characters import meet
    from .memory import Chars, Int, Store, StringView, code_of, move_chars, to_str
    from .runs import any_has, folded_char


def as_chars(text: str) -> Store:
    """A string in a buffer, with END after it."""
    store: Store = Store(0)
    write_chars(text, store)
    return store


def write_chars(text: str, store: Store) -> int:
    """Write a string and END into a buffer, and give its size."""
    source: StringView = StringView(text.replace("\uffff", "\ufffe"))
    store.reserve(source.size + 1)
    source.copy(0, source.size, store.chars, 0)
    store.chars[source.size] = END
    meet(store.chars, 0, source.size)
    return source.size


class Spelling:
    """`size` characters, with END after them."""

    def __init__(self) -> None:
        self.store, self.size = Store(64), 0

    def copy(self, text: Chars, start: Int, stop: Int) -> Int:
        """Take a stretch of another buffer as it is."""
        self.size = stop - start
        self.store.reserve(self.size + 1)
        move_chars(text, start, self.store.chars, 0, self.size)
        self.store.chars[self.size] = END
        return 0

    def compose(self, text: Chars, start: Int, stop: Int) -> Int:
        """Take it in Unicode's normal form C."""
        if not any_has(text, start, stop, Trait.UNSTABLE):
            return self.copy(text, start, stop)
        with cython.gil:
            self.write(unicodedata.normalize("NFC", to_str(text, start, stop)))
        return 0

    def take_folded(self, text: Chars, start: Int, stop: Int) -> Int:
        """Take it as the lexicon keeps it."""
        self.size = stop - start
        self.store.reserve(self.size + 1)
        letters = self.store.chars
        highest: Int = 0
        for at in range(start, stop):
            letters[at - start] = folded_char(text[at])
            highest = max(highest, code_of(text[at]))
        letters[stop - start] = END
        for at in range(start, stop if highest > 127 else start):
            if text[at] in "Σİ\u0307":  # these do not fold one to one
                with cython.gil:
                    self.write(fold(to_str(text, start, stop)))
                break
        return 0

    def write(self, text: str) -> None:
        """Take a string."""
        self.size = write_chars(text, self.store)
