"""A whole text at once: the quick way to what a detector finds a piece at a time."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from ..core.network.whole import WholeScanner
from ..core.scan.found import Found, certain_cuts, cut_text
from ..core.schema.candidates import PROBABILITIES
from .detection import BLOCK, Detector, Scored

#: Makes a detector that revises the candidates of another.
Reviser = Callable[[Callable[[], Detector]], Detector]
_new = tuple.__new__  # a named tuple's own is a Python function


class WholeText:
    """Feeds each text to a new detector."""

    def __init__(self, new_detector: Callable[[], Detector], threshold: float) -> None:
        self._new_detector, self._threshold = new_detector, threshold

    def score(self, text: str) -> Scored:
        """All the candidates."""
        text, detector = _exact(text), self._new_detector()
        scored = detector.feed(text[:BLOCK], len(text) <= BLOCK)
        for start in range(BLOCK, len(text), BLOCK):
            scored.extend(detector.feed(text[start : start + BLOCK], start + BLOCK >= len(text)))
        return scored

    def cut(self, text: str, as_spans: bool) -> list[Any]:
        """The sentences without the whitespace around them, or their spans."""
        return self._cut_at(self.score(text), text, as_spans)

    def _cut_at(self, scored: Scored, text: str, as_spans: bool) -> list[Any]:
        cuts = certain_cuts(scored.ends(self._threshold))
        return cut_text(cuts, _exact(text), 0, as_spans)


class QuickText(WholeText):
    """The same for the window network, in the core. Only parts with a long stretch are revised."""

    def __init__(
        self,
        new_detector: Callable[[], Detector],
        threshold: float,
        reader: WholeScanner,
        revise: Reviser,
    ) -> None:
        super().__init__(new_detector, threshold)
        self._reader, self._revise = reader, revise
        self._least = bisect_left(PROBABILITIES, threshold)

    def score(self, text: str) -> Scored:
        """All the candidates."""
        text = text if type(text) is str else _exact(text)
        found = self._reader.read(text)
        parts = self._reader.lengthy_parts(found, text)
        return (parts and self._revised(found, text, parts)) or _new(Scored, found.lists())

    def cut(self, text: str, as_spans: bool) -> list[Any]:
        """The sentences without the whitespace around them, or their spans."""
        text = text if type(text) is str else _exact(text)
        found = self._reader.read(text)
        parts = self._reader.lengthy_parts(found, text)
        if parts and (revised := self._revised(found, text, parts)):
            return self._cut_at(revised, text, as_spans)
        return cut_text(found, text, self._least, as_spans)

    def _revised(self, found: Found, text: str, parts: list[Any]) -> Scored | None:
        """The candidates with those of the parts revised, or None if that changes nothing."""
        changes = []
        for first, stop in parts:
            start = found.lists(first - 1, first)[0][0] if first else 0
            before = Scored(*found.lists(first, stop))
            after = self._revise_part(text[start : before.offsets[-1]], start, before)
            if after != before:
                changes.append((first, stop, after))
        if not changes:
            return None
        scored = Scored([], [], [])
        for (_, done, _), (first, _, after) in pairwise([(0, 0, scored), *changes]):
            scored.extend(Scored(*found.lists(done, first))).extend(after)
        return scored.extend(Scored(*found.lists(changes[-1][1])))

    def _revise_part(self, part: str, start: int, before: Scored) -> Scored:
        known = before._replace(offsets=[offset - start for offset in before.offsets])
        after = WholeText(lambda: self._revise(lambda: _Replay(known)), 0).score(part)
        return after._replace(offsets=[offset + start for offset in after.offsets])


class _Replay:
    """A detector whose candidates are known beforehand."""

    def __init__(self, known: Scored) -> None:
        self._known, self._given, self._fed, self.settled = known, 0, 0, 0

    def feed(self, piece: str, final: bool) -> Scored:
        if solid := len(piece.rstrip()):
            self.settled = self._fed + solid
        self._fed += len(piece)
        first, self._given = self._given, bisect_left(self._known.offsets, self._fed + 1)
        if self._given:
            self.settled = max(self.settled, self._known.offsets[self._given - 1])
        return Scored([], [], []).extend(self._known, first, self._given)


def _exact(text: str) -> str:
    """The core takes no subclass of `str`."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return str.__getitem__(text, slice(None))
