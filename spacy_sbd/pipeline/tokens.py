"""From a Doc's tokens to its text, and from offsets in that text back to tokens.

A Python loop over the tokens, which `Doc.text` is too, would take longer than finding the
sentences does. So the core reads them as an array.
"""

from typing import NamedTuple

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.tokens import Doc

from ..core.text.spacy_tokens import Speller, following_tokens
from ..engine.detection import Scored

_COLUMNS: list[int | str] = [ORTH, SPACY, SENT_START]
_SIGNED = np.dtype(np.int64)
#: SENT_START in a Doc of one sentence. To copy it is quicker than to fill an array.
_UNCUT = np.array([1] + [-1] * 1023, np.int64).view(np.uint64)
_SLOT_BITS = 15
_IDLE_SPELLERS: list[Speller] = []

following_tokens = following_tokens


class Prediction(NamedTuple):
    """The tokens that follow a candidate, as parallel lists."""

    indices: list[int]
    offsets: list[int]
    probabilities: list[float]
    scored: Scored  #: all the candidates, also those inside a token


def read_tokens(doc: Doc) -> tuple[str, np.ndarray]:
    """The text of a Doc, and a row for each token: its ORTH, offset and SENT_START."""
    rows = doc.to_array(_COLUMNS).view(_SIGNED)
    try:
        speller = _IDLE_SPELLERS.pop()
    except IndexError:
        speller = Speller(_SLOT_BITS)
    text = speller.text(rows, doc.vocab.strings)
    _IDLE_SPELLERS.append(speller)
    return text, rows


def locate(scored: Scored, text: str, rows: np.ndarray) -> Prediction:
    """Find the token after each candidate. A candidate inside a token has none, and is left out.

    Whitespace tokens stay with the sentence before them, as spaCy's parser has it.
    """
    return Prediction(*following_tokens(rows, text, scored[0], scored[1]), scored)


def decide(
    count: int, indices: list[int], probabilities: list[float], t0: float, t1: float
) -> np.ndarray:
    """SENT_START for so many tokens, as `Doc.from_array` takes it: unsigned. It may be shared."""
    starts = _UNCUT[:count] if count <= len(_UNCUT) else _UNCUT[:2].repeat([1, count - 1])
    if not indices:
        return starts
    starts = starts.copy()
    for index, probability in zip(indices, probabilities):  # noqa: B905  # `strict` is slow
        if probability >= t0:
            starts[index] = 1 if probability >= t1 else 0
    if t0 < t1 and not starts[1:].any():  # `doc.sents` needs one decision
        starts[indices[probabilities.index(min(probabilities))]] = _UNCUT[1]
    return starts
