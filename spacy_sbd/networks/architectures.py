"""The window network in thinc, for training. `window.py` runs its weights."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from thinc.api import Linear, Model, NumpyOps, Relu, chain

from ..core.schema.candidates import LOGIT_STEPS
from ..core.schema.descriptor import COLUMNS
from ..core.schema.first_stage import WIDEST_OPEN
from ..core.schema.keys import SLOTS
from .margins import MARGINS, plain_margins
from .migration import migrated
from .window import LAYERS, WEIGHT_SCALE

#: The descriptors of the distinct keys in a batch, and for each candidate the rows of its window.
#: A third array may give each candidate's cell, whose margin is then added to its logit.
Windows = tuple[np.ndarray, ...]


def build_window_network(
    embedding: int = 32, hidden: int = 112, second: int = 32
) -> Model[Windows, np.ndarray]:
    """A network from windows to logits, with random weights. Its first stage is in `attrs`."""
    layers: list[Any] = [
        Relu(embedding, len(COLUMNS)),
        Relu(hidden, embedding * len(SLOTS)),
        Relu(second, hidden),
        Linear(1, second),
    ]
    inner: Any = chain(Model("windows", _embed_windows, layers=layers[:1]), *layers[1:])
    network: Any = Model("staged", _add_margins, layers=[inner], attrs={MARGINS: plain_margins()})
    for name, layer in zip(LAYERS, layers, strict=True):
        layer.initialize()
        network.set_ref(name, layer)
    for node in network.walk():
        node.ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is up to three times as fast
    return network


def _add_margins(model: Model, windows: Windows, is_train: bool) -> tuple[np.ndarray, Callable]:
    """Every cell counts as open here, so that the network is ready if one is opened later."""
    logits, backprop = model.layers[0](windows[:2], is_train)
    if len(windows) > 2:
        margins = model.attrs[MARGINS].ravel()[windows[2]].clip(-WIDEST_OPEN, WIDEST_OPEN)
        logits = logits + margins[:, None] * np.float32(1 / LOGIT_STEPS)
    return logits, backprop


def _embed_windows(model: Model, windows: Windows, is_train: bool) -> tuple[np.ndarray, Callable]:
    """Embed each distinct descriptor once, and lay the embeddings of each window side by side."""
    descriptors, rows = windows
    layer: Any = model.layers[0]
    ops: Any = model.ops
    embedded = np.maximum(descriptors @ layer.get_param("W").T + layer.get_param("b"), 0)

    def backprop(gradient: np.ndarray) -> Windows:
        summed = np.zeros_like(embedded)
        ops.scatter_add(summed, rows.ravel(), gradient.reshape(rows.size, -1))
        summed *= embedded > 0
        layer.inc_grad("W", summed.T @ descriptors)
        layer.inc_grad("b", summed.sum(axis=0))
        return windows

    return embedded[rows].reshape(len(rows), -1), backprop


def export_weights(network: Model) -> dict[str, np.ndarray]:
    """The weights, rounded, as `WindowNetwork` takes them."""
    weights = {
        f"{name}.{param}": np.ascontiguousarray(
            np.rint(np.asarray(network.get_ref(name).get_param(param)).T * WEIGHT_SCALE), np.int16
        )
        for name in LAYERS
        for param in "Wb"
    }
    return {**weights, MARGINS: network.attrs[MARGINS]}


def import_weights(weights: Mapping[str, np.ndarray]) -> Model[Windows, np.ndarray]:
    """A network that starts from exported weights."""
    network = build_window_network(*(len(weights[f"{name}.b"]) for name in LAYERS[:3]))
    weights = migrated(weights)
    network.attrs[MARGINS] = weights[MARGINS]
    for name in LAYERS:
        for param in "Wb":
            values: Any = weights[f"{name}.{param}"].T / WEIGHT_SCALE
            network.get_ref(name).set_param(param, values.astype(np.float32, order="C"))
    return network
