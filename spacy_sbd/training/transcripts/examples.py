"""Training examples for the word network: runs of sentences, as a recogniser might write them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...corpus.document import CLOSERS
from ...lexicon.lexicon import Lexicon
from ...transcripts import features
from ...transcripts.cuts import count_lengths
from ...transcripts.features import CAPITALISED, LOWER, STARTER, UNKNOWN
from .network import HINTS, Inputs

# Two ways to write the same sentence: "u s 3 5 year on year", and "u.s 3.5 year-on-year".
_SPELLINGS = (
    re.compile(r"([^\W_]+(?:['’][^\W_]+)*)([\W_]*)"),
    re.compile(r"([^\W_](?:\S*[^\W_])?)([\W_]*)"),
)
_PAUSE = re.compile(r"[,;:—–(]|--|\s-")
#: Marks that stand alone now and then, as they do in a Doc made from words.
_STRAYS = {",": 0.6, "-": 0.1, "--": 0.1, "%": 0.1, "&": 0.1}
#: The share of runs in each style of case.
_STYLES = {"none": 0.72, "kept": 0.2, "names": 0.06, "first": 0.015, "every word": 0.005}
_WEIGHTS = np.array([1, 0.5] + [0.1] * 6 + [0.22] * HINTS, np.float32)
_GAP = 8  # empty rows between two runs: no block reaches further
_LONGEST_RUN = 400  # words


@dataclass(frozen=True)
class Source:
    """Sentences in their order, with or without their punctuation."""

    sentences: Sequence[str]
    weight: float = 1.0  #: how often an epoch reads it
    shuffled: float = 0.5  #: the share of runs whose sentences are drawn from anywhere in it
    #: For each character of each sentence, HINTS bits that the network is to predict of its word.
    hints: Sequence[np.ndarray] = ()


class Batch(NamedTuple):
    """Inputs, and for each of their rows the targets and their weights."""

    inputs: Inputs
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def join(cls, batches: Sequence["Batch"]) -> "Batch":
        """Batches end to end. Each ends in empty rows."""
        inputs, targets, weights = zip(*batches, strict=True)
        joined = Inputs(*map(np.concatenate, zip(*inputs, strict=True)))
        return cls(joined, np.concatenate(targets), np.concatenate(weights))


class _Spelt(NamedTuple):
    """A source in one spelling."""

    words: np.ndarray  # indexes of types
    pauses: np.ndarray  # whether a comma or the like follows each word
    hints: np.ndarray  # for each word; -1 if there are none
    starts: np.ndarray  # of each sentence, and the end of the last
    questions: np.ndarray  # for each sentence


def _spell(source: Source, spelling: re.Pattern[str], types: dict[str, int]) -> _Spelt:
    words: list[int] = []
    pauses: list[bool] = []
    hints: list[int] = []
    starts, questions = [0], []
    for index, sentence in enumerate(source.sentences):
        if found := list(spelling.finditer(sentence)):
            words += [types.setdefault(word[1], len(types)) for word in found]
            pauses += [word[2] != " " and bool(_PAUSE.search(word[2])) for word in found]
            places = [word.start() for word in found]
            hints += source.hints[index][places].tolist() if source.hints else [-1] * len(found)
            starts.append(len(words))
            questions.append(sentence.rstrip(CLOSERS).endswith("?"))
    # Without commas in a source, nothing is known of its pauses.
    known = pauses if any(pauses) else [-1] * len(pauses)
    return _Spelt(
        *(np.array(column, np.int64) for column in (words, known, hints, starts, questions))
    )


class Examples:
    """An endless supply of batches from some sources. Each source must hold a word."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        types = {mark: index for index, mark in enumerate(_STRAYS)}
        self._spelt = [
            [_spell(source, spelling, types) for spelling in _SPELLINGS] for source in sources
        ]
        self._types = list(types)
        sizes = [
            s.weight * len(both[0].words) for s, both in zip(sources, self._spelt, strict=True)
        ]
        #: The number of words in an epoch.
        self.size = sum(sizes)
        self._shares = np.cumsum(sizes) / self.size

    def entries(self, least: int) -> list[str]:
        """The vocabulary entries seen at least so often, the most frequent first."""
        counts = np.zeros(len(self._types), np.int64)
        counts[: len(_STRAYS)] = least
        for both in self._spelt:
            counts += np.maximum(*(np.bincount(s.words, minlength=len(counts)) for s in both))
        tally: Counter[str] = Counter()
        for word, count in zip(self._types, counts.tolist(), strict=True):
            tally[features.entry(word)] += count
        return [entry for entry, count in tally.most_common() if count >= least]

    def lengths(self, source: int) -> np.ndarray:
        """How many of a source's sentences have each length."""
        return count_lengths(np.diff(self._spelt[source][0].starts))

    def describe(self, lexicon: Lexicon, entries: Sequence[str], share: float = 1.0) -> None:
        """Fix the lexicon and the vocabulary. It must be called before `batch`.

        `share` is how much of the training corpus these sources are.
        """
        vocabulary = {entry: row for row, entry in enumerate(entries, 1)}
        self._described = features.describe(lexicon, vocabulary, self._types)
        rows = self._described.rows
        counts = sum(
            np.bincount(rows[both[0].words], minlength=len(entries) + 1) for both in self._spelt
        )
        # The rarer a word, the more often it is shown with its priors alone.
        self._hidden = 0.04 + 6 / (np.asarray(counts)[rows] / share + 8)
        self._hidden[: len(_STRAYS)] = 0

    def batch(self, size: int, random: np.random.Generator) -> Batch:
        """Runs of at least `size` words in all."""
        runs = []
        while size > 0:
            source = int(self._shares.searchsorted(random.random() * self._shares[-1]))
            run = self._run(source, random)
            runs += [run, np.full((len(run), _GAP), -1)]
            size -= run.shape[1]
        words, cases, before, after, pauses, questions, hints = np.hstack(runs)
        rows, described, shapes = self._described
        present = words >= 0
        rows = np.where(random.random(len(words)) < self._hidden[words], UNKNOWN, rows[words])
        inputs = Inputs(rows, described[words], cases.clip(0), present[:, None].astype(np.float32))
        ends, names = after == 0, (shapes[words] != LOWER) & (before > 0)
        targets = [ends, ends | (pauses > 0), questions > 0, names]
        targets += [before < 3, before < 8, after < 3, after < 8]
        bits = np.unpackbits(hints.astype("<i8")[:, None].view(np.uint8), 1, HINTS, "little")
        weights = inputs.present * _WEIGHTS
        weights[pauses < 0, 1:4] = weights[hints < 0, -HINTS:] = 0
        weights[~np.append(present[1:], False)] = 0  # a run's end is never asked about
        return Batch(inputs, np.column_stack([*targets, bits]).astype(np.float32), weights)

    def _run(self, source: int, random: np.random.Generator) -> np.ndarray:
        """The columns that `batch` unpacks, for a few sentences of one source."""
        chances = iter(random.random(8).tolist())
        spelt = self._spelt[source][next(chances) < 0.3]
        total = len(spelt.questions)
        wanted = random.integers(1, 40) if next(chances) < 0.35 else random.integers(100, 300)
        count = min(max(round(wanted * total / len(spelt.words)), 1), total)
        if next(chances) < self.sources[source].shuffled:
            chosen = random.integers(total, size=count)
        else:
            chosen = (random.integers(total) + np.arange(count)) % total
        starts = spelt.starts[chosen]
        sentence = np.repeat(np.arange(count), spelt.starts[chosen + 1] - starts)
        at = np.arange(len(sentence))
        at += starts[sentence] - sentence.searchsorted(sentence)
        words = spelt.words[at]
        if next(chances) < 0.3:
            kept, words = _misheard(words, spelt.words, random)
            sentence, at = sentence[kept], at[kept]
        places = np.arange(len(words))
        before = places - sentence.searchsorted(sentence)
        after = sentence.searchsorted(sentence, "right") - 1 - places
        questions = spelt.questions[chosen][sentence]
        run = np.stack([words, words, before, after, spelt.pauses[at], questions, spelt.hints[at]])
        if next(chances) < 0.1:  # a recording can start and stop in mid-sentence
            run = run[:, random.integers(len(words) // 4 + 1) : len(words) - len(words) // 9]
        run = run[:, random.integers(max(run.shape[1] - _LONGEST_RUN, 0) + 1) :][:, :_LONGEST_RUN]
        shapes = _recased(self._described.shapes[run[0]], run[2] == 0, next(chances), random)
        run[1] = features.cases(shapes)
        return run


def _misheard(
    words: np.ndarray, others: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Drop, repeat and replace words, and add marks. Returns each word's origin, and the words."""
    chances = random.random(len(words)) / random.uniform(0.01, 0.04)
    chances[0] = np.inf
    copies = np.where(chances < 1, 0, np.where(chances < 2, 2, 1))
    origins = np.repeat(np.arange(len(words)), copies)
    words, chances = words[origins], chances[origins]
    replaced = (chances >= 2) & (chances < 4)
    words[replaced] = others[random.integers(len(others), size=replaced.sum())]
    stray = (chances < 1.6) & np.append(False, np.diff(origins) == 0)
    words[stray] = random.choice(len(_STRAYS), stray.sum(), p=list(_STRAYS.values()))
    return origins, words


def _recased(
    shapes: np.ndarray, first: np.ndarray, chance: float, random: np.random.Generator
) -> np.ndarray:
    """The shapes in one of the styles. `first` marks the words that open a sentence."""
    for style, share in _STYLES.items():  # noqa: B007
        if (chance := chance - share) < 0:
            break
    if style == "kept":
        return shapes
    if style == "every word":
        return np.maximum(shapes, CAPITALISED)
    result = np.zeros_like(shapes)
    if style == "names":
        names = (shapes != STARTER) & (~first | (random.random(len(shapes)) < 0.1))
        result[names] = shapes[names]
    if style == "first" or (style == "names" and random.random() < 0.3):
        result[0] = shapes[0]
    return result
