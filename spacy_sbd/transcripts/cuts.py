"""From the scores of gaps to probabilities, with the distribution of sentence lengths.

The network scores each gap by itself. Here a gap's score is shifted by how likely a sentence is
to end at the length that it has reached, and of two close gaps the weaker pays for the short
sentence between them. All arithmetic is on whole numbers.
"""

import math

import numpy as np

from ..core.network.cuts import choose_cuts
from ..networks.word import ACTIVATION_SCALE

#: Sentence lengths are counted up to this many words.
LONGEST = 100
#: A gap competes with this many after it.
RIVALS = 3

_WEIGHT = 0.3  # of the lengths, of which the network already knows much
_OVERDUE, _URGE = 30, 0.02  # from this length on, each word adds this to the logit
_CHARACTERS = 2  # in a word of a script without spaces
_LIMIT = 13 * ACTIVATION_SCALE
_SIGMOID = np.round(1 / (1 + np.exp(-np.arange(-_LIMIT, _LIMIT + 1) / ACTIVATION_SCALE)), 6)
_PROBABILITIES = _SIGMOID.tolist()


def count_lengths(lengths: np.ndarray) -> np.ndarray:
    """How many sentences have each length from 0 to LONGEST words; the last counts longer too."""
    return np.bincount(np.minimum(lengths, LONGEST), minlength=LONGEST + 1)


class Lengths:
    """Chooses cuts. `threshold` is the network's probability that is reported as one half."""

    def __init__(self, counts: np.ndarray, threshold: float, characters: bool = False) -> None:
        if counts.shape != (LONGEST + 1,) or counts.min() < 0 or not 0 < threshold < 1:
            raise ValueError("its sentence lengths or its threshold are out of range")
        reached = np.cumsum(counts[::-1])[::-1]
        usual = (reached[1] + 1) / (reached[1:].sum() + 15)
        hazard = (counts + 500 * usual) / (reached + 500)
        hazard[LONGEST] = hazard[LONGEST - 1]
        shifts = np.append(_WEIGHT * np.log(hazard / usual), np.zeros(10 * LONGEST))
        shifts[LONGEST:] = shifts[LONGEST]
        words = np.arange(len(shifts)) / (_CHARACTERS if characters else 1)
        shifts += _URGE * np.maximum(words - _OVERDUE, 0)
        self._costs = _whole(np.minimum(shifts[1 : RIVALS + 1], 0))
        self._shifts = _whole(shifts - math.log(threshold / (1 - threshold)))

    def decide(self, scores: list[int], count: int, length: int) -> tuple[list[float], int]:
        """The probabilities of the first `count` gaps, and the words since the last cut.

        `length` words of the sentence come before the first gap's word. `scores` goes on for
        RIVALS more gaps, unless the text ends.
        """
        return choose_cuts(scores, count, length, self._costs, self._shifts, _PROBABILITIES)


def _whole(logits: np.ndarray) -> list[int]:
    return np.rint(logits * ACTIVATION_SCALE).astype(np.int64).tolist()
