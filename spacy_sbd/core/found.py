"""The scanner's result: arrays of offsets, kinds and probabilities, and Python's view of them."""

from typing import final

from .context import AT_STRUCTURE, PROBABILITIES
from .primitives import Int, Store, fallible, native_class

#: The step of structure, which is certain. The steps below it are those of the sigmoid.
CERTAIN: Int = len(PROBABILITIES) - 1


@final
@native_class
class Found:
    """Candidates in rising order of offset. An offset is the end of a would-be sentence."""

    count: Int
    items: Store  #: for each its offset, its kind, and its step in `PROBABILITIES`

    def __init__(self) -> None:
        self.count, self.items = 0, Store(12, True)

    @fallible
    def add(self, offset: Int, kind: Int, step: Int) -> Int:
        """Append a candidate."""
        at = 3 * self.count
        self.items.reserve(at + 3)
        items = self.items.longs
        items[at], items[at + 1], items[at + 2] = offset, kind, step
        self.count += 1
        return 0

    def lists(self, first: Int = 0, stop: Int = -1) -> tuple[list[int], list[float], list[int]]:
        """The offsets, probabilities and kinds, of all the candidates or of a range."""
        stop = self.count if stop < 0 else min(stop, self.count)
        table: list = PROBABILITIES
        offsets, probabilities, kinds = [], [], []
        for at in range(3 * max(first, 0), 3 * stop, 3):
            offsets.append(self.items.longs[at])
            kinds.append(self.items.longs[at + 1])
            probabilities.append(table[self.items.longs[at + 2]])
        return offsets, probabilities, kinds


def certain_cuts(offsets: list[int]) -> Found:
    """Candidates at these offsets, which rise."""
    found: Found = Found()
    for offset in offsets:
        found.add(max(offset, 0), AT_STRUCTURE, CERTAIN)
    return found
