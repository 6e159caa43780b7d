"""Training that can be stopped and taken up again, and that can be made to end on time."""

import io
import math
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from spacy_sbd.files import write_bytes

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_HALVES = DEVICE.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
#: Of the matrix products. Where the CPU has bfloat16, that is several times as fast.
PRECISION = torch.bfloat16 if _HALVES else torch.float32

_EVERY = 240  # seconds between checkpoints
_WARMING, _COOLING = 0.03, 0.7  # shares of a run


class Budget(NamedTuple):
    """A stage ends with its steps or its minutes, whichever run out first.

    While the steps are ahead of the clock, the result does not depend on the machine's speed.
    """

    steps: int
    minutes: float = math.inf


def tensor(array: np.ndarray) -> torch.Tensor:
    """An array on the device that trains."""
    return torch.from_numpy(array).to(DEVICE)


def kept(path: Path, make: Callable[[], Mapping[str, Any]]) -> dict[str, np.ndarray]:
    """The arrays in a file, which is made if it is not there."""
    if not path.exists():
        buffer = io.BytesIO()
        np.savez(buffer, **make())
        write_bytes(path, buffer.getvalue())
    with np.load(path) as stored:
        return dict(stored)


def resumable(
    path: Path, budget: Budget, stateful: Mapping[str, Any]
) -> Iterator[tuple[int, float]]:
    """The steps that are still to do, each with the share of the run that lies before it.

    The state of networks and optimisers is kept in `path`. A step must draw its random numbers
    from its own number. A run that has ended stays ended, whatever the budget.
    """
    step, spent, share = 0, 0.0, 0.0
    if path.exists():
        saved = torch.load(path, DEVICE, weights_only=True)
        step, spent, share = saved["progress"]
        for name, thing in stateful.items():
            thing.load_state_dict(saved[name])
    last = time.monotonic()
    began = last - spent
    with tqdm(desc=path.stem, total=budget.steps, initial=step, mininterval=10) as bar:
        while share < 1:
            yield step, share
            bar.update()
            step, now = step + 1, time.monotonic()
            share = max(step / budget.steps, (now - began) / (60 * budget.minutes))
            if share >= 1 or now - last > _EVERY:
                state = {name: thing.state_dict() for name, thing in stateful.items()}
                buffer = io.BytesIO()
                torch.save({**state, "progress": (step, now - began, share)}, buffer)
                write_bytes(path, buffer.getvalue())
                last = now


def rate(share: float) -> float:
    """The share of the highest learning rate: it warms up, stays, and falls to zero."""
    return min(0.05 + share / _WARMING, 1, (1 - share) / _COOLING)


def cross_entropy(logits: torch.Tensor, wanted: np.ndarray, weights: np.ndarray) -> torch.Tensor:
    """The weighted sum over all outputs."""
    return torch.nn.functional.binary_cross_entropy_with_logits(
        logits, tensor(wanted), tensor(weights), reduction="sum"
    )
