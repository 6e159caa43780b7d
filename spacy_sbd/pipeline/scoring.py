"""The component's scorer."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example

_NAMES = ("boundary_p", "boundary_r", "boundary_f", "sents_p", "sents_r", "sents_f")


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """Precision, recall and F1 of boundaries, and of whole sentences.

    Ends are compared by character, so it does not matter how the two Docs are tokenized or which
    sentence has the whitespace between two. What the gold leaves unknown is not scored.
    """
    from ..corpus.document import document_from_doc
    from ..evaluation.metrics import score_ends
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


def make_scorer() -> Callable[..., dict[str, float | None]]:
    """`spacy_sbd.Scorer.v1`."""
    return score_examples
