"""Gradient descent as every network uses it: one loss, one schedule, one loop."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from thinc.api import Model

#: Called after every step with the steps done, their total and the loss.
Progress = Callable[[int, int, float], None]
#: A network's input, its targets with a column for each output, and a weight for each target.
Batch = tuple[Any, np.ndarray, np.ndarray]

_WARM_UP = 0.03  # of the steps


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """Logits as probabilities."""
    return 0.5 + 0.5 * np.tanh(logits / 2)


def backpropagate(network: Model, batch: Batch) -> float:
    """Add the gradient of the weighted cross-entropy, and return its mean for the first output."""
    inputs, targets, weights = batch
    logits, backprop = network.begin_update(inputs)
    weights = weights / max(weights[:, 0].sum(), np.float32(1))
    backprop((sigmoid(logits) - targets) * weights)
    return float((np.logaddexp(0, logits[:, 0]) - logits[:, 0] * targets[:, 0]) @ weights[:, 0])


def descend(
    network: Model,
    batches: Iterable[Batch],
    steps: int,
    update: Callable[[float], None],
    progress: Progress | None = None,
) -> None:
    """Train in place on `steps` batches.

    `update` applies and clears the gradient. It is given the share of the full learning rate to
    use, which warms up and then falls to zero.
    """
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        loss = backpropagate(network, batch)
        update(min(step / (_WARM_UP * steps), 1 - (step - 1) / steps))
        if progress:
            progress(step, steps, loss)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed NumPy's global generator, from which thinc draws weights, and then put it back."""
    state = np.random.get_state()
    np.random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(state)
