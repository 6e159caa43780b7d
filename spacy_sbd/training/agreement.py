"""How well two or more segmentations of one text agree: precision, recall, F and kappa.

Kappa is that of Siegel & Castellan, which Stevenson & Gaizauskas (2000, section 3) use; for many
raters it is also known as Fleiss's. It depends on which gaps count as decisions. Between most
words there is plainly no boundary, and agreeing on those lifts it: read it beside F.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, zip_longest
from typing import Any, NamedTuple

from ..core.schema.marks import MARKS, UNSPACED_SET
from .corpus.document import CLOSERS, Document

#: A Document, or the sentences of a text as strings.
Segmentation = Document | Iterable[str]

#: For each choice of `gaps`, what stands before a place where a boundary could be put.
GAPS = {
    "marks": re.compile(rf"[{re.escape(MARKS)}][{re.escape(CLOSERS)}]*(?=\s|[{UNSPACED_SET}])"),
    "words": re.compile(rf"\S(?=\s|[{UNSPACED_SET}])"),
    "characters": re.compile(r"\S"),
}


class Pair(NamedTuple):
    """One segmentation scored against an earlier one; both are given by their index."""

    reference: int
    other: int
    precision: float
    recall: float
    f: float
    kappa: float


@dataclass(frozen=True)
class Agreement:
    """Agreement over the gaps of a text. Its end is not a gap, since nobody decides it."""

    gaps: int
    boundaries: tuple[int, ...]  #: how many each segmentation has
    observed: float  #: Pr(A): the share of gaps on which two of them agree, averaged over pairs
    chance: float  #: Pr(E)
    kappa: float  #: of all the segmentations together
    pairs: tuple[Pair, ...]

    @property
    def f(self) -> float:
        """The mean F of the pairs."""
        return sum(pair.f for pair in self.pairs) / len(self.pairs)

    def as_dict(self) -> dict[str, Any]:
        """Everything, ready for JSON."""
        return {**vars(self), "f": self.f, "pairs": [pair._asdict() for pair in self.pairs]}


def agreement(
    segmentations: Iterable[Segmentation],
    *,
    gaps: str = "words",
    words_only: bool = False,
    names: Sequence[str] | None = None,
) -> Agreement:
    """Compare segmentations of one text. Whitespace may differ between them.

    Args:
        segmentations: Two or more, each a Document or a list of sentences.
        gaps: What counts as a decision for kappa: the gaps after "words", after "marks" or after
            "characters". A place where any of them has a boundary always counts.
        words_only: Ignore letter case and punctuation too, to compare a transcript with its
            edited text.
        names: What an error message calls them, such as the names of their files.
    """
    if gaps not in GAPS:
        raise ValueError(f"gaps must be one of {', '.join(map(repr, GAPS))}, not {gaps!r}")
    documents = [_document(segmentation) for segmentation in segmentations]
    if len(documents) < 2:
        raise ValueError(f"agreement needs at least two segmentations, not {len(documents)}")
    names = names or [f"segmentation {number + 1}" for number in range(len(documents))]
    keep = _letters if words_only else _solid
    common = keep(documents[0].text)
    places: set[int] = set()
    ends = []
    for name, document in zip(names, documents, strict=True):
        text = document.text
        _check_same(common, keep(text), names[0], name)
        lengths = {character: len(keep(character)) for character in set(text)}
        kept = [0, *accumulate(map(lengths.__getitem__, text))]
        ends.append({kept[end] for end in document.ends} - {0, len(common)})
        places.update(ends[-1], (kept[match.end()] for match in GAPS[gaps].finditer(text)))
    total = len(places - {0, len(common)})
    pairs = tuple(_pair(i, j, ends, total) for i, j in combinations(range(len(ends)), 2))
    return Agreement(total, tuple(map(len, ends)), *_kappa(ends, total), pairs)


def precision_recall_f(reference: Segmentation, other: Segmentation) -> tuple[float, float, float]:
    """Precision, recall and F of one segmentation against a reference."""
    (pair,) = agreement([reference, other]).pairs
    return pair.precision, pair.recall, pair.f


def kappa(segmentations: Iterable[Segmentation], *, gaps: str = "words") -> float:
    """The kappa statistic: 1 for full agreement, 0 for no more than chance would give."""
    return agreement(segmentations, gaps=gaps).kappa


def _document(segmentation: Segmentation) -> Document:
    if isinstance(segmentation, str):
        raise TypeError("a segmentation is a Document or a list of sentences, not one string")
    return segmentation if isinstance(segmentation, Document) else Document.join(segmentation)


def _solid(text: str) -> str:
    return "".join(text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _check_same(first: str, other: str, first_name: str, other_name: str) -> None:
    if first != other:
        at = next(i for i, (a, b) in enumerate(zip_longest(first, other)) if a != b)
        one, two = (repr(t[at : at + 20]) if t[at:] else "nothing more" for t in (first, other))
        raise ValueError(
            f"{first_name} and {other_name} are not the same text: after "
            f"{first[max(at - 30, 0) : at]!r} (spaces left out) one has {one} and the other {two}"
        )


def _pair(i: int, j: int, ends: Sequence[set[int]], gaps: int) -> Pair:
    reference, other = ends[i], ends[j]
    both = len(reference & other)
    shares = ((both, len(other)), (both, len(reference)), (2 * both, len(reference) + len(other)))
    precision, recall, f = (
        n / whole if whole else float(reference == other) for n, whole in shares
    )
    return Pair(i, j, precision, recall, f, _kappa([reference, other], gaps)[2])


def _kappa(ends: Sequence[set[int]], gaps: int) -> tuple[float, float, float]:
    """Pr(A), Pr(E) and kappa, which is 1 where every decision of everybody is the same."""
    raters = len(ends)
    votes = Counter(end for found in ends for end in found).values()
    share = sum(votes) / (raters * gaps) if gaps else 0
    if share in (0, 1):
        return 1.0, 1.0, 1.0
    observed = 1 - sum(2 * n * (raters - n) for n in votes) / (gaps * raters * (raters - 1))
    chance = share**2 + (1 - share) ** 2
    return observed, chance, (observed - chance) / (1 - chance)
