"""The student: the word network in PyTorch, where it also learns the teacher's inner states."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import Parameter
from torch.nn.functional import embedding, pad

from recipes.unpunctuated.body import Body, descend, product
from recipes.unpunctuated.labels import SCALES
from recipes.unpunctuated.steps import (
    DEVICE,
    PRECISION,
    Budget,
    cross_entropy,
    rate,
    resumable,
    tensor,
)
from recipes.unpunctuated.teacher import HINTS
from spacy_sbd.networks.word import OUTPUTS
from spacy_sbd.training.transcripts.examples import Batch, Supply
from spacy_sbd.training.transcripts.network import SIDE_TASKS, Inputs
from spacy_sbd.transcripts.features import FEATURES, UNKNOWN

WIDTH, HIDDEN = 128, 96
REACHES = ((1, 1), (2, 2), (4, 3), (8, 1), (1, 3), (8, 2), (2, 1), (1, 1))
BATCH = 4096  # rows

_TRUST = 0.6  # the teacher's share of a target, where it has an opinion
_HINT_WEIGHT = 0.03
_ROUND = 128  # rows: a product is compiled anew for each shape
_MATRIX_RATE, _WORD_RATE, _OTHER_RATE = 0.007, 0.004, 0.002


class Student(Body):
    """`known` holds what is known of each vocabulary entry beforehand: the teacher's embedding
    and the priors. A word's own embedding only corrects a projection of that."""

    def __init__(self, known: np.ndarray) -> None:
        super().__init__(WIDTH, HIDDEN, REACHES, OUTPUTS + SIDE_TASKS + HINTS)
        self.known = tensor(known).to(PRECISION)
        self.words = Parameter(torch.zeros(len(known), WIDTH))
        self.projection = Parameter(0.015 * torch.randn(known.shape[1], WIDTH))
        self.features = Parameter(0.2 * torch.randn(FEATURES, WIDTH))

    def forward(self, inputs: Inputs, random: np.random.Generator | None = None) -> torch.Tensor:
        """The logits and hints of each row, with dropout if there is a generator."""
        distinct, index = map(tensor, np.unique(inputs.rows, return_inverse=True))
        unknown = np.flatnonzero(inputs.rows == UNKNOWN)
        vectors = embedding(distinct, self.words, sparse=True)
        padded = pad(distinct, (0, -len(distinct) % _ROUND))
        projected = product(self.known.index_select(0, padded), self.projection)
        states = (vectors + projected[: len(distinct)]).index_select(0, index)
        states.index_add_(0, tensor(unknown), tensor(inputs.features[unknown]) @ self.features)
        return self.read(states, inputs, random)

    @torch.no_grad()
    def weights(self) -> dict[str, np.ndarray]:
        """The weights by the names that they have in the file."""
        words = self.words + self.known.float() @ self.projection
        return self.named({"embed.words": words, "embed.features": self.features})


def _loss(found: torch.Tensor, batch: Batch, labels: np.ndarray, hints: float) -> torch.Tensor:
    """The cross-entropy with the text's own labels and the teacher's, and the hints' error."""
    wanted, weights, places = (column[:BATCH] for column in batch[1:])
    taught = ((places >= 0) & (places < len(labels)))[:, None]
    opinions = labels.take(places, axis=0, mode="clip") / SCALES
    soft = 1 / (1 + np.exp(-opinions[:, :OUTPUTS]))
    wanted[:, :OUTPUTS] += taught * np.float32(_TRUST) * (soft - wanted[:, :OUTPUTS])
    loss = cross_entropy(found[:, :-HINTS], wanted, weights)
    errors = (found[:, -HINTS:] - tensor(opinions[:, OUTPUTS:])) * tensor(taught)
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
    student = Student(known).to(DEVICE)
    optimisers = student.optimisers(_MATRIX_RATE, _OTHER_RATE, [student.words])
    optimisers["words"] = torch.optim.SparseAdam([student.words], _WORD_RATE)
    for step, share in resumable(checkpoint, budget, {"student": student, **optimisers}):
        random = np.random.default_rng([seed, step])
        batch = supply.batch(BATCH, random)
        found = student(Inputs(*(column[:BATCH] for column in batch.inputs)), random)
        _loss(found, batch, labels, _HINT_WEIGHT * (1 - 0.7 * share)).backward()
        descend(optimisers.values(), rate(share))
    return student
