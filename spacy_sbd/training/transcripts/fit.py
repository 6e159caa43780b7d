"""Gradient descent for the word network."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from thinc.api import Adam, Model

from .examples import Batch

#: Called after every step with the steps done, their total and the loss.
Progress = Callable[[int, int, float], None]

_MOMENTUM = 0.95


class Rates(NamedTuple):
    """The highest learning rates, and the weight decay."""

    matrices: float = 0.015  #: of the blocks
    words: float = 0.01
    others: float = 0.005
    decay: float = 0.07


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """Logits as probabilities."""
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """The matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / np.float32(np.linalg.norm(matrix) + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def backpropagate(network: Model, batch: Batch) -> float:
    """Add the gradient for a batch, and return the mean cross-entropy of its sentence ends."""
    inputs, targets, weights = batch
    logits, backprop = network.begin_update(inputs)
    weights = weights / max(weights[:, 0].sum(), np.float32(1))
    backprop((sigmoid(logits) - targets) * weights)
    return float((np.logaddexp(0, logits[:, 0]) - logits[:, 0] * targets[:, 0]) @ weights[:, 0])


def fit(
    network: Model,
    batches: Callable[[], Batch],
    steps: int,
    rates: Rates,
    progress: Progress | None = None,
) -> None:
    """Train in place, at rates that warm up and then fall to zero.

    The blocks' matrices follow their orthogonalised momentum (the Muon method), and all else Adam.
    """
    adam = Adam(beta2=0.99, L2=rates.decay, grad_clip=1.0, use_averages=False)
    momenta: dict[tuple[int, str], np.ndarray] = {}
    params = [(layer, name) for layer in network.layers for name in layer.param_names]
    for step in range(1, steps + 1):
        share = min(step / (0.03 * steps), 1 - (step - 1) / steps)
        loss = backpropagate(network, batches())
        for layer, name in params:
            key, values, gradient = (layer.id, name), layer.get_param(name), layer.get_grad(name)
            if "reach" in layer.attrs and values.ndim == 2:
                momentum = momenta[key] = _MOMENTUM * momenta.get(key, 0) + gradient
                change = _orthogonal(gradient + _MOMENTUM * momentum) + rates.decay * values
                values -= share * rates.matrices * change
                gradient.fill(0)
            else:
                adam.learn_rate = share * (rates.words if name == "words" else rates.others)
                values, gradient = adam(key, values, gradient)
            layer.set_param(name, values)
            layer.set_grad(name, gradient)
        if progress:
            progress(step, steps, loss)
