"""Gradient descent for the word network."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Adam, Model

from .. import descent
from .examples import Batch, Supply

_MOMENTUM = 0.95


class Rates(NamedTuple):
    """The highest learning rates, and the weight decay."""

    matrices: float = 0.015  #: of the blocks
    words: float = 0.01
    others: float = 0.005
    decay: float = 0.07


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """The matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / np.float32(np.linalg.norm(matrix) + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def _for(network: Model, batch: Batch) -> descent.Batch:
    """Without the targets that a network has no outputs for: a stored one has no side tasks."""
    outputs = len(network.layers[-1].get_param("b"))
    return batch.inputs, batch.targets[:, :outputs], batch.weights[:, :outputs]


def backpropagate(network: Model, batch: Batch) -> float:
    """Add the gradient for a batch, and return the mean cross-entropy of its sentence ends."""
    return descent.backpropagate(network, _for(network, batch))


def fit(
    network: Model,
    batches: Callable[[], Batch],
    steps: int,
    rates: Rates,
    supplies: Sequence[Supply],
    progress: descent.Progress | None = None,
) -> None:
    """Train in place. Of the embeddings, only the rows that the `supplies` use are touched.

    The blocks' matrices follow their orthogonalised momentum (the Muon method), and all else Adam.
    """
    adam = Adam(beta2=0.99, L2=rates.decay, grad_clip=1.0, use_averages=False)
    used = [supply.rows() for supply in supplies]
    rows = {name: np.unique(np.concatenate([own[name] for own in used])) for name in used[0]}
    momenta: dict[tuple[int, str], np.ndarray] = {}
    params = [(layer, name) for layer in network.layers for name in layer.param_names]

    def update(share: float) -> None:
        for layer, name in params:
            key, values, gradient = (layer.id, name), layer.get_param(name), layer.get_grad(name)
            part: Any = rows.get(name, slice(None))
            if "reach" in layer.attrs and values.ndim == 2:
                momentum = momenta[key] = _MOMENTUM * momenta.get(key, 0) + gradient
                change = _orthogonal(gradient + _MOMENTUM * momentum) + rates.decay * values
                values -= share * rates.matrices * change
            else:
                adam.learn_rate = share * (rates.words if name in rows else rates.others)
                values[part], _ = adam(key, values[part], gradient[part])
            gradient[part] = 0

    descent.descend(
        network, (_for(network, batches()) for _ in range(steps)), steps, update, progress
    )
