"""Count where cased text has acronyms and where names, for `transcripts.capitals`."""

from collections.abc import Sequence

import numpy as np

from ... import arrays
from ...transcripts.capitals import (
    EDGE,
    KEYS,
    LOGITS,
    SCALE,
    context_keys,
    letter_keys,
    may_be_acronym,
)
from ..descent import sigmoid
from .spelling import STOP, Spelt

#: A word's occurrences come in bursts, so counts are raised to this power.
_DAMPING = 0.65
#: What is known without a context counts as so many sightings of it.
_IMAGINED = 3.0
#: The words before and after say partly the same.
_AFTER = 0.6
_LEAST_LOGIT, _SURE = 0.4, 5
_STEPS, _DECAY = 150, 2.0


def count_spellings(types: Sequence[str], texts: Sequence[Spelt]) -> dict[str, np.ndarray]:
    """The arrays to store with a word network, if the texts have both names and acronyms."""
    words, marks = map(np.concatenate, zip(*texts, strict=True))
    upper = np.array([len(word) > 1 and word.isupper() for word in types])[words]
    plain = np.array([may_be_acronym(t) and (t.isupper() or t.istitle()) for t in types])[words]
    opens = np.append(True, marks[:-1] >= STOP)
    shouted = upper & (np.roll(upper, 1) | np.roll(upper, -1))
    at = np.flatnonzero(plain & ~opens & ~shouted)
    if len(np.unique(upper[at])) < 2:
        return {}
    rows = {EDGE: 0}
    folded = np.array([rows.setdefault(t.lower().replace("’", "'"), len(rows)) for t in types])
    far = np.where(opens[at - 1], 0, folded[words[at - 2]])
    after = np.where(marks[at] >= STOP, 0, folded[words.take(at + 1, mode="clip")])
    around = np.column_stack([far, folded[words[at - 1]], after])
    own, names = folded[words[at]], list(rows)
    logits = _of_words(names, own, upper[at]) | _of_contexts(names, own, upper[at], around)
    keys = sorted(logits)
    values = np.rint(SCALE * np.array([logits[key] for key in keys])).clip(-127, 127)
    return {KEYS: arrays.from_strings(keys), LOGITS: values.astype(np.int8)}


def _logit(counts: np.ndarray, prior: np.ndarray, imagined: float) -> np.ndarray:
    """From rows with the counts of names and of acronyms, and the logits without them."""
    chance = sigmoid(prior.clip(-_SURE, _SURE))
    return np.log((counts[:, 1] + imagined * chance) / (counts[:, 0] + imagined * (1 - chance)))


def _tally(groups: np.ndarray, upper: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    return np.bincount(2 * groups + upper, weights, 2 * groups.max() + 2).reshape(-1, 2)


def _of_words(names: list[str], own: np.ndarray, upper: np.ndarray) -> dict[str, float]:
    """The logits of letters, and of each word that its letters misjudge."""
    words, groups = np.unique(own, return_inverse=True)
    counts, spelt = _tally(groups, upper), [names[word] for word in words.tolist()]
    letters = [list(letter_keys(word)) for word in spelt]
    logits = _regression(letters, counts[:, 1] / counts.sum(axis=1))
    guesses = np.array([sum(logits.get(key, 0) for key in keys) for keys in letters])
    found = _logit(counts**_DAMPING, guesses, 1).clip(-_SURE, _SURE)
    misjudged = (abs(found - guesses.clip(-_SURE, _SURE)) > 1) & (counts.sum(axis=1) > 1)
    return logits | {spelt[i]: found[i] for i in np.flatnonzero(misjudged).tolist()}


def _of_contexts(
    names: list[str], own: np.ndarray, upper: np.ndarray, around: np.ndarray
) -> dict[str, float]:
    """By naive Bayes, in which the two words before start from what the nearer one says."""
    base = np.full(len(own), np.log(upper.mean() / (1 - upper.mean())))
    logits: dict[str, float] = {}
    far, before, after = around.T
    nearer = base
    for kind, codes in enumerate((before, far * len(names) + before, after)):
        _, firsts, groups = np.unique(codes, return_index=True, return_inverse=True)
        same = (groups * len(names) + own) * 2 + upper
        _, places, repeats = np.unique(same, return_inverse=True, return_counts=True)
        counts = _tally(groups, upper, repeats[places] ** (_DAMPING - 1))
        prior = (nearer if kind == 1 else base)[firsts]
        found = _logit(counts, prior, _IMAGINED)
        nearer, added = found[groups], (found - prior) * (_AFTER if kind == 2 else 1)
        for i in np.flatnonzero((abs(added) >= _LEAST_LOGIT) & (counts.sum(axis=1) >= 5)).tolist():
            logits[context_keys([names[word] for word in around[firsts[i]]])[kind]] = added[i]
    return logits


def _regression(examples: Sequence[Sequence[str]], wanted: np.ndarray) -> dict[str, float]:
    """The weights of a logistic regression on keys, fitted with momentum."""
    index: dict[str, int] = {}
    columns = np.array([index.setdefault(key, len(index)) for own in examples for key in own])
    rows = np.repeat(np.arange(len(examples)), [len(own) for own in examples])
    curvature = 3 * np.bincount(columns) + _DECAY
    values, velocity = np.zeros((2, len(index)))
    for _ in range(_STEPS):
        ahead = values + 0.9 * velocity
        errors = sigmoid(np.bincount(rows, ahead[columns])) - wanted
        velocity = (
            0.9 * velocity - (np.bincount(columns, errors[rows]) + _DECAY * ahead) / curvature
        )
        values = values + velocity
    return {key: value for key, value in zip(index, values, strict=True) if abs(value) >= 0.1}
