"""A memory-based learner for two classes, with the defaults of TiMBL (Daelemans et al.).

IB1: every instance is kept, and all those at the nearest distance vote. The distance is a sum
over the features, each weighted by its gain ratio: 0 or 1 for a symbol (the overlap metric), and
the difference divided by the range for a number. Distances are whole numbers here, so that ties
are exact and do not depend on what else is in a batch.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

#: To weigh a numeric feature, its distinct values are dealt, in order, into so many bins.
BINS = 20
#: The distances of so many instances to so many queries are all that is held at a time.
INSTANCE_BLOCK, QUERY_BLOCK = 16384, 32

_UNITS = 1 << 30  # the greatest distance
_NONE = np.iinfo(np.int32).max


def _entropy(counts: np.ndarray) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def gain_ratio(values: np.ndarray, labels: np.ndarray) -> float:
    """The information that a feature's values give about the class, divided by their entropy."""
    codes = np.unique(values, return_inverse=True)[1]
    split = _entropy(np.bincount(codes))
    gain = _entropy(np.bincount(labels)) + split - _entropy(np.bincount(2 * codes + labels))
    return max(gain, 0) / split if split else 0.0


def _binned(values: np.ndarray) -> np.ndarray:
    firsts = [part[0] for part in np.array_split(np.unique(values), BINS) if len(part)]
    return np.searchsorted(firsts, values, side="right")


class _Half(NamedTuple):
    """Some of the features of a block. Few of its rows differ, and each is measured only once."""

    columns: range
    distinct: np.ndarray
    rows: np.ndarray  #: of each instance in `distinct`


class MemoryLearner:
    """Classifies vectors by their nearest instances.

    Args:
        instances: A row for each, with symbols given as whole numbers.
        labels: True or False for each.
        numeric: For each feature, whether it is a number and not a symbol.
    """

    def __init__(self, instances: np.ndarray, labels: np.ndarray, numeric: Sequence[bool]) -> None:
        labels = np.asarray(labels, bool)
        if not len(labels) or instances.shape != (len(labels), len(numeric)):
            raise ValueError(f"it needs instances, each with a label and {len(numeric)} features")
        self._numeric = np.array(numeric, bool)
        self._low = instances.min(axis=0)
        self._range = np.maximum(instances.max(axis=0) - self._low, 1e-12)
        binned = (_binned(c) if n else c for c, n in zip(instances.T, numeric, strict=True))
        #: The gain ratio of each feature.
        self.weights = np.array([gain_ratio(column, labels) for column in binned])
        self._costs = np.rint(self.weights * _UNITS / max(self.weights.sum(), 1e-12)).astype(
            np.int32
        )
        self._prior = labels.mean()
        self._blocks = [
            (int(label), *block)
            for label in (False, True)
            for block in self._index(self._placed(instances[labels == label]))
        ]

    def _scaled(self, vectors: np.ndarray) -> np.ndarray:
        # A number beyond the range is equally much further from every instance.
        return np.clip((vectors - self._low) / self._range, 0, 1)

    def _placed(self, vectors: np.ndarray) -> np.ndarray:
        """Whole numbers: symbols as they are, and numbers in units of distance."""
        numbers = np.rint(self._scaled(vectors) * self._costs)
        return np.where(self._numeric, numbers, vectors).astype(np.int32)

    @staticmethod
    def _index(instances: np.ndarray) -> Iterator[tuple[np.ndarray, list[_Half]]]:
        """Blocks of distinct instances: how often each occurs, and its two halves."""
        distinct, counts = np.unique(instances, axis=0, return_counts=True)
        width = instances.shape[1]
        for at in range(0, len(distinct), INSTANCE_BLOCK):
            halves = []
            for columns in (range(width // 2), range(width // 2, width)):
                part = distinct[at : at + INSTANCE_BLOCK, columns]
                values, rows = np.unique(part, axis=0, return_inverse=True)
                halves.append(_Half(columns, np.ascontiguousarray(values.T), rows.ravel()))
            yield counts[at : at + INSTANCE_BLOCK], halves

    def _distances(self, half: _Half, queries: np.ndarray) -> np.ndarray:
        """One half's share of the distances, as queries by instances."""
        total = np.zeros((len(queries), half.distinct.shape[1]), np.int32)
        for column, values in zip(half.columns, half.distinct, strict=True):
            wanted = queries[:, column, None]
            if self._numeric[column]:
                difference = values - wanted
                total += np.abs(difference, out=difference)
            else:
                total += (values != wanted) * self._costs[column]
        return total.take(half.rows, axis=1)

    def _nearest(
        self, queries: np.ndarray, beyond: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each query, the least distance (above `beyond`, if given) and the votes there."""
        least = np.full(len(queries), _NONE, np.int32)
        votes = np.zeros((len(queries), 2))
        for label, counts, (first, second) in self._blocks:
            distances = self._distances(first, queries)
            distances += self._distances(second, queries)
            if beyond is not None:
                distances[distances <= beyond[:, None]] = _NONE
            here = distances.min(axis=1)
            votes[here < least] = 0
            least = np.minimum(least, here)
            for query in np.flatnonzero((here == least) & (here < _NONE)):
                votes[query, label] += counts[distances[query] == here[query]].sum()
        return least, votes

    def probabilities(self, vectors: np.ndarray) -> np.ndarray:
        """The share of the votes for True, which is the decision from 0.5 up.

        On a tie the instances at the next distance join, once. If it is still a tie, one more
        vote is divided as the classes are in training, so that the more frequent class wins.
        """
        queries, rows = np.unique(self._placed(vectors), axis=0, return_inverse=True)
        shares = np.zeros(len(queries))
        for at in range(0, len(queries), QUERY_BLOCK):
            block = queries[at : at + QUERY_BLOCK]
            least, votes = self._nearest(block, None)
            tied = votes[:, 0] == votes[:, 1]
            if tied.any():
                votes[tied] += self._nearest(block[tied], least[tied])[1]
                votes[votes[:, 0] == votes[:, 1]] += (1 - self._prior, self._prior)
            shares[at : at + QUERY_BLOCK] = votes[:, 1] / votes.sum(axis=1)
        return shares[rows.ravel()]
