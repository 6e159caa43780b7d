"""Prior part-of-speech probabilities for lists of words. `describe.priors` has the heuristics."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..core.describe.priors import PriorFinder
from ..core.schema.categories import CATEGORIES, CATEGORY_TAGS, TAGS
from ..core.schema.descriptor import PRIORS
from .lexicon import Lexicon

#: Multiplying fine priors by this matrix sums them into the paper's 18 categories.
TO_CATEGORIES = np.array(
    [[tag in tags for tags in CATEGORY_TAGS.values()] for tag in TAGS], np.float32
)


class Priors(NamedTuple):
    """What the lexicon says of some words, a row for each."""

    fine: np.ndarray  #: probabilities over TAGS, whatever the letter case
    categories: np.ndarray  #: probabilities over CATEGORIES, shifted for a capital letter
    seen: np.ndarray  #: occurrences in the lexicon's corpus; 0 for a guess
    usage: np.ndarray  #: counts over USAGES


def look_up(lexicon: Lexicon, words: Sequence[str], *, capital_nouns: bool = False) -> Priors:
    """The priors of words, numbers and punctuation marks, given without their final period.

    `capital_nouns` is for languages such as German, where a capital does not make a name.
    """
    rows = PriorFinder(lexicon.table, capital_nouns).rows(words)
    first = len(CATEGORIES)
    return Priors(rows[:, first:PRIORS], rows[:, :first], rows[:, PRIORS], rows[:, PRIORS + 1 :])
