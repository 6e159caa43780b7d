"""Prior part-of-speech probabilities, with the heuristics of Palmer & Hearst, section 2.3."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from .lexicon import ENDING, Lexicon, fold
from .tags import CATEGORIES, CATEGORY_TAGS, TAG_INDEX, TAGS, from_punctuation

#: Multiplying fine priors by this matrix sums them into the paper's 18 categories.
TO_CATEGORIES = np.array(
    [[tag in tags for tags in CATEGORY_TAGS.values()] for tag in TAGS], np.float32
)
_PROPER = CATEGORIES.index("proper noun")
_NOUN = CATEGORIES.index("noun")
# J.R and Ph.D, but not example.com
_DOTTED = re.compile(r"(?!www)(?:[^\W\d_]{1,4}\.)+[^\W\d_]{1,2}")
_JOINERS = re.compile(r"[-‐–—/'.]+")


class Priors(NamedTuple):
    """What the lexicon says of some words, a row for each."""

    fine: np.ndarray  #: probabilities over TAGS, whatever the letter case
    categories: np.ndarray  #: probabilities over CATEGORIES, shifted for a capital letter
    seen: np.ndarray  #: occurrences in the lexicon's corpus; 0 for a guess
    usage: np.ndarray  #: counts over USAGES


def _find(lexicon: Lexicon, folded: str) -> tuple[int, bool]:
    """The row for a word that is not listed as it stands, and whether it is more than a guess."""
    if not folded.isalpha():
        parts = _JOINERS.split(folded.replace("n't", ""))
        # An apostrophe joins a clitic to a longer word; a compound is named by its last part.
        folded = max(parts, key=len) if "'" in folded else parts[-1]
        if folded in lexicon.rows:
            return lexicon.rows[folded], True
    return lexicon.ending_row(folded), False


def look_up(lexicon: Lexicon, words: Sequence[str], *, capital_nouns: bool = False) -> Priors:
    """The priors of words, numbers and punctuation marks, given without their final period.

    `capital_nouns` is for languages such as German, where a capital does not make a name.
    """
    listed, nothing = lexicon.rows, lexicon.rows[ENDING]
    rows, guessed, fixed, fixed_tags = [], [], [], []
    capitals = bytearray(len(words))
    for index, word in enumerate(words):
        folded = fold(word)
        row, known, tag = listed.get(folded), True, None
        if "." in word and _DOTTED.fullmatch(word):
            tag = "abbreviation"
        elif row is None and word[:1].isdigit():
            tag = "number"
        elif row is None and not any(map(str.isalnum, word)):
            tag = from_punctuation(word)
        if row is None:
            row, known = (nothing, False) if tag else _find(lexicon, folded)
        rows.append(row)
        if not known:
            guessed.append(index)
        if tag:
            fixed.append(index)
            fixed_tags.append(TAG_INDEX[tag])
        elif word[0].isupper():
            capitals[index] = True

    counts = lexicon.counts.take(rows, axis=0).astype(np.float32)
    tags = counts[:, : len(TAGS)]
    seen = tags.sum(axis=1)
    if fixed:
        tags[fixed] = 0
        tags[fixed, fixed_tags] = 1
    totals = np.maximum(tags.sum(axis=1, keepdims=True), 1)
    categories = tags @ TO_CATEGORIES / totals  # whole numbers are summed, so this is exact
    seen[guessed] = 0
    if any(capitals):
        _capitalise(categories, np.frombuffer(capitals, bool), seen, capital_nouns)
    return Priors(tags / totals, categories, seen, counts[:, len(TAGS) :])


def _capitalise(
    categories: np.ndarray, capitals: np.ndarray, seen: np.ndarray, capital_nouns: bool
) -> None:
    """Half to "proper noun" for a known word that has none of it, and 0.9 for an unknown one."""
    shift = capitals & (categories[:, _PROPER] == 0)
    if capital_nouns:
        shift &= categories[:, _NOUN] == 0
    categories[:, _PROPER] += shift
    np.multiply(categories, 0.5, out=categories, where=shift[:, None])
    categories[capitals & (seen == 0)] = _unknown_name(capital_nouns)


@cache
def _unknown_name(capital_nouns: bool) -> np.ndarray:
    names = [_PROPER, _NOUN] if capital_nouns else [_PROPER]
    unknown = np.full(len(CATEGORIES), 0.1 / (len(CATEGORIES) - len(names)), np.float32)
    unknown[names] = 0.9 / len(names)
    return unknown
