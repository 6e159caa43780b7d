"""The scanner's result: arrays of offsets, kinds and probabilities, and Python's view of them."""

from typing import final

from .context import PROBABILITIES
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

    def lists(self) -> tuple[list[int], list[float], list[int]]:
        """The offsets, probabilities and kinds."""
        table: list = PROBABILITIES
        offsets, probabilities, kinds = [], [], []
        for at in range(0, 3 * self.count, 3):
            offsets.append(self.items.longs[at])
            kinds.append(self.items.longs[at + 1])
            probabilities.append(table[self.items.longs[at + 2]])
        return offsets, probabilities, kinds
