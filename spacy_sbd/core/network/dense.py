"""The integer product, for the interpreter. `dense.pyx` is the same for the compiler."""

import numpy as np

from ..text.memory import Int, Ints
from .packing import MOST_ACTIVE, check_inputs, check_layer, check_shift
from .packing import PANEL as PANEL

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

    def apply_part(
        self, inputs: Ints, start: Int, first: Int, count: Int, out: Ints, at: Int
    ) -> None:
        """The sums, without the bias, for the layer's `count` inputs from `first` on."""
        sums = inputs[start : start + count] @ self._weights[first : first + count]
        out[at : at + self.outputs] = sums.astype(np.int64).tolist()

    def total(self, parts: Ints, starts: Ints, count: Int, shift: Int, out: Ints) -> None:
        """As `apply`, from the sums of all the parts. Each is padded to a whole PANEL."""
        sums = np.sum([parts[start : start + self.outputs] for start in starts[:count]], axis=0)
        wrapped = (sums + self._bias.astype(np.int64)).astype(np.int32)
        out[: self.outputs] = _rounded(wrapped, shift, True).tolist()
