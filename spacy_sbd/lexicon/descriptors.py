"""Descriptors: the vector that stands for each key of a candidate's window.

A token's descriptor starts with the paper's 18 categories and its flag for a capital letter; the
paper's other flag, "follows punctuation", is the suffix of the token before. The rest is finer
priors, usage rates, word classes and shape. No column names a word, so a descriptor means the
same in every language. The order of COLUMNS is part of the model format.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..core.context import CONTEXT_FIELDS, LINE_FIELDS, MARK_PREFIX, NOTHING, UNREAD, Key
from ..language import Language
from . import shapes
from .abbreviations import CLASSES, WORD_CLASSES, Classes
from .lexicon import USAGES, Lexicon, fold
from .priors import Priors, look_up
from .tags import CATEGORIES, TAGS

#: A usage rate is a count over a sum of counts. The number added to that sum draws the rate
#: towards zero for a rare word.
_RATES = {
    "familiar": ("seen", ["seen"], 30),
    "initial": ("initial", ["seen"], 5),
    "final": ("final", ["seen"], 5),
    "capitalised": ("capitalised", ["capitalised", "lower"], 2),
    "dotted": ("dotted", ["seen"], 1),
    "initial if capital": ("initial", ["initial", "capitalised"], 2),
}
_COUNTS = ("seen", *USAGES)
_ABOVE = np.array([[c == above for above, _, _ in _RATES.values()] for c in _COUNTS], np.float32)
_BELOW = np.array([[c in below for _, below, _ in _RATES.values()] for c in _COUNTS], np.float32)
_ADDED = np.array([added for _, _, added in _RATES.values()], np.float32)
_SETTINGS = ("capital_nouns", "ordinal_period", "cased")
COLUMNS = (
    *(f"category: {name}" for name in CATEGORIES),
    *(f"tag: {name}" for name in TAGS),
    *(f"rate: {name}" for name in _RATES),
    "capital",
    *(f"abbreviation: {name}" for name in CLASSES),
    *(f"word: {name}" for name in WORD_CLASSES),
    *(f"shape: {name}" for name in shapes.SHAPES),
    *(f"prefix: {name}" for name in shapes.PUNCTUATION),
    *(f"suffix: {name}" for name in shapes.PUNCTUATION),
    *(f"last: {name}" for name in shapes.LAST),
    *("nothing", "unread", "space before mark", "space in tail"),
    *(f"language: {name}" for name in _SETTINGS),
    *(
        f"{name}: {value}"
        for name, size in {**CONTEXT_FIELDS, **LINE_FIELDS}.items()
        for value in range(size)
    ),
)
COLUMN = {name: index for index, name in enumerate(COLUMNS)}
#: The columns of part-of-speech priors come first, then those of usage rates.
PRIORS = len(CATEGORIES) + len(TAGS)
_LEXICAL = PRIORS + len(_RATES)
_SHAPE = {name: COLUMN[f"shape: {name}"] for name in shapes.SHAPES}
_FIRST_COLUMNS = {
    len(fields): [COLUMN[f"{name}: 0"] for name in fields]
    for fields in (CONTEXT_FIELDS, LINE_FIELDS, ())
}


@lru_cache(maxsize=4096)
def _punctuation_columns(side: str, text: str) -> tuple[int, ...]:
    classes, last = shapes.punctuation(text)
    names = [f"{side}: {name}" for name in classes]
    if side == "suffix" and last in shapes.LAST:
        names.append(f"last: {last}")
    return tuple(COLUMN[name] for name in names)


def _rates(priors: Priors) -> np.ndarray:
    """The roots of the usage rates, which spread out the small ones."""
    counts = np.concatenate([priors.seen[:, None], priors.usage], axis=1)
    return np.sqrt(counts.dot(_ABOVE) / (counts.dot(_BELOW) + _ADDED))


@dataclass(frozen=True)
class Describer:
    """Makes descriptors from what is known of a language."""

    language: Language
    lexicon: Lexicon
    abbreviations: Classes
    word_classes: Classes

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        """A row of COLUMNS for each key, with values from 0 to 1."""
        flags = bytearray(len(keys) * len(COLUMNS))
        words, word_rows = [], []
        for row, key in enumerate(keys):
            word, columns = ("", self._fields(key)) if isinstance(key, tuple) else self._token(key)
            if word:
                words.append(word)
                word_rows.append(row)
            start = row * len(COLUMNS)
            for column in columns:
                flags[start + column] = 1
        result = np.frombuffer(flags, np.uint8).reshape(-1, len(COLUMNS)).astype(np.float32)
        if words:
            priors = look_up(self.lexicon, words, capital_nouns=self.language.capital_nouns)
            lexical = [priors.categories, priors.fine, _rates(priors)]
            result[word_rows, :_LEXICAL] = np.concatenate(lexical, axis=1)
        return result

    def _fields(self, key: tuple[int, ...]) -> list[int]:
        columns = [
            first + value for first, value in zip(_FIRST_COLUMNS[len(key)], key, strict=True)
        ]
        if len(key) == len(CONTEXT_FIELDS):
            columns += [COLUMN[f"language: {n}"] for n in _SETTINGS if getattr(self.language, n)]
        return columns

    def _token(self, key: str) -> tuple[str, list[int]]:
        """The word to look up, if any, and the flags that are set."""
        if key in (NOTHING, UNREAD):
            return "", [COLUMN["nothing" if key == NOTHING else "unread"]]
        if key.startswith(MARK_PREFIX):
            columns = [*_punctuation_columns("suffix", key)]
            if key.startswith(MARK_PREFIX * 2):
                columns.append(COLUMN["space before mark"])
            if " " in key.strip():
                columns.append(COLUMN["space in tail"])
            return "", columns
        prefix, word, suffix = shapes.take_apart(unicodedata.normalize("NFC", key))
        folded = fold(word)
        columns = list(map(_SHAPE.__getitem__, shapes.shape(word, folded)))
        if prefix:
            columns += _punctuation_columns("prefix", prefix)
        if suffix:
            columns += _punctuation_columns("suffix", suffix)
        if not word:
            return key, columns
        if word[0].isupper():
            columns.append(COLUMN["capital"])
        for name in self.word_classes.get(folded, ()):
            columns.append(COLUMN[f"word: {name}"])
        for name in self.abbreviation_classes(folded):
            columns.append(COLUMN[f"abbreviation: {name}"])
        return word, columns

    def abbreviation_classes(self, folded: str) -> tuple[str, ...]:
        """A word's own classes, or those of its last part (`ex-Gov.`) or its ending (`-str.`)."""
        listed = self.abbreviations
        classes = listed.get(folded) or listed.get("-" + folded[-3:])
        if not classes and not folded.isalpha():
            last = folded.replace("'", "-").replace("/", "-").replace("—", "-").replace("(", "-")
            classes = listed.get(last.rpartition("-")[2]) if len(folded) > 3 else None
        return classes or ()
