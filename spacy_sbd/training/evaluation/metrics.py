"""Score predicted sentence ends against gold documents.

An end is compared as an offset that ignores whitespace. The end of a text is free: it is not
counted as a boundary.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...core.schema.marks import MARKS
from ..corpus.document import Document

# A run of marks counts once. A period inside a word or number (3.5, the first of U.S.) does not.
_CANDIDATE = re.compile(rf"(?!(?<=\w)\.\w)[{re.escape(MARKS)}]+")
_CONTEXT = 40
# To realign changed text, look for this many equal characters, at most this far ahead.
_ANCHOR = 6
_REACH = 2000


class Error(NamedTuple):
    """A "false" or "missed" boundary: its document's index, its offset and the text around it."""

    kind: str
    document: int
    offset: int
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.kind:6} {self.before!r} ‖ {self.after!r}"


@dataclass
class Score:
    """Counts over some documents. Precision, recall and the F scores are from 0 to 1."""

    correct: int = 0
    false: int = 0
    missed: int = 0
    candidates: int = 0
    documents: int = 0
    correct_sentences: int = 0
    errors: list[Error] = field(default_factory=list, repr=False)

    @property
    def precision(self) -> float:
        """The share of predicted boundaries that are true."""
        return self._share(self.correct, self.correct + self.false)

    @property
    def recall(self) -> float:
        """The share of true boundaries that were predicted."""
        return self._share(self.correct, self.correct + self.missed)

    @property
    def f1(self) -> float:
        """Boundary F1."""
        return self._share(2 * self.correct, 2 * self.correct + self.false + self.missed)

    @property
    def sents_f(self) -> float:
        """F1 over whole sentences, which needs both ends right, as in spaCy's scorer."""
        both = 2 * (self.correct + self.documents) + self.false + self.missed
        return self._share(2 * self.correct_sentences, both)

    @property
    def error_rate(self) -> float | None:
        """False plus missed boundaries per hundred candidate marks; None if there is no mark."""
        return 100 * (self.false + self.missed) / self.candidates if self.candidates else None

    def _share(self, part: int, whole: int) -> float:
        return part / whole if whole else float(self.false + self.missed == 0)

    def as_dict(self) -> dict[str, float | None]:
        """Return the scores and counts, ready for JSON."""
        scores = ("precision", "recall", "f1", "sents_f", "error_rate")
        counts = ("correct", "false", "missed", "candidates")
        return {name: getattr(self, name) for name in scores + counts}


def score_ends(documents: Iterable[Document], predicted: Iterable[Iterable[int]]) -> Score:
    """Score each document's predicted ends. An offset may lie anywhere in the gap after one."""
    score = Score()
    for index, (document, cuts) in enumerate(zip(documents, predicted, strict=True)):
        text = document.text
        gold = Document.from_cuts(text, document.ends).ends
        if not gold:
            continue
        found = Document.from_cuts(text, cuts).ends
        false, missed = set(found) - set(gold), set(gold) - set(found)
        score.documents += 1
        score.correct += len(gold) - 1 - len(missed)
        score.false += len(false)
        score.missed += len(missed)
        score.candidates += len(_CANDIDATE.findall(text))
        score.correct_sentences += len(set(pairwise((0, *gold))) & set(pairwise((0, *found))))
        for end in sorted(false | missed):
            before, after = text[max(0, end - _CONTEXT) : end], text[end : end + _CONTEXT]
            kind = "false" if end in false else "missed"
            score.errors.append(Error(kind, index, end, before, after))
    return score


def align(text: str, sentences: Iterable[str]) -> list[int]:
    """Find where each sentence ends in the text, though a splitter may have altered it.

    Whitespace is ignored. Characters that were dropped, added or replaced disturb only the
    ends that touch them.
    """
    pieces = [piece for sentence in sentences if (piece := "".join(sentence.split()))]
    offsets = [index + 1 for index, character in enumerate(text) if not character.isspace()]
    original, changed = "".join(text.split()), "".join(pieces)
    ends = list(accumulate(map(len, pieces)))
    if changed != original:
        ends = _map_ends(ends, changed, original)
    return [offsets[end - 1] for end in ends if end]


def _map_ends(ends: list[int], changed: str, original: str) -> list[int]:
    """Map offsets in `changed` to `original`, by walking both and realigning where they differ."""
    stretches = [(0, 0)]  # where each equal or differing stretch ends, in both strings
    i = j = 0
    while i < len(changed) and j < len(original):
        if changed[i] == original[j]:
            while i < len(changed) and j < len(original) and changed[i] == original[j]:
                i, j = i + 1, j + 1
        else:
            i, j = _realign(changed, original, i, j)
        stretches.append((i, j))
    stretches.append((len(changed), len(original)))
    mapped = []
    for end in ends:
        index = bisect_left(stretches, (end, 0))
        (i0, j0), (i1, j1) = stretches[index - 1 : index + 1]
        mapped.append(j1 if end == i1 else min(j0 + end - i0, j1))
    return mapped


def _realign(changed: str, original: str, i: int, j: int) -> tuple[int, int]:
    """Return the nearest pair of offsets from which the strings agree again."""
    leap = min(_REACH // 2, len(changed) - i, len(original) - j)
    best = (i + leap, j + leap)  # if they agree nowhere within reach
    cost = _REACH
    skip = 0
    while skip < cost and i + skip < len(changed):
        anchor = changed[i + skip : i + skip + _ANCHOR]
        found = original.find(anchor, j, j + cost - skip + len(anchor) - 1)
        if found >= 0:
            best, cost = (i + skip, found), skip + found - j
        skip += 1
    return best
