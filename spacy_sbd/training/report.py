"""What a training run found: scores before and after, and anything that the user should know."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..model import Model
from ..splitter import Splitter
from ..tables import table
from ..transcripts import UNPUNCTUATED
from .evaluation.metrics import Score, score_ends
from .labelled import Labelled, amount
from .transcripts.spelling import as_transcript


def errors(score: Score) -> int:
    """False plus missed boundaries."""
    return score.false + score.missed


def evaluate(model: Model, labelled: Labelled, mode: str = "punctuated") -> Score:
    """Score a model on documents, and on the one decided candidate of each answer."""
    splitter = Splitter(model=model, mode=mode)

    def ends(text: str) -> list[int]:
        return [end for _, end in splitter.spans(text)]

    score = score_ends(labelled.documents, (ends(d.text) for d in labelled.documents))
    for answer in labelled.answers:
        found = answer.offset in ends(answer.text)
        score.candidates += 1
        score.correct += found and answer.is_end
        score.false += found and not answer.is_end
        score.missed += answer.is_end and not found
    return score


def compare(before: Model, after: Model, labelled: Labelled, mode: str) -> "Change":
    """Score two models on the same text, as a transcript of it if the mode is "unpunctuated"."""
    if mode == "unpunctuated":
        labelled = Labelled([as_transcript(document) for document in labelled.documents])
    first_mode = mode if UNPUNCTUATED in before.files else "punctuated"
    return Change(evaluate(before, labelled, first_mode), evaluate(after, labelled, mode))


class Change(NamedTuple):
    """The scores of the starting model and of the trained one on the same text."""

    before: Score
    after: Score

    @property
    def boundaries(self) -> int:
        """How many true boundaries the text has."""
        return self.after.correct + self.after.missed

    @property
    def worse(self) -> bool:
        """Whether training added errors."""
        return errors(self.after) > errors(self.before)

    def as_dict(self) -> dict[str, Any]:
        """Both scores, ready for JSON."""
        return {"before": self.before.as_dict(), "after": self.after.as_dict()}


@dataclass
class Report:
    """The result of `train`. Printing it gives a summary."""

    model: Model = field(repr=False)
    output: Path | None  #: where the model was saved
    sentences: int  #: labelled sentences
    answers: int  #: answers from review files
    held_back: Change | None  #: on labelled text that the scored model was not trained on
    ordinary: Change | None  #: on the package's example text, which the starting model knows
    abbreviations: list[str]  #: learned from the labelled text
    warnings: list[str]
    marks: str = ""  #: sentence marks learned from the labelled text

    def scores(self) -> dict[str, Any]:
        """The scores, ready for JSON."""
        changes = {"held_back": self.held_back, "ordinary": self.ordinary}
        return {name: change.as_dict() if change else None for name, change in changes.items()}

    def as_dict(self) -> dict[str, Any]:
        """Everything but the model, ready for JSON."""
        return {
            "output": self.output and str(self.output),
            "lang": self.model.language.code,
            "sentences": self.sentences,
            "answers": self.answers,
            **self.scores(),
            "abbreviations": self.abbreviations,
            "marks": self.marks,
            "warnings": self.warnings,
        }

    def summary(self) -> str:
        """The report as text, without the warnings."""
        return "\n".join(self._lines())

    def __str__(self) -> str:
        return "\n".join([self.summary(), *(f"Warning: {text}" for text in self.warnings)])

    def _lines(self) -> Iterator[str]:
        yield f"Trained on {amount(self.sentences, self.answers)}."
        if self.abbreviations:
            more = f" and {len(self.abbreviations) - 10} more" * (len(self.abbreviations) > 10)
            yield f"New abbreviations: {' '.join(self.abbreviations[:10])}{more}"
        if self.marks:
            yield f"New sentence marks: {' '.join(self.marks)}"
        rows = [["", "boundaries", "errors before", "after", "F1 before", "after"]]
        for name, change in (("held-back text", self.held_back), ("ordinary text", self.ordinary)):
            if change:
                counts = map(str, (change.boundaries, *map(errors, change)))
                rows.append([name, *counts, *(f"{100 * score.f1:.1f}" for score in change)])
        if rows[1:]:
            yield ""
            yield table(rows, numbers_from=1)
        if self.output:
            yield ""
            yield f"Saved to {self.output}"
