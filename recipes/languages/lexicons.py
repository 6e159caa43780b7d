"""Lexicons: tags from treebanks, and usage from all the text.

A word that no treebank has gets the tags of its ending, or is a name if it is mostly capitalised.
A language with no treebank therefore has only two tags, `proper` and `other`.
"""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain
from operator import add
from typing import NamedTuple

import numpy as np

from corpora.languages import LETTER
from recipes.languages import edges
from recipes.languages.text import Story
from spacy_sbd.core.schema.categories import TAG_INDEX, TAGS
from spacy_sbd.lexicon.language import Language
from spacy_sbd.lexicon.lexicon import (
    CAPITALISED,
    DOTTED,
    ENDING,
    INITIAL,
    LOWER,
    WIDTH,
    Lexicon,
    Tagged,
)

#: The most words that a lexicon keeps, and that each language gives to the general one.
MOST_WORDS, _COMMON_WORDS = 12_000, 120
_TOKEN = re.compile(rf"{LETTER}+(?:[.'’‘ʻ-]{LETTER}+)*(?:\.(?=.*\w))?")
_OTHER, _PROPER = TAG_INDEX["other"], TAG_INDEX["proper"]


class Counts(NamedTuple):
    """What some stories show of words."""

    tagged: Lexicon
    untagged: Lexicon


def _untagged(sentence: str) -> Tagged:
    return [(word, "other") for word in _TOKEN.findall(sentence)]


def count(stories: Sequence[Story], language: Language) -> Counts:
    """Count the words of some stories."""
    tagged = chain.from_iterable(story.tagged for story in stories)
    if language.marked_by_spaces:
        known = [s for story in stories if not story.is_raw for s in story.sentences]
        return Counts(Lexicon.build(tagged), edges.count(known))
    untagged = (_untagged(s) for story in stories if not story.tagged for s in story.sentences)
    return Counts(*(Lexicon.build(part, spaced=language.spaced) for part in (tagged, untagged)))


def _seen(lexicon: Lexicon) -> np.ndarray:
    return lexicon.counts[:, : len(TAGS)].sum(axis=1)


def _with_tags(untagged: Lexicon, tagged: Lexicon, language: Language) -> Lexicon:
    """Share each word's count among the tags that it, or its ending, has in the treebanks."""
    words = [word for word in untagged.words if not word.startswith(ENDING)]
    counts = untagged.counts[[untagged.rows[word] for word in words]].reshape(-1, WIDTH)
    known = np.array([word in tagged.rows for word in words], bool)
    rows = [tagged.rows.get(word) or tagged.ending_row(word) for word in words]
    tags = tagged.counts[rows, : len(TAGS)].astype(float)
    tags[tags < 0.1 * tags.sum(axis=1, keepdims=True)] = 0
    tags[~tags.any(axis=1), _OTHER] = 1
    if not language.capital_nouns:
        tags[~known & (counts[:, CAPITALISED] > 3 * counts[:, LOWER])] = np.eye(len(TAGS))[_PROPER]
    running = tags.cumsum(axis=1) / tags.sum(axis=1, keepdims=True) * counts[:, _OTHER, None]
    counts[:, : len(TAGS)] = np.diff(np.rint(running), axis=1, prepend=0)
    return Lexicon(words, counts)


def assemble(parts: Sequence[Counts], language: Language) -> Lexicon:
    """The lexicon of the stories that these counts are of."""
    tagged, untagged = (reduce(add, column) for column in zip(*parts, strict=True))
    if language.marked_by_spaces:
        return edges.lexicon(untagged, tagged)
    whole = tagged + _with_tags(untagged, tagged, language)
    whole.counts[whole.rows[ENDING], _OTHER] += 1
    weights = _seen(whole) + np.array([word in tagged.rows for word in whole.words]) / 2
    is_ending = np.array([word.startswith(ENDING) for word in whole.words])
    ranked = np.argsort(-np.where(is_ending, 0, weights), kind="stable")[:MOST_WORDS]
    kept = sorted({*ranked[weights[ranked] > 1].tolist(), *np.flatnonzero(is_ending).tolist()})
    return undotted(Lexicon([whole.words[row] for row in kept], whole.counts[kept]), language)


def undotted(lexicon: Lexicon, language: Language) -> Lexicon:
    """A long word's period before a small letter is a careless end, and not the word's own."""
    if language.cased:
        lexicon.counts[[len(word) > 8 for word in lexicon.words], DOTTED] = 0
    return lexicon


def general(lexicons: Iterable[Lexicon]) -> Lexicon:
    """The commonest words of every language, each language with the same weight."""
    parts = [Lexicon([ENDING], np.eye(1, WIDTH, _OTHER, np.uint32))]
    for lexicon in lexicons:
        seen = _seen(lexicon) * np.array([not word.startswith(ENDING) for word in lexicon.words])
        # Words that open sentences tell the most, so they count for more.
        rows = np.argsort(-(seen + 8.0 * lexicon.counts[:, INITIAL] * (seen > 0)), kind="stable")
        if len(rows := rows[: min(_COMMON_WORDS, np.count_nonzero(seen))]):
            counts = np.rint(lexicon.counts[rows] * min(1, 25_000 / seen.sum())).astype(np.uint32)
            parts.append(Lexicon([lexicon.words[row] for row in rows], counts))
    return reduce(add, parts).pruned(3)
