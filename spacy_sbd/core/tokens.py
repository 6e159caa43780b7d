"""Tokens: runs of characters without whitespace. Characters with the trait `alone` stand alone."""

from .primitives import Chars, Int, native
from .runs import run_of
from .traits import SOLID, SPACE, UNSPACED, has

#: How many characters before and after a candidate its window's tokens are taken from.
LEFT_REACH: Int = 60
RIGHT_REACH: Int = 48


@native
def token_end(text: Chars, at: Int, limit: Int, alone: Int) -> Int:
    """The end of the token that starts at `at`, but not beyond `limit`."""
    if at < limit and has(text[at], alone):
        return at + 1
    apart = UNSPACED if alone else 0
    while at < limit and has(text[at], SOLID) and not has(text[at], apart):
        at += 1
    return at


@native
def token_start(text: Chars, floor: Int, end: Int, alone: Int) -> Int:
    """The start of the token that ends at `end`, but not below `floor`."""
    if alone and end > floor and has(text[end - 1], UNSPACED):
        return end - 1
    at, apart = end, SPACE | UNSPACED if alone else SPACE
    while at > floor and not has(text[at - 1], apart):
        at -= 1
    while at < end - 1 and has(text[at], alone):  # wide punctuation is alone only at the front
        at += 1
    return at


@native
def count_tokens(text: Chars, at: Int, stop: Int, alone: Int, most: Int) -> Int:
    """How many tokens a stretch has, up to `most`."""
    count: Int = 0
    at = run_of(text, at, SPACE, stop - at)
    while at < stop and count < most:
        at = token_end(text, at, stop, alone)
        at = run_of(text, at, SPACE, stop - at)
        count += 1
    return count
