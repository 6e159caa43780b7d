"""`gaps.npz`: what a model knows of ends with no mark. `core/schema/gaps.py` explains its terms.

| array | content |
|---|---|
| `edges` | a column for each edge, by rising key: the key's rise in three bytes, then its values |
| `sieve` | the bits of `GapSieve`, the lowest first |
| `hidden`, `second`, `output` | a layer's weights, inputs by outputs, with its bias as a last row |
"""

from collections.abc import Mapping

import numpy as np

from ..core.describe.edges import EdgeTable
from ..core.network.dense import Dense
from ..core.network.gaps import GapLayers
from ..core.scan.sieve import GapSieve
from ..core.schema.candidates import LOGIT_STEPS

GAP_LAYERS = ("hidden", "second", "output")
_KEY_BYTES = np.array([[0], [8], [16]])


def stored_edges(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The array `edges`, for rising keys and a row of values for each `Use`."""
    return np.vstack([np.diff(keys, prepend=0) >> _KEY_BYTES & 255, values]).astype(np.uint8)


def edge_table(edges: np.ndarray) -> EdgeTable:
    """The inverse, as the core reads it."""
    if edges.ndim != 2 or edges.dtype != np.uint8:
        raise ValueError("its edges are no table of bytes")
    rises, values = np.split(edges, [len(_KEY_BYTES)])
    return EdgeTable((rises.astype(np.int64) << _KEY_BYTES).sum(axis=0).cumsum(), values)


def gap_layers(stored: Mapping[str, np.ndarray], cased: bool) -> GapLayers:
    """The arrays as the core reads them."""
    hidden, second, output = (
        Dense(stored[name][:-1], stored[name][-1].astype(np.int32) * LOGIT_STEPS)
        for name in GAP_LAYERS
    )
    sieve = GapSieve(stored["sieve"], cased)
    return GapLayers(sieve, edge_table(stored["edges"]), hidden, second, output)
