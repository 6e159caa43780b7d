"""Folds of whole documents. `spacy_sbd.training.folds` says why there are folds."""

from collections.abc import Sequence
from typing import TypeVar

from spacy_sbd.training.folds import FOLDS

_T = TypeVar("_T")


def divide(items: Sequence[_T]) -> list[Sequence[_T]]:
    """Equal runs of whole items, such as documents."""
    return [items[len(items) * n // FOLDS : len(items) * (n + 1) // FOLDS] for n in range(FOLDS)]
