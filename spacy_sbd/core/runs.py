"""Small searches in a buffer of characters. Those that go forward stop at END."""

from .primitives import Char, Chars, Flag, Int, Source, Store, native
from .traits import END, SPACE, has, meet

UNBOUNDED: Int = 1 << 40
#: A loop over so many characters, with no branch in it, is done in a few instructions.
BATCH: Int = 32


def as_chars(text: str) -> Store:
    """A string in a buffer, with END after it."""
    store: Store = Store(0)
    write_chars(text, store)
    return store


def write_chars(text: str, store: Store) -> int:
    """Write a string and END into a buffer, and give its size."""
    source: Source = Source(text.replace(END, "\ufffe"))
    store.reserve(source.size + 1)
    source.copy(0, source.size, store.chars, 0)
    store.chars[source.size] = END
    meet(store.chars, 0, source.size)
    return source.size


@native
def index_in(chars: Chars, char: Char) -> Int:
    """Where a character is in a buffer that `as_chars` made, or -1."""
    at: Int = 0
    while chars[at] != END:
        if chars[at] == char:
            return at
        at += 1
    return -1


@native
def run_of(text: Chars, at: Int, traits: Int, most: Int) -> Int:
    """The end of up to `most` characters that each have one of the traits."""
    limit = at + most
    while at < limit and has(text[at], traits):
        at += 1
    return at


@native
def repeats(text: Chars, at: Int, char: Char, most: Int) -> Int:
    """The end of up to `most` copies of a character."""
    limit = at + most
    while at < limit and text[at] == char:
        at += 1
    return at


@native
def run_until(text: Chars, at: Int, one: Char, other: Char, most: Int) -> Int:
    """The place of the first of two characters, or of END, but no more than `most` further."""
    limit = at + most
    while at < limit and text[at] != one and text[at] != other and text[at] != END:
        at += 1
    return at


@native
def next_break(text: Chars, at: Int, size: Int) -> Int:
    """The place of the next line break, or `size`."""
    while at + BATCH <= size:
        found: Flag = False
        for ahead in range(BATCH):
            found |= text[at + ahead] == "\n"
        if found:
            break
        at += BATCH
    while at < size and text[at] != "\n":
        at += 1
    return at


@native
def strip_end(text: Chars, floor: Int, at: Int) -> Int:
    """The start of the whitespace that ends at `at`, but not below `floor`."""
    while at > floor and has(text[at - 1], SPACE):
        at -= 1
    return at


@native
def holds(text: Chars, start: Int, stop: Int, char: Char) -> Flag:
    """Whether the character is in the stretch."""
    while start < stop and text[start] != char:
        start += 1
    return start < stop


@native
def any_has(text: Chars, start: Int, stop: Int, traits: Int) -> Flag:
    """Whether a character of the stretch has one of the traits."""
    while start < stop and not has(text[start], traits):
        start += 1
    return start < stop


@native
def all_have(text: Chars, start: Int, stop: Int, traits: Int) -> Flag:
    """Whether the stretch is not empty, and each of its characters has one of the traits."""
    return start < stop and run_of(text, start, traits, stop - start) == stop
