"""What is known of a language's words, and the descriptors that the core makes from it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from ..core import native
from ..core.columns import COLUMN, COLUMNS, PRIORS
from ..core.context import Key
from ..language import Language
from .abbreviations import Classes
from .lexicon import Lexicon

__all__ = ["COLUMN", "COLUMNS", "PRIORS", "Describer", "take_apart"]

take_apart = native.take_apart


@dataclass(frozen=True)
class Describer:
    """Makes descriptors from what is known of a language."""

    language: Language
    lexicon: Lexicon
    abbreviations: Classes
    word_classes: Classes

    def __reduce__(self) -> tuple[Any, ...]:
        return Describer, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def knowledge(self) -> native.Knowledge:
        """The same, as the core reads it."""
        return native.Knowledge(self)

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        """A row of COLUMNS for each key, with values from 0 to 1."""
        return native.Describing(self.knowledge).rows(keys)

    def abbreviation_classes(self, folded: str) -> tuple[str, ...]:
        """A word's own classes, or those of its ending (`-str.`) or its last part (`ex-Gov.`)."""
        return native.Describing(self.knowledge).abbreviation_classes(folded)
