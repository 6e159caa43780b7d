"""The 1994 experiment: draw the training text, train, and label all the other marks."""

import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from spacy_sbd.core.schema.categories import CATEGORIES
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import Model
from spacy_sbd.papers import parts
from spacy_sbd.papers.palmer_hearst import training
from spacy_sbd.papers.palmer_hearst.detector import descriptors_for
from spacy_sbd.papers.palmer_hearst.settings import Settings
from spacy_sbd.papers.palmer_hearst.training import Items, Run
from spacy_sbd.training.corpus.document import Document

CASES: dict[str, Callable[[str], str]] = {"mixed": str, "lower": str.lower, "upper": str.upper}
#: The groups of errors in section 3 of the paper.
KINDS = TITLE, FINAL, QUOTES, FINAL_QUOTES, ELLIPSIS, OTHER = (
    "false positive at an abbreviation, as in a title or name",
    "false negative at an abbreviation that ends a sentence",
    "a mark with quotation marks",
    "false negative at an abbreviation before quotation marks",
    "ellipsis",
    "miscellaneous",
)
_WIDEST = 6  # tokens on either side


@dataclass(frozen=True)
class Trial:
    """One trained classifier on its test items."""

    labels: np.ndarray
    outputs: np.ndarray
    indexes: np.ndarray  #: of the test items among all
    seconds: float  #: of CPU time, to train
    run: Run | None = None

    @property
    def wrong(self) -> np.ndarray:
        """Whether each item is mislabelled with both thresholds at 0.5."""
        return (self.outputs >= 0.5) != self.labels

    def figures(self) -> dict[str, float]:
        """What the tables show."""
        run = self.run._asdict() if self.run else {}
        return {
            "accuracy": 100 - 100 * self.wrong.mean(),
            "error": 100 * self.wrong.mean(),
            "errors": self.wrong.sum(),
            "false positives": (self.wrong & ~self.labels).sum(),
            "false negatives": (self.wrong & self.labels).sum(),
            "items": len(self.labels),
            "always a boundary": 100 * self.labels.mean(),
            "seconds": self.seconds,
            **{name: value for name, value in run.items() if name != "network"},
        }

    def band(self, t0: float, t1: float) -> dict[str, float]:
        """The items left with no opinion by two thresholds, and the errors among the others."""
        undecided = (t0 <= self.outputs) & (self.outputs < t1)
        return {
            "undecided": undecided.sum(),
            "undecided %": 100 * undecided.mean(),
            "errors": (self.wrong & ~undecided).sum(),
            "error": 100 * (self.wrong & ~undecided).mean(),
        }


class Bench:
    """Documents as one running text, with no layout, and the lexicon that describes it."""

    def __init__(self, documents: Sequence[Document], lexicon: Lexicon) -> None:
        self.document = Document.join(s for document in documents for s in document.sentences())
        self.files = parts.language_files("en", lexicon)
        self._known = Model.create(self.files).describer
        self._document_ends = np.cumsum([len(document.text) + 1 for document in documents])
        self._kept: dict[tuple[Any, ...], Items] = {}
        self.marks = self.items(Settings())

    def in_case(self, case: str) -> Document:
        """The text in mixed, lower or upper case."""
        return replace(self.document, text=CASES[case](self.document.text))

    def items(self, settings: Settings, case: str = "mixed") -> Items:
        """Every mark. The widest windows of the last descriptors are kept, and cut to size."""
        key = (case, settings.categories, settings.extras, settings.abbreviations)
        if key not in self._kept:
            widest = replace(settings, context=2 * _WIDEST, left=None)
            describe = descriptors_for(self._known, settings)
            self._kept = {key: training.make_items([self.in_case(case)], describe, widest)}
        items, (left, right) = self._kept[key], settings.sides
        return replace(items, inputs=items.inputs[:, _WIDEST - left : _WIDEST + right])

    def split(self, settings: Settings, held_from: int = 0) -> list[np.ndarray]:
        """Indexes of the training, cross-validation and test items, by the seed.

        The documents are shuffled and read in order. Tests start at item `held_from` or later.
        """
        ranks = np.random.default_rng(settings.seed).permutation(len(self._document_ends))
        documents = self._document_ends.searchsorted(self.marks.positions, side="right")
        order = np.argsort(ranks[documents], kind="stable")
        used = settings.training_items + settings.validation_items
        return [*np.split(order[:used], [settings.training_items]), order[max(used, held_from) :]]

    def network(self, settings: Settings, case: str = "mixed", held_from: int = 0) -> Trial:
        """Train and test the paper's network."""
        items, (train, cross, test) = self.items(settings, case), self.split(settings, held_from)
        started = time.process_time()
        run = training.fit(items[train], items[cross], settings)
        seconds = time.process_time() - started
        return Trial(items.labels[test], run.network(items[test].rows), test, seconds, run)

    def tree(self, settings: Settings, case: str = "mixed", held_from: int = 0) -> Trial:
        """A decision tree on the same input, pruned as far as is best for the cross error."""
        from sklearn.tree import DecisionTreeClassifier

        items, indexes = self.items(settings, case), self.split(settings, held_from)
        train, cross, test = (items[part] for part in indexes)
        started = time.process_time()

        def grow(alpha: float) -> Any:
            tree = DecisionTreeClassifier(
                criterion="entropy", ccp_alpha=alpha, random_state=settings.seed
            )
            return tree.fit(train.rows, train.labels)

        alphas = grow(0).cost_complexity_pruning_path(train.rows, train.labels).ccp_alphas
        trees = (grow(max(alpha, 0)) for alpha in alphas[:: 1 + len(alphas) // 16])
        best = min(
            trees, key=lambda t: np.square(t.predict_proba(cross.rows)[:, 1] - cross.labels).sum()
        )
        seconds = time.process_time() - started
        return Trial(test.labels, best.predict_proba(test.rows)[:, 1], indexes[2], seconds)

    def accuracy(self, ends: Sequence[int]) -> float:
        """The paper's measure, over all the marks, for the sentence ends of any splitter."""
        found = training.final_marks(Document.from_cuts(self.document.text, ends))
        return 100 * float(np.mean(np.isin(self.marks.positions, list(found)) == self.marks.labels))

    def error_kinds(self, trial: Trial) -> dict[str, int]:
        """A trial's errors, sorted into the paper's groups by what stands next to the mark."""
        errors = self.marks[trial.indexes[trial.wrong]]
        shortened = _after_abbreviation(errors)
        text = self.document.text
        counts = Counter(
            error_kind(text[max(at - 2, 0) : at], text[at + 1 : at + 4], abbreviation, label)
            for at, abbreviation, label in zip(
                errors.positions, shortened, errors.labels, strict=True
            )
        )
        return {kind: counts[kind] for kind in KINDS}


def _after_abbreviation(items: Items) -> np.ndarray:
    return items.inputs[:, Settings().sides[0] - 1, CATEGORIES.index("abbreviation")] >= 0.5


def error_kind(before: str, after: str, abbreviation: bool, boundary: bool) -> str:
    """The group of an error at a mark between these texts, which is or is not truly a boundary."""
    quoted = re.match(r" ?[\"'`](?!s\b)", after)
    if before.rstrip().endswith(".") or after.lstrip().startswith("."):
        return ELLIPSIS
    if abbreviation and boundary:
        return FINAL_QUOTES if quoted else FINAL
    if quoted:
        return QUOTES
    return TITLE if abbreviation else OTHER
