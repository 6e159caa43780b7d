"""The pieces of words that a multilingual encoder knows, with its input embeddings, reduced."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_sbd import arrays
from spacy_sbd.transcripts.features import UNSPACED, composed_entry

ENCODER, REVISION = "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
CREDIT = {
    "name": f"{ENCODER} (its input embeddings)",
    "source": f"https://huggingface.co/{ENCODER}",
    "commit": REVISION,
    "licence": "MIT",
}
#: What a piece that opens a word starts with.
OPENS = "▁"
COMPONENTS = 320

_PIECE = re.compile(rf"{OPENS}?[a-zà-öø-žа-џґ]+|{UNSPACED}+")


def gather() -> dict[str, np.ndarray]:
    """The pieces in lower case. Each has the mean embedding of its cased forms, by their use."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    def path(name: str) -> str:
        return hf_hub_download(ENCODER, name, revision=REVISION)

    vocabulary = json.loads(Path(path("tokenizer.json")).read_bytes())["model"]["vocab"]
    with safe_open(path("model.safetensors"), "np") as weights:
        embeddings = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    forms = defaultdict(list)
    for row, (piece, score) in enumerate(vocabulary):
        own = piece.removeprefix(OPENS)
        opens = OPENS * (own != piece and not re.match(UNSPACED, own))
        if own.isalpha() and _PIECE.fullmatch(key := opens + composed_entry(own)):
            forms[key].append((row, math.exp(score), own != own.lower()))
    vectors, usage = np.zeros((len(forms), embeddings.shape[1]), np.float32), []
    for vector, found in zip(vectors, forms.values(), strict=True):
        total = sum(use for _, use, _ in found)
        for row, use, _ in found:
            vector += use / total * embeddings[row]
        usage.append((math.log(total), sum(use for _, use, raised in found if raised) / total))
    vectors -= vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ (axes[:, -COMPONENTS:] / variances[-COMPONENTS:] ** 0.25)
    vectors /= vectors.std(axis=1, keepdims=True)
    return {
        "pieces": arrays.from_strings(forms),
        "vectors": vectors.astype(np.float16),
        "usage": np.array(usage, np.float32),
    }


class Pieces(NamedTuple):
    """What `gather` made."""

    rows: dict[str, int]
    vectors: np.ndarray
    frequency: np.ndarray  #: its logarithm
    capitalised: np.ndarray  #: the share of a piece's uses

    @classmethod
    def of(cls, stored: dict[str, np.ndarray]) -> "Pieces":
        """From the stored arrays."""
        rows = {piece: row for row, piece in enumerate(arrays.to_strings(stored["pieces"]))}
        return cls(rows, stored["vectors"], *stored["usage"].T)

    def known(self, pieces: Sequence[str]) -> np.ndarray:
        """For each, its embedding less their mean, then its use; zeros if it is no piece."""
        rows = np.array([self.rows.get(piece, -1) for piece in pieces], np.intp)
        vectors, capitalised = self.vectors[rows].astype(np.float32), self.capitalised[rows]
        vectors -= vectors[rows >= 0].sum(axis=0) / max((rows >= 0).sum(), 1)
        use = self.frequency[rows] + 12, 6 * capitalised - 2, 4 * (capitalised > 0.95), rows >= 0
        return np.column_stack([vectors, *use]).astype(np.float32) * (rows >= 0)[:, None]

    def alike(self, used: Sequence[str], others: Sequence[str]) -> list[str]:
        """The others, with those first that are common and look like the language of the used."""
        rows = np.array([self.rows[piece] for piece in (*used, *others)], np.intp)
        vectors = self.vectors[rows].astype(np.float32)
        vectors -= vectors.mean(axis=0)
        spread = vectors.T @ vectors + np.eye(vectors.shape[1])
        likeness = vectors @ np.linalg.solve(spread, vectors[: len(used)].sum(axis=0))
        ranks = likeness / likeness.std() + 0.25 * self.frequency[rows]
        return [others[at] for at in np.argsort(-ranks[len(used) :], kind="stable")]
