"""One network for several languages, with a table of embeddings for each."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import Parameter
from torch.nn.functional import pad

from recipes.unpunctuated.body import Body, descend, product
from recipes.unpunctuated.languages.tables import Table
from recipes.unpunctuated.steps import DEVICE, Budget, cross_entropy, resumable, tensor
from spacy_sbd.networks.word import OUTPUTS
from spacy_sbd.training.transcripts.examples import Batch, Supply
from spacy_sbd.training.transcripts.network import SIDE_TASKS, Inputs
from spacy_sbd.transcripts.affixes import ENDING
from spacy_sbd.transcripts.features import FEATURES

#: The embeddings are narrower than the network, since they are most of a file.
WIDTH, HIDDEN, NARROW = 96, 96, 64
REACHES = ((1, 1), (2, 1), (1, 2), (4, 3), (8, 3), (1, 1), (3, 2), (6, 1), (2, 1))
BATCH = 4096  # rows

_TOGETHER = 4  # supplies in a batch
_MATRIX_RATE, _ROW_RATE, _OTHER_RATE = 0.007, 0.008, 0.0012
_SLOWER = 0.35  # the projections learn at this share of the other rate
_WARMING, _OWN_WARMING = 0.01, 10  # a share of the shared run, and steps of a later one


class Stage(NamedTuple):
    """Its rates fall evenly, between these shares of the highest."""

    number: int
    first: float
    last: float


SHARED, OWN, NEWS = Stage(0, 1, 0.3), Stage(1, 0.3, 0.15), Stage(2, 0.2, 0)
#: For the share of a stage that is done: supplies, each with its language's index and its weight.
Mixture = Callable[[float], Sequence[tuple[int, Supply, float]]]


class Shared(Body):
    """A word's vector is the sum of its rows: its own, its affixes' and their short endings'.

    Each row only corrects a projection of what is known of it, which all languages share.
    """

    def __init__(self, tables: Sequence[Table]) -> None:
        super().__init__(WIDTH, HIDDEN, REACHES, OUTPUTS + SIDE_TASKS)
        self._tables, self._shorter = tables, [table.shorter() for table in tables]
        # The rows of all languages are sorted by their kind, and the last stands for none.
        kinds = np.concatenate([table.kinds() for table in tables])
        order = np.argsort(kinds, kind="stable")
        self._none, self._edges = len(order), np.cumsum(np.bincount(kinds, minlength=3))
        self._places = np.split(order.argsort(), np.cumsum([len(t.known) for t in tables])[:-1])
        for places, table in zip(self._places, tables, strict=True):
            places[len(table.entries) + 1] = self._none
        self._known = tensor(np.concatenate([table.known for table in tables])[order])
        self.projections = Parameter(0.008 / _SLOWER * torch.randn(3, self._known.shape[1], NARROW))
        self.languages = Parameter(0.05 * torch.randn(len(tables), WIDTH))
        #: A row's correction, then the mean square of its gradient and the weight of that mean.
        self.rows: torch.Tensor
        self.register_buffer("rows", torch.zeros(len(order), NARROW + 2))

    def _parts(self, language: int, inputs: Inputs) -> np.ndarray:
        shorter, first = self._shorter[language], len(self._tables[language].entries) + 1
        short = shorter[inputs.affixes[:, ENDING]]
        affixes = np.column_stack([inputs.affixes, short, shorter[short]])
        return self._places[language][np.column_stack([inputs.rows, first + affixes])]

    def _vectors(self, rows: np.ndarray) -> torch.Tensor:
        """Those of some rows, in rising order, and then zeros for none."""
        self._read = tensor(rows)
        self._own = self.rows[:, :NARROW].index_select(0, self._read).requires_grad_()
        known = self._known.index_select(0, self._read)
        by_kind = known.split(np.diff(rows.searchsorted(self._edges), prepend=0).tolist())
        projected = torch.cat(list(map(product, by_kind, _SLOWER * self.projections)))
        return pad(self._own + projected, (0, 0, 0, 1))

    def forward(
        self, batches: Sequence[tuple[int, Inputs]], random: np.random.Generator | None = None
    ) -> torch.Tensor:
        """The logits for the inputs of some languages, end to end."""
        parts = np.concatenate([self._parts(*batch) for batch in batches])
        present = parts < self._none
        distinct, index = np.unique(parts[present], return_inverse=True)
        words = tensor(np.nonzero(present)[0])
        found = self._vectors(distinct).index_select(0, tensor(index))
        vectors = pad(
            found.new_zeros(len(parts), NARROW).index_add_(0, words, found), (0, WIDTH - NARROW)
        )
        own = [self.languages[language].expand(len(i.rows), -1) for language, i in batches]
        inputs = Inputs(*map(np.concatenate, zip(*(i for _, i in batches), strict=True)))
        return self.read(vectors + torch.cat(own), inputs, random)

    @torch.no_grad()
    def correct(self, rate: float) -> None:
        """Follow the gradient of the rows that were last read, each scaled by its usual size."""
        gradient, rows = self._own.grad, self.rows.index_select(0, self._read)
        assert gradient is not None
        rows[:, -2].lerp_(gradient.square().mean(1), 0.02)
        rows[:, -1].mul_(0.98).add_(0.02)
        rows[:, :NARROW] -= gradient * (rate / ((rows[:, -2] / rows[:, -1]).sqrt() + 1e-6))[:, None]
        self.rows.index_copy_(0, self._read, rows)

    @torch.no_grad()
    def alone(self, language: int) -> "Shared":
        """A copy for one of the languages."""
        copy, state = Shared([self._tables[language]]).to(DEVICE), self.state_dict()
        kept = self._places[language] < self._none
        rows = torch.zeros_like(copy.rows)
        rows[tensor(copy._places[0][kept])] = self.rows[tensor(self._places[language][kept])]
        copy.load_state_dict(state | {"rows": rows, "languages": self.languages[language, None]})
        return copy

    @torch.no_grad()
    def weights(self) -> dict[str, np.ndarray]:
        """Those of the first language by their names in the file, with all sums made."""
        table, shorter = self._tables[0], tensor(self._shorter[0])
        vectors = self._vectors(np.arange(self._none))[tensor(self._places[0])]
        words, affixes = vectors.tensor_split([len(table.entries) + 1])
        affixes = affixes + affixes[shorter] + affixes[shorter[shorter]]
        words[1:] += affixes[tensor(table.affixes.of_words(table.entries))].sum(1)
        return self.named(
            {
                "embed.words": words,
                "embed.affixes": affixes,
                "embed.features": torch.zeros(FEATURES, WIDTH),
                "embed.cases": self.cases + self.languages[0],
            }
        )


def train(
    network: Shared, stage: Stage, mixture: Mixture, budget: Budget, seed: int, checkpoint: Path
) -> None:
    """Train for one stage."""
    optimisers = network.optimisers(_MATRIX_RATE, _OTHER_RATE)
    for step, done in resumable(checkpoint, budget, {"network": network, **optimisers}):
        languages, supplies, weights = zip(*mixture(done), strict=True)
        random = np.random.default_rng([seed, stage.number, step])
        count = _TOGETHER if len(supplies) > 1 else 1
        chosen = random.choice(len(supplies), count, p=np.array(weights) / sum(weights)).tolist()
        batches = [supplies[at].batch(BATCH // count - 100, random) for at in chosen]
        inputs = [(languages[at], batch.inputs) for at, batch in zip(chosen, batches, strict=True)]
        found, batch = network(inputs, random), Batch.join(batches)
        (cross_entropy(found, batch.targets, batch.weights) / BATCH).backward()
        warmed = (
            0.05 + done / _WARMING if stage == SHARED else stage.first * (step + 1) / _OWN_WARMING
        )
        rate = min(warmed, stage.first + (stage.last - stage.first) * done)
        descend(optimisers.values(), rate)
        network.correct(rate * _ROW_RATE)
