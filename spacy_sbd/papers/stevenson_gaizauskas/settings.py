"""The settings of the 2000 system."""

from dataclasses import dataclass

from ...options import _flag, whole_number


@dataclass(frozen=True)
class Settings:
    """Checked settings. docs/papers.md describes them."""

    case: bool = False  #: whether it sees capital letters, which a transcript lacks
    max_words: int = 100_000  #: of training text; the time to label a gap grows with it
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "case", _flag("case", self.case))
        object.__setattr__(self, "max_words", whole_number("max_words", self.max_words))
        object.__setattr__(self, "seed", whole_number("seed", self.seed, 0))
