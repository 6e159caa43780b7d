"""Detectors: text goes in, a piece at a time, and scored candidates come out."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from .core.context import AT_STRUCTURE, Key
from .core.paragraph import Rules
from .core.scanner import Scanner

#: A long text is scanned in blocks of this many characters, so that memory stays flat.
BLOCK = 1 << 16


class Scored(NamedTuple):
    """Candidates in rising order of offset. An offset is the end of a would-be sentence."""

    offsets: list[int]
    probabilities: list[float]
    kinds: list[int]  #: the AT_ constants of `text.context`; structure has probability 1

    def extend(self, more: "Scored", start: int = 0, stop: int | None = None) -> "Scored":
        """Append a slice of other candidates to these, and return these."""
        self.offsets.extend(more.offsets[start:stop])
        self.probabilities.extend(more.probabilities[start:stop])
        self.kinds.extend(more.kinds[start:stop])
        return self


class Detector(Protocol):
    """Reads one text. What it finds must not depend on how the text is cut into pieces."""

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles. The text's last sentence ends in structure."""


class PunctuatedDetector:
    """The default detector for punctuated text: the scanner, then the window network."""

    def __init__(self, rules: Rules, score: Callable[[list[Key]], list[float]]) -> None:
        self._scanner = Scanner(rules)
        self._score = score

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._scanner.settled

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles."""
        found = self._scanner.feed(piece, final)
        probabilities, index = self._score(found.keys), -1
        for _ in range(len(found.kinds) - len(probabilities)):
            index = found.kinds.index(AT_STRUCTURE, index + 1)
            probabilities.insert(index, 1.0)
        return Scored(found.offsets, probabilities, found.kinds)
