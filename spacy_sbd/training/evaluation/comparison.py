"""Scores one corpus against another of the same text, however each is cut into documents."""

import warnings
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from ..corpus.document import Document
from .metrics import Score, align, score_ends

#: Texts are taken for versions of each other if they share this much of their runs of characters.
_LEAST_SHARED, _RUN = 0.8, 4
_MOST_MOVED = 0.02


def score_segmentation(
    gold: Sequence[Document],
    other: Sequence[Document],
    names: tuple[str, str] = ("the gold corpus", "the other"),
) -> Score:
    """Score `other`. Small changes to the text, as some splitters make, get a warning."""
    text = "".join(f"{document.text}\n" for document in gold)
    sentences = [sentence for document in other for sentence in document.sentences()]
    _check_text("".join(text.split()), "".join("".join(sentences).split()), names)
    starts = [0, *accumulate(len(document.text) + 1 for document in gold)]
    ends: list[list[int]] = [[] for _ in gold]
    for end in align(text, sentences):
        index = bisect_right(starts, end) - 1
        ends[index].append(end - starts[index])
    return score_ends(gold, ends)


def _check_text(gold: str, other: str, names: tuple[str, str]) -> None:
    if gold == other:
        return
    first, second = (Counter(t[at : at + _RUN] for at in range(len(t))) for t in (gold, other))
    shared = (first & second).total() / max(len(gold), len(other))
    if shared < _LEAST_SHARED:
        raise ValueError(
            f"{names[0]} and {names[1]} are not the same text: they have about {shared:.0%} in "
            f"common, of {len(gold):,} and {len(other):,} characters (spaces left out)"
        )
    places = {run: at for at in range(len(gold)) if first[run := gold[at : at + _RUN]] == 1}
    runs = (other[at : at + _RUN] for at in range(len(other)))
    order = [places[run] for run in runs if run in places and second[run] == 1]
    if len(order) - _longest_rising(order) > max(_MOST_MOVED * len(order), _RUN):
        raise ValueError(
            f"{names[1]} has the text of {names[0]} in another order: put its sentences, "
            "documents and files in the same order"
        )
    warnings.warn(
        f"the text of {names[1]} differs a little from that of {names[0]}; they were aligned",
        stacklevel=3,
    )


def _longest_rising(numbers: list[int]) -> int:
    """How many of the numbers can be kept so that they rise."""
    lasts: list[int] = []
    for number in numbers:
        at = bisect_left(lasts, number)
        lasts[at : at + 1] = [number]
    return len(lasts)
