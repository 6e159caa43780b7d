"""From the rows of a spaCy Doc's tokens to its text, and from offsets back to tokens.

A row holds a token's ORTH, SPACY and SENT_START. spaCy is slow to give each column, so a token's
offset is not asked for: it takes the place of SPACY when the text is spelled.
"""

from typing import Any

import cython

if not cython.compiled:
    from .memory import Int, Store, StringView, View, move_chars, prefetch, to_str

_ROW = cython.declare(cython.const[Int], 3)
_ROWS_AHEAD = cython.declare(cython.const[Int], 8)
#: A slot fills a line of the processor's cache: the two halves of a hash, a size, and letters.
_SLOT = cython.declare(cython.const[Int], 16)
_SLOT_LETTERS = cython.declare(cython.const[Int], 13)
#: The room for the text of so many tokens is kept for the next Doc.
_MOST_KEPT_ROWS = cython.declare(cython.const[Int], 10_000)
_HALF = cython.declare(cython.const[Int], (1 << 31) - 1)
_UNSIGNED = (1 << 64) - 1


class Speller:
    """Keeps tokens' texts in a table of fixed size. For one thread.

    A hash depends on the text alone, so the table serves every vocabulary and outlives a memory
    zone. A new entry evicts the one in its slot.
    """

    def __init__(self, bits: Int) -> None:
        self.mask = (1 << min(max(bits, 0), 20)) - 1
        self.slots, self.out = Store((self.mask + 1) * _SLOT), Store(0)

    def text(self, rows: Any, strings: Any) -> str:
        """The text of the tokens, whose offsets are written into the rows."""
        table: View = View(rows, 8, True)
        held, out = self.slots.ints, self.out
        size: Int = 0
        count = table.size // _ROW
        if count > _MOST_KEPT_ROWS:
            out = Store(0)
        for row in range(count):
            if row + _ROWS_AHEAD < count:
                prefetch(held, (table.longs[_ROW * (row + _ROWS_AHEAD)] & self.mask) * _SLOT)
            orth, spaced = table.longs[_ROW * row], table.longs[_ROW * row + 1]
            table.longs[_ROW * row + 1] = size
            slot = (orth & self.mask) * _SLOT
            out.reserve(size + _SLOT)
            if held[slot + 2] and held[slot] == orth & _HALF and held[slot + 1] == orth >> 32:
                move_chars(self.slots.chars, slot + 3, out.chars, size, _SLOT_LETTERS)
                size += held[slot + 2]
            else:
                size += self._spell(orth, strings[orth & _UNSIGNED], out, size)
            out.chars[size] = " "
            size += spaced & 1
        return to_str(out.chars, 0, size)

    def _spell(self, orth: Int, word: Any, out: Store, at: Int) -> Int:
        source: StringView = StringView(word)
        out.reserve(at + source.size + 1)
        source.copy(0, source.size, out.chars, at)
        if source.size <= _SLOT_LETTERS:
            held, slot = self.slots.ints, (orth & self.mask) * _SLOT
            held[slot], held[slot + 1], held[slot + 2] = orth & _HALF, orth >> 32, source.size
            move_chars(out.chars, at, self.slots.chars, slot + 3, source.size)
        return source.size


def mark_tokens(
    rows: Any, text: str, ends: list, probabilities: list, t0: float, t1: float, starts: Any
) -> tuple[list[int], list[float]] | None:
    """Write each token's SENT_START, and give the offsets and probabilities of `following_tokens`.

    That is all of the usual case. None if the Doc is empty, has starts already, has a candidate
    inside a token, or would be left with no decision.
    """
    table: View = View(rows, 8, True)
    marks: View = View(starts, 8, True)
    count = min(table.size // _ROW, marks.size)
    for row in range(1, count):
        if table.longs[_ROW * row + 2]:
            return None
        marks.longs[row] = -1
    indices, offsets, kept = _following(table, text, ends, probabilities)
    if not count or len(indices) + 1 < len(ends):  # the last is the end of the text
        return None
    unsure: Int = 0
    for at in range(len(indices)):
        index: Int = indices[at]
        probability: float = kept[at]
        if probability >= t0 and index < count:
            marks.longs[index] = 1 if probability >= t1 else 0
            unsure += probability < t1
    marks.longs[0] = 1
    return None if 0 < unsure >= count - 1 else (offsets, kept)


def following_tokens(
    rows: Any, text: str, ends: list, probabilities: list
) -> tuple[list[int], list[int], list[float]]:
    """The index, offset and probability of the token after each candidate that has one.

    A candidate inside a token has none. Whitespace tokens stay with the sentence before them.
    """
    return _following(View(rows, 8, True), text, ends, probabilities)


@cython.cfunc
def _following(table: View, text: str, ends: list, probabilities: list) -> tuple:
    count, size = table.size // _ROW, len(text)
    indices, offsets, kept = [], [], []
    index: Int = 0
    for candidate in range(min(len(ends), len(probabilities))):
        end: Int = max(ends[candidate], 0)
        solid = end
        while solid < size and text[solid].isspace():
            solid += 1
        while index + 1 < count and table.longs[_ROW * (index + 1) + 1] <= solid:
            index += 1
        if solid < size and count and table.longs[_ROW * index + 1] >= end:
            indices.append(index)
            offsets.append(table.longs[_ROW * index + 1])
            kept.append(probabilities[candidate])
    return indices, offsets, kept
