"""How far an unfinished paragraph can be scanned: up to where a whole window has arrived."""

from typing import final

from .primitives import Chars, Flag, Int, native, native_class
from .runs import any_has, strip_end
from .tokens import token_start
from .traits import SPACE, has

#: No event reads further than this from its start, with the window of words after it.
REACH: Int = 2000


@final
@native_class
class Horizon:
    """Remembers a fruitless search, so that one long token is not read again for each piece."""

    fruitless: Flag
    searched: Int  #: the end of the text at that search

    @native
    def find(self, text: Chars, position: Int, stop: Int, wanted: Int, alone: Int) -> Int:
        """The start of the last `wanted` whole tokens, or else the place REACH before `stop`."""
        floor = max(stop - REACH, position)
        changed = max(self.searched - 1, floor)
        if self.fruitless and not any_has(text, changed, stop, SPACE | alone):
            self.searched = stop
            return stop - REACH
        self.fruitless, self.searched = True, stop
        at = stop
        if at > floor and not has(text[at - 1], SPACE):  # more of this token may come
            at = token_start(text, floor, at, alone)
        end = strip_end(text, floor, at)
        if end > floor and text[end - 1] == '"' and token_start(text, floor, end, alone) == end - 1:
            at = end - 1  # what follows tells whose it is
        for _ in range(wanted):
            end = strip_end(text, floor, at)
            if end <= floor:
                return stop - REACH
            at = token_start(text, floor, end, alone)
        self.fruitless = False
        return at
