"""The true sentence ends of an Example, by character offset.

spaCy's own alignment moves a start that lies inside a token, and reads "unknown" as "no".
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.training import Example

from ..training.corpus.document import Document
from .tokens import read_tokens


class Gold(NamedTuple):
    """The predicted Doc's text with the reference's sentence ends."""

    document: Document
    unknown: frozenset[int]  #: offsets at which the reference does not say


def has_gold(example: Example) -> bool:
    """Whether the reference says anything about sentences."""
    return len(example.reference) > 1 and example.reference.has_annotation("SENT_START")


def read_gold(example: Example) -> Gold | None:
    """The gold of an example, or None if it has none.

    An unset token is unknown, unless the reference marks nothing but starts: then it is no start.
    """
    if not has_gold(example):
        return None
    original, rows = read_tokens(example.reference)
    offsets, starts = rows.T[1:]
    text = read_tokens(example.predicted)[0]
    ends = _move(offsets[starts == 1], original, text)
    unknown = _move(offsets[starts == 0], original, text) if (starts == -1).any() else []
    document = Document.from_cuts(text, ends)
    return Gold(document, frozenset(unknown).difference(document.ends))


def labels_before(example: Example, offsets: Sequence[int]) -> np.ndarray:
    """Whether a sentence ends before each offset of the predicted Doc: 1, 0, or NaN for unknown."""
    if not (gold := read_gold(example)):
        return np.full(len(offsets), np.nan)
    text, true = gold.document.text, set(gold.document.ends)
    solid = _solid(text)[0]
    ends = np.append(0, solid + 1)[solid.searchsorted(offsets)].tolist()
    return np.array([np.nan if end in gold.unknown else end in true for end in ends], float)


def _move(cuts: np.ndarray, original: str, text: str) -> Sequence[int]:
    """For cuts in `original`, where the character before each ends in `text`, whitespace aside."""
    (before, counts), (after, reached) = _solid(original), _solid(text)
    if counts[-1:].tolist() != reached[-1:].tolist():
        raise ValueError(
            "the two Docs of an Example must have the same text, apart from whitespace and letter "
            f"case, but they start {original[:40]!r} and {text[:40]!r}"
        )
    passed = before.searchsorted(cuts)
    passed = reached.searchsorted(counts[passed[passed > 0] - 1], "right")
    return (after[passed[passed > 0] - 1] + 1).tolist()


def _solid(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The offsets of all but whitespace, and at each a count of letters that ignores their case.

    `ß` counts as `SS` does, and `İ` as `i` does, with or without the dot that `str.lower` adds.
    """
    offsets = np.flatnonzero(~np.fromiter(map(str.isspace, text), bool, len(text)))
    sizes = {char: len(char.casefold().replace("\u0307", "")) for char in set(text)}
    return offsets, np.fromiter(map(sizes.get, text), int, len(text))[offsets].cumsum()
