"""The teacher: a pretrained encoder, tuned to put marks and capitals back."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from recipes.unpunctuated.steps import (
    DEVICE,
    PRECISION,
    Budget,
    cross_entropy,
    rate,
    resumable,
    tensor,
)
from recipes.unpunctuated.text import PARTS, Text
from spacy_sbd.training.transcripts.spelling import WEIGHTS, targets

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
CREDIT = {
    "name": f"{ENCODER} (the teacher)",
    "source": f"https://huggingface.co/{ENCODER}",
    "commit": REVISION,
    "licence": "Apache-2.0",
}
#: The student also learns so many principal components of the teacher's inner states.
HINTS = 43

_WINDOW, _BATCH = 126, 12  # pieces of words, and windows
_MARGIN = 8  # pieces at either end of a window that are only context when labelling
_MOST_PIECES = 4  # of a word
_LAYERS = 5  # of six: the last serves the meaning of whole sentences
_INNER = 3  # the layer that the hints come from, besides the last
_RATE = 3e-4


@cache
def _tokenizer() -> Any:
    return AutoTokenizer.from_pretrained(ENCODER, revision=REVISION)


class Pieces:
    """The encoder's pieces of some words, in lower case."""

    def __init__(self, types: Sequence[str]) -> None:
        tokenizer = _tokenizer()
        lowered = [word[:32].lower().replace("’", "'") for word in types]
        found = tokenizer(lowered, add_special_tokens=False)["input_ids"]
        #: A row for each word, filled up with zeros.
        self.table = np.zeros((len(types), _MOST_PIECES), np.int16)
        for row, ids in zip(self.table, found, strict=True):
            kept = ids[:-1][: _MOST_PIECES - 1] + ids[-1:] or [tokenizer.unk_token_id]
            row[: len(kept)] = kept
        self._first, self._last = tokenizer.cls_token_id, tokenizer.sep_token_id

    def of(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The pieces of a run of words, and the place of each word's last piece."""
        rows = self.table[words]
        return rows[rows > 0], np.cumsum((rows > 0).sum(axis=1)) - 1

    def windows(self, rows: Sequence[np.ndarray]) -> torch.Tensor:
        """Equally long runs of pieces, as the encoder takes them."""
        ends = ((0, 0), (self._first, self._last))
        return tensor(np.pad(rows, ((0, 0), (1, 1)), constant_values=ends)).long()


class Teacher(torch.nn.Module):
    """Judges the gap after each piece from the states on both sides of it."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            revision=REVISION,
            add_pooling_layer=False,
            num_hidden_layers=_LAYERS,
            attn_implementation="eager",  # the fused kernel is slow in bfloat16
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(2 * self.encoder.config.hidden_size, len(WEIGHTS))
        self.head.bias.data[:] = -2  # most words have no mark and no capital
        self.eval()  # no dropout: hardly any text is read twice

    def forward(self, windows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits and the inner states of each piece."""
        with torch.autocast("cpu", PRECISION, enabled=PRECISION is torch.bfloat16):
            layers = self.encoder(windows, output_hidden_states=True).hidden_states
            last = layers[-1]
            logits = self.head(torch.cat([last[:, 1:-1], last[:, 2:]], -1))
        return logits.float(), torch.cat([layers[_INNER][:, 1:-1], last[:, 1:-1]], -1).float()

    @torch.no_grad()
    def read(self, pieces: Pieces, words: np.ndarray, basis: np.ndarray | None) -> np.ndarray:
        """Each word's logits, followed by its inner states, projected if there is a `basis`."""
        run, lasts = pieces.of(words)
        size = min(_WINDOW, len(run))
        starts = [*range(0, len(run) - size, _WINDOW - 2 * _MARGIN), len(run) - size]
        rows, done = [], 0
        for first in range(0, len(starts), _BATCH):
            batch = starts[first : first + _BATCH]
            logits, states = self(pieces.windows([run[at : at + size] for at in batch]))
            states = states if basis is None else states @ tensor(basis)
            for at, found in zip(batch, torch.cat([logits, states], -1).cpu().numpy(), strict=True):
                stop = int(lasts.searchsorted(at + size - _MARGIN * (at < starts[-1])))
                rows.append(found[lasts[done:stop] - at])
                done = stop
        return np.concatenate(rows)


def tune(text: Text, pieces: Pieces, budget: Budget, seed: int, checkpoint: Path) -> Teacher:
    """Tune the encoder on windows drawn from all parts."""
    torch.manual_seed(seed)
    teacher = Teacher().to(DEVICE)
    learned = [param for param in teacher.parameters() if param.requires_grad]
    optimiser = torch.optim.AdamW(learned, _RATE, (0.9, 0.98), weight_decay=0.01, fused=True)
    capitals = np.array([word != word.lower() for word in text.types])
    parts, shares = list(text.parts.values()), np.array([p.teacher for p in PARTS.values()])
    for step, share in resumable(checkpoint, budget, {"teacher": teacher, "optimiser": optimiser}):
        random, runs = np.random.default_rng([seed, step]), []
        wanted, weights = np.zeros((2, _BATCH, _WINDOW, len(WEIGHTS)), np.float32)
        for row, part in enumerate(random.choice(len(parts), _BATCH, p=shares / shares.sum())):
            spelt = parts[part]
            at = random.integers(len(spelt.words) - _WINDOW)
            words, marks = (column[at : at + _WINDOW] for column in spelt)
            run, lasts = pieces.of(words)
            lasts = lasts[lasts < _WINDOW - 2]
            runs.append(run[:_WINDOW])
            found, known = targets(marks, capitals[words])
            wanted[row, lasts], weights[row, lasts] = found[: len(lasts)], known[: len(lasts)]
        logits, _ = teacher(pieces.windows(runs))
        loss = cross_entropy(logits, wanted, weights) / wanted.size
        (10 * loss).backward()
        torch.nn.utils.clip_grad_norm_(learned, 1.0)
        optimiser.param_groups[0]["lr"] = _RATE * rate(share)
        optimiser.step()
        optimiser.zero_grad()
    return teacher.to(PRECISION)
