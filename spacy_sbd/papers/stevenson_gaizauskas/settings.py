"""The settings of the 2000 system."""

from dataclasses import dataclass

from ...options import one_of, true_or_false, whole_number

#: Two readings of "the probability that a word ends a sentence": the share of the sentences that
#: end with it, or the share of its occurrences that end a sentence.
PROBABILITIES = ("per-sentence", "per-word")


@dataclass(frozen=True)
class Settings:
    """Checked settings. docs/papers.md describes them."""

    case: bool = False  #: whether it sees capital letters, which a transcript lacks
    probabilities: str = "per-sentence"
    max_words: int = 100_000  #: of training text; the time to label a gap grows with it
    seed: int = 0

    def __post_init__(self) -> None:
        checked = {
            "case": true_or_false("case", self.case),
            "probabilities": one_of("probabilities", self.probabilities, PROBABILITIES),
            "max_words": whole_number("max_words", self.max_words),
            "seed": whole_number("seed", self.seed, 0),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
