"""Gradient descent for the window network."""

import numpy as np
from thinc.api import Adam, Model

from ... import arrays
from ...networks.architectures import build_window_network, export_weights, import_weights
from ..descent import Batch, Progress, descend, seeded, sigmoid
from .examples import Examples


def predict(network: Model, examples: Examples) -> np.ndarray:
    """The thinc network's probability for each example."""
    parts = [slice(at, at + 4096) for at in range(0, len(examples), 4096)]
    logits = [network.predict(examples.batch(part))[:, 0] for part in parts]
    return sigmoid(np.concatenate([np.zeros(0, np.float32), *logits]))


def as_batch(examples: Examples, chosen: np.ndarray | slice = slice(None)) -> Batch:
    """Some of the examples, all of equal weight."""
    labels = examples.labels[chosen, None]
    return examples.batch(chosen), labels, np.ones_like(labels)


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
