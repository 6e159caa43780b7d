"""The scanner's result: candidates with their probabilities, and the sentences between them."""

from collections import namedtuple

import cython

from ..schema.candidates import PROBABILITIES

if not cython.compiled:
    from ..schema.candidates import CERTAIN, Kind
    from ..text.memory import Flag, Int, Store, heed_signals

    Judged = namedtuple("Judged", "offset kind step")


class Found:
    """Candidates in rising order of offset. An offset is the end of a would-be sentence."""

    def __init__(self) -> None:
        self.count, self.store = 0, Store(8, cython.sizeof(Judged))

    def add(self, offset: Int, kind: Kind, step: Int) -> Int:
        """Append a candidate."""
        self.store.reserve(self.count + 1)
        items = cython.cast("Judged*", self.store.items)
        items[self.count] = Judged(offset, kind, step)
        self.count += 1
        return 0

    def lists(self, first: Int = 0, stop: Int = -1) -> tuple[list[int], list[float], list[int]]:
        """The offsets, probabilities and kinds, of all the candidates or of a range."""
        stop = self.count if stop < 0 else min(stop, self.count)
        table: list = PROBABILITIES
        offsets, probabilities, kinds = [], [], []
        items = cython.cast("Judged*", self.store.items)
        for at in range(max(first, 0), stop):
            heed_signals(at + 1)
            offsets.append(items[at].offset)
            kinds.append(items[at].kind + 0)  # a plain number, also when interpreted
            probabilities.append(table[items[at].step])
        return offsets, probabilities, kinds


def certain_cuts(offsets: list[int]) -> Found:
    """Candidates at these offsets, which rise."""
    found: Found = Found()
    for offset in offsets:
        found.add(max(offset, 0), Kind.AT_STRUCTURE, CERTAIN)
    return found


def cut_text(found: Found, text: str, least: Int, as_spans: Flag) -> list:
    """The sentences, or their spans, between the candidates whose step is at least `least`."""
    pieces: list = []
    items, size = cython.cast("Judged*", found.store.items), len(text)
    start: Int = 0
    for index in range(found.count + 1):
        heed_signals(index + 1)
        if index < found.count and items[index].step < least:
            continue
        cut: Int = min(items[index].offset, size) if index < found.count else size
        while start < cut and text[start].isspace():
            start += 1
        stop = cut
        while stop > start and text[stop - 1].isspace():
            stop -= 1
        if start < stop:
            pieces.append((start, stop) if as_spans else text[start:stop])
        start = cut
    return pieces
