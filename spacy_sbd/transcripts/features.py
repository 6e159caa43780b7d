"""What the word network is shown of a word: its entry, its affixes, its priors and its case."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from ..core.schema.categories import TAGS
from ..lexicon.lexicon import USAGES, Lexicon, fold
from ..lexicon.priors import look_up
from .affixes import Affixes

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

#: A letter of a script without spaces: Han, kana, Thai, Lao, Tibetan, Burmese or Khmer.
UNSPACED = (
    r"(?:[\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
    r"\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u0e81-\u0eb0\u0eb2\u0eb3\u0ebd-\u0ec6"
    r"\u0f40-\u0f6c\u1000-\u102a\u103f\u1780-\u17b3])"
)
#: The vowel signs, tones and the like that belong to the letter before them in those scripts.
UNSPACED_SIGNS = (
    r"\u3099\u309a\uff9e\uff9f\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ece"
    r"\u0f71-\u0fbc\u102b-\u103e\u17b6-\u17d3"
)

_CORE = re.compile(r"[^\W_](?:.*[^\W_])?")
_SIGNED_CORE = rf"{_CORE.pattern}[{UNSPACED_SIGNS}]*"  # slow to compile, and English needs none
_DIGIT = re.compile(r"\d")
_INITIAL, _LOWER, _CAPITALISED = map(USAGES.index, ("initial", "lower", "capitalised"))


class Described(NamedTuple):
    """Some words, a row for each. Only `shapes` depends on their case."""

    rows: np.ndarray  #: in the vocabulary
    features: np.ndarray
    shapes: np.ndarray
    affixes: np.ndarray  #: the rows of three of them


def core(word: str) -> str:
    """A word without the marks around it, which in a transcript cannot be trusted."""
    word = word[:LONGEST_WORD]
    found = _CORE.search(word)
    return found[0] if found else word


def entry(word: str) -> str:
    """The form under which the vocabulary keeps a word: folded, and with every digit a zero."""
    return _DIGIT.sub("0", fold(core(word)))


def composed_entry(word: str) -> str:
    """The same for a network with affixes: one form for all the ways to encode a letter."""
    word = word.lstrip()[:LONGEST_WORD]
    if not word.isascii():
        word = normalize("NFKC", word)
    found = (_CORE if word.isascii() else re.compile(_SIGNED_CORE)).search(word)
    return _DIGIT.sub("0", fold(found[0] if found else word))


def describe(
    lexicon: Lexicon,
    vocabulary: Mapping[str, int],
    words: Sequence[str],
    affixes: Affixes | None = None,
) -> Described:
    """Describe words, as `units` cuts them. To a character, a space before it is its capital."""
    cores = list(map(core, words))
    priors = look_up(lexicon, [fold(word) or word for word in cores])
    initial, lower, capitalised = priors.usage[:, [_INITIAL, _LOWER, _CAPITALISED]].T
    rates = (capitalised + 0.25) / (capitalised + lower + 1), 10 / (priors.seen + 10)
    features = np.column_stack([np.sqrt(priors.fine), *rates, priors.seen == 0])
    shapes = np.array(
        [UPPER if word.isupper() else word[0].isupper() for word in cores], dtype=np.intp
    )
    shapes[(shapes == CAPITALISED) & (initial >= 3) & (initial > 2 * capitalised)] = STARTER
    if affixes and affixes.characters:
        shapes = np.array([word[0] == " " for word in words], dtype=np.intp)
    entries = list(map(composed_entry, words) if affixes else map(entry, cores))
    rows = np.array([vocabulary.get(word, UNKNOWN) for word in entries], dtype=np.intp)
    found = affixes.of_words(entries) if affixes else np.zeros((len(words), 3), np.intp)
    return Described(rows, features.astype(np.float32), shapes, found)


def cases(shapes: np.ndarray) -> np.ndarray:
    """For each of a run of words, its shape together with the number of recent starters."""
    starters = np.cumsum(shapes == STARTER)
    starters[CASE_MEMORY:] -= starters[:-CASE_MEMORY].copy()
    return _CASE[shapes, np.minimum(starters, _MOST_STARTERS)]
