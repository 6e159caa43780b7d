"""Training examples for the word network: runs of sentences, as a recogniser might write them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...lexicon.lexicon import Lexicon
from ...networks.word import CAPITAL, END, PAUSE, QUESTION
from ...transcripts import features
from ...transcripts.cuts import count_lengths
from ...transcripts.features import CAPITALISED, STARTER, UNKNOWN
from .network import SIDE_TASKS, Inputs
from .spelling import JOINED, NOTHING, PARTED, STOP, Spelt, spell, targets

#: Marks that stand alone now and then, as they do in a Doc made from words.
_STRAYS = {",": 0.6, "-": 0.1, "--": 0.1, "%": 0.1, "&": 0.1}
#: The share of runs in each style of case.
_STYLES = {"none": 0.8, "kept": 0.13, "names": 0.05, "first": 0.015, "every word": 0.005}
_SIDE_WEIGHT = 0.1
_GAP = 8  # empty rows between two runs: no block reaches further
_LONGEST_RUN = 400  # words


@dataclass(frozen=True)
class Source:
    """Sentences in their order, with or without their punctuation."""

    sentences: Sequence[str]
    weight: float = 1.0  #: how often an epoch reads it
    shuffled: float = 0.5  #: the share of runs whose sentences are drawn from anywhere in it


class Stock(NamedTuple):
    """A source in one spelling."""

    spelt: Spelt
    weight: float
    shuffled: float


class Batch(NamedTuple):
    """Inputs, and for each of their rows the targets and their weights."""

    inputs: Inputs
    targets: np.ndarray
    weights: np.ndarray
    #: Each word's place among those of all stocks; -1 unless its run is in order and in lower case.
    places: np.ndarray

    @classmethod
    def join(cls, batches: Sequence["Batch"]) -> "Batch":
        """Batches end to end. Each ends in empty rows."""
        inputs, *rest = zip(*batches, strict=True)
        joined = Inputs(*map(np.concatenate, zip(*inputs, strict=True)))
        return cls(joined, *map(np.concatenate, rest))


class Supply:
    """An endless supply of batches from some stocks. Each stock must hold a word."""

    def __init__(self, types: Sequence[str], stocks: Sequence[Stock]) -> None:
        self._types, self._stocks = [*types, *_STRAYS], stocks
        self._strays = np.arange(len(types), len(self._types))
        self._starts = [np.flatnonzero(np.append(True, s.spelt.marks >= STOP)) for s in stocks]
        sizes = np.array([len(stock.spelt.words) for stock in stocks])
        self._firsts = np.cumsum(sizes) - sizes
        self._shares = np.cumsum(sizes * [stock.weight for stock in stocks])
        #: The number of words in an epoch.
        self.size = float(self._shares[-1])
        #: How often each type occurs.
        self.counts = np.zeros(len(self._types))
        for stock in stocks:
            found = np.bincount(stock.spelt.words, minlength=len(self._types))
            self.counts += min(stock.weight, 1) * found
        # Text without commas says nothing of them, nor of questions; likewise with capitals.
        self._marked = [bool(np.any(s.spelt.marks % STOP)) for s in stocks]
        capitals = np.array([word[:1].isupper() for word in self._types])
        self._cased = [0 < capitals[s.spelt.words].mean() < 0.8 for s in stocks]
        self._capitals = np.array([word != word.lower() for word in self._types])

    def entries(self, least: int) -> list[str]:
        """The vocabulary entries seen at least so often, the most frequent first."""
        tally = defaultdict(float, dict.fromkeys(_STRAYS, 100.0 * least))
        for word, count in zip(self._types, self.counts.tolist(), strict=True):
            tally[features.entry(word)] += count
        kept = [entry for entry, count in tally.items() if round(count) >= least]
        return sorted(kept, key=tally.__getitem__, reverse=True)

    def lengths(self) -> np.ndarray:
        """How many sentences of an epoch have each length."""
        counts = [count_lengths(np.diff(starts)) for starts in self._starts]
        return np.rint(np.array([stock.weight for stock in self._stocks]) @ counts)

    def forms(self, least: int) -> list[str]:
        """Spellings such as "NASA" and "iPhone": the usual ones with a capital, in mid-sentence."""
        inner = [words[1:][marks[:-1] < STOP] for (words, marks), _, _ in self._stocks]
        counts = np.bincount(np.concatenate(inner), minlength=len(self._types)).tolist()
        usual: dict[str, tuple[int, str]] = {}
        for index in np.flatnonzero(self._capitals).tolist():
            word = self._types[index].replace("’", "'")
            usual[word.lower()] = max(usual.get(word.lower(), (0, "")), (counts[index], word))
        return sorted(
            word
            for count, word in usual.values()
            if count >= least and word != word.capitalize() and len(word) <= features.LONGEST_WORD
        )

    def describe(self, lexicon: Lexicon, entries: Sequence[str], share: float = 1.0) -> None:
        """Fix the lexicon and the vocabulary. It must be called before `batch`.

        `share` is how much of the training corpus these stocks are.
        """
        vocabulary = {entry: row for row, entry in enumerate(entries, 1)}
        self._described = features.describe(lexicon, vocabulary, self._types)
        rows = self._described.rows
        #: The rows of the vocabulary that batches use.
        self.rows = np.union1d(rows, [UNKNOWN])
        # The rarer a word, the more often it is shown with its priors alone.
        self._hidden = 0.025 + 6 / (np.bincount(rows, self.counts)[rows] / share + 8)
        self._hidden[self._strays] = 0

    def batch(self, size: int, random: np.random.Generator) -> Batch:
        """Runs of at least `size` rows in all."""
        runs = []
        while size > 0:
            stock = int(self._shares.searchsorted(random.random() * self.size))
            run = self._run(stock, random)
            runs += [run, np.full((len(run), _GAP), -1)]
            size -= run.shape[1] + _GAP
        words, cases, before, after, marks, ending, places, marked, hidden_case = np.hstack(runs)
        rows, described, _ = self._described
        present = words >= 0
        rows = np.where(random.random(len(words)) < self._hidden[words], UNKNOWN, rows[words])
        inputs = Inputs(rows, described[words], cases.clip(0), present[:, None].astype(np.float32))
        wanted, weights = targets(np.where(present, marks, STOP), self._capitals[words])
        wanted[:, QUESTION] = ending > STOP
        weights[marked < 1, PAUSE:CAPITAL] = weights[hidden_case < 1, CAPITAL] = 0
        wanted = np.column_stack([wanted, before < 3, before < 8, after < 3, after < 8])
        weights = np.pad(weights, ((0, 0), (0, SIDE_TASKS)), constant_values=_SIDE_WEIGHT)
        weights *= inputs.present
        weights[~np.append(present[1:], False), END:QUESTION] = 0  # a run's end is given
        return Batch(inputs, wanted, weights, places)

    def _run(self, stock: int, random: np.random.Generator) -> np.ndarray:
        """The columns that `batch` unpacks, for a few sentences of one stock."""
        chances = iter(random.random(8).tolist())
        (spelt, _, shuffled), starts = self._stocks[stock], self._starts[stock]
        total = len(starts) - 1
        wanted = random.integers(1, 40) if next(chances) < 0.35 else random.integers(150, 380)
        count = min(max(round(wanted * total / len(spelt.words)), 1), total)
        if in_order := next(chances) >= shuffled:
            chosen = (random.integers(total) + np.arange(count)) % total
        else:
            chosen = random.integers(total, size=count)
        firsts, stops = starts[chosen], starts[chosen + 1]
        sentence = np.repeat(np.arange(count), stops - firsts)
        at = np.arange(len(sentence))
        at += firsts[sentence] - sentence.searchsorted(sentence)
        words = spelt.words[at]
        if misheard := next(chances) < 0.2:
            kept, words = _misheard(words, spelt.words, self._strays, random)
            sentence, at = sentence[kept], at[kept]
        index = np.arange(len(words))
        before = index - sentence.searchsorted(sentence)
        after = sentence.searchsorted(sentence, "right") - 1 - index
        ending, style = spelt.marks[stops - 1][sentence], _style(next(chances))
        repeated = np.append(np.diff(at) == 0, False) if misheard else False
        marks = np.where(after == 0, ending, np.where(repeated, NOTHING, spelt.marks[at]))
        lower = style == "none"
        places = np.where(in_order & lower & ~np.array(repeated), at + self._firsts[stock], -1)
        known = [np.full(len(at), k) for k in (self._marked[stock], self._cased[stock] and lower)]
        run = np.stack([words, words, before, after, marks, ending, places, *known])
        if next(chances) < 0.1:  # a recording can start and stop in mid-sentence
            run = run[:, random.integers(len(words) // 4 + 1) : len(words) - len(words) // 9]
        run = run[:, random.integers(max(run.shape[1] - _LONGEST_RUN, 0) + 1) :][:, :_LONGEST_RUN]
        run[1] = features.cases(
            _recased(self._described.shapes[run[0]], run[2] == 0, style, random)
        )
        return run


class Examples(Supply):
    """Batches from sources, in both spellings. Each source must hold a word."""

    def __init__(self, sources: Sequence[Source]) -> None:
        types: dict[str, int] = {}
        stocks = [
            Stock(spell(source.sentences, spelling, types), share * source.weight, source.shuffled)
            for source in sources
            for spelling, share in ((PARTED, 0.7), (JOINED, 0.3))
        ]
        super().__init__(list(types), stocks)


def _misheard(
    words: np.ndarray, others: np.ndarray, strays: np.ndarray, random: np.random.Generator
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
    words[stray] = random.choice(strays, stray.sum(), p=list(_STRAYS.values()))
    return origins, words


def _style(chance: float) -> str:
    for style, share in _STYLES.items():
        if (chance := chance - share) < 0:
            return style
    return "none"


def _recased(
    shapes: np.ndarray, first: np.ndarray, style: str, random: np.random.Generator
) -> np.ndarray:
    """The shapes in one of the styles. `first` marks the words that open a sentence."""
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
