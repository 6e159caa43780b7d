"""Weights by occlusion: put something ordinary in one place, and see how far the log-odds fall."""

import re
from bisect import bisect_left

import numpy as np

from ..lexicon.lexicon import ENDING, INITIAL, LOWER, Lexicon
from ..models.window import WindowScorer
from ..splitter import Splitter
from ..text.context import CONTEXT_FIELDS, DISTANCES, MARK_PREFIX, NO_LINE, SLOTS, Key
from ..text.marks import UNSPACED_SET

_BATCH = 256 * len(SLOTS)
_COMMON_WORDS = 500
_EPSILON = 1e-6
#: An ordinary place: well into a paragraph and a line, outside quotes and brackets.
_ORDINARY = {"since last mark": DISTANCES[80], "words in line": 4}

_TOKEN = re.compile(rf"[{UNSPACED_SET}]|[^\s{UNSPACED_SET}]+")
_WORD = re.compile(r"[^\W_](?:.*[^\W_])?")
_UNKNOWN_WORD = "xqzx"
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
    fields = dict(zip(CONTEXT_FIELDS, context, strict=True))
    return tuple(int(v) if name == "kind" else _ORDINARY.get(name, 0) for name, v in fields.items())


def by_rescoring(
    splitter: Splitter | None, text: str, offset: int, probability: float
) -> list[tuple[str, str, float | None]]:
    """(slot, token, weight) for the tokens around a candidate of any other model.

    An excerpt is scored again with an unknown word in place of each token. There are no weights
    without a splitter, or if the excerpt alone does not give nearly the same probability.
    """
    left = [*_TOKEN.finditer(text, max(offset - _AFTER, 0), offset)][-_SHOWN:]
    right = [*_TOKEN.finditer(text, offset, offset + _AFTER)][:_SHOWN]
    slots = [f"before {len(left) - n}" for n in range(len(left))]
    slots += [f"after {n + 1}" for n in range(len(right))]
    tokens = left + right
    weights = _rescore(splitter, text, offset, probability, tokens) if splitter else None
    return [
        (slot, token[0], weights[index] if weights else None)
        for index, (slot, token) in enumerate(zip(slots, tokens, strict=True))
    ]


def _rescore(
    splitter: Splitter, text: str, offset: int, probability: float, tokens: list[re.Match[str]]
) -> list[float | None] | None:
    stop = offset + 2 * _AFTER
    for before in _BEFORE:
        start = max(offset - before, 0)
        whole = _probability(splitter, text[start:stop], offset - start)
        if whole is not None and abs(whole - probability) <= _TOLERANCE:
            break
    else:
        return None
    weights: list[float | None] = []
    for token in tokens:
        hidden = None
        if word := _WORD.search(text, *token.span()):  # its punctuation stays
            changed = text[start : word.start()] + _UNKNOWN_WORD + text[word.end() : stop]
            shift = len(_UNKNOWN_WORD) - len(word[0]) if word.start() < offset else 0
            hidden = _probability(splitter, changed, offset - start + shift)
        weights.append(None if hidden is None else _falls(np.array([whole]), np.array(hidden))[0])
    return weights


def _probability(splitter: Splitter, text: str, offset: int) -> float | None:
    offsets, probabilities, _ = splitter.score(text)
    index = bisect_left(offsets, offset)
    return probabilities[index] if offsets[index : index + 1] == [offset] else None
