"""Learn the first stage from labelled candidates. `core.schema.first_stage` says what it is."""

import numpy as np

from ...core.schema.candidates import LOGIT_STEPS, MARK_SORTS
from ...core.schema.first_stage import AXES, SETTLED, SHAPE, SUREST, WIDEST_OPEN
from ...networks.margins import plain_margins
from ..descent import sigmoid
from .examples import Examples

#: A cell's rate is drawn towards that of ever wider groups, which sum over these axes.
_GROUPS = (("place", "case"), ("place",), ())
_SMOOTHING = 8.0  # candidates
_GRAIN = LOGIT_STEPS // 4
#: A cell that is plain by construction is opened by so many contrary labels, and such a share.
_REFUTING, _REFUTING_SHARE = 10, 0.04
#: For a user's labels the share alone decides.
_CONTRARY_SHARE = 0.02
#: Another is settled if it has so many candidates, with no more than this share against it, of
#: which the network gets hardly any right.
_FEWEST, _MOST_AGAINST, _MOST_GAINED = 300, 0.005, 0.0003


def _sums(examples: Examples, values: np.ndarray | float) -> np.ndarray:
    weights = examples.weighting() * values
    return np.bincount(examples.cells, weights, int(np.prod(SHAPE))).reshape(SHAPE)


def _against(examples: Examples, margins: np.ndarray) -> np.ndarray:
    """For each cell, the weight of the labels that its margin's sign gets wrong."""
    return _sums(examples, (examples.labels > 0.5) != (margins.ravel()[examples.cells] > 0))


def _is_sort(name: str) -> np.ndarray:
    return (np.array(MARK_SORTS) == name).reshape(-1, *[1] * (len(SHAPE) - 1))


def counted(examples: Examples) -> np.ndarray:
    """Each cell's smoothed log-odds. What is plain by construction stays so, unless refuted."""
    plain, total, ends = plain_margins(), _sums(examples, 1), _sums(examples, examples.labels)
    rate = sigmoid(plain.clip(-WIDEST_OPEN, WIDEST_OPEN) / LOGIT_STEPS)
    for group in _GROUPS:
        axes = tuple(map(list(AXES).index, group))
        wide_ends, wide_total = (each.sum(axes, keepdims=True) for each in (ends, total))
        rate = (wide_ends + _SMOOTHING * rate) / (wide_total + _SMOOTHING)
    rate = rate.clip(1e-6, 1 - 1e-6)
    odds = np.rint(np.log(rate / (1 - rate)) * LOGIT_STEPS / _GRAIN) * _GRAIN
    refuted = _against(examples, plain) >= np.maximum(_REFUTING, _REFUTING_SHARE * total)
    kept = (abs(plain) >= SETTLED) & ~refuted | _is_sort("own")
    return np.where(kept, plain, odds.clip(-WIDEST_OPEN, WIDEST_OPEN)).astype(np.int16)


def settled(margins: np.ndarray, examples: Examples, predicted: np.ndarray) -> np.ndarray:
    """The table with those cells settled in which the trained network adds nothing."""
    total, against = _sums(examples, 1), _against(examples, margins)
    gained = against - _sums(examples, (examples.labels > 0.5) != (predicted > 0.5))
    plain = (against <= _MOST_AGAINST * total) & (gained <= _MOST_GAINED * total)
    plain &= (total >= _FEWEST) & ~_is_sort("doubtful") & ~_is_sort("own")
    odds = np.log((total + 1) / (against + 0.5)) * LOGIT_STEPS
    sure = np.sign(margins) * (odds // _GRAIN * _GRAIN).clip(SETTLED, SUREST)
    return np.where(plain, sure, margins).astype(np.int16)


def opened(margins: np.ndarray, examples: Examples) -> np.ndarray:
    """The table with the cells that a user's labels contradict left to the network."""
    contrary = _against(examples, margins) > _CONTRARY_SHARE * _sums(examples, 1)
    return np.where(contrary & ~_is_sort("own"), margins.clip(-WIDEST_OPEN, WIDEST_OPEN), margins)


def for_new_marks(margins: np.ndarray, examples: Examples) -> np.ndarray:
    """The table with doubtful marks at their rate in a user's labels, whatever is beside them."""
    doubtful = _is_sort("doubtful")
    total, ends = ((_sums(examples, each) * doubtful).sum() for each in (1, examples.labels))
    odds = np.log((ends + 0.5) / (total - ends + 0.5)) * LOGIT_STEPS
    return np.where(doubtful, odds.clip(-WIDEST_OPEN, WIDEST_OPEN), margins).astype(np.int16)
