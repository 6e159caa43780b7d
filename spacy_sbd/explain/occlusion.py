"""Weights by occlusion: hide one thing from the model, and see how far the log-odds fall."""

import re
from typing import TYPE_CHECKING

import numpy as np

from ..lexicon.lexicon import ENDING, LOWER, Lexicon
from ..models.window import WindowScorer
from ..text.context import MARK_PREFIX, NO_LINE, SLOTS, Key
from ..text.marks import UNSPACED_SET

if TYPE_CHECKING:
    from ..splitter import Splitter

_BATCH = 256  # windows
_COMMON_WORDS = 500
_EPSILON = 1e-6
_TOKEN = re.compile(rf"[{UNSPACED_SET}]|[^\s{UNSPACED_SET}]+")


def _log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, _EPSILON, 1 - _EPSILON)
    return np.log(clipped / (1 - clipped))


def in_windows(scorer: WindowScorer, lexicon: Lexicon, keys: list[Key]) -> list[list[float]]:
    """A weight for each slot of each window of the network for punctuated text."""
    network = scorer.network
    blanks = _blanks(scorer, lexicon)
    weights = []
    for at in range(0, len(keys), _BATCH * len(SLOTS)):
        embedded = network.embed(scorer.describe(keys[at : at + _BATCH * len(SLOTS)]))
        windows = embedded.reshape(-1, len(SLOTS), embedded.shape[1])
        whole = _log_odds(network.decide(windows.reshape(len(windows), -1)))
        falls = []
        for slot, blank in enumerate(blanks):
            hidden = windows.copy()
            hidden[:, slot] = blank
            falls.append(whole - _log_odds(network.decide(hidden.reshape(len(hidden), -1))))
        weights += (np.stack(falls, axis=1).round(2) + 0.0).tolist()
    return weights


def _blanks(scorer: WindowScorer, lexicon: Lexicon) -> list[np.ndarray]:
    """What stands in for each slot: an average word, no mark, and so on."""
    counts = lexicon.counts[:, LOWER].astype(np.float32)
    counts[[word.startswith(ENDING) for word in lexicon.words]] = 0
    rows = [row for row in np.argsort(-counts, kind="stable")[:_COMMON_WORDS] if counts[row]]
    words = [lexicon.words[row] for row in rows] or ["x"]
    embed, describe = scorer.network.embed, scorer.describe
    word = np.rint(embed(describe(words)).mean(axis=0))
    mark, line = embed(describe([MARK_PREFIX + ".", NO_LINE]))
    return [{"mark": mark, "line": line, "context": line}.get(slot, word) for slot in SLOTS]


def by_rescoring(
    splitter: "Splitter", text: str, offset: int, probability: float
) -> list[tuple[str, str, float | None]]:
    """(slot, token, weight) for the tokens around a candidate of any other model."""
    left = _TOKEN.findall(text, max(offset - 200, 0), offset)[-3:]
    right = _TOKEN.findall(text, offset, offset + 200)[:3]
    slots = [f"left {n}" for n in range(len(left), 0, -1)] + [f"right {n}" for n in (1, 2, 3)]
    return [(slot, token, None) for slot, token in zip(slots, left + right, strict=False)]
