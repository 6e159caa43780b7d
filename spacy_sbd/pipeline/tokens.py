"""From a Doc's tokens to its text, and from offsets in that text back to tokens.

A Python loop over the tokens, which `Doc.text` is too, would take longer than finding the
sentences does. So only arrays are read here, and only candidates are looped over.
"""

import re
import threading
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, ORTH, SENT_START, SPACY
from spacy.strings import StringStore
from spacy.tokens import Doc

from ..detection import Scored

_COLUMNS: list[int | str] = [ORTH, SPACY, IDX, SENT_START]
_find_solid = re.compile(r"\S").search
_SLOTS = 1 << 18
_UNSIGNED = (1 << 64) - 1
_LONGEST_KEPT = 32  # characters


class Tokens(NamedTuple):
    """What the component reads of a Doc."""

    text: str
    offsets: np.ndarray  #: where each token starts
    sent_starts: np.ndarray  #: 1, -1, or 0 for unset


class Prediction(NamedTuple):
    """The tokens that follow a candidate, as parallel lists, and the Doc's present starts."""

    indices: list[int]
    offsets: list[int]
    probabilities: list[float]
    sent_starts: np.ndarray


class _Spellings:
    """Tokens' texts, with their trailing space, in a table of fixed size.

    A key depends on the text alone and an entry is a Python string, so the table serves every
    vocabulary and outlives a memory zone. A new entry evicts the one in its slot.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._keys = np.zeros(_SLOTS, np.int64)
        self._texts = np.full(_SLOTS, "", object)

    def join(self, table: np.ndarray, strings: StringStore) -> str:
        """The text of the tokens whose rows start with ORTH and SPACY."""
        if not self._lock.acquire(blocking=False):  # in use by another thread, or before a fork
            return "".join(strings[row[0] & _UNSIGNED] + " " * row[1] for row in table.tolist())
        try:
            keys = table[:, 0] * 2
            keys += table[:, 1]
            slots = keys & (_SLOTS - 1)
            texts = self._texts.take(slots).tolist()
            for index in (self._keys.take(slots) != keys).nonzero()[0].tolist():
                orth = table.item(index, 0) & _UNSIGNED
                text = texts[index] = strings[orth] + " " * table.item(index, 1)
                if len(text) <= _LONGEST_KEPT:
                    slot = slots.item(index)
                    self._keys[slot], self._texts[slot] = keys.item(index), text
            return "".join(texts)
        finally:
            self._lock.release()


_SPELLINGS = _Spellings()


def read_tokens(doc: Doc) -> Tokens:
    """The text of a Doc, and where its tokens and sentences start."""
    table = doc.to_array(_COLUMNS).view(np.int64)
    text = _SPELLINGS.join(table, doc.vocab.strings)
    return Tokens(text, table[:, 2], table[:, 3])


def locate(scored: Scored, tokens: Tokens) -> Prediction:
    """Find the token after each candidate. A candidate inside a token has none, and is left out.

    Whitespace tokens stay with the sentence before them, as spaCy's parser has it.
    """
    text, offsets = tokens.text, tokens.offsets
    found = Prediction([], [], [], tokens.sent_starts)
    following = offsets.searchsorted(scored.offsets)
    following = following[: following.searchsorted(len(offsets))]
    starts = offsets.take(following).tolist()
    for end, probability, index, start in zip(
        scored.offsets, scored.probabilities, following.tolist(), starts, strict=False
    ):
        if _find_solid(text, end, start):
            continue
        if text[start].isspace():
            index, start = _skip_whitespace(tokens, index)
        if start >= 0:
            found.indices.append(index)
            found.offsets.append(start)
            found.probabilities.append(probability)
    return found


def _skip_whitespace(tokens: Tokens, first: int) -> tuple[int, int]:
    """The index and offset of the first token from here that is not all whitespace, or -1s."""
    text, offsets = tokens.text, tokens.offsets
    start = offsets.item(first)
    for index in range(first, len(offsets)):
        end = offsets.item(index + 1) if index + 1 < len(offsets) else len(text)
        if not text[start:end].isspace():
            return index, start
        start = end
    return -1, -1
