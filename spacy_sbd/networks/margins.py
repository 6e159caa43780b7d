# ruff: noqa: C408
"""The first stage before any data: which candidates are plain by construction."""

from collections.abc import Sequence

import numpy as np

from ..core.schema.candidates import LOGIT_STEPS, MARK_SORTS, PLACES
from ..core.schema.first_stage import AXES, SETTLED, SHAPE, SUREST

#: The first stage's array among a network's weights.
MARGINS = "margins"

_CAPITALS = ("opener", "name", "unknown capitalised", "initial", "opened capital")
_NAMES = ("name", "unknown capitalised", "initial")
_LOWER_WORDS = ("word", "linking word", "short", "long")
_WORDS = (*_LOWER_WORDS, "capitalised word", "short capitalised", "long capitalised")
_ANY_WORDS = (*_WORDS, "short caseless", "syllable", "word or abbreviation")
_SHORTENED = ("title", "abbreviation", "letter", "dotted", "ordinal", "short", "short capitalised")
_PERIODS = ("period", "closed period")


def _at(*places: str) -> tuple[str, ...]:
    """These places, within a line and at its end."""
    return tuple(place for place in PLACES if place.partition(",")[0] in places)


_OUTSIDE, _LATER = _at("running", "early"), _at("running", "bracketed", "quoted")

_Cells = dict[str, Sequence[str]]
#: Ordinary punctuation that ends a sentence. An axis that is not named can have any value.
PLAIN_ENDS: tuple[_Cells, ...] = (
    dict(mark=_PERIODS, left=["word"], right=_CAPITALS),
    dict(mark=_PERIODS, left=["long", "capitalised word", "long capitalised"], right=["opener"]),
    dict(mark=["period"], left=["closed", "number"], right=["opener"], place=_LATER),
    dict(mark=["period"], left=["word", "long", "syllable"], right=["caseless"], place=_LATER),
    dict(mark=["question", "closed question"], left=_ANY_WORDS, right=["opener"]),
    dict(mark=["question"], left=_ANY_WORDS, right=["opened capital", "caseless"], place=_OUTSIDE),
    dict(mark=["question"], left=_LOWER_WORDS, right=_NAMES, place=_OUTSIDE),
    dict(mark=["question"], left=_ANY_WORDS, right=_NAMES, place=_at("early")),
    dict(
        mark=["full stop"],
        left=_ANY_WORDS,
        right=[*_CAPITALS, "caseless", "unspaced"],
        place=_OUTSIDE,
    ),
)
#: Plainly none: a title before a name, and in cased text most of what precedes a small letter.
PLAIN_CONTINUATIONS: tuple[_Cells, ...] = (
    dict(mark=["period"], left=["title"], right=_NAMES, place=PLACES[:4], case=["cased"]),
    dict(mark=["period"], left=_SHORTENED, right=["lower"], case=["cased"]),
    dict(mark=["closed question"], right=["lower"], place=PLACES[:4], case=["cased"]),
    dict(
        mark=["line break"],
        left=[*_WORDS, "word or abbreviation", "abbreviation", "title", "letter", "comma"],
        right=["lower"],
        place=_LATER,
        case=["cased", "careless"],
    ),
    dict(mark=["line break"], left=["comma"], right=["code"], place=_LATER),
)
#: Log-odds for cells that the data do not reach. A later entry prevails.
_LEANINGS: tuple[tuple[float, _Cells], ...] = (
    (2, dict(mark=[*MARK_SORTS[:6], "doubtful"], right=_CAPITALS)),
    (-2, dict(mark=["period"], left=_SHORTENED[:5])),
    (-2, dict(mark=["glued", "space"])),
    (-2, dict(right=["lower"], case=["cased"])),
)


def cells_of(**wanted: Sequence[str]) -> tuple[np.ndarray, ...]:
    """An index of the table: the cells that have one of the given values on each axis."""
    return np.ix_(*([*map(each.index, wanted.get(axis, each))] for axis, each in AXES.items()))


def no_margins() -> np.ndarray:
    """A table in which only the user's own marks are settled."""
    margins = np.zeros(SHAPE, np.int16)
    margins[MARK_SORTS.index("own")] = SUREST
    return margins


def plain_margins() -> np.ndarray:
    """The table that a new network starts with."""
    margins = no_margins()
    groups = [(round(odds * LOGIT_STEPS), cells) for odds, cells in _LEANINGS]
    groups += [(SETTLED, cells) for cells in PLAIN_ENDS]
    groups += [(-SETTLED, cells) for cells in PLAIN_CONTINUATIONS]
    for margin, cells in groups:
        margins[cells_of(**cells)] = margin
    margins[MARK_SORTS.index("own")] = SUREST
    return margins
