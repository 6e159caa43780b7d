"""Converts a window network of format 1 to today's, when it is loaded."""

from collections.abc import Mapping

import numpy as np

from ..core.schema.descriptor import COLUMNS, FORMAT_1
from ..core.schema.first_stage import SUREST
from .margins import MARGINS, cells_of, no_margins


def migrated(weights: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The weights with zeros for the newer columns, and with a first stage.

    A network that had none judges every candidate, but for the marks that it never saw.
    """
    weights = dict(weights)
    matrix = weights["embed.W"]
    if matrix.ndim == 2 and len(FORMAT_1) <= len(matrix) < len(COLUMNS):
        weights["embed.W"] = np.pad(matrix, ((0, len(COLUMNS) - len(matrix)), (0, 0)))
    if MARGINS not in weights:
        weights[MARGINS] = no_margins()
        weights[MARGINS][cells_of(mark=["doubtful"])] = -SUREST
    return weights
