"""What the word network is shown of a word: its vocabulary entry, its priors and its case."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..lexicon.lexicon import USAGES, Lexicon, fold
from ..lexicon.priors import look_up
from ..lexicon.tags import TAGS

#: Only so many characters of a word are read.
LONGEST_WORD = 32
#: The priors, then how often the word is capitalised, how rare it is, and whether it is unknown.
FEATURES = len(TAGS) + 3
#: The vocabulary row of every word that has none of its own.
UNKNOWN = 0

#: Shapes. A starter is a capitalised word that is seldom a name, such as "The".
LOWER, CAPITALISED, UPPER, STARTER = range(4)
#: Starters among this many words show that the text capitalises its sentences.
CASE_MEMORY = 100
_MOST_STARTERS = 3
CASES = 3 * (_MOST_STARTERS + 1)
# By shape and number of starters. Upper case means something only in a text of mixed case.
_CASE = np.arange(CASES).reshape(3, -1)[[LOWER, CAPITALISED, UPPER, CAPITALISED]]
_CASE[UPPER, 0] = _CASE[LOWER, 0]

_CORE = re.compile(r"[^\W_](?:.*[^\W_])?")
_DIGIT = re.compile(r"\d")
_INITIAL, _LOWER, _CAPITALISED = map(USAGES.index, ("initial", "lower", "capitalised"))


class Described(NamedTuple):
    """Some words, a row for each. Only `shapes` depends on their case."""

    rows: np.ndarray  #: in the vocabulary
    features: np.ndarray
    shapes: np.ndarray


def core(word: str) -> str:
    """A word without the marks around it, which in a transcript cannot be trusted."""
    word = word[:LONGEST_WORD]
    found = _CORE.search(word)
    return found[0] if found else word


def entry(word: str) -> str:
    """The form under which the vocabulary keeps a word: folded, and with every digit a zero."""
    return _DIGIT.sub("0", fold(core(word)))


def describe(lexicon: Lexicon, vocabulary: Mapping[str, int], words: Sequence[str]) -> Described:
    """Describe words, each a run of characters without whitespace."""
    cores = list(map(core, words))
    priors = look_up(lexicon, [fold(word) or word for word in cores])
    initial, lower, capitalised = priors.usage[:, [_INITIAL, _LOWER, _CAPITALISED]].T
    rates = (capitalised + 0.25) / (capitalised + lower + 1), 10 / (priors.seen + 10)
    features = np.column_stack([np.sqrt(priors.fine), *rates, priors.seen == 0])
    shapes = np.array(
        [UPPER if word.isupper() else word[0].isupper() for word in cores], dtype=np.intp
    )
    shapes[(shapes == CAPITALISED) & (initial >= 3) & (initial > 2 * capitalised)] = STARTER
    rows = np.array([vocabulary.get(entry(word), UNKNOWN) for word in cores], dtype=np.intp)
    return Described(rows, features.astype(np.float32), shapes)


def cases(shapes: np.ndarray) -> np.ndarray:
    """For each of a run of words, its shape together with the number of recent starters."""
    starters = np.cumsum(shapes == STARTER)
    starters[CASE_MEMORY:] -= starters[:-CASE_MEMORY].copy()
    return _CASE[shapes, np.minimum(starters, _MOST_STARTERS)]
