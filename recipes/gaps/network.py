"""Train the network for gaps, and set how sure it must be."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from thinc.api import Adam, Linear, Model, NumpyOps, Relu, chain

from recipes.gaps.examples import Prepared
from spacy_sbd.core.schema.candidates import LOGIT_STEPS
from spacy_sbd.core.schema.gaps import GAP_COLUMNS
from spacy_sbd.networks.gaps import GAP_LAYERS
from spacy_sbd.networks.window import WEIGHT_SCALE
from spacy_sbd.training.descent import descend, seeded

_HIDDEN, _SECOND, _BATCH = 32, 16, 256
#: A false cut weighs so many misses, so that the network attends to the surest gaps.
_FALSE_WEIGHT = 4
_MOST_EDITED = 8000  # gaps of one source
_GRAIN = 4  # weights are multiples of this, which makes the file smaller


def lessons(prepared: Sequence[Prepared], seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and labels of some languages."""
    random = np.random.default_rng(seed)
    taught = [gaps for each in prepared for gaps in each.taught]
    edited = [
        random.permutation(rows)[:_MOST_EDITED] for p in prepared for rows, _ in p.edited.values()
    ]
    labels = np.concatenate([*(gaps.labels for gaps in taught), np.zeros(sum(map(len, edited)))])
    return np.vstack([*(gaps.rows for gaps in taught), *edited]), labels.astype(np.float32)


def new_network(seed: int) -> Model:
    """With random weights."""
    with seeded(seed):
        layers: list[Any] = [Relu(_HIDDEN, GAP_COLUMNS), Relu(_SECOND, _HIDDEN), Linear(1, _SECOND)]
        network = chain(*layers).initialize()
    for node in network.walk():
        node.ops = NumpyOps(use_blis=False)
    return network


def fit(network: Model, prepared: Sequence[Prepared], epochs: int, rate: float, seed: int) -> Model:
    """A copy of the network that has learned from these languages."""
    rows, labels = lessons(prepared, seed)
    network, random = network.copy(), np.random.default_rng(seed)
    weights = np.where(labels > 0, np.float32(1), np.float32(_FALSE_WEIGHT))
    optimizer = Adam(rate, L2=0.02, grad_clip=1.0, use_averages=False)

    def update(share: float) -> None:
        optimizer.learn_rate = rate * share
        network.finish_update(optimizer)

    count = -(-len(rows) // _BATCH)
    batches = (
        (rows[some] * np.float32(1 / LOGIT_STEPS), labels[some, None], weights[some, None])
        for _ in range(epochs)
        for some in np.array_split(random.permutation(len(rows)), count)
    )
    descend(network, batches, epochs * count, update)
    return network


def exported(network: Model) -> dict[str, np.ndarray]:
    """The layers' arrays."""
    found = {}
    for name, layer in zip(GAP_LAYERS, network.layers, strict=True):
        weights = np.vstack([np.asarray(layer.get_param("W")).T, np.asarray(layer.get_param("b"))])
        grain = _GRAIN if name == GAP_LAYERS[0] else 1
        found[name] = (np.rint(weights * WEIGHT_SCALE / grain) * grain).astype(np.int16)
    return found


def logits(layers: dict[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    """What exported layers give for some gaps, but for the core's rounding."""
    values = rows * np.float32(1 / LOGIT_STEPS)
    for name in GAP_LAYERS:
        weights = layers[name] * np.float32(1 / WEIGHT_SCALE)
        values = np.maximum(values, 0) @ weights[:-1] + weights[-1]
    return values[:, 0]
