"""What is known of a language's words, and the descriptors that the core makes from it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np

from ..core.describe.descriptors import KeyDescriber, take_apart
from ..core.describe.knowledge import Knowledge
from ..core.describe.word_sorts import WordSorter
from ..core.schema.descriptor import COLUMN, COLUMNS, PRIORS
from ..core.schema.first_stage import SHAPE
from ..core.schema.keys import CONTEXT_FIELDS, SLOTS, Key
from ..lazy import lazy
from .abbreviations import Classes
from .language import Language
from .lexicon import Lexicon

__all__ = ["COLUMN", "COLUMNS", "PRIORS", "Describer", "take_apart"]


_SITUATION = [list(CONTEXT_FIELDS).index(name) for name in ("mark", "place", "case")]


@dataclass(frozen=True)
class Describer:
    """Makes descriptors from what is known of a language."""

    language: Language
    lexicon: Lexicon
    abbreviations: Classes
    word_classes: Classes

    def __reduce__(self) -> tuple[Any, ...]:
        return Describer, tuple(getattr(self, field.name) for field in fields(self))

    @lazy
    def knowledge(self) -> Knowledge:
        """The same, as the core reads it."""
        return Knowledge(self)

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        """A row of COLUMNS for each key, with values from 0 to 1."""
        return KeyDescriber(self.knowledge).rows(keys)

    def cells(self, keys: Sequence[Any]) -> np.ndarray:
        """The first stage's cell, as a flat index, for each window of `len(SLOTS)` keys."""
        sorts = cache(WordSorter(self.knowledge).sorts)
        contexts, lefts, rights = (
            keys[SLOTS.index(name) :: len(SLOTS)] for name in ("context", "left 1", "right 1")
        )
        values = [key.value for key in contexts]
        fields = np.array(values, np.int64).reshape(-1, len(CONTEXT_FIELDS))
        left = np.array([sorts(token)[0] for token in lefts], np.int64)
        right = np.array([sorts(token)[1] for token in rights], np.int64)
        return np.ravel_multi_index((*fields.T[_SITUATION], left, right), SHAPE).astype(np.int32)

    def abbreviation_classes(self, folded: str) -> tuple[str, ...]:
        """A word's own classes, or those of its ending (`-str.`) or its last part (`ex-Gov.`)."""
        return KeyDescriber(self.knowledge).abbreviation_classes(folded)
