"""The student: the word network in PyTorch, where it also learns the teacher's inner states."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import Parameter
from torch.nn.functional import embedding, pad

from recipes.unpunctuated.labels import SCALES
from recipes.unpunctuated.steps import PRECISION, Budget, cross_entropy, rate, resumable
from recipes.unpunctuated.teacher import HINTS
from spacy_sbd.networks.word import OUTPUTS
from spacy_sbd.training.transcripts.examples import Batch, Supply
from spacy_sbd.training.transcripts.network import SIDE_TASKS, Inputs
from spacy_sbd.transcripts.features import CASES, FEATURES, UNKNOWN

WIDTH, HIDDEN = 128, 96
REACHES = ((1, 1), (2, 2), (4, 3), (8, 1), (1, 3), (8, 2), (2, 1), (1, 1))
BATCH = 4096  # rows

_TRUST = 0.6  # the teacher's share of a target, where it has an opinion
_HINT_WEIGHT = 0.03
_ROUND = 128  # rows: a product is compiled anew for each shape
_DROPPED = 16  # of 256 numbers in the words' vectors
_MATRIX_RATE, _WORD_RATE, _OTHER_RATE, _DECAY = 0.007, 0.004, 0.002, 0.04


def _product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    return left.to(PRECISION) @ right.to(PRECISION)


class _Block(torch.autograd.Function):
    """A residual block. Written out, it makes no copies of the neighbours' states."""

    @staticmethod
    def forward(ctx: Any, *arguments: Any) -> torch.Tensor:
        states, present, inner, bias, outer, (left, right) = arguments
        before, own, after = inner.chunk(3)
        hidden = torch.addmm(bias, states, own)
        hidden[left:].addmm_(states[:-left], before)
        hidden[:-right].addmm_(states[right:], after)
        hidden.relu_().mul_(present)
        ctx.kept = states, hidden, before, own, after, outer, left, right
        return torch.addmm(states, hidden, outer)

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        (d_out,), (states, hidden, before, own, after, outer, left, right) = gradients, ctx.kept
        d_hidden = torch.ops.aten.threshold_backward(d_out @ outer.T, hidden, 0)
        d_states = torch.addmm(d_out, d_hidden, own.T)
        d_states[:-left].addmm_(d_hidden[left:], before.T)
        d_states[right:].addmm_(d_hidden[:-right], after.T)
        d_before, d_after = states[:-left].T @ d_hidden[left:], states[right:].T @ d_hidden[:-right]
        d_inner = torch.cat([d_before, states.T @ d_hidden, d_after])
        return d_states, None, d_inner, d_hidden.sum(0), hidden.T @ d_out, None


class Student(torch.nn.Module):
    """`known` holds what is known of each vocabulary entry beforehand: the teacher's embedding
    and the priors. A word's own embedding only corrects a projection of that."""

    def __init__(self, known: np.ndarray) -> None:
        super().__init__()
        self.known = torch.from_numpy(known).to(PRECISION)
        self.words = Parameter(torch.zeros(len(known), WIDTH))
        self.projection = Parameter(0.015 * torch.randn(known.shape[1], WIDTH))
        self.features = Parameter(0.2 * torch.randn(FEATURES, WIDTH))
        self.cases = Parameter(0.05 * torch.randn(CASES, WIDTH))
        self.inner = Parameter((3 * WIDTH) ** -0.5 * torch.randn(len(REACHES), 3 * WIDTH, HIDDEN))
        self.biases = Parameter(torch.zeros(len(REACHES), HIDDEN))
        self.outer = Parameter(0.02 * torch.randn(len(REACHES), HIDDEN, WIDTH))
        self.output = Parameter(0.02 * torch.randn(WIDTH, OUTPUTS + SIDE_TASKS + HINTS))
        self.output_bias = Parameter(torch.zeros(OUTPUTS + SIDE_TASKS + HINTS))

    def forward(self, inputs: Inputs, random: np.random.Generator | None = None) -> torch.Tensor:
        """The logits and hints of each row, with dropout if there is a generator."""
        distinct, index = map(torch.from_numpy, np.unique(inputs.rows, return_inverse=True))
        rows, described, cases, present = map(torch.from_numpy, inputs)
        unknown = torch.nonzero(rows == UNKNOWN)[:, 0]
        vectors = embedding(distinct, self.words, sparse=True)
        padded = pad(distinct, (0, -len(distinct) % _ROUND))
        projected = _product(self.known.index_select(0, padded), self.projection)
        vectors = vectors + projected[: len(distinct)]
        states = vectors.index_select(0, index)
        states.index_add_(0, unknown, described[unknown] @ self.features)
        states = states.to(PRECISION) + _product(torch.eye(CASES)[cases], self.cases)
        kept = present = present.to(PRECISION)
        if random is not None:
            chances = np.frombuffer(random.bytes(states.numel()), np.uint8).reshape(states.shape)
            kept = torch.from_numpy(chances >= _DROPPED).view(torch.uint8).to(PRECISION)
            kept *= present * (256 / (256 - _DROPPED))
        states = states * kept
        stacks = (stack.to(PRECISION) for stack in (self.inner, self.biases, self.outer))
        for *params, reach in zip(*stacks, REACHES, strict=True):
            states = _Block.apply(states, present, *params, reach)
        return _product(states, self.output).float() + self.output_bias

    @torch.no_grad()
    def weights(self) -> dict[str, np.ndarray]:
        """The weights by the names that they have in the file."""
        found = {
            "embed.words": self.words + self.known.float() @ self.projection,
            "embed.features": self.features,
            "embed.cases": self.cases,
            "output.W": self.output[:, :OUTPUTS],
            "output.b": self.output_bias[:OUTPUTS],
        }
        for index, params in enumerate(zip(self.inner, self.biases, self.outer, strict=True)):
            found |= {f"block{index}.{name}": p for name, p in zip("WbV", params, strict=True)}
        return {name: values.detach().numpy() for name, values in found.items()}


class _Muon(torch.optim.Optimizer):
    """Follows the orthogonalised momentum of stacks of matrices, as `training.transcripts.fit`."""

    def __init__(self, params: Sequence[Parameter]) -> None:
        super().__init__(params, {"lr": _MATRIX_RATE})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for param in group["params"]:
            momentum = self.state[param].setdefault("momentum", torch.zeros_like(param))
            change = param.grad + 0.95 * momentum.mul_(0.95).add_(param.grad)
            tall = change.shape[1] > change.shape[2]
            change = change.mT if tall else change
            change = (change / (change.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(PRECISION)
            for _ in range(5):
                square = change @ change.mT
                square = torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315)
                change = torch.baddbmm(change, square, change, beta=3.4445)
            param.mul_(1 - group["lr"] * _DECAY)
            param.sub_(change.mT if tall else change, alpha=group["lr"])


def _loss(found: torch.Tensor, batch: Batch, labels: np.ndarray, hints: float) -> torch.Tensor:
    """The cross-entropy with the text's own labels and the teacher's, and the hints' error."""
    wanted, weights, places = (column[:BATCH] for column in batch[1:])
    taught = ((places >= 0) & (places < len(labels)))[:, None]
    opinions = labels.take(places, axis=0, mode="clip") / SCALES
    soft = 1 / (1 + np.exp(-opinions[:, :OUTPUTS]))
    wanted[:, :OUTPUTS] += taught * np.float32(_TRUST) * (soft - wanted[:, :OUTPUTS])
    loss = cross_entropy(found[:, :-HINTS], wanted, weights)
    errors = (found[:, -HINTS:] - torch.from_numpy(opinions[:, OUTPUTS:])) * torch.from_numpy(
        taught
    )
    return (loss + hints / 2 * errors.square().sum()) / BATCH


def distil(
    supply: Supply,
    labels: np.ndarray,
    known: np.ndarray,
    budget: Budget,
    seed: int,
    checkpoint: Path,
) -> Student:
    """Train a student. `labels` are the teacher's, for the first words of the supply."""
    torch.manual_seed(seed)
    student = Student(known)
    matrices = [student.inner, student.outer]
    others = [
        p for p in student.parameters() if all(p is not q for q in (*matrices, student.words))
    ]
    optimisers = {
        "matrices": _Muon(matrices),
        "words": torch.optim.SparseAdam([student.words], _WORD_RATE),
        "others": torch.optim.AdamW(others, _OTHER_RATE, (0.9, 0.99), 1e-8, _DECAY, fused=True),
    }
    for step, share in resumable(checkpoint, budget, {"student": student, **optimisers}):
        random = np.random.default_rng([seed, step])
        batch = supply.batch(BATCH, random)
        found = student(Inputs(*(column[:BATCH] for column in batch.inputs)), random)
        _loss(found, batch, labels, _HINT_WEIGHT * (1 - 0.7 * share)).backward()
        for optimiser in optimisers.values():
            optimiser.param_groups[0]["lr"] = rate(share) * optimiser.defaults["lr"]
            optimiser.step()
            optimiser.zero_grad()
    return student
