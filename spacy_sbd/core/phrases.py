"""Look up what stands between two spaces in Thai or Lao: a phrase, which is known by its edges.

The lexicon has endings behind one space, and beginnings behind two.
"""

from typing import final

from .counts import TAG_COUNT, Counts
from .primitives import Chars, Floats, Int, Store, move_chars, native, native_class, single
from .priors import CATEGORY_COUNT, TAGS_IN_CATEGORY

_LONGEST_EDGE: Int = 12


@final
@native_class
class Edges:
    """Finds the rows of a folded phrase's edges, one phrase at a time."""

    lexicon: Counts
    key: Store

    def __init__(self, lexicon: Counts) -> None:
        self.lexicon, self.key = lexicon, Store(_LONGEST_EDGE + 2)

    @native
    def beginning(self, phrase: Chars, size: Int) -> Int:
        """The row of its longest known beginning."""
        key, length = self.key.chars, min(size, _LONGEST_EDGE)
        key[0] = key[1] = " "
        move_chars(phrase, 0, key, 2, length)
        while length:
            row = self.lexicon.words.find(key, 0, length + 2)
            if row >= 0:
                return row
            length -= 1
        return self.lexicon.bare

    @native
    def ending(self, phrase: Chars, size: Int) -> Int:
        """The row of its longest known ending."""
        key, length = self.key.chars, min(size, _LONGEST_EDGE)
        move_chars(phrase, size - length, key, 1, length)
        for start in range(length):
            key[start] = " "
            row = self.lexicon.words.find(key, start, length + 1)
            if row >= 0:
                return row
        return self.lexicon.bare

    @native
    def _seen(self, row: Int, first: Int, stop: Int) -> Int:
        seen: Int = 0
        for tag in range(first, stop):
            seen += self.lexicon.count(row, tag)
        return seen

    @native
    def write_categories(self, row: Int, out: Floats) -> Int:
        """Write an edge's priors over categories, and say how often it was seen."""
        seen = self._seen(row, 0, TAG_COUNT)
        total: float = max(seen, 1)
        first: Int = 0
        for category in range(CATEGORY_COUNT):
            stop: Int = first + TAGS_IN_CATEGORY.ints[category]
            out[category] = single(self._seen(row, first, stop) / total)
            first = stop
        return seen

    @native
    def write_tags(self, row: Int, out: Floats) -> Int:
        """The same for its priors over tags, which follow those."""
        seen = self._seen(row, 0, TAG_COUNT)
        total: float = max(seen, 1)
        for tag in range(TAG_COUNT):
            out[CATEGORY_COUNT + tag] = single(self.lexicon.count(row, tag) / total)
        return seen
