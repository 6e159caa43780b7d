"""From a Doc's tokens to its text, and from offsets in that text back to tokens.

A Python loop over the tokens, which `Doc.text` is too, would take longer than finding the
sentences does. So the core reads them as an array.
"""

from typing import NamedTuple

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.tokens import Doc

from ..core import native
from ..engine.detection import Scored

_COLUMNS: list[int | str] = [ORTH, SPACY, SENT_START]
_SLOT_BITS = 15
_IDLE_SPELLERS: list[native.Speller] = []


class Tokens(NamedTuple):
    """What the component reads of a Doc."""

    text: str
    rows: np.ndarray  #: each token's ORTH, offset and SENT_START


class Prediction(NamedTuple):
    """The tokens that follow a candidate, as parallel lists, and the Doc's present starts."""

    indices: list[int]
    offsets: list[int]
    probabilities: list[float]
    sent_starts: np.ndarray  #: 1, -1, or 0 for unset


def read_tokens(doc: Doc) -> Tokens:
    """The text of a Doc, and where its tokens and sentences start."""
    rows = doc.to_array(_COLUMNS).view(np.int64)
    try:
        speller = _IDLE_SPELLERS.pop()
    except IndexError:
        speller = native.Speller(_SLOT_BITS)
    text = speller.text(rows, doc.vocab.strings)
    _IDLE_SPELLERS.append(speller)
    return Tokens(text, rows)


def locate(scored: Scored, tokens: Tokens) -> Prediction:
    """Find the token after each candidate. A candidate inside a token has none, and is left out.

    Whitespace tokens stay with the sentence before them, as spaCy's parser has it.
    """
    found = native.following_tokens(tokens.rows, tokens.text, scored.offsets, scored.probabilities)
    return Prediction(*found, tokens.rows[:, 2])
