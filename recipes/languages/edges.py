"""The lexicon of a language whose sentences end at a space, as Thai's do.

What stands between two spaces is a phrase, which is seldom seen twice. So the entries are its
edges: how phrases end, and how they begin. An edge has the tags of the longest treebank word at
that side, and the rate at which such a phrase closes, or opens, a sentence.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from spacy_sbd.core.schema.categories import TAG_INDEX, TAGS
from spacy_sbd.lexicon.descriptors import take_apart
from spacy_sbd.lexicon.lexicon import ENDING, FINAL, INITIAL, WIDTH, Lexicon, fold

BEGINNING = ENDING * 2
_LONGEST, _LONGEST_WORD, _LEAST = 7, 12, 3
#: An edge is counted as if seen so many more times, at the rate of the next shorter one.
_BORROWED = 8
_OTHER = TAG_INDEX["other"]


def _shorter(edge: str) -> str:
    """The edge with one character less."""
    if len(edge.strip()) == 1:
        return ENDING
    return edge[:-1] if edge.startswith(BEGINNING) else ENDING + edge[2:]


def count(sentences: Iterable[str]) -> Lexicon:
    """How often each edge is seen, and how often at the same edge of a sentence."""
    tally: Counter[tuple[str, int]] = Counter()
    for sentence in sentences:
        phrases = [fold(take_apart(phrase)[1]) for phrase in sentence.split()]
        for index, phrase in enumerate(phrases):
            is_first, is_last = index == 0, index == len(phrases) - 1
            tally.update({(ENDING, _OTHER): 1, (ENDING, INITIAL): is_first})
            tally[ENDING, FINAL] += is_last
            for size in range(1, min(_LONGEST_WORD, len(phrase)) + 1):
                ending, beginning = ENDING + phrase[-size:], BEGINNING + phrase[:size]
                tally.update([(ending, _OTHER), (beginning, _OTHER)])
                tally[ending, FINAL] += is_last
                tally[beginning, INITIAL] += is_first
    edges = sorted({ENDING, *(edge for edge, _ in tally)})
    counted = Lexicon(edges, np.zeros((len(edges), WIDTH), np.uint32))
    for (edge, column), number in tally.items():
        counted.counts[counted.rows[edge], column] = number
    return counted


def lexicon(counted: Lexicon, tagged: Lexicon) -> Lexicon:
    """The edges that are common, or are words of the treebank."""
    words = {
        side + word: row
        for word, row in tagged.pruned(2).rows.items()
        if len(word) <= _LONGEST_WORD and not word.startswith(ENDING)
        for side in (ENDING, BEGINNING)
    }
    word_tags = tagged.pruned(2).counts[:, : len(TAGS)]
    common = (edge for edge in counted.pruned(_LEAST).words if len(edge.strip()) <= _LONGEST)
    edges = sorted({*common, *words}, key=lambda edge: (len(edge.strip()), edge))
    result = Lexicon(edges, np.zeros((len(edges), WIDTH), np.uint32))
    shares = np.zeros((len(edges), WIDTH))
    shares[0, _OTHER] = 1
    for row, edge in enumerate(edges):
        parent = _shorter(edge) if row else ENDING
        while parent not in result.rows:
            parent = _shorter(parent)
        own = counted.counts[counted.rows[edge]] if edge in counted.rows else np.zeros(WIDTH)
        seen = own[_OTHER] + _BORROWED
        shares[row] = shares[result.rows[parent]]
        shares[row, len(TAGS) :] = (own + _BORROWED * shares[row])[len(TAGS) :] / seen
        if edge in words:
            shares[row, : len(TAGS)] = word_tags[words[edge]] / word_tags[words[edge]].sum()
        # The rates are stored as whole counts, which are doubled so that rounding loses little.
        result.counts[row] = np.rint(2 * seen * shares[row])
    return result
