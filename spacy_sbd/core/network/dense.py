"""The integer product, for the interpreter. `dense.pyx` is the same for the compiler."""

import numpy as np

from ..text.memory import Floats, Int, Ints, Store
from .packing import MOST_ACTIVE, check_inputs, check_layer, check_shift

#: The ways in which this core can multiply, the fastest last.
PATHS = ("numpy",)


def _rounded(sums: np.ndarray, shift: int, rectify: bool) -> np.ndarray:
    values = np.rint(sums / (1 << shift))
    return values.clip(0 if rectify else -MOST_ACTIVE, MOST_ACTIVE).astype(np.int16)


class Dense:
    """A layer with int16 `weights`, inputs by outputs, and int32 `bias`. Sums wrap as int32."""

    def __init__(self, weights: np.ndarray, bias: np.ndarray, path: str = PATHS[-1]) -> None:
        check_layer(weights, bias)
        self.inputs, self.outputs = weights.shape
        # Every sum is exact in double precision, and only that has a fast product in NumPy.
        self._weights, self._bias = weights.astype(np.float64), bias.astype(np.float64)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """The int32 sums for rows of int16."""
        check_inputs(inputs, self.inputs)
        return (inputs @ self._weights + self._bias).astype(np.int64).astype(np.int32)

    def rounded(self, inputs: np.ndarray, shift: int, rectify: bool = False) -> np.ndarray:
        """The sums over `2 ** shift` as int16, with halves rounded to even. They saturate."""
        check_shift(shift)
        return _rounded(self(inputs), shift, rectify)

    def apply(self, inputs: Ints, shift: Int, out: Ints, at: Int) -> None:
        """One row, written from `at` on: rectified and rounded, or with no `shift` the sums."""
        row = np.array([inputs[: self.inputs]], np.int16)
        result = self.rounded(row, shift, True) if shift else self(row)
        out[at : at + self.outputs] = result[0].tolist()

    def embed(self, row: Floats, scale: Int, shift: Int, kept: Store, at: Int) -> None:
        """The same for numbers from 0 to 1, in steps of `1 / scale`, into a store of int16."""
        self.apply([round(value * scale) for value in row[: self.inputs]], shift, kept.ints, at)

    def apply_kept(self, kept: Store, entries: Ints, width: Int, shift: Int, out: Ints) -> None:
        """The same for some of that store's rows, side by side."""
        starts = [entry * width for entry in entries[: self.inputs // width]]
        self.apply([value for at in starts for value in kept.ints[at : at + width]], shift, out, 0)
