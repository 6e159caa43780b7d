"""Gradient descent for the window network."""

from collections.abc import Callable

import numpy as np
from thinc.api import Adam, Model

from .examples import Examples


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def predict(network: Model, examples: Examples) -> np.ndarray:
    """The thinc network's probability for each example."""
    parts = [slice(at, at + 4096) for at in range(0, len(examples), 4096)]
    logits = [network.predict(examples.batch(part))[:, 0] for part in parts]
    return _sigmoid(np.concatenate([np.zeros(0, np.float32), *logits]))


def backpropagate(network: Model, examples: Examples, chosen: np.ndarray | slice) -> float:
    """Add the gradient of the mean cross-entropy of some examples, and return that loss."""
    logits, backprop = network.begin_update(examples.batch(chosen))
    labels = examples.labels[chosen, None]
    backprop((_sigmoid(logits) - labels) / np.float32(len(labels)))
    return float(np.mean(np.logaddexp(0, logits) - logits * labels))


def fit(
    network: Model,
    examples: Examples,
    *,
    epochs: int,
    rate: float = 0.003,
    batch_size: int = 512,
    decay: float = 0.05,
    seed: int = 0,
    progress: Callable[[int, int, float], None] | None = None,
) -> None:
    """Train in place with Adam, at a rate that warms up and then falls to zero.

    `progress` is called after every step with the steps done, their total and the loss.
    """
    random = np.random.default_rng(seed)
    optimizer = Adam(rate, L2=decay, grad_clip=1.0, use_averages=False)
    batches = -(-len(examples) // batch_size)
    total, step = epochs * batches, 0
    for _ in range(epochs):
        for chosen in np.array_split(random.permutation(len(examples)), batches):
            step += 1
            optimizer.learn_rate = rate * min(step / (0.03 * total), 1 - (step - 1) / total)
            loss = backpropagate(network, examples, chosen)
            network.finish_update(optimizer)
            if progress:
                progress(step, total, loss)
