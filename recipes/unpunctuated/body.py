"""The layers of the word network after its embeddings, in PyTorch, and their optimisers."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn import Parameter

from recipes.unpunctuated.steps import DEVICE, PRECISION, tensor
from spacy_sbd.networks.word import OUTPUTS
from spacy_sbd.training.transcripts.network import Inputs
from spacy_sbd.transcripts.features import CASES

DECAY = 0.04
_DROPPED = 16  # of 256 numbers in the words' vectors


def product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """A matrix product, in the quickest precision."""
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


class Body(torch.nn.Module):
    """From the vectors of words to their logits. A subclass makes the vectors."""

    def __init__(
        self, width: int, hidden: int, reaches: Sequence[tuple[int, int]], outputs: int
    ) -> None:
        super().__init__()
        self.reaches, blocks = reaches, len(reaches)
        self.cases = Parameter(0.05 * torch.randn(CASES, width))
        self.inner = Parameter((3 * width) ** -0.5 * torch.randn(blocks, 3 * width, hidden))
        self.biases = Parameter(torch.zeros(blocks, hidden))
        self.outer = Parameter(0.02 * torch.randn(blocks, hidden, width))
        self.output = Parameter(0.02 * torch.randn(width, outputs))
        self.output_bias = Parameter(torch.zeros(outputs))

    def read(
        self, vectors: torch.Tensor, inputs: Inputs, random: np.random.Generator | None
    ) -> torch.Tensor:
        """The outputs for each row, with dropout if there is a generator."""
        cases = torch.eye(CASES, device=DEVICE)[tensor(inputs.cases)]
        states = vectors.to(PRECISION) + product(cases, self.cases)
        kept = present = tensor(inputs.present).to(PRECISION)
        if random is not None:
            chances = np.frombuffer(random.bytes(states.numel()), np.uint8).reshape(states.shape)
            kept = tensor(chances >= _DROPPED).view(torch.uint8).to(PRECISION)
            kept *= present * (256 / (256 - _DROPPED))
        states = states * kept
        stacks = (stack.to(PRECISION) for stack in (self.inner, self.biases, self.outer))
        for *params, reach in zip(*stacks, self.reaches, strict=True):
            states = _Block.apply(states, present, *params, reach)
        return product(states, self.output).float() + self.output_bias

    def named(self, embeddings: dict[str, torch.Tensor]) -> dict[str, np.ndarray]:
        """Its weights and these, by the names that they have in the file."""
        found = {
            "embed.cases": self.cases,
            "output.W": self.output[:, :OUTPUTS],
            "output.b": self.output_bias[:OUTPUTS],
        } | embeddings
        for index, params in enumerate(zip(self.inner, self.biases, self.outer, strict=True)):
            found |= {f"block{index}.{name}": p for name, p in zip("WbV", params, strict=True)}
        return {name: values.detach().cpu().numpy() for name, values in found.items()}

    def optimisers(
        self, matrices: float, others: float, without: Iterable[Parameter] = ()
    ) -> dict[str, torch.optim.Optimizer]:
        """For the blocks' matrices and for the other weights, with their highest rates."""
        taken = {id(param) for param in (self.inner, self.outer, *without)}
        rest = [param for param in self.parameters() if id(param) not in taken]
        return {
            "matrices": Muon([self.inner, self.outer], matrices),
            "others": torch.optim.AdamW(rest, others, (0.9, 0.99), 1e-8, DECAY, fused=True),
        }


class Muon(torch.optim.Optimizer):
    """Follows the orthogonalised momentum of stacks of matrices, as `training.transcripts.fit`."""

    def __init__(self, params: Sequence[Parameter], rate: float) -> None:
        super().__init__(params, {"lr": rate})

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
            param.mul_(1 - group["lr"] * DECAY)
            param.sub_(change.mT if tall else change, alpha=group["lr"])


def descend(optimisers: Iterable[torch.optim.Optimizer], share: float) -> None:
    """Follow the gradient, at a share of each highest rate."""
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = share * optimiser.defaults["lr"]
        optimiser.step()
        optimiser.zero_grad()
