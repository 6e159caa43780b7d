"""The twelve features of Table 2: six of the word before a gap, and six of the word after it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ... import arrays
from ...core.schema.categories import TAGS
from ...lexicon.lexicon import Lexicon, fold
from ...lexicon.priors import look_up
from .settings import Settings

_SIDE = ("word", "word probability", "tag", "tag probability", "stop word", "capitalised")
FEATURES = tuple(f"{side} {name}" for side in ("preceding", "following") for name in _SIDE)
_UNSEEN = -1


class Word(NamedTuple):
    """A word without its punctuation, and its part of speech."""

    text: str
    tag: str


def bare(token: str) -> str:
    """A token without punctuation, but for its inner apostrophes. Its case is kept."""
    return "".join(c for c in token.replace("’", "'") if c.isalnum() or c == "'").strip("'")


def with_prior_tags(lexicon: Lexicon, texts: Sequence[str]) -> list[Word]:
    """Each word with its most probable tag, whatever its case and context (footnote 5)."""
    distinct = list(dict.fromkeys(texts))
    best = look_up(lexicon, distinct).fine.argmax(axis=1).tolist()
    words = {text: Word(text, TAGS[tag]) for text, tag in zip(distinct, best, strict=True)}
    return [words[text] for text in texts]


@dataclass(frozen=True)
class Rates:
    """For each word or tag in training, the probabilities that it ends and begins a sentence."""

    rows: Mapping[str, int]
    table: np.ndarray  #: with a last row of zeros, for what was never seen

    def __post_init__(self) -> None:
        if self.table.shape != (max(self.rows.values(), default=-1) + 2, 2):
            raise ValueError(f"{len(self.rows)} names do not fit rates of {self.table.shape}")

    @classmethod
    def count(cls, names: Sequence[str], last: np.ndarray, per_word: bool) -> "Rates":
        """Count running text, in which `last` tells the words that end a sentence."""
        rows = {name: row for row, name in enumerate(dict.fromkeys(names))}
        codes = [rows[name] for name in names]
        counts = [np.bincount(codes, flags, len(rows) + 1) for flags in (last, np.roll(last, 1))]
        totals = np.bincount(codes, minlength=len(rows) + 1)[:, None] if per_word else last.sum()
        return cls(rows, np.stack(counts, axis=1) / np.maximum(totals, 1))

    def columns(self, names: Iterable[str], side: int) -> list[np.ndarray]:
        """A code for each name, and its probability on this side of a gap: 0 before, 1 after."""
        codes = np.array([self.rows.get(name, _UNSEEN) for name in names], np.intp)
        return [codes, self.table[codes, side]]


@dataclass(frozen=True)
class Features:
    """Turns gaps into vectors, with the statistics of the training text."""

    words: Rates
    tags: Rates
    stop_words: frozenset[str]
    case: bool  #: without it, features 6 and 12 are left out

    @classmethod
    def count(
        cls, words: Sequence[Word], last: np.ndarray, stop_words: Iterable[str], settings: Settings
    ) -> "Features":
        """Take the statistics from whole sentences, of which `last` tells the final words."""
        per_word = settings.probabilities == "per-word"
        return cls(
            Rates.count([fold(word.text) for word in words], last, per_word),
            Rates.count([word.tag for word in words], last, per_word),
            frozenset(map(fold, stop_words)),
            settings.case,
        )

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it is a number and not a symbol."""
        return ["probability" in name for name in FEATURES if self.case or "capital" not in name]

    def __call__(self, before: Sequence[Word], after: Sequence[Word]) -> np.ndarray:
        """A vector for each gap between a word of `before` and its partner in `after`."""
        columns: list[np.ndarray | list[bool]] = []
        for side, words in enumerate((before, after)):
            folded = [fold(word.text) for word in words]
            columns += self.words.columns(folded, side)
            columns += self.tags.columns((word.tag for word in words), side)
            columns.append([word in self.stop_words for word in folded])
            if self.case:
                columns.append([word.text[0].isupper() for word in words])
        return np.array(columns, np.float64).T

    def to_arrays(self) -> dict[str, np.ndarray]:
        """The statistics, to be stored."""
        return {
            "words": arrays.from_strings(self.words.rows),
            "words.table": self.words.table,
            "tags": arrays.from_strings(self.tags.rows),
            "tags.table": self.tags.table,
            "stop_words": arrays.from_strings(sorted(self.stop_words)),
        }

    @classmethod
    def from_arrays(cls, stored: Mapping[str, np.ndarray], case: bool) -> "Features":
        """The inverse of `to_arrays`."""
        words, tags = (
            Rates(
                {n: i for i, n in enumerate(arrays.to_strings(stored[key]))}, stored[f"{key}.table"]
            )
            for key in ("words", "tags")
        )
        return cls(words, tags, frozenset(arrays.to_strings(stored["stop_words"])), case)
