"""The word network's products for the interpreter. `residual.pyx` is the same for the compiler."""

from collections.abc import Sequence

import numpy as np

from .dense import Dense
from .packing import check_blocks, check_inputs


class ResidualStack:
    """Residual blocks and an output layer. Sums are divided by `2 ** shift`.

    A block is how many rows to the left and to the right it reads, a rectified layer over those
    two rows and the one between them, and a layer back to the rows' width.
    """

    def __init__(
        self, blocks: Sequence[tuple[int, int, Dense, Dense]], output: Dense, shift: int
    ) -> None:
        check_blocks(blocks, output, shift)
        self.blocks, self.output, self.shift = tuple(blocks), output, shift


class ResidualRun:
    """Takes one run of rows through the blocks, computing each row once. Zeros lie around it."""

    def __init__(self, stack: ResidualStack) -> None:
        self._stack = stack
        width = stack.output.inputs
        #: The last inputs of each block: those that wait for more, and their context.
        self._kept = [np.zeros((left, width), np.int16) for left, _, _, _ in stack.blocks]

    def feed(self, rows: np.ndarray, final: bool) -> np.ndarray:
        """The outputs, rounded towards zero, of the rows that these complete."""
        stack = self._stack
        check_inputs(rows, stack.output.inputs)
        for index, (left, right, inner, outer) in enumerate(stack.blocks):
            after = np.zeros((right if final else 0, rows.shape[1]), np.int16)
            rows = np.concatenate([self._kept[index], rows, after])
            count = max(len(rows) - left - right, 0)
            self._kept[index] = rows[count:].copy()
            own = rows[left : left + count]
            wide = np.concatenate([rows[:count], own, rows[left + right :]], axis=1)
            rows = own + outer.rounded(inner.rounded(wide, stack.shift, True), stack.shift)
        return (stack.output(rows) / (1 << stack.shift)).astype(np.int32)
