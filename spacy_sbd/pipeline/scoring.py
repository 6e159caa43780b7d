"""The component's scorer and loss."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.training import Example

from .tokens import Prediction

_NAMES = ("boundary_p", "boundary_r", "boundary_f", "sents_p", "sents_r", "sents_f")
_LEAST = 1e-6  # probabilities are rounded, and that of structure is 1


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """Precision, recall and F1 of boundaries, and of whole sentences.

    Ends are compared by character, so it does not matter how the two Docs are tokenized or which
    sentence has the whitespace between two. What the gold leaves unknown is not scored.
    """
    from ..training.corpus.document import document_from_doc
    from ..training.evaluation.metrics import score_ends
    from .gold import read_gold

    documents, predicted = [], []
    for example in examples:
        if gold := read_gold(example):
            documents.append(gold.document)
            predicted.append(set(document_from_doc(example.predicted).ends) - gold.unknown)
    score = score_ends(documents, predicted)
    if not score.documents:
        return dict.fromkeys(_NAMES)
    sentences = score.correct + score.documents
    values = (
        *(score.precision, score.recall, score.f1),
        score.correct_sentences / (sentences + score.false),
        score.correct_sentences / (sentences + score.missed),
        score.sents_f,
    )
    return dict(zip(_NAMES, values, strict=True))


def cross_entropy(
    examples: Iterable[Example], predictions: Iterable[Prediction]
) -> tuple[float, list[np.ndarray]]:
    """The mean loss over the candidates that the gold labels, and its gradient by their logits."""
    from .gold import labels_before

    loss, count, gradients = 0.0, 0, []
    for example, prediction in zip(examples, predictions, strict=True):
        labels = labels_before(example, prediction.offsets)
        known = ~np.isnan(labels)
        errors = np.where(known, np.asarray(prediction.probabilities) - labels, 0)
        loss -= np.log(np.maximum(1 - abs(errors), _LEAST)).sum()
        count += int(known.sum())
        gradients.append(errors.astype(np.float32))
    count = max(count, 1)
    return float(loss / count), [gradient / count for gradient in gradients]


def make_scorer() -> Callable[..., dict[str, float | None]]:
    """`spacy_sbd.Scorer.v1`."""
    return score_examples
