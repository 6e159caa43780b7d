"""The default network for punctuated text, run in NumPy.

One layer embeds each descriptor; the embeddings of a window, side by side, feed two hidden
layers and a sigmoid. Weights and activations are rounded to binary fractions, so every sum is
exact in float32 and a probability does not depend on what else is in the batch.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

import numpy as np

from ..core.context import SLOTS, Key
from ..errors import ModelError
from ..lexicon.descriptors import COLUMNS

#: Stored weights are whole multiples of 1/WEIGHT_SCALE, activations of 1/ACTIVATION_SCALE.
WEIGHT_SCALE, ACTIVATION_SCALE = 256, 128
LAYERS = ("embed", "hidden1", "hidden2", "output")

_LOGIT_STEPS, _LOGIT_LIMIT = 128, 14
_LOGITS = np.arange(-_LOGIT_LIMIT * _LOGIT_STEPS, _LOGIT_LIMIT * _LOGIT_STEPS + 1) / _LOGIT_STEPS
_SIGMOID = np.round(1 / (1 + np.exp(-_LOGITS)), 6)

_CACHE_LIMIT = 60_000  # keys
_BATCH = 512 * len(SLOTS)


class WindowNetwork:
    """The weights, as `<layer>.W` (inputs by outputs) and `<layer>.b`, in int16."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._layers = []
        inputs = len(COLUMNS)
        for name in LAYERS:
            matrix, bias = weights[f"{name}.W"], weights[f"{name}.b"]
            outputs = 1 if name == "output" else len(bias)
            if matrix.shape != (inputs, outputs) or bias.shape != (outputs,):
                raise ModelError(f"layer {name} has shape {matrix.shape}, not {(inputs, outputs)}")
            scale = np.float32(1 / WEIGHT_SCALE)
            self._layers.append((matrix * scale, bias * scale * np.float32(ACTIVATION_SCALE)))
            inputs = outputs * (len(SLOTS) if name == "embed" else 1)
        matrix, bias = self._layers.pop()  # its output is an index into the sigmoid's table
        steps = np.float32(_LOGIT_STEPS / ACTIVATION_SCALE)
        self._output = matrix[:, 0] * steps, bias * steps + np.float32(len(_SIGMOID) / 2)

    def _apply(self, layer: int, inputs: np.ndarray) -> np.ndarray:
        matrix, bias = self._layers[layer]
        outputs = inputs.dot(matrix)
        outputs += bias
        return np.rint(np.maximum(outputs, 0, out=outputs), out=outputs)

    def embed(self, descriptors: np.ndarray) -> np.ndarray:
        """An embedding for each descriptor."""
        return self._apply(0, np.rint(descriptors * np.float32(ACTIVATION_SCALE)))

    def decide(self, windows: np.ndarray) -> np.ndarray:
        """The probability of a boundary for each row of concatenated embeddings."""
        vector, bias = self._output
        logits = self._apply(2, self._apply(1, windows)).dot(vector) + bias
        return _SIGMOID.take(logits.astype(np.intp), mode="clip")


class WindowScorer:
    """Scores windows of keys, and keeps each key's embedding in a bounded table.

    Threads can share it: entries are never changed, and a full table is replaced, not emptied.
    """

    def __init__(
        self, describe: Callable[[Sequence[Key]], np.ndarray], network: WindowNetwork
    ) -> None:
        self.describe = describe
        self.network = network
        self._table: dict[Key, bytes] = {}

    def __call__(self, keys: list[Key]) -> list[float]:
        """A probability for each window of `len(SLOTS)` keys."""
        if len(keys) > _BATCH:
            batches = (self(keys[at : at + _BATCH]) for at in range(0, len(keys), _BATCH))
            return [probability for batch in batches for probability in batch]
        if not keys:
            return []
        rows_in = itemgetter(*keys)
        try:
            rows = b"".join(rows_in(self._table))
        except KeyError:
            rows = b"".join(rows_in(self._table_with(keys)))
        windows = np.frombuffer(rows, np.float32).reshape(len(keys) // len(SLOTS), -1)
        return self.network.decide(windows).tolist()

    def _table_with(self, keys: list[Key]) -> dict[Key, bytes]:
        table = self._table
        if len(table) > _CACHE_LIMIT:
            table = self._table = {}
        missing = [key for key in dict.fromkeys(keys) if key not in table]
        embeddings = self.network.embed(self.describe(missing))
        table.update(zip(missing, map(np.ndarray.tobytes, embeddings), strict=True))
        return table
