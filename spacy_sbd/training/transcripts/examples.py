"""Training examples for the word network: runs of sentences, as a recogniser might write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...lexicon.lexicon import Lexicon
from ...networks.word import CAPITAL, COMMA, END, PAUSE, QUESTION
from ...transcripts import features
from ...transcripts.affixes import ENDING, STEM, Affixes
from ...transcripts.cuts import count_lengths
from ...transcripts.features import UNKNOWN, UNSPACED
from . import noise
from .capitals import count_spellings
from .network import SIDE_TASKS, Inputs
from .spelling import BREAK, ITEM, NOTHING, STOP, WEIGHTS, Spelt, spell, spellings, targets

_SIDE_WEIGHT = 0.1
_STEMLESS = 0.07  # the share of words that are shown without their stem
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

    def __init__(
        self, types: Sequence[str], stocks: Sequence[Stock], characters: bool = False
    ) -> None:
        self.characters = characters
        self._types, self._stocks = [*types, *noise.STRAYS], stocks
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
        # Thai has spaces where others have commas, and so has a transcript of it.
        self._phrased = [(s.spelt.marks == BREAK).mean() > 0.02 for s in stocks]
        capitals = np.array([word[:1].isupper() for word in self._types])
        self._cased = [0 < capitals[s.spelt.words].mean() < 0.8 for s in stocks]
        self._capitals = np.array([word != word.lower() for word in self._types])

    def tally(self, composed: bool) -> dict[str, float]:
        """How often each vocabulary entry occurs. A network with affixes has `composed` ones."""
        entry = features.composed_entry if composed else features.entry
        tally: dict[str, float] = defaultdict(float)
        for word, count in zip(self._types, self.counts.tolist(), strict=True):
            tally[entry(word)] += count
        return tally

    def runs(self, size: int) -> Counter[str]:
        """How often each run of so many entries occurs."""
        entries = np.array(list(map(features.composed_entry, self._types)), object)
        found: Counter[str] = Counter()
        for stock in self._stocks:
            units = entries[stock.spelt.words].tolist()
            found.update(map("".join, zip(*(units[at:] for at in range(size)), strict=False)))
        return found

    def entries(self, least: int, composed: bool = False) -> list[str]:
        """The vocabulary entries seen at least so often, the most frequent first."""
        tally = self.tally(composed)
        for stray in noise.STRAYS:
            tally[stray] += 100 * least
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

    def spellings(self) -> dict[str, np.ndarray]:
        """The arrays that tell a name from an acronym."""
        return count_spellings(self._types, [stock.spelt for stock in self._stocks])

    def describe(
        self,
        lexicon: Lexicon,
        entries: Sequence[str],
        share: float = 1.0,
        affixes: Affixes | None = None,
    ) -> None:
        """Fix the lexicon and the vocabulary. It must be called before `batch`.

        `share` is how much of the training corpus these stocks are.
        """
        vocabulary = {entry: row for row, entry in enumerate(entries, 1)}
        self._described = features.describe(lexicon, vocabulary, self._types, affixes)
        self._affixes = affixes
        if self.characters:
            self._entries = np.array([*map(features.composed_entry, self._types), "\n"], object)
            self._foreign = np.array([not re.match(UNSPACED, word) for word in self._types])
        rows = self._described.rows
        # The rarer a word, the more often it is shown with its priors alone.
        self._hidden = 0.025 + 6 / (np.bincount(rows, self.counts)[rows] / share + 8)
        self._hidden[self._strays] = 0

    def rows(self) -> dict[str, np.ndarray]:
        """The rows that the text uses, of the embeddings of words and of affixes."""
        affixes = [self._described.affixes.ravel()]
        if self._affixes and self.characters:
            runs = (self._entries[stock.spelt.words].tolist() for stock in self._stocks)
            affixes += map(self._affixes.of_run, runs)
        return {"words": np.append(self._described.rows, UNKNOWN), "affixes": np.hstack(affixes)}

    def batch(self, size: int, random: np.random.Generator) -> Batch:
        """Runs of at least `size` rows in all."""
        runs = []
        while size > 0:
            stock = int(self._shares.searchsorted(random.random() * self.size))
            run = self._run(stock, random)
            runs += [run, np.full((len(run), _GAP), -1)]
            size -= run.shape[1] + _GAP
        words, cases, before, after, marks, ending, places, marked, hidden_case = np.hstack(runs)
        rows, described, _, affixes = self._described
        present = words >= 0
        rows = np.where(random.random(len(words)) < self._hidden[words], UNKNOWN, rows[words])
        shown = present[:, None].astype(np.float32)
        inputs = Inputs(rows, described[words], cases.clip(0), shown, affixes[words])
        if self._affixes:
            if self.characters:
                inputs.affixes[:, ENDING] = self._affixes.of_run(self._entries[words].tolist())
            dropped = random.random(len(words)) < _STEMLESS
            inputs.affixes[dropped, ENDING if self.characters else STEM] = 0
        wanted, weights = targets(np.where(present, marks, STOP), self._capitals[words])
        wanted[:, QUESTION] = ending > STOP
        weights[marked < 1, PAUSE:CAPITAL] = weights[hidden_case < 1, CAPITAL] = 0
        if self.characters:
            wanted[:, CAPITAL] = marks == ITEM
            weights[:, CAPITAL] = WEIGHTS[CAPITAL] * wanted[:, COMMA]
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
            kept, words = noise.misheard(words, spelt.words, self._strays, random)
            sentence, at = sentence[kept], at[kept]
        index = np.arange(len(words))
        before = index - sentence.searchsorted(sentence)
        after = sentence.searchsorted(sentence, "right") - 1 - index
        ending, style = spelt.marks[stops - 1][sentence], noise.style_of(next(chances))
        repeated = np.append(np.diff(at) == 0, False) if misheard else False
        marks = np.where(after == 0, ending, np.where(repeated, NOTHING, spelt.marks[at]))
        lower = style == "none"
        places = np.where(in_order & lower & ~np.array(repeated), at + self._firsts[stock], -1)
        known = [np.full(len(at), k) for k in (self._marked[stock], self._cased[stock] and lower)]
        run = np.stack([words, words, before, after, marks, ending, places, *known])
        if next(chances) < 0.1:  # a recording can start and stop in mid-sentence
            run = run[:, random.integers(len(words) // 4 + 1) : len(words) - len(words) // 9]
        run = run[:, random.integers(max(run.shape[1] - _LONGEST_RUN, 0) + 1) :][:, :_LONGEST_RUN]
        if self.characters:
            shapes = noise.spaces(run[4], self._foreign[run[0]], self._phrased[stock], random)
        else:
            shapes = noise.recased(self._described.shapes[run[0]], run[2] == 0, style, random)
        run[1] = features.cases(shapes)
        return run


class Examples(Supply):
    """Batches from sources, in both spellings. Each source must hold a word."""

    def __init__(self, sources: Sequence[Source], characters: bool = False) -> None:
        types: dict[str, int] = {}
        stocks = [
            Stock(spell(source.sentences, spelling, types), share * source.weight, source.shuffled)
            for source in sources
            for spelling, share in zip(spellings(characters), (0.7, 0.3), strict=True)
        ]
        super().__init__(list(types), stocks, characters)
