"""A candidate with its evidence."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Evidence:
    """One thing that the model was shown of a candidate: a token, the mark, or its setting."""

    slot: str  #: such as "before 1" and "after 1", the tokens next to the candidate
    text: str
    #: The prior probability of each part of speech, the likeliest first; empty if it is no token.
    priors: dict[str, float]
    #: Its classes as an abbreviation, and "not in the lexicon" if its priors are a guess.
    notes: tuple[str, ...]
    #: How far the log-odds of a boundary fall when this is hidden; None if that is not available.
    weight: float | None


@dataclass(frozen=True)
class Candidate:
    """A `Boundary` with its evidence."""

    offset: int
    probability: float
    label: str
    reason: str  #: why this place was considered, or what decided it if no model was asked
    evidence: tuple[Evidence, ...]  #: in the order of the text, then the setting

    @property
    def weightiest(self) -> Evidence | None:
        """The evidence whose absence would change the log-odds most, if any would."""
        weighed = [each for each in self.evidence if each.weight]
        return max(weighed, key=lambda each: abs(each.weight or 0), default=None)

    def as_dict(self) -> dict[str, Any]:
        """Everything, ready for JSON."""
        evidence = tuple({**vars(each), "priors": dict(each.priors)} for each in self.evidence)
        most = self.weightiest
        return {**vars(self), "evidence": evidence, "weightiest": most and most.slot}
