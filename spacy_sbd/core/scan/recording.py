"""Candidates with the keys of their windows, for training and explaining."""

from typing import NamedTuple

from ..schema.keys import Key
from .judge import Recorder
from .rules import Rules
from .scanner import Scanner


class Candidates(NamedTuple):
    """Possible sentence ends, in order. Each that is not structure has a key for every slot."""

    offsets: list[int]
    kinds: list[int]
    keys: list[Key]


class RecordingScanner:
    """The scanner that prediction uses, but it keeps what the network would be shown."""

    def __init__(self, rules: Rules) -> None:
        self._scanner, self._recorder = Scanner(rules.settings), Recorder()

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._scanner.settled

    def feed(self, piece: str, final: bool) -> Candidates:
        """The candidates that this piece settles. The end of the text is the last of them."""
        offsets, _, kinds = self._scanner.feed(piece, final, self._recorder).lists()
        return Candidates(offsets, kinds, self._recorder.take())
