"""Detectors: text goes in, a piece at a time, and scored candidates come out."""

from typing import NamedTuple, Protocol

from ..core.scan.rules import Rules
from ..core.scan.scanner import Scanner
from ..networks.window import WindowScorer

#: A long text is scanned in blocks of this many characters, so that memory stays flat.
BLOCK = 1 << 16


class Scored(NamedTuple):
    """Candidates in rising order of offset. An offset is the end of a would-be sentence."""

    offsets: list[int]
    probabilities: list[float]
    kinds: list[int]  #: each a `Kind`; structure has probability 1

    def ends(self, threshold: float) -> list[int]:
        """The offsets at which sentences end: those whose probability reaches the threshold."""
        return [offset for offset, _ in self.cuts(threshold)]

    def cuts(self, threshold: float) -> list[tuple[int, float]]:
        """The same, each with its probability."""
        pairs = zip(self.offsets, self.probabilities, strict=True)
        return [pair for pair in pairs if pair[1] >= threshold]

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

    def __init__(self, rules: Rules, scorer: WindowScorer) -> None:
        self._scanner = Scanner(rules.settings)
        self._scorer = scorer

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._scanner.settled

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles."""
        return Scored(*self._scorer.feed(self._scanner, piece, final).lists())
