"""The lexicon: how often each word has each part of speech, and how it is used."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress

import numpy as np

from .. import arrays
from ..core.describe.knowledge import WordCounts
from ..core.describe.priors import PriorFinder
from ..core.schema.categories import ENDING, LONGEST_ENDING, TAG_INDEX, TAGS, USAGES, fold
from ..lazy import lazy

INITIAL, FINAL, LOWER, CAPITALISED, DOTTED = range(len(TAGS), len(TAGS) + len(USAGES))
WIDTH = len(TAGS) + len(USAGES)

_RARE = 5  # unknown words behave like the words seen at most this often
_MIN_ENDING_WORDS = 6

Tagged = Sequence[tuple[str, str]]


class Lexicon:
    """Counts for case-folded words: a row for each, with a column for each tag and usage."""

    def __init__(self, words: Sequence[str], counts: np.ndarray) -> None:
        if counts.shape != (len(words), WIDTH):
            raise ValueError(f"{len(words)} words need counts of shape {(len(words), WIDTH)}")
        self.words = words
        self.counts = counts

    def __reduce__(self) -> tuple[type, tuple[Sequence[str], np.ndarray]]:
        return Lexicon, (self.words, self.counts)

    @lazy
    def rows(self) -> dict[str, int]:
        """Each word's row in `counts`."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @lazy
    def table(self) -> WordCounts:
        """The same, as the core reads it. The counts must not change after this."""
        return _table(self._arrays())

    def __len__(self) -> int:
        return sum(not word.startswith(ENDING) for word in self.words)

    def __contains__(self, word: str) -> bool:
        return fold(word) in self.rows

    def tags(self, word: str) -> dict[str, int]:
        """The word's tags with their counts, such as `{"noun": 24, "adjective": 2}`."""
        row = self.rows.get(fold(word))
        counts = [] if row is None else self.counts[row].tolist()
        return {tag: count for tag, count in zip(TAGS, counts, strict=False) if count}

    def ending_row(self, folded: str) -> int:
        """The row of the longest known ending of a word that is not in the lexicon."""
        return PriorFinder(self.table, False).row_of(folded)

    def starters(self) -> frozenset[str]:
        """Capitalised words that suggest a new sentence: seldom names, and often first."""
        return frozenset(map(str.capitalize, self.table.starters))

    @classmethod
    def build(cls, sentences: Iterable[Tagged], *, spaced: bool = True) -> "Lexicon":
        """Count sentences of (word, fine tag). Without spaces, the unit is the character."""
        tally: Counter[tuple[str, int]] = Counter()
        for sentence in sentences:
            tally.update(_observations(sentence if spaced else _characters(sentence)))
        words = sorted({word for word, _ in tally})
        rows = {word: row for row, word in enumerate(words)}
        counts = np.zeros((len(words), WIDTH), np.uint32)
        for (word, column), count in tally.items():
            counts[rows[word], column] = count
        endings, ending_counts = _count_endings(words, counts)
        return cls([*endings, *words], np.vstack([ending_counts, counts]))

    def __add__(self, other: "Lexicon") -> "Lexicon":
        words = sorted({*self.words, *other.words})
        total = Lexicon(words, np.zeros((len(words), WIDTH), np.uint32))
        for part in (self, other):
            total.counts[[total.rows[word] for word in part.words]] += part.counts
        return total

    def pruned(self, min_count: int) -> "Lexicon":
        """Without the words seen fewer than `min_count` times."""
        frequent = self.counts[:, : len(TAGS)].sum(axis=1) >= min_count
        frequent[self.rows[ENDING]] = True
        return Lexicon(list(compress(self.words, frequent)), self.counts[frequent])

    def _arrays(self) -> dict[str, np.ndarray]:
        filled = self.counts > 0
        return {
            "words": arrays.from_strings(self.words),
            "sizes": filled.sum(axis=1).astype(np.uint8),
            "columns": np.nonzero(filled)[1].astype(np.uint8),
            "counts": self.counts[filled],
        }

    def to_bytes(self) -> bytes:
        """The content of `lexicon.npz`: the words, and the counts that are not zero."""
        return arrays.pack(self._arrays())

    @staticmethod
    def from_bytes(data: bytes) -> "Lexicon":
        """The inverse of `to_bytes`."""
        return _StoredLexicon(dict(arrays.Stored(data)))


class _StoredLexicon(Lexicon):
    """The core reads the file's arrays as they are, so splitting needs no `words` or `counts`."""

    def __init__(self, stored: Mapping[str, np.ndarray]) -> None:
        self._stored, self.table = stored, _table(stored)

    @lazy
    def words(self) -> Sequence[str]:  # type: ignore[override]
        """In the order of their rows."""
        return arrays.to_strings(self._stored["words"])

    @lazy
    def counts(self) -> np.ndarray:  # type: ignore[override]
        """A row for each word."""
        sizes, columns = self._stored["sizes"], self._stored["columns"]
        counts = np.zeros((len(sizes), WIDTH), np.uint32)
        counts[np.arange(len(sizes)).repeat(sizes), columns] = self._stored["counts"]
        return counts


def _table(stored: Mapping[str, np.ndarray]) -> WordCounts:
    lines = arrays.to_lines(stored["words"])
    return WordCounts(lines, stored["sizes"], stored["columns"], stored["counts"])


def _characters(sentence: Tagged) -> Tagged:
    return [(unit, tag) for word, tag in sentence for unit in ([word] if word.isascii() else word)]


def _observations(sentence: Tagged) -> Iterator[tuple[str, int]]:
    """A (word, column) pair for everything that one sentence shows about its words."""
    words = [(word, tag) for word, tag in sentence if any(map(str.isalpha, word))]
    shouted = all(word[0].isupper() for word, _ in words[:8])  # a title says little about case
    for position, (word, tag) in enumerate(words):
        folded = fold(word.rstrip("."))
        if len(folded.split()) != 1 or folded != folded.strip() or len(folded) > 30:
            continue
        yield folded, TAG_INDEX[tag]
        if word.endswith("."):
            yield folded, DOTTED
        if position == len(words) - 1:
            yield folded, FINAL
        if position == 0:
            yield folded, INITIAL
        elif word[0].islower():
            yield folded, LOWER
        elif word[0].isupper() and not shouted:
            yield folded, CAPITALISED


def _count_endings(words: list[str], counts: np.ndarray) -> tuple[list[str], np.ndarray]:
    """For each ending that enough rare words share, how many of them have each tag."""
    tags = counts[:, : len(TAGS)]
    members: dict[str, list[int]] = {ENDING: []}
    for row in np.flatnonzero(tags.sum(axis=1) <= _RARE).tolist():
        word = words[row]
        if word.isalpha():
            for length in range(min(LONGEST_ENDING, len(word) - 2) + 1):
                members.setdefault(ENDING + word[len(word) - length :], []).append(row)
    endings = sorted(
        ending
        for ending, rows in members.items()
        if len(rows) >= _MIN_ENDING_WORDS or ending == ENDING
    )
    result = np.zeros((len(endings), WIDTH), np.uint32)
    for index, ending in enumerate(endings):
        result[index, : len(TAGS)] = (tags[members[ending]] > 0).sum(axis=0)
    return endings, result
