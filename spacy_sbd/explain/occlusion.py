"""Weights by occlusion: put something ordinary in one place, and see how far the log-odds fall."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from ..core.schema.candidates import LOGIT_STEPS, PLACES
from ..core.schema.first_stage import AXES, SETTLED, SHAPE
from ..core.schema.keys import CONTEXT_FIELDS, DISTANCES, NO_LINE, SLOTS, Feature, Key, KeyKind
from ..core.schema.marks import UNSPACED_SET
from ..engine.detection import Scored
from ..lexicon.language import Language
from ..lexicon.lexicon import ENDING, INITIAL, LOWER, Lexicon
from ..networks.window import WindowScorer

_BATCH = 256 * len(SLOTS)
_COMMON_WORDS = 500
_EPSILON = 1e-6
#: An ordinary place: well into a paragraph and a line, outside quotes and brackets.
_ORDINARY = {"since last mark": DISTANCES[80], "words in line": 4}
#: The fields of the context that tell of the mark and the text, and not of the place.
_KEPT = ("kind", "mark", "case", "starts")
#: For each place, the one in running text that is as near to a line's end.
_RUNNING = np.array([PLACES.index(re.sub(r"^\w+", "running", place)) for place in PLACES])

_TOKEN = re.compile(rf"[{UNSPACED_SET}]|[^\s{UNSPACED_SET}]+")
_WORD = re.compile(r"[^\W_](?:.*[^\W_])?")
_UNKNOWN_WORD = "xqzx"
_SHOWN = 3  # tokens each way
_SLOTS = ("before 3", "before 2", "before 1", "after 1", "after 2", "after 3")
#: Tokens this far apart are hidden together: the further one hardly moves a candidate.
_STRIDE = 12


def _log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, _EPSILON, 1 - _EPSILON)
    return np.log(clipped / (1 - clipped))


def _falls(whole: np.ndarray, hidden: np.ndarray) -> list:
    return ((whole - hidden).round(2) + 0.0).tolist()  # no -0.0


def in_windows(
    scorer: WindowScorer, lexicon: Lexicon, language: Language, keys: list[Key]
) -> list[list[float]]:
    """A weight for each slot of each window of the network for punctuated text.

    A token is compared with the average word, a mark with a period, a line break with none, and
    the context with an ordinary place. The first stage sees the same change.
    """

    def decide(windows: np.ndarray, cells: np.ndarray) -> np.ndarray:
        margins = scorer.network.margins.ravel()[cells]
        own = _log_odds(scorer.network.decide(windows.reshape(cells.size, -1))).reshape(cells.shape)
        return np.where(abs(margins) >= SETTLED, 0, own) + margins / LOGIT_STEPS

    def embed(some: list[Key]) -> np.ndarray:
        return scorer.network.embed(scorer.describe(some))

    word = np.rint(embed([*_commonest(lexicon, LOWER)]).mean(axis=0))
    opener = np.rint(embed([w.capitalize() for w in _commonest(lexicon, INITIAL)]).mean(axis=0))
    period, no_line = embed([Feature(KeyKind.MARK, "."), NO_LINE])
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
        cells = np.asarray(scorer.describe.cells(batch))
        without = decide(hidden, _hidden_cells(cells, language))
        weights += _falls(decide(windows, cells)[:, None], without)
    return weights


def _hidden_cells(cells: np.ndarray, language: Language) -> np.ndarray:
    """For each window and slot, the first stage's cell when that slot is hidden."""
    axes = dict(zip(AXES, np.unravel_index(cells, SHAPE), strict=True))
    left = "word" if language.spaced else "syllable"
    right = "lower" if language.cased else "caseless" if language.spaced else "unspaced"
    changes: dict[str, dict[str, Any]] = {
        "left 1": {"left": AXES["left"].index(left)},
        "right 1": {"right": AXES["right"].index(right)},
        "mark": {"mark": AXES["mark"].index("period")},
        "context": {"place": _RUNNING[axes["place"]]},
    }
    changed = [{**axes, **changes.get(slot, {})} for slot in SLOTS]
    return np.stack([np.ravel_multi_index([*each.values()], SHAPE) for each in changed], axis=1)


def _commonest(lexicon: Lexicon, usage: int) -> list[str]:
    counts = lexicon.counts[:, usage].astype(np.int64)
    counts[[word.startswith(ENDING) for word in lexicon.words]] = 0
    rows = np.argsort(-counts, kind="stable")[:_COMMON_WORDS].tolist()
    return [lexicon.words[row] for row in rows if counts[row]] or [_UNKNOWN_WORD]


def _ordinary(context: Key) -> Key:
    assert isinstance(context, Feature) and isinstance(context.value, tuple)
    fields = dict(zip(CONTEXT_FIELDS, context.value, strict=True))
    ordinary = {**_ORDINARY, "place": int(_RUNNING[fields["place"]])}
    values = (v if name in _KEPT else ordinary.get(name, 0) for name, v in fields.items())
    return Feature(KeyKind.CONTEXT, tuple(values))


class Neighbours:
    """The tokens on either side of some offsets, which rise. Each is a pair of offsets."""

    def __init__(self, text: str, offsets: Iterable[int]) -> None:
        self.tokens: list[tuple[int, int]] = []
        edges = sorted({0, *offsets, len(text)})  # a candidate inside a word parts it
        for start, stop in pairwise(edges):
            self.tokens += [found.span() for found in _TOKEN.finditer(text, start, stop)]

    def around(self, offset: int) -> list[tuple[str, int]]:
        """Each slot with the index of its token."""
        after = bisect_left(self.tokens, (offset,))
        near = range(max(after - _SHOWN, 0), min(after + _SHOWN, len(self.tokens)))
        return [(_SLOTS[index - after + _SHOWN], index) for index in near]


def by_rescoring(
    text: str, score: Callable[[str], Scored], near: Neighbours, whole: Mapping[int, float]
) -> dict[tuple[int, str], float]:
    """Weights by offset and slot, for any model's candidates with the probabilities in `whole`.

    A token's word gives way to an unknown one of the same length. Every _STRIDE-th token does so
    at once, so the text is scored a fixed number of times, however many candidates it has.
    """
    rounds: list[dict[int, list[tuple[int, str]]]] = [{} for _ in range(_STRIDE)]
    for offset in whole:
        for slot, index in near.around(offset):
            rounds[index % _STRIDE].setdefault(index, []).append((offset, slot))
    weights: dict[tuple[int, str], float] = {}
    for hidden in filter(None, rounds):
        pieces, start, asked = [], 0, []
        for index in sorted(hidden):
            if word := _WORD.search(text, *near.tokens[index]):  # its punctuation stays
                pieces += [text[start : word.start()], _unknown(len(word[0]))]
                start = word.end()
                asked += hidden[index]
        found = dict(zip(*score("".join([*pieces, text[start:]]))[:2], strict=True))
        asked = [key for key in asked if key[0] in found]
        before, after = (np.array([each[at] for at, _ in asked]) for each in (whole, found))
        weights.update(zip(asked, _falls(_log_odds(before), _log_odds(after)), strict=True))
    return weights


def _unknown(length: int) -> str:
    return (_UNKNOWN_WORD * length)[:length]
