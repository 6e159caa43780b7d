"""What a layer of the integer product accepts, and how its weights lie in memory."""

from collections.abc import Sequence
from typing import Any

import numpy as np

#: As in product.h: the outputs that are summed together, a layer's limit, and an activation's.
PANEL, MOST_INPUTS, MOST_ACTIVE = 32, 8192, 32767
_ALIGNMENT = 64  # bytes
_MOST_BLOCKS, _MOST_REACH = 64, 64


def check_layer(weights: np.ndarray, bias: np.ndarray) -> None:
    """Refuse what is not a layer, or is too large for one."""
    if weights.ndim != 2 or bias.shape != weights.shape[1:]:
        raise ValueError(f"weights of shape {weights.shape} do not fit a bias of {bias.shape}")
    if weights.dtype != np.int16 or bias.dtype != np.int32:
        raise ValueError(f"a layer is of int16 and int32, not {weights.dtype} and {bias.dtype}")
    if not all(0 < size <= MOST_INPUTS for size in weights.shape):
        raise ValueError(f"a layer has 1 to {MOST_INPUTS} inputs and outputs, not {weights.shape}")


def check_inputs(inputs: np.ndarray, size: int) -> None:
    """Refuse what is not rows for a layer with so many inputs."""
    if inputs.dtype != np.int16 or inputs.shape[1:] != (size,):
        raise ValueError(f"rows of {size} int16 are needed, not {inputs.shape} of {inputs.dtype}")


def check_shift(shift: int) -> None:
    """Refuse a shift that an int32 cannot take."""
    if not 0 < shift < 31:
        raise ValueError(f"shift must be from 1 to 30, not {shift}")


def check_blocks(blocks: Sequence[tuple[int, int, Any, Any]], output: Any, shift: int) -> None:
    """Refuse blocks that read too far, or whose layers do not fit the output's."""
    check_shift(shift)
    width = output.inputs
    if len(blocks) > _MOST_BLOCKS:
        raise ValueError(f"a network has at most {_MOST_BLOCKS} blocks, not {len(blocks)}")
    for index, (left, right, inner, outer) in enumerate(blocks):
        if not (0 < left <= _MOST_REACH and 0 < right <= _MOST_REACH):
            raise ValueError(f"block {index} must read 1 to {_MOST_REACH} rows to either side")
        if (inner.inputs, inner.outputs, outer.outputs) != (3 * width, outer.inputs, width):
            raise ValueError(f"the layers of block {index} do not fit a width of {width}")


def pack(weights: np.ndarray, bias: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Flat weights as [panel][pair of inputs][output][2], and the bias, both padded with zeros."""
    inputs, outputs = weights.shape
    padded = weights
    if inputs % 2 or outputs % PANEL:
        padded = np.zeros((inputs + inputs % 2, outputs + -outputs % PANEL), np.int16)
        padded[:inputs, :outputs] = weights
    room = np.empty(padded.size + _ALIGNMENT // 2, np.int16)
    packed = room[-room.ctypes.data % _ALIGNMENT // 2 :][: padded.size]
    panels = packed.reshape(-1, len(padded) // 2, PANEL, 2)
    for half in range(2):
        panels[..., half] = padded[half::2].reshape(len(padded) // 2, -1, PANEL).swapaxes(0, 1)
    return packed, np.concatenate([bias, np.zeros(-outputs % PANEL, np.int32)])
