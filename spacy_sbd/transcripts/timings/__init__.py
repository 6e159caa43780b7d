"""What `Splitter.split_timed` returns. The module `sentences` finds the sentences."""

from typing import NamedTuple


class TimedSentence(NamedTuple):
    """A sentence of the words `first` to `stop - 1`. Its times are None if none of them has one."""

    text: str
    start: float | None
    end: float | None
    first: int
    stop: int
