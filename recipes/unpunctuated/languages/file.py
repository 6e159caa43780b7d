"""From trained weights to a language's `unpunctuated.npz`, with thresholds chosen on dev text."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.networks.word import (
    ACTIVATION_SCALE,
    CAPITAL,
    COMMA,
    EMBEDDING_SCALE,
    EMBEDDINGS,
    END,
    OUTPUTS,
    QUESTION,
)
from spacy_sbd.training.transcripts.spelling import Spelt, targets
from spacy_sbd.transcripts.cuts import Lengths
from spacy_sbd.transcripts.gaps import Gaps
from spacy_sbd.transcripts.network import WordModel

#: Embeddings are rounded to so many of the file's steps, which deflates a third smaller.
COARSENESS = 3
_MISSED_QUESTION = 0.25  # a false question mark misleads more than a missing one
_THRESHOLDS = np.arange(0.16, 0.51, 0.02).round(2).tolist()
_LOGITS = np.arange(-1.6, 1.51, 0.1).round(1).tolist()


def coarse(weights: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The weights, with fewer distinct values in the embeddings."""
    step = COARSENESS / EMBEDDING_SCALE
    return {**weights, **{name: np.rint(weights[name] / step) * step for name in EMBEDDINGS}}


def _f1(gold: np.ndarray, found: np.ndarray, miss: float = 1) -> float:
    """In percent. A `miss` below 1 weighs what is missed less than what is false."""
    both = float((gold & found).sum())
    return 100 * (1 + miss) * both / max(miss * int(gold.sum()) + int(found.sum()), 1)


def calibrated(
    stored: Mapping[str, np.ndarray], lexicon: Lexicon, dev: Sequence[tuple[list[str], Spelt]]
) -> tuple[dict[str, np.ndarray], list[list[float]]]:
    """The thresholds with the best mean F1 on some texts, each given with its words' types.

    Also each text's F1 then, for ends, commas, question marks and capitals.
    """
    model = WordModel({**stored, "threshold": np.array(0.5)}, lexicon)
    texts = []
    for types, (words, marks) in dev:
        lowered = np.array([word.lower() for word in types], object)
        scores = Gaps(model, OUTPUTS).feed(lowered[words].tolist(), True)
        texts.append((scores, targets(marks, (lowered != np.array(types, object))[words])[0] > 0))

    def cuts(scores: np.ndarray, threshold: float) -> np.ndarray:
        lengths = Lengths(stored["lengths"], threshold, model.characters)
        return np.array(lengths.decide(scores[:, END].tolist(), len(scores), 0)[0]) >= 0.5

    ends = [[_f1(gold[:, END], cuts(scores, t)) for t in _THRESHOLDS] for scores, gold in texts]
    threshold = _THRESHOLDS[_peak(np.mean(ends, axis=0))]
    rest = (_restoring(scores, gold, cuts(scores, threshold)) for scores, gold in texts)
    grids: list[Sequence[list[float]]] = [ends, *zip(*rest, strict=True)]
    best = [_peak(np.mean(grid, axis=0)) for grid in grids]
    chosen = {
        "threshold": np.array(threshold),
        "restoring": np.array([_LOGITS[at] for at in best[1:]]),
    }
    if model.characters:
        chosen["restoring"][-1] = 0  # which of two commas
    figures = [np.array(grid)[:, at] for grid, at in zip(grids, best, strict=True)]
    return chosen, np.round(figures, 1).T.tolist()


def _restoring(scores: np.ndarray, gold: np.ndarray, cuts: np.ndarray) -> list[list[float]]:
    """The F1 of commas, question marks and capitals at each of _LOGITS, beside these cuts."""
    ends, found = gold[:, END], scores / ACTIVATION_SCALE
    opens = np.roll(ends, 1)
    # As in restoring, a sentence's first and last word tell whether it asks.
    low, high = np.sort([found[opens, QUESTION], found[ends, QUESTION]], axis=0)
    asks, inner = 0.7 * high + 0.3 * low, ~opens & ~np.roll(cuts, 1)
    return [
        [_f1(gold[:, COMMA], (found[:, COMMA] >= x) & ~cuts) for x in _LOGITS],
        [_f1(gold[ends, QUESTION], asks >= x, _MISSED_QUESTION) for x in _LOGITS],
        [_f1(gold[inner, CAPITAL], found[inner, CAPITAL] >= x) for x in _LOGITS],
    ]


def _peak(curve: np.ndarray) -> int:
    """Where a noisy curve is highest."""
    return int(np.convolve(np.pad(curve, 2, "edge"), [1, 2, 3, 2, 1], "valid").argmax())
