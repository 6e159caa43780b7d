"""Fit the first stage to a user's labels. `core.schema.first_stage` says what it is."""

import numpy as np

from ...core.schema.candidates import LOGIT_STEPS, MARK_SORTS
from ...core.schema.first_stage import SHAPE, WIDEST_OPEN
from .examples import Examples

#: A cell is opened if more than this share of its labels contradict it.
_CONTRARY_SHARE = 0.02


def cell_sums(examples: Examples, values: np.ndarray | float) -> np.ndarray:
    """For each cell, the weighted sum of its examples' values."""
    weights = examples.weighting() * values
    return np.bincount(examples.cells, weights, int(np.prod(SHAPE))).reshape(SHAPE)


def contrary_weight(examples: Examples, margins: np.ndarray) -> np.ndarray:
    """For each cell, the weight of the labels that its margin's sign gets wrong."""
    return cell_sums(examples, (examples.labels > 0.5) != (margins.ravel()[examples.cells] > 0))


def is_sort(name: str) -> np.ndarray:
    """A mask of the cells whose mark is of this sort."""
    return (np.array(MARK_SORTS) == name).reshape(-1, *[1] * (len(SHAPE) - 1))


def opened(margins: np.ndarray, examples: Examples) -> np.ndarray:
    """The table with the cells that a user's labels contradict left to the network."""
    contrary = contrary_weight(examples, margins) > _CONTRARY_SHARE * cell_sums(examples, 1)
    return np.where(contrary & ~is_sort("own"), margins.clip(-WIDEST_OPEN, WIDEST_OPEN), margins)


def for_new_marks(margins: np.ndarray, examples: Examples) -> np.ndarray:
    """The table with doubtful marks at their rate in a user's labels, whatever is beside them."""
    doubtful = is_sort("doubtful")
    total, ends = ((cell_sums(examples, each) * doubtful).sum() for each in (1, examples.labels))
    odds = np.log((ends + 0.5) / (total - ends + 0.5)) * LOGIT_STEPS
    return np.where(doubtful, odds.clip(-WIDEST_OPEN, WIDEST_OPEN), margins).astype(np.int16)
