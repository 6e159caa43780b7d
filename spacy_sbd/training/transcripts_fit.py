"""Gradient descent for the word network."""

from collections.abc import Callable

import numpy as np
from thinc.api import Adam, Model

from .transcripts_examples import Batch

#: Called after every step with the steps done, their total and the loss.
Progress = Callable[[int, int, float], None]

_MATRIX_RATE, _WORD_RATE, _OTHER_RATE = 0.015, 0.01, 0.005
_MOMENTUM = 0.95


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
    *,
    rate: float = 1.0,
    decay: float = 0.05,
    progress: Progress | None = None,
) -> None:
    """Train in place, at `rate` times the usual rates, which warm up and then fall to zero.

    The blocks' matrices follow their orthogonalised momentum (the Muon method), and all else Adam.
    """
    adam = Adam(beta2=0.99, L2=decay, grad_clip=1.0, use_averages=False)
    momenta: dict[tuple[int, str], np.ndarray] = {}
    params = [(layer, name) for layer in network.layers for name in layer.param_names]
    for step in range(1, steps + 1):
        share = rate * min(step / (0.03 * steps), 1 - (step - 1) / steps)
        loss = backpropagate(network, batches())
        for layer, name in params:
            key, values, gradient = (layer.id, name), layer.get_param(name), layer.get_grad(name)
            if "reach" in layer.attrs and values.ndim == 2:
                momentum = momenta[key] = _MOMENTUM * momenta.get(key, 0) + gradient
                change = _orthogonal(gradient + _MOMENTUM * momentum) + decay * values
                values -= share * _MATRIX_RATE * change
                gradient.fill(0)
            else:
                adam.learn_rate = share * (_WORD_RATE if name == "words" else _OTHER_RATE)
                values, gradient = adam(key, values, gradient)
            layer.set_param(name, values)
            layer.set_grad(name, gradient)
        if progress:
            progress(step, steps, loss)
