"""Dividing labelled text: a part to score on, and folds that each look new to the lexicon.

A network must not learn from a lexicon that has counted the very sentences it is trained on: it
would find every word known, and trust the rates of rare ones. So each fold is described by what
the other folds taught.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add
from typing import TypeVar

from ..lexicon.lexicon import Lexicon, Tagged
from .labelled import Labelled

FOLDS = 4

_T = TypeVar("_T")


def hold_back(labelled: Labelled, seed: int = 0) -> tuple[Labelled, Labelled] | None:
    """Four fifths to train on and one to score on, taken from two places; None if too short."""
    held = [part % 5 == (4 + seed) % 5 for part in range(10)]
    rest, held_back = labelled.select([not part for part in held]), labelled.select(held)
    return (rest, held_back) if held_back.boundaries + len(held_back.answers) >= 2 else None


def labelled_folds(labelled: Labelled) -> list[Labelled]:
    """Equal runs of its sentences."""
    return [labelled.select([n == fold for n in range(FOLDS)]) for fold in range(FOLDS)]


def others(folds: Sequence[_T]) -> list[list[_T]]:
    """For each fold, all the other folds."""
    return [[*folds[:index], *folds[index + 1 :]] for index in range(len(folds))]


def fold_lexicons(
    folds: Iterable[Iterable[Tagged]],
    *,
    spaced: bool = True,
    common: Lexicon | None = None,
) -> tuple[Lexicon, list[Lexicon]]:
    """The lexicon of all the folds' tagged sentences, and for each fold one that has not seen it.

    `common` goes into all of them: the counts of text that is in no fold.
    """

    def total(parts: list[Lexicon]) -> Lexicon:
        return reduce(add, parts if common is None else [*parts, common])

    counted = [Lexicon.build(sentences, spaced=spaced) for sentences in folds]
    return total(counted), list(map(total, others(counted)))
