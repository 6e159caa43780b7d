"""The default network for punctuated text: its weights, and the core's scorers that run them.

One layer embeds each descriptor; the embeddings of a window, side by side, feed two hidden
layers and a sigmoid, to whose logit the first stage adds its margin. Weights and activations
are whole numbers, so every sum is exact.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.network.dense import Dense
from ..core.network.gaps import GapLayers
from ..core.network.judge import NetworkJudge, WindowLayers
from ..core.network.whole import WholeScanner
from ..core.scan.found import Found
from ..core.scan.scanner import Scanner
from ..core.scan.settings import ScanSettings
from ..core.schema.candidates import LOGIT_LIMIT, LOGIT_STEPS, PROBABILITIES
from ..core.schema.descriptor import COLUMNS
from ..core.schema.keys import SLOTS, Key
from ..errors import ModelError
from ..lexicon.descriptors import Describer
from .margins import MARGINS
from .migration import migrated

#: Stored weights are whole multiples of 1/WEIGHT_SCALE, activations of 1/ACTIVATION_SCALE.
WEIGHT_SCALE, ACTIVATION_SCALE = 256, LOGIT_STEPS
LAYERS = ("embed", "hidden1", "hidden2", "output")

_WEIGHT_BITS = WEIGHT_SCALE.bit_length() - 1
_CACHE_LIMIT = 60_000  # keys


class WindowNetwork:
    """The weights, as `<layer>.W` (inputs by outputs), `<layer>.b` and MARGINS, in int16."""

    def __init__(self, weights: Mapping[str, np.ndarray], flat_phrases: bool = False) -> None:
        weights = migrated(weights)
        self.margins = weights[MARGINS]
        if self.margins.dtype != np.int16:
            raise ModelError(f"the margins are of {self.margins.dtype}, not int16")
        self._dense = []
        inputs = len(COLUMNS)
        for name in LAYERS:
            matrix, bias = weights[f"{name}.W"], weights[f"{name}.b"]
            outputs = 1 if name == "output" else len(bias)
            if matrix.shape != (inputs, outputs) or bias.shape != (outputs,):
                raise ModelError(f"layer {name} has shape {matrix.shape}, not {(inputs, outputs)}")
            self._dense.append(Dense(matrix, bias.astype(np.int32) * ACTIVATION_SCALE))
            inputs = outputs * (len(SLOTS) if name == "embed" else 1)
        self.layers = WindowLayers(self._dense, self.margins, flat_phrases)

    def embed(self, descriptors: np.ndarray) -> np.ndarray:
        """An embedding for each descriptor."""
        inputs = np.rint(descriptors * ACTIVATION_SCALE).astype(np.int16)
        return self._dense[0].rounded(inputs, _WEIGHT_BITS, True)

    def decide(self, windows: np.ndarray) -> np.ndarray:
        """The network's own probability, with no margin, for rows of concatenated embeddings."""
        values = windows.astype(np.int16)
        for layer in self._dense[1:3]:
            values = layer.rounded(values, _WEIGHT_BITS, True)
        logits = (self._dense[3](values)[:, 0] + WEIGHT_SCALE // 2) >> _WEIGHT_BITS
        return np.take(PROBABILITIES[:-1], logits + LOGIT_LIMIT * LOGIT_STEPS, mode="clip")


class WindowScorer:
    """Judges the scanner's candidates. Threads can share it: each borrows a judge of the core."""

    def __init__(
        self, describe: Describer, network: WindowNetwork, gaps: GapLayers | None = None
    ) -> None:
        self.gaps = gaps
        self.describe = describe
        self.network = network
        self._idle: list[NetworkJudge] = []

    def borrow(self) -> NetworkJudge:
        """A scorer that no other thread has, with the words that it has met before."""
        try:
            return self._idle.pop()
        except IndexError:
            return self._new_scorer()

    def _new_scorer(self) -> NetworkJudge:
        return NetworkJudge(self.network.layers, self.describe.knowledge, _CACHE_LIMIT, self.gaps)

    def reader(self, settings: ScanSettings, lengthy: tuple | None) -> WholeScanner:
        """What reads whole texts with these scorers. `WholeScanner` explains `lengthy`."""
        return WholeScanner(settings, self._idle, self._new_scorer, lengthy)

    def feed(self, scanner: Scanner, piece: str, final: bool) -> Found:
        """The candidates that this piece settles."""
        scorer = self.borrow()
        found = scanner.feed(piece, final, scorer)
        self._idle.append(scorer)
        return found

    def margins(self, keys: Sequence[Key]) -> np.ndarray:
        """The first stage's margin for each recorded window. `schema.first_stage` explains it."""
        return self.network.margins.ravel()[self.describe.cells(keys)]

    def __call__(self, keys: Sequence[Key]) -> list[float]:
        """A probability for each recorded window of `len(SLOTS)` keys."""
        scorer = self.borrow()
        probabilities = scorer.probabilities(keys, self.margins(keys).tolist())
        self._idle.append(scorer)
        return probabilities
