"""What the times say of each gap between words: a small network over pauses and drawn-out words.

Every length is measured against the pace and the pauses of the same speaker nearby. Where a
recogniser's words abut, a pause shows only as a word that lasts too long for its letters.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ... import arrays
from ..features import core

WEIGHTS = Path(__file__).with_name("pauses.npz")
#: The two networks: one corrects the word network's logits, and one has only the times.
WITH_TEXT, ALONE = "with_text", "alone"
#: The logit of a boundary at a gap of which nothing is known.
PRIOR = -2.9

#: At the usual pace a word takes so many seconds, and so many more for each letter.
_WORD_TIME, _LETTER_TIME = 0.04, 0.06
#: Pace and pauses are compared over so many of the speaker's words on either side.
_NEARBY = 50
#: And the pauses at likely ends and commas, which are few, over so many.
_WIDER = 250
#: A silence of this many seconds, at the usual pace, is a pause.
_PAUSE = 0.2
_LONGEST = 4.0  # seconds; a longer silence says no more
_BATCH = 4096


class Timing(NamedTuple):
    """Words in the order of their text. A time that is not known is NaN."""

    starts: np.ndarray
    ends: np.ndarray
    sizes: np.ndarray  #: in letters
    speakers: np.ndarray  #: numbers; -1 for none

    @property
    def gaps(self) -> np.ndarray:
        """The seconds after each word. Where the clock starts again, they are the longest."""
        gaps = _shifted(self.starts, 1, np.nan) - self.ends
        return np.where(gaps < -_LONGEST, _LONGEST, gaps.clip(0, _LONGEST))


class Reading(NamedTuple):
    """What the text says of each word."""

    logits: np.ndarray  #: the word network's, for the end of a sentence and of a clause
    #: How the word is usually said, against the average: the log of its length, then the pause
    #: after it and before it inside a sentence, and the same two at a sentence's edge.
    habits: np.ndarray


def _shifted(values: np.ndarray, by: int, fill: float = 0.0) -> np.ndarray:
    """For each word, the value of the word so many later."""
    padding = np.full(abs(by), fill)
    if by > 0:
        return np.concatenate([values, padding])[by:]
    return np.concatenate([padding, values])[: len(values)]


class _Nearby:
    """Averages over the words of the same speaker around each word."""

    def __init__(self, speakers: np.ndarray, reach: int = _NEARBY) -> None:
        self._order = np.argsort(speakers, kind="stable")
        ranks, ordered = np.argsort(self._order), speakers[self._order]
        self._low = np.maximum(ranks - reach, ordered.searchsorted(speakers))
        self._high = np.minimum(ranks + reach + 1, ordered.searchsorted(speakers, "right"))

    def mean(
        self, values: np.ndarray, usual: float, weight: float, shares: np.ndarray | float = 1.0
    ) -> np.ndarray:
        """The mean of the known values, together with `weight` words that have the usual one."""
        shares = np.where(np.isnan(values), 0, shares)
        total = self._sum(np.nan_to_num(values) * shares)
        return (total + usual * weight) / (self._sum(shares) + weight)

    def _sum(self, values: np.ndarray) -> np.ndarray:
        sums = np.concatenate([[0], np.cumsum(values[self._order])])
        return sums[self._high] - sums[self._low]


def paced(timing: Timing, longer: np.ndarray | float = 0.0) -> tuple[np.ndarray, ...]:
    """Each word's pace, the log of its length over what that leads one to expect, and the excess.

    `longer` is the log of how much longer each word usually is than its letters suggest.
    """
    nearby = _Nearby(timing.speakers)
    lengths = (timing.ends - timing.starts).clip(0.02, _LONGEST)
    usual = (_WORD_TIME + _LETTER_TIME * timing.sizes) * np.exp(longer)
    ratios = np.log(lengths / usual)
    rough = nearby.mean(ratios, 0, 2)
    pace = np.exp(nearby.mean(ratios.clip(rough - 0.5, rough + 0.4), 0, 2))  # without the pauses
    return pace, ratios - np.log(pace), (lengths / pace - usual).clip(0, _LONGEST)


def shows_pauses(timing: Timing) -> bool:
    """Whether the times say anything. Those that are spread evenly over the words do not."""
    lengths = timing.ends - timing.starts
    known = lengths[~np.isnan(lengths)]
    if (timing.gaps > 0.02).any():
        return True
    if len(known) < 2 or np.ptp(known) < 0.02:
        return False
    return bool((paced(timing)[2] > _PAUSE).any())


def _side(excess: np.ndarray, logits: np.ndarray) -> float:
    """From 1 if the recogniser adds a pause to the word before it, to 0 if to the word after."""
    likely = 1 / (1 + np.exp(-logits[:-1]))
    likely -= likely.mean() if len(likely) else 0
    before, after = (max((likely * part).sum(), 0) for part in (excess[:-1], excess[1:]))
    return float((before + 0.06) / (before + after + 0.1))


def quietness(seconds: np.ndarray) -> np.ndarray:
    """A silence on the scale that the networks read."""
    return np.log1p(seconds / 0.1)


def _greatest(values: np.ndarray, fill: float = 0.0) -> list[np.ndarray]:
    """The greatest value a few words before each word, and further back; and the same after it."""
    return [
        np.max([_shifted(values, way * by, fill) for by in reach], axis=0)
        for way in (-1, 1)
        for reach in (range(2, 5), range(5, 11))
    ]


def _of_text(reading: Reading, quiet: np.ndarray, speakers: np.ndarray) -> list[np.ndarray]:
    """The columns that need the words. `quiet` is the silence after each, or NaN."""
    logits, habits = reading
    scaled = logits.clip(-10, 8) / 3 + 1
    rough = scaled[:, 0] + 0.4 * np.nan_to_num(quiet)
    end, clause = (1 / (1 + np.exp(-logits.clip(-10, 8)))).T
    wider, silent = _Nearby(speakers, _WIDER), np.where(np.isnan(quiet), np.nan, quiet < 0.9)
    return [
        *(_shifted(column, by, -1) for column in scaled.T for by in range(-2, 3)),
        *_greatest(rough, -1),
        *(_shifted(column, by) for column in habits.T for by in range(-1, 3)),
        # How this speaker pauses where the text suggests an end, a comma, or neither.
        *(
            column
            for shares, usual in ((end**2, 1.9), ((clause - end).clip(0), 0.9), (1 - clause, 0.4))
            for column in (
                2 * (wider.mean(quiet, usual, 2, shares) - usual),
                3 * (wider.mean(silent, 1 - 0.4 * usual, 2, shares) - 1 + 0.4 * usual),
            )
        ),
    ]


def features(timing: Timing, reading: Reading | None = None) -> np.ndarray:
    """A row for the gap after each word."""
    nearby = _Nearby(timing.speakers)
    pace, stretch, excess = paced(timing, reading.habits[:, 0] if reading else 0.0)
    gaps = timing.gaps / pace
    unknown, untimed = np.isnan(gaps), np.isnan(stretch).astype(float)
    gap, stretch, excess = (np.nan_to_num(values) for values in (gaps, stretch, excess))
    side = _side(excess, reading.logits[:, 0]) if reading else 0.6
    silence = gap + side * excess + (1 - side) * _shifted(excess, 1)
    gap, excess, quiet = map(quietness, (gap, excess, silence))
    known = np.where(unknown, np.nan, quiet)
    level = nearby.mean(known, 0.55, 5)
    columns = [
        *(_shifted(gap, by) for by in range(-2, 3)),
        *(_shifted(values, by) for values in (stretch, excess) for by in range(-1, 3)),
        *(_shifted(np.log1p(timing.sizes) - 1.6, by) for by in range(2)),
        *(_shifted(quiet, by) for by in range(-1, 2)),
        *_greatest(quiet),
        untimed,
        _shifted(untimed, 1),
        # The speaker's habits: how much silence, how varied, how long a pause, how many gaps.
        level,
        np.sqrt(nearby.mean((known - level) ** 2, 0.4, 5)),
        nearby.mean(np.where(silence > _PAUSE, known, np.nan), 1.7, 2) - 1.7,
        4 * nearby.mean(np.where(unknown, np.nan, gaps > 0.05), 0.1, 2),
        4 * nearby.mean(np.where(unknown, np.nan, silence > 3 * _PAUSE), 0.04, 10),
    ]
    if reading:
        columns += [np.full(len(gap), 2 * side - 1), *_of_text(reading, known, timing.speakers)]
    return np.stack(columns, axis=1, dtype=np.float32)


class PauseModel:
    """The layers of both networks, by names such as "alone.W0", and the `habits` of `words`."""

    def __init__(self, stored: Mapping[str, np.ndarray]) -> None:
        self._stored = {name: array.astype(np.float32) for name, array in stored.items()}
        self._rows = {word: row for row, word in enumerate(arrays.to_strings(stored["words"]), 1)}

    def habits(self, words: Sequence[str]) -> np.ndarray:
        """For `Reading`. A word that is not a common English one has zeros."""
        return self._stored["habits"][[self._rows.get(core(word).lower(), 0) for word in words]]

    def evidence(self, timing: Timing, reading: Reading | None = None) -> np.ndarray:
        """What the times add to the logit of an end after each word: to its own, or to PRIOR."""
        if not shows_pauses(timing):
            return np.zeros(len(timing.sizes))
        rows, name = features(timing, reading), WITH_TEXT if reading else ALONE
        batches = (rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH))
        added = np.concatenate([self._run(name, batch) for batch in batches])
        # Between segments without words, no silence is no evidence: the recogniser cut there.
        untimed = np.isnan(timing.ends - timing.starts)
        added = np.where(untimed & (_shifted(untimed, 1) > 0), added.clip(0), added)
        return np.where(np.isnan(timing.gaps), 0, added)

    def _run(self, name: str, values: np.ndarray) -> np.ndarray:
        for layer in range(3):
            weights, bias = self._stored[f"{name}.W{layer}"], self._stored[f"{name}.b{layer}"]
            values = np.einsum("ni,oi->no", values.clip(0) if layer else values, weights) + bias
        return values[:, 0]  # einsum, unlike @, starts no BLAS threads


@cache
def pause_model() -> PauseModel:
    """The bundled networks, which serve every model and language."""
    return PauseModel(arrays.unpack(WEIGHTS.read_bytes()))
