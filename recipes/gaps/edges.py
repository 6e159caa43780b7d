"""Count how words, their beginnings and their endings are used: the table and the sieve."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from corpora.languages import LETTER
from spacy_sbd.core.describe.edges import edge_keys
from spacy_sbd.core.schema.gaps import EDGE_LENGTHS, SIEVE_BITS, USE_BITS, Use
from spacy_sbd.lexicon.language import Language
from spacy_sbd.networks.gaps import stored_edges

#: A table has an edge for so many words of text, within these bounds. This share are whole words.
_WORDS_PER_EDGE, _FEWEST, _MOST, _WHOLE_SHARE = 20, 1800, 17_000, 0.62
#: A rate is counted as if seen so many more times, at the rate of the next shorter edge.
_BORROWED, _BORROWED_BY_WORD = 4, 1
#: Beginnings and endings stand for rare words, so no word counts for more than this in them.
_MOST_PER_WORD = 20
#: The gaps in an edited sentence that may pass, without capitals and with. Each takes about as
#: long as two whole sentences do.
_PASSED = (0.2, 0.02)
#: A beginning that was met less often than this blocks no gap.
_SURELY_SELDOM = 40
#: Names in a sentence that the text never had; and the share of ends that an ending alone shows.
_NEW_NAMES, _BY_ENDING = 1.5, 0.15
_LOWEST, _STEP = -7.5, 0.8  # log-odds
_IS_WORD = re.compile(rf"\d|{LETTER}").match
_HAS_WORD = re.compile(r"[^\W_]").search
_BIT = EDGE_LENGTHS + 1


class Counts(NamedTuple):
    """How each distinct token was used, in each fold. A side is a token's start, or its end."""

    keys: np.ndarray  #: token, side, and the columns of `edge_keys`
    #: Fold, token, side, and how often it was at a sentence's edge, at a bare gap inside one, and
    #: at such a gap before a capital.
    uses: np.ndarray


def _sides(sentence: str, spaced: bool) -> tuple[list[str], list[str]]:
    """What each token starts with, and what it ends with."""
    if not spaced:
        places = range(len(sentence))
        return [sentence[at : at + 3] for at in places], [
            sentence[max(at - 2, 0) : at + 1] for at in places
        ]
    tokens = sentence.split()
    return tokens, tokens


def counted(folds: Sequence[Sequence[str]], language: Language) -> Counts:
    """Count the sentences of each fold."""
    ids: dict[str, int] = defaultdict(count().__next__)
    heads: list[int] = []
    tails: list[int] = []
    sizes = []
    for sentence in (sentence for fold in folds for sentence in fold):
        starts, ends = _sides(sentence, language.spaced)
        heads += map(ids.__getitem__, starts)
        tails += heads[len(tails) :] if ends is starts else map(ids.__getitem__, ends)
        sizes.append(len(starts))
    tokens, head, tail = list(ids), np.array(heads), np.array(tails)
    opens = np.array([bool(_IS_WORD(token)) for token in tokens])[head]
    closes = np.array([bool(_IS_WORD(token[-1])) for token in tokens])[tail]
    capital = np.array([token[0].isupper() for token in tokens])[head]
    worded = np.array([bool(_HAS_WORD(t)) for t in tokens])[head] if language.spaced else opens
    sentence_of = np.repeat(np.arange(len(sizes)), sizes)
    words = np.flatnonzero(worded)
    changes = np.diff(sentence_of[words], prepend=-1, append=-1) != 0
    bare = np.flatnonzero(closes[:-1] & opens[1:] & (np.diff(sentence_of) == 0))
    raised = bare[capital[bare + 1]]
    places = ((words[changes[:-1]], bare + 1, raised + 1), (words[changes[1:]], bare, raised))
    fold_of = np.repeat(np.arange(len(folds)), [*map(len, folds)])[sentence_of] * len(tokens)
    size = len(folds) * len(tokens)
    uses = [
        [np.bincount(fold_of[at] + side[at], minlength=size) for at in each]
        for side, each in zip((head, tail), places, strict=True)
    ]
    shaped = np.array(uses, np.int32).transpose(2, 0, 1).reshape(len(folds), len(tokens), 2, 3)
    return Counts(edge_keys(tokens), shaped)


def _summed(index: np.ndarray, uses: np.ndarray, size: int = 0) -> np.ndarray:
    return np.stack([np.bincount(index, column, size) for column in uses.T], axis=1)


class _Rates(NamedTuple):
    """Edges of one length and side."""

    keys: np.ndarray
    seen: np.ndarray
    rates: np.ndarray  #: at a sentence's edge, and with a capital
    worth: np.ndarray  #: how much is lost if the next shorter edge stands for it


def _side_rates(keys: np.ndarray, uses: np.ndarray, spaced: bool) -> list[_Rates]:
    """The beginnings or endings from the shortest on, and then the whole words."""
    used = uses[:, :2].any(axis=1) & (keys[:, 0] >= 0)
    keys, uses = keys[used], uses[used].astype(float)
    word = np.unique(keys[:, 0], return_inverse=True)[1]
    damping = np.minimum(1, _MOST_PER_WORD / np.bincount(word, uses[:, :2].sum(axis=1))[word])
    edge, inside, capital = uses.sum(axis=0) + 0.5
    inherited = np.tile([edge / (edge + inside), capital / (inside + 1)], (len(keys), 1))
    found = []
    for column in (*range(1, _BIT), 0):
        rows = np.flatnonzero(keys[:, column] >= 0)
        distinct, first, index = np.unique(keys[rows, column], True, True)
        sums = _summed(index, uses[rows] * (damping[rows, None] if column and spaced else 1))
        totals = np.stack([sums[:, :2].sum(axis=1), sums[:, 1]], axis=1)
        parent, borrowed = inherited[rows[first]], _BORROWED if column else _BORROWED_BY_WORD
        rates = ((sums[:, ::2] + borrowed * parent) / (totals + borrowed)).clip(1e-5, 1 - 1e-5)
        gain = rates * np.log(rates / parent) + (1 - rates) * np.log((1 - rates) / (1 - parent))
        found.append(_Rates(distinct, totals[:, 0], rates, (gain * totals).sum(axis=1)))
        inherited[rows] = rates[index]
    return found


def _level(values: np.ndarray, least: int = 0) -> np.ndarray:
    return np.rint(values).clip(least, (1 << USE_BITS) - 1).astype(np.uint8)


def table(keys: np.ndarray, uses: np.ndarray, language: Language, room: int) -> np.ndarray:
    """The array `edges`: the commonest words, and the beginnings and endings that tell most."""
    sides = [_side_rates(keys[:, side], uses[:, side], language.spaced) for side in (0, 1)]
    parts = [
        (side, level == EDGE_LENGTHS, rates)
        for side, levels in enumerate(sides)
        for level, rates in enumerate(levels)
    ]
    distinct = np.unique(np.concatenate([part.keys for *_, part in parts]))
    values = np.zeros((len(Use), len(distinct)), np.uint8)
    worth = np.zeros((2, len(distinct)))
    for side, is_word, part in parts:
        at = np.searchsorted(distinct, part.keys)
        values[Use.SEEN, at] = np.maximum(values[Use.SEEN, at], _level(np.log2(part.seen) + 1, 1))
        odds = np.log(part.rates / (1 - part.rates))
        values[1 + 2 * side : 3 + 2 * side, at] = _level((odds.T - _LOWEST) / _STEP)
        worth[int(is_word), at] += part.worth + part.seen * (0.3 if is_word else 0.02)
    shares = (1 - _WHOLE_SHARE, _WHOLE_SHARE)
    ranked = np.argsort(-worth, kind="stable")
    kept = np.unique(np.concatenate([ranked[i, : int(room * shares[i])] for i in (0, 1)]))
    return stored_edges(distinct[kept], values[:, kept])


def room_for(counts: Counts) -> int:
    """How many edges a language's table may have."""
    return int(np.clip(counts.uses[:, :, 0, :2].sum() // _WORDS_PER_EDGE, _FEWEST, _MOST))


def by_bit(keys: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """The uses of each side, summed for each bit of the sieve."""
    known = keys[:, 0, _BIT] >= 0
    sums = [_summed(keys[known, side, _BIT], uses[known, side], SIEVE_BITS).T for side in (0, 1)]
    return np.array(sums, np.float32)


def _seldom_first(sums: np.ndarray) -> np.ndarray:
    first, inside, _ = sums[0]
    return (inside >= 8) & (first + 0.1 < 0.12 * inside * first.sum() / inside.sum())


def wide_sieve(sums: np.ndarray, language: Language) -> np.ndarray:
    """To learn from: it passes what is about as common at a sentence's edge as inside one."""
    (first, inside, capital), (last, bare, raised) = sums
    if language.cased:
        lower, least = inside - capital, 1 + np.log10(inside.sum() / 1e5).clip(0) * 4
        opening = (first + 0.05 * lower > 0.8 * capital) & (least * first + lower >= least)
        closing = (last >= 8) & (last > 4 * raised)
    else:
        opening, closing = _seldom_first(sums), (last >= 2) & (last > 0.3 * bare)
    return np.packbits(opening | closing, bitorder="little")


def narrow_sieve(sums: np.ndarray, language: Language) -> np.ndarray:
    """To ship: of those bits, the ones that find the most ends in the time that they may cost."""
    (first, inside, capital), (last, bare, raised) = sums
    sentences = first.sum()
    if language.cased:
        # New text has other names, which hit any bit, and capitalises some ordinary words.
        ends = first + 0.01 * (inside - capital) + _BY_ENDING * last * (last > 20 * raised)
        passed = capital + _NEW_NAMES * sentences / SIEVE_BITS + 0.001 * inside
        passed = passed + np.where(last > 20 * raised, raised, 0)
        bits = np.zeros(SIEVE_BITS, bool)
    else:
        ends, passed, bits = (
            last,
            0.5 * bare + 0.5,
            _seldom_first(sums) & (inside >= _SURELY_SELDOM),
        )
    is_wide = np.unpackbits(wide_sieve(sums, language), bitorder="little") > 0
    ranked = np.flatnonzero(is_wide & ~bits)
    ranked = ranked[np.argsort(-(ends / passed)[ranked], kind="stable")]
    budget = _PASSED[language.cased] * sentences
    bits[ranked[passed[ranked].cumsum() <= budget]] = True
    return np.packbits(bits, bitorder="little")
