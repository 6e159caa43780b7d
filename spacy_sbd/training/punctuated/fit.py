"""Gradient descent for the window network."""

import numpy as np
from thinc.api import Adam, Model

from ... import arrays
from ...core.schema.candidates import LOGIT_STEPS
from ...core.schema.first_stage import SETTLED
from ...networks.architectures import build_window_network, export_weights, import_weights
from ...networks.margins import MARGINS
from ..descent import Batch, Progress, descend, seeded, sigmoid
from . import first_stage
from .examples import Examples


def predict(network: Model, examples: Examples) -> np.ndarray:
    """The thinc network's probability for each example."""
    parts = [slice(at, at + 4096) for at in range(0, len(examples), 4096)]
    found = [network.predict(examples.batch(part))[:, 0] for part in parts]
    logits = np.concatenate([np.zeros(0, np.float32), *found])
    margins = network.attrs[MARGINS].ravel()[examples.cells]
    logits = np.where(abs(margins) >= SETTLED, margins / np.float32(LOGIT_STEPS), logits)
    return sigmoid(logits)


def open_cells(network: Model, examples: Examples, new_marks: bool = False) -> None:
    """Leave to the network those plain cases that a user's examples contradict."""
    network.attrs[MARGINS] = first_stage.opened(network.attrs[MARGINS], examples)
    if new_marks:
        network.attrs[MARGINS] = first_stage.for_new_marks(network.attrs[MARGINS], examples)


def as_batch(examples: Examples, chosen: np.ndarray | slice = slice(None)) -> Batch:
    """Some of the examples, with their weights."""
    some = examples.take(chosen)
    return examples.batch(chosen), some.labels[:, None], some.weighting()[:, None]


def open_network(content: bytes | None, seed: int = 0) -> Model:
    """The thinc network of a `punctuated.npz`, or with None a new one."""
    with seeded(seed):
        return build_window_network() if content is None else import_weights(arrays.unpack(content))


def pack_network(network: Model) -> bytes:
    """The content of `punctuated.npz`."""
    return arrays.pack(export_weights(network))


def fit(
    network: Model,
    examples: Examples,
    *,
    epochs: int,
    rate: float = 0.003,
    batch_size: int = 512,
    decay: float = 0.05,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """Train with Adam, in place, and return the network."""
    random = np.random.default_rng(seed)
    optimizer = Adam(rate, L2=decay, grad_clip=1.0, use_averages=False)

    def update(share: float) -> None:
        optimizer.learn_rate = rate * share
        network.finish_update(optimizer)

    count = -(-len(examples) // batch_size)
    batches = (
        as_batch(examples, chosen)
        for _ in range(epochs)
        for chosen in np.array_split(random.permutation(len(examples)), count)
    )
    descend(network, batches, epochs * count, update, progress)
    return network
