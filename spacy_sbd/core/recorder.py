"""The judge for training and explaining: it keeps the keys, as Python objects."""

from typing import final

from .context import Key
from .judge import Judge
from .keys import CONTEXT_SIGN, LINE_SIGN, SLOT_COUNT
from .primitives import Int, fallible, gil, native_class, to_str


@final
@native_class
class Recorder(Judge):
    """Collects the keys of every window, in order."""

    seen: list

    def __init__(self) -> None:
        Judge.__init__(self)
        self.seen = []

    @fallible
    def judge(self) -> Int:
        """Keep the window."""
        with gil:
            self._keep()
        return 0

    def _keep(self) -> None:
        letters = self.keys.letters.chars
        for slot in range(SLOT_COUNT):
            start, stop = self.keys.starts.ints[slot], self.keys.starts.ints[slot + 1]
            if start < stop and (letters[start] == CONTEXT_SIGN or letters[start] == LINE_SIGN):
                self.seen.append(tuple(to_str(letters, start + 1, stop).encode()))
            else:
                self.seen.append(to_str(letters, start, stop))

    def take(self) -> list[Key]:
        """The keys since the last call."""
        seen, self.seen = self.seen, []
        return seen
