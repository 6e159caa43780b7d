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
_SLOT_BITS = 15
_IDLE_SPELLERS: list[Speller] = []


class Prediction(NamedTuple):
    """The tokens that follow a candidate, as parallel lists."""

    indices: list[int]
    offsets: list[int]
    probabilities: list[float]
    scored: Scored  #: all the candidates, also those inside a token


def read_tokens(doc: Doc) -> tuple[str, np.ndarray]:
    """The text of a Doc, and a row for each token: its ORTH, offset and SENT_START."""
    text, rows = read_unsigned(doc)
    return text, rows.view(np.int64)


def read_unsigned(doc: Doc) -> tuple[str, np.ndarray]:
    """The same, with the rows as spaCy gives them."""
    rows = doc.to_array(_COLUMNS)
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
    """SENT_START for so many tokens."""
    starts = np.full(count, -1, np.int64)
    starts[0] = 1
    for index, probability in zip(indices, probabilities, strict=True):
        if probability >= t0:
            starts[index] = 1 if probability >= t1 else 0
    if indices and not starts[1:].any():  # `doc.sents` needs one decision
        starts[indices[probabilities.index(min(probabilities))]] = -1
    return starts
