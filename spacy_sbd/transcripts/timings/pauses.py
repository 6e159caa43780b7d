"""What the times say of each gap between words.

How much a pause means depends on the speaker, the recogniser and the language, so it is measured in
the result itself: by how much longer this speaker's silences are where the text suggests an end.
Times that do not go with the text count for nothing.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

CARD = Path(__file__).with_name("pauses.json")

#: At the usual pace a word takes so many seconds, and so many more for each letter.
_WORD_TIME, _LETTER_TIME = 0.04, 0.06
#: The pace is taken from so many of the speaker's words on either side, and the pauses from more.
_NEARBY, _WIDER = 50, 300
_USUAL_WORDS = 30  # the usual speaker counts as so many words, which decides in a short result
_LONGEST, _ENOUGH = 4.0, 1.5  # seconds: a silence that is counted, and one that is weighed
_DRAWN_OUT = 0.3  # seconds: a word that is longer than usual by more than this holds a silence
#: The text half suspects an end at many commas, whose pauses set its ends apart by about so many
#: deviations even where the times add nothing.
_BY_COMMAS = 0.5


class Timing(NamedTuple):
    """Words in the order of their text. A time that is not known is NaN."""

    starts: np.ndarray
    ends: np.ndarray
    sizes: np.ndarray  #: in letters
    speakers: np.ndarray  #: numbers; -1 for none

    @property
    def gaps(self) -> np.ndarray:
        """The seconds after each word. Where the clock starts again, they are the longest."""
        gaps = np.append(self.starts[1:], np.nan) - self.ends
        return np.where(gaps < -_LONGEST, _LONGEST, gaps.clip(0, _LONGEST))


class _Nearby:
    """Averages over the words of the same speaker around each word."""

    def __init__(self, speakers: np.ndarray, reach: int) -> None:
        self._order = np.argsort(speakers, kind="stable")
        ranks, ordered = np.argsort(self._order), speakers[self._order]
        self._low = np.maximum(ranks - reach, ordered.searchsorted(speakers))
        self._high = np.minimum(ranks + reach + 1, ordered.searchsorted(speakers, "right"))

    def mean(self, values: np.ndarray, usual: float, weight: float = _USUAL_WORDS) -> np.ndarray:
        """The mean of the known values, together with `weight` words that have the usual one."""
        total, count = self._sum(np.nan_to_num(values)), self._sum(~np.isnan(values))
        return (total + usual * weight) / (count + weight)

    def _sum(self, values: np.ndarray) -> np.ndarray:
        sums = np.concatenate([[0], np.cumsum(values[self._order])])
        return sums[self._high] - sums[self._low]


def quietness(timing: Timing, likely: np.ndarray | None = None) -> np.ndarray:
    """The silence after each word at the speaker's pace, on a scale that flattens; or NaN.

    Where words abut, a pause shows as a word that lasts too long for its letters. The text's
    `likely` ends tell whether that is the word before the pause or the one after it.
    """
    nearby, gaps = _Nearby(timing.speakers, _NEARBY), timing.gaps
    lengths = (timing.ends - timing.starts).clip(0.02, _LONGEST)
    known = lengths[~np.isnan(lengths)]
    if not (gaps > 0.02).any() and (len(known) < 2 or np.ptp(known) < 0.02):
        return gaps * np.nan  # times that are spread evenly
    usual = _WORD_TIME + _LETTER_TIME * timing.sizes
    ratios = np.log(lengths / usual)
    rough = nearby.mean(ratios, 0, 2)
    pace = np.exp(nearby.mean(ratios.clip(rough - 0.5, rough + 0.4), 0, 2))  # without the pauses
    before = np.nan_to_num(lengths / pace - usual).clip(0)
    after, side = np.append(before[1:], 0), 0.6
    if likely is not None:
        centred = (likely - likely.mean())[:-1]
        first, second = (max((centred * part[:-1]).sum(), 0) for part in (before, after))
        side = (first + 0.06) / (first + second + 0.1)
    inside = (before - _DRAWN_OUT).clip(0).sum() + 0.01
    hidden = inside / (inside + np.nansum(gaps.clip(0, _ENOUGH) / pace))  # the share of all silence
    quiet = np.log1p((gaps / pace + hidden * (side * before + (1 - side) * after)).clip(0, _ENOUGH))
    # Between segments without words, no silence is no evidence: the recogniser cut there.
    untimed = np.isnan(lengths) & np.isnan(np.append(lengths[1:], 0))
    return np.where(untimed & (gaps < 0.2), np.nan, quiet)


class PauseModel(NamedTuple):
    """The numbers that recipes/pauses.py fits."""

    #: Of the usual speaker: the mean and variance of `quietness` and of the text's probabilities,
    #: and the covariance of the two.
    usual: list[float]
    with_text: list[float]  #: the weights of `text_features`
    alone: list[float]  #: and of `time_features`

    def _scores(self, quiet: np.ndarray, nearby: _Nearby) -> tuple[np.ndarray, np.ndarray]:
        """How far each silence is from the speaker's mean, in deviations; and the deviation."""
        quiet = quiet - nearby.mean(quiet, self.usual[0])
        spread = np.sqrt(nearby.mean(quiet**2, self.usual[1]) + 0.005)
        return quiet / spread, spread

    def text_features(self, timing: Timing, likely: np.ndarray) -> np.ndarray:
        """The two terms of a log likelihood ratio between silences at ends and elsewhere."""
        nearby, quiet = _Nearby(timing.speakers, _WIDER), quietness(timing, likely)
        scores, spread = self._scores(quiet, nearby)
        likely = np.where(np.isnan(quiet), np.nan, likely)
        likely = likely - nearby.mean(likely, self.usual[2])
        together = nearby.mean(scores * spread * likely, self.usual[4])
        apart = (together / nearby.mean(likely**2, self.usual[3]) / spread - _BY_COMMAS).clip(0)
        return np.stack([apart * scores, apart**2 + 0 * scores], axis=1)

    def time_features(self, timing: Timing) -> np.ndarray:
        """Each silence, by itself and for its speaker, the one before it, and the words around it.

        A speaker who hesitates tends to do so after a short word and before a long one.
        """
        quiet, sizes = quietness(timing), np.log1p(timing.sizes)
        scores, _ = self._scores(quiet, _Nearby(timing.speakers, _WIDER))
        pause = np.log1p(np.expm1(quiet) / 0.05)
        before, longer = np.append(0, np.nan_to_num(pause[:-1])), sizes - np.append(sizes[1:], 0)
        return np.stack([pause, scores, before, longer, np.ones(len(quiet))], axis=1)

    def evidence(self, timing: Timing, likely: np.ndarray) -> np.ndarray:
        """What the times add to the logit of an end, to which the text gives this probability."""
        return np.nan_to_num((self.text_features(timing, likely) * self.with_text).sum(axis=1))

    def logits(self, timing: Timing) -> np.ndarray:
        """The logit of an end after each word, from the times alone."""
        return np.nan_to_num((self.time_features(timing) * self.alone).sum(axis=1), nan=-np.inf)


@cache
def pause_model() -> PauseModel:
    """The bundled numbers, which serve every model and language."""
    return PauseModel(**json.loads(CARD.read_bytes())["model"])
