"""The settings of the 1994 system. The defaults are the paper's."""

from dataclasses import dataclass
from math import inf

from ...options import one_of, whole_number
from .descriptors import ABBREVIATION_SOURCES, CATEGORISATIONS, EXTRAS


@dataclass(frozen=True)
class Settings:
    """Checked settings. docs/papers.md describes them."""

    context: int = 6  #: k: the tokens that are read, half on each side
    left: int | None = None  #: how many of them come before the mark, if not half
    hidden: int = 2  #: j: the hidden units
    categories: str = "paper"
    extras: tuple[str, ...] = ()
    abbreviations: str = "list"
    rate: float = 0.08
    training_items: int = 573
    validation_items: int = 258
    max_epochs: int = 3000
    patience: int = 500  #: a minimum of the cross error must stand for so many epochs
    seed: int = 0

    def __post_init__(self) -> None:
        counts = ("context", "hidden", "training_items", "validation_items", "max_epochs")
        extras = [self.extras] if isinstance(self.extras, str) else self.extras
        if not isinstance(extras, list | tuple):
            raise ValueError(f"extras must be a list of names, not {extras!r}")
        checked = {
            **{name: whole_number(name, getattr(self, name)) for name in (*counts, "patience")},
            "left": None if self.left is None else whole_number("left", self.left, 0),
            "seed": whole_number("seed", self.seed, 0),
            "categories": one_of("categories", self.categories, tuple(CATEGORISATIONS)),
            "extras": tuple(one_of("extras", extra, EXTRAS) for extra in extras),
            "abbreviations": one_of("abbreviations", self.abbreviations, ABBREVIATION_SOURCES),
            "rate": _positive("rate", self.rate),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.left is None and self.context % 2:
            raise ValueError(f"context must be even, not {self.context}, unless left is given")
        if self.sides[1] < 0:
            raise ValueError(f"left ({self.left}) must not exceed context ({self.context})")

    @property
    def sides(self) -> tuple[int, int]:
        """How many tokens are read before the mark, and how many after."""
        left = self.context // 2 if self.left is None else self.left
        return left, self.context - left


def _positive(name: str, value: float) -> float:
    try:
        if 0 < float(value) < inf:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a number above 0, not {value!r}")
