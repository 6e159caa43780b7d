"""Weights by occlusion: put something ordinary in one place, and see how far the log-odds fall."""

import re
from bisect import bisect_left
from functools import cached_property

import numpy as np

from ..core.context import CONTEXT_FIELDS, DISTANCES, MARK_PREFIX, NO_LINE, SLOTS, Key
from ..core.marks import UNSPACED_SET
from ..lexicon.lexicon import ENDING, INITIAL, LOWER, Lexicon
from ..model import LEXICON
from ..networks.window import WindowScorer
from ..splitter import Splitter

_BATCH = 256 * len(SLOTS)
_COMMON_WORDS = 500
_EPSILON = 1e-6
#: An ordinary place: well into a paragraph and a line, outside quotes and brackets.
_ORDINARY = {"since last mark": DISTANCES[80], "words in line": 4}

_TOKEN = re.compile(rf"[{UNSPACED_SET}]|[^\s{UNSPACED_SET}]+")
_WORD = re.compile(r"[^\W_](?:.*[^\W_])?")
_UNKNOWN_WORD = "xqzx"
_RANKS = (0, 15, 200)  # by frequency
_SHOWN = 3  # tokens each way
#: The characters that are rescored before a candidate, in the order tried, and after it.
_BEFORE, _AFTER = (250, 1000), 120
#: How closely an excerpt must give the probability that the whole text gave.
_TOLERANCE = 0.05


def _log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, _EPSILON, 1 - _EPSILON)
    return np.log(clipped / (1 - clipped))


def _falls(whole: np.ndarray, hidden: np.ndarray) -> list:
    return ((_log_odds(whole) - _log_odds(hidden)).round(2) + 0.0).tolist()  # no -0.0


def in_windows(scorer: WindowScorer, lexicon: Lexicon, keys: list[Key]) -> list[list[float]]:
    """A weight for each slot of each window of the network for punctuated text.

    A token is compared with the average word, a mark with a period, a line break with none, and
    the context with an ordinary place.
    """
    decide = scorer.network.decide

    def embed(some: list[Key]) -> np.ndarray:
        return scorer.network.embed(scorer.describe(some))

    word = np.rint(embed([*_commonest(lexicon, LOWER)]).mean(axis=0))
    opener = np.rint(embed([w.capitalize() for w in _commonest(lexicon, INITIAL)]).mean(axis=0))
    period, no_line = embed([MARK_PREFIX + ".", NO_LINE])
    blanks = {"mark": period, "line": no_line, "first word": opener, "line start": opener}
    weights = []
    for at in range(0, len(keys), _BATCH):
        batch = keys[at : at + _BATCH]
        count = len(batch) // len(SLOTS)
        windows = embed(batch).reshape(count, len(SLOTS), -1)
        blanks["context"] = embed([*map(_ordinary, batch[SLOTS.index("context") :: len(SLOTS)])])
        hidden = np.repeat(windows[:, None], len(SLOTS), axis=1)
        for index, slot in enumerate(SLOTS):
            hidden[:, index, index] = blanks.get(slot, word)
        without = decide(hidden.reshape(len(batch), -1)).reshape(count, -1)
        weights += _falls(decide(windows.reshape(count, -1))[:, None], without)
    return weights


def _commonest(lexicon: Lexicon, usage: int) -> list[str]:
    counts = lexicon.counts[:, usage].astype(np.int64)
    counts[[word.startswith(ENDING) for word in lexicon.words]] = 0
    rows = np.argsort(-counts, kind="stable")[:_COMMON_WORDS].tolist()
    return [lexicon.words[row] for row in rows if counts[row]] or [_UNKNOWN_WORD]


def _ordinary(context: Key) -> Key:
    assert isinstance(context, tuple)
    fields = dict(zip(CONTEXT_FIELDS, context, strict=True))
    return tuple(v if name == "kind" else _ORDINARY.get(name, 0) for name, v in fields.items())


def tokens_around(text: str, offset: int) -> dict[str, re.Match[str]]:
    """The tokens on either side of an offset, by slot."""
    before = [*_TOKEN.finditer(text, max(offset - _AFTER, 0), offset)][-_SHOWN:]
    after = [*_TOKEN.finditer(text, offset, offset + _AFTER)][:_SHOWN]
    return {
        **{f"before {len(before) - n}": token for n, token in enumerate(before)},
        **{f"after {n + 1}": token for n, token in enumerate(after)},
    }


class Rescorer:
    """Weighs the tokens around any model's candidates by scoring changed excerpts of the text."""

    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter

    @cached_property
    def _stand_ins(self) -> list[str]:
        """A few words that stand for the average one: very common, common, and less so."""
        model = self._splitter.model
        words = _commonest(model.lexicon, LOWER) if LEXICON in model.files else [_UNKNOWN_WORD]
        return [words[rank] for rank in _RANKS if rank < len(words)]

    def __call__(
        self, text: str, offset: int, probability: float, tokens: dict[str, re.Match[str]]
    ) -> dict[str, float]:
        """Weights by slot; none if an excerpt alone does not give nearly the same probability."""
        stop = offset + _AFTER
        for before in _BEFORE:
            start = max(offset - before, 0)
            whole = self._probability(text[start:stop], offset - start)
            if whole is not None and abs(whole - probability) <= _TOLERANCE:
                break
        else:
            return {}
        weights = {}
        for slot, token in tokens.items():
            if word := _WORD.search(text, *token.span()):  # its punctuation stays
                head, tail = text[start : word.start()], text[word.end() : stop]
                found = []
                for other in self._stand_ins:
                    shift = len(other) - len(word[0]) if word.start() < offset else 0
                    found.append(self._probability(head + other + tail, offset - start + shift))
                if None not in found:
                    falls = _falls(np.array(whole), np.array(found))
                    weights[slot] = round(sum(falls) / len(falls), 2) + 0.0
        return weights

    def _probability(self, text: str, offset: int) -> float | None:
        offsets, probabilities, _ = self._splitter.score(text)
        index = bisect_left(offsets, offset)
        return probabilities[index] if offsets[index : index + 1] == [offset] else None
