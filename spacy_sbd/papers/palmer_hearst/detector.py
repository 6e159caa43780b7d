"""Runs the 1994 system: windows, descriptors, and its network in NumPy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ... import arrays
from ...engine.detection import Detector, Scored
from ...lexicon.abbreviations import collect
from ...lexicon.descriptors import Describer
from ...model import Model
from ...options import Options
from .. import parts
from .descriptors import Descriptors
from .settings import Settings
from .windows import Key, Windows

NETWORK = "network.npz"
_BATCH = 1024  # windows


class Network:
    """Sigmoid hidden units and one sigmoid output. Each layer has weights `.W` and biases `.b`."""

    def __init__(self, weights: Mapping[str, np.ndarray], inputs: int, hidden: int) -> None:
        self.weights = dict(weights)
        for name, shape in {"hidden": (hidden, inputs), "output": (1, hidden)}.items():
            if weights[f"{name}.W"].shape != shape or weights[f"{name}.b"].shape != shape[:1]:
                raise ValueError(f"its {name} layer is not of the config's shape, {shape}")

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """The output for each row. Rows are summed one by one, so batching changes nothing."""
        values = np.ascontiguousarray(inputs, np.float64)
        for name in ("hidden", "output"):
            sums = [(values * unit).sum(axis=1) for unit in self.weights[f"{name}.W"]]
            values = (1 + np.tanh((np.stack(sums, axis=1) + self.weights[f"{name}.b"]) / 2)) / 2
        return values[:, 0].round(6)


def descriptors_for(known: Describer, settings: Settings) -> Descriptors:
    """The descriptors that the settings ask for."""
    return Descriptors(known, settings.categories, settings.extras, settings.abbreviations)


def inputs_for(keys: Sequence[Key], describe: Descriptors, context: int) -> np.ndarray:
    """For windows of `context` keys, an array of windows by tokens by columns."""
    rows = {key: row for row, key in enumerate(dict.fromkeys([Key(), *keys]))}
    table = describe(list(rows))
    return table[np.array([rows[key] for key in keys], np.intp).reshape(-1, context)]


class PalmerHearstDetector:
    """Labels every period, question mark and exclamation point of one text."""

    def __init__(
        self, settings: Settings, describe: Descriptors, network: Network, newlines: int
    ) -> None:
        self._windows = Windows(*settings.sides, newlines)
        self._context, self._describe, self._network = settings.context, describe, network

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._windows.settled

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles."""
        found = self._windows.feed(piece, final)
        scores: list[float] = []
        step = _BATCH * self._context
        for at in range(0, len(found.keys), step):
            inputs = inputs_for(found.keys[at : at + step], self._describe, self._context)
            scores += self._network(inputs.reshape(len(inputs), -1)).tolist()
        return parts.scored(found.offsets, found.kinds, scores)


def detector_factory(model: Model, options: Options) -> Callable[[], Detector]:
    """A function that gives a new detector for each text."""
    settings, known = parts.stored(Settings, model), model.describer
    if options.abbreviations:
        if settings.abbreviations != "list":
            raise ValueError(
                f"{model.source} was trained without a list: it takes no abbreviations"
            )
        known = replace(
            known, abbreviations={**known.abbreviations, **collect(options.abbreviations)}
        )
    describe = descriptors_for(known, settings)
    inputs = settings.context * describe([Key()]).shape[1]
    network = model.read(
        NETWORK, lambda data: Network(arrays.unpack(data), inputs, settings.hidden)
    )
    return partial(
        PalmerHearstDetector, settings, describe, network, parts.newlines(options.line_breaks)
    )
