"""Tokens: runs of characters without whitespace. Characters with the trait `alone` stand alone."""

import cython

if not cython.compiled:
    from ..schema.traits import Trait
    from ..text.memory import Chars, Int
    from ..text.runs import any_has, has, run_of, strip_end

#: No event reads further than this from its start, with the window of words after it.
_REACH = cython.declare(cython.const[Int], 2000)


def token_end(text: Chars, at: Int, limit: Int, alone: Int) -> Int:
    """The end of the token that starts at `at`, but not beyond `limit`."""
    if at < limit and has(text[at], alone):
        return at + 1
    apart = Trait.UNSPACED if alone else 0
    while at < limit and has(text[at], Trait.SOLID) and not has(text[at], apart):
        at += 1
    return at


def token_start(text: Chars, floor: Int, end: Int, alone: Int) -> Int:
    """The start of the token that ends at `end`, but not below `floor`."""
    if alone and end > floor and has(text[end - 1], Trait.UNSPACED):
        return end - 1
    at, apart = end, Trait.SPACE | Trait.UNSPACED if alone else Trait.SPACE
    while at > floor and not has(text[at - 1], apart):
        at -= 1
    while at < end - 1 and has(text[at], alone):  # wide punctuation is alone only at the front
        at += 1
    return at


def count_tokens(text: Chars, at: Int, stop: Int, alone: Int, most: Int) -> Int:
    """How many tokens a stretch has, up to `most`."""
    count: Int = 0
    at = run_of(text, at, Trait.SPACE, stop - at)
    while at < stop and count < most:
        at = token_end(text, at, stop, alone)
        at = run_of(text, at, Trait.SPACE, stop - at)
        count += 1
    return count


class Horizon:
    """How far an unfinished paragraph can be scanned: up to where a whole window has arrived.

    It remembers a fruitless search, so that one long token is not read again for each piece.
    """

    def __init__(self) -> None:
        self.fruitless, self.searched = False, 0

    def find(self, text: Chars, position: Int, stop: Int, wanted: Int, alone: Int) -> Int:
        """The start of the last `wanted` whole tokens, or else the place _REACH before `stop`."""
        floor = max(stop - _REACH, position)
        changed = max(self.searched - 1, floor)
        if self.fruitless and not any_has(text, changed, stop, Trait.SPACE | alone):
            self.searched = stop
            return stop - _REACH
        self.fruitless, self.searched = True, stop
        at = stop
        if at > floor and not has(text[at - 1], Trait.SPACE):  # more of this token may come
            at = token_start(text, floor, at, alone)
        end = strip_end(text, floor, at)
        if end > floor and text[end - 1] == '"' and token_start(text, floor, end, alone) == end - 1:
            at = end - 1  # what follows tells whose it is
        for _ in range(wanted):
            end = strip_end(text, floor, at)
            if end <= floor:
                return stop - _REACH
            at = token_start(text, floor, end, alone)
        self.fruitless = False
        return at
