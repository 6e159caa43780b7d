"""The table of edges, which `schema.gaps` explains. It keeps a hash of each, and no text."""

from collections.abc import Sequence

import cython
import numpy as np

if not cython.compiled:
    from ..scan.sieve import closing_bit, opening_bit
    from ..schema.gaps import EDGE_LENGTHS, KEY_BITS, USE_BITS, Edge, Use
    from ..schema.traits import Trait
    from ..text.memory import Chars, Int, Store, View, code_of
    from ..text.runs import folded_char, has
    from ..text.spelling import Spelling

_MASK = cython.declare(cython.const[Int], (1 << 31) - 1)
_MOST_EDGES = cython.declare(cython.const[Int], 1 << 20)
#: A word in a script without spaces is taken to have so many characters.
_UNSPACED_WORD = cython.declare(cython.const[Int], 3)
_LONGEST_WORD = cython.declare(cython.const[Int], 30)
_SHORTEST_BEGINNING = cython.declare(cython.const[Int], 3)  # in an alphabet
#: No edge needs more steps than this, unless a file was made to be slow.
_MOST_PROBES = cython.declare(cython.const[Int], 64)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _key(edge: Int, text: Chars, start: Int, stop: Int) -> Int:
    """Case is ignored, and all digits are alike."""
    value: Int = edge * 0x297A2D39 & _MASK
    for at in range(start, stop):
        code: Int = 48 if has(text[at], Trait.DECIMAL) else code_of(folded_char(text[at]))
        value = (value + code) * 0x5BD1E995 & _MASK
        value ^= value >> 15
    return (value * 0x2C1B3C6D & _MASK) >> 31 - KEY_BITS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _edge_key(edge: Int, text: Chars, start: Int, stop: Int, level: Int) -> Int:
    """Of a word's beginning or ending, from the shortest at level 0; -1 if there is none."""
    size: Int = level + 1
    if edge == Edge.BEGINNING and not has(text[start], Trait.SYLLABLE):
        size = level + _SHORTEST_BEGINNING
    if size > stop - start:
        return -1
    if edge == Edge.BEGINNING:
        return _key(edge, text, start, start + size)
    return _key(edge, text, stop - size, stop)


def first_word_end(text: Chars, start: Int, limit: Int) -> Int:
    """The end of the letters and digits from `start` on, but not beyond `limit`."""
    limit = min(
        limit, start + (_UNSPACED_WORD if has(text[start], Trait.UNSPACED) else _LONGEST_WORD)
    )
    while start < limit and has(text[start], Trait.WORD):
        start += 1
    return start


def last_word_start(text: Chars, floor: Int, stop: Int) -> Int:
    """The start of those before `stop`, but not below `floor`."""
    size: Int = _UNSPACED_WORD if has(text[stop - 1], Trait.UNSPACED) else _LONGEST_WORD
    floor = max(floor, stop - size)
    while stop > floor and has(text[stop - 1], Trait.WORD):
        stop -= 1
    return stop


class EdgeTable:
    """Made from keys and a row of values for each `Use`. Threads share it."""

    def __init__(self, keys: np.ndarray, values: np.ndarray) -> None:
        if values.shape != (Use.MEETS_CAPITAL + 1, len(keys)) or len(keys) > _MOST_EDGES:
            raise ValueError("its edges and their values do not fit together")
        shifts = USE_BITS * np.arange(len(values))[:, None]
        packed = ((values.astype(np.int64) & (1 << USE_BITS) - 1) << shifts).sum(axis=0)
        hashed = keys.astype(np.int64) & (1 << KEY_BITS) - 1
        entries: View = View((hashed + 1) << 32 | packed, 8)
        self.mask = 2 ** int(np.log2(3 * len(keys) + 2)) - 1
        self.slots = Store(self.mask + 1, cython.sizeof(Int))
        for index in range(entries.size):
            entry = entries.longs[index]
            self.slots.longs[self._slot((entry >> 32) - 1)] = entry

    def _slot(self, key: Int) -> Int:
        slot = key & self.mask
        for _ in range(_MOST_PROBES):
            if not self.slots.longs[slot] or self.slots.longs[slot] >> 32 == key + 1:
                break
            slot = (slot + 1) & self.mask
        return slot

    def whole(self, text: Chars, start: Int, stop: Int) -> Int:
        """A word's values, side by side, or 0."""
        return self.slots.longs[self._slot(_key(Edge.WHOLE, text, start, stop))] & _MASK

    def longest(self, edge: Int, text: Chars, start: Int, stop: Int) -> Int:
        """The same for its longest known beginning or ending."""
        for level in range(EDGE_LENGTHS - 1, -1, -1):
            key = _edge_key(edge, text, start, stop, level)
            values = self.slots.longs[self._slot(key)] & _MASK if key >= 0 else 0
            if values:
                return values
        return 0


def edge_keys(tokens: Sequence[str]) -> np.ndarray:
    """For counting: for each token, what its first word and then its last are looked up by.

    That is the word's key, those of its beginnings or endings, and its bit in the sieve. Where
    there is none, the number is -1.
    """
    width: Int = EDGE_LENGTHS + 2
    result = np.full((len(tokens), 2, width), -1, np.int32)
    out: View = View(result, 4, True)
    spelled: Spelling = Spelling()
    row: Int = 0
    for token in tokens:
        spelled.write("   " + token)
        text = spelled.store.chars
        start: Int = 0
        stop: Int = spelled.size
        while start < stop and not has(text[start], Trait.WORD):
            start += 1
        while stop > start and not has(text[stop - 1], Trait.WORD):
            stop -= 1
        if start < stop:
            end, last = first_word_end(text, start, stop), last_word_start(text, start, stop)
            out.ints[row] = _key(Edge.WHOLE, text, start, end)
            out.ints[row + width] = _key(Edge.WHOLE, text, last, stop)
            for level in range(EDGE_LENGTHS):
                out.ints[row + 1 + level] = _edge_key(Edge.BEGINNING, text, start, end, level)
                out.ints[row + width + 1 + level] = _edge_key(Edge.ENDING, text, last, stop, level)
            out.ints[row + width - 1] = opening_bit(text, start)
            out.ints[row + 2 * width - 1] = closing_bit(text, stop)
        row += 2 * width
    return result
