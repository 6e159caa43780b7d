"""What `Splitter.explain` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, overload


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
        return {**asdict(self), "weightiest": self.weightiest and self.weightiest.slot}


@dataclass(frozen=True, repr=False)
class Explanation(Sequence[Candidate]):
    """The candidates of a text. Print it for tables; a notebook shows it as marked-up text."""

    text: str
    candidates: tuple[Candidate, ...]
    lang: str
    t0: float
    t1: float

    def __len__(self) -> int:
        return len(self.candidates)

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self.candidates)

    @overload
    def __getitem__(self, index: int) -> Candidate: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Candidate]: ...

    def __getitem__(self, index: int | slice) -> Candidate | Sequence[Candidate]:
        return self.candidates[index]

    def __repr__(self) -> str:
        return f"<Explanation of {len(self)} candidates in {len(self.text)} characters>"

    def __str__(self) -> str:
        from .terminal import render

        return render(self)

    def to_html(self, title: str = "Sentence boundaries") -> str:
        """One self-contained page."""
        from .page import document

        return document(self, title)

    def _repr_html_(self) -> str:
        from .page import fragment

        return fragment(self)
