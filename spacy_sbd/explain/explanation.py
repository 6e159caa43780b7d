"""What `Splitter.explain` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from . import page, terminal
from .candidate import Candidate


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
        return terminal.render(self.text, self.candidates)

    def to_html(self, title: str = "Sentence boundaries") -> str:
        """One self-contained page."""
        return page.document(self._repr_html_(), title)

    def _repr_html_(self) -> str:
        return page.fragment(self.text, self.candidates, self.lang, self.t0, self.t1)
