"""The English lexicon: usage from all the text, and tags from the treebanks and a tagger.

Tagging every word would take an hour, and teach little that the treebanks do not. So the tagger
sees a few occurrences of each word that they lack, and a word's tags are scaled to its count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from corpora.sources import SourceError
from spacy_sbd.core.schema.categories import TAG_INDEX, TAGS
from spacy_sbd.lexicon.lexicon import ENDING, USAGES, WIDTH, Lexicon, fold
from spacy_sbd.lexicon.tags import PENN_TAGS, from_penn
from spacy_sbd.training.folds import others

TAGGER = "en_core_web_sm"
#: A word is listed if it occurs this often, and tagged until it has this many tags.
LEAST, _TAGGED = 6, 4
_CONTEXT = 3  # words on each side of one that is tagged
_WORD = re.compile(r"([\W_]*)([^\W\d_]+(?:['’][^\W\d_]+|(?:\.[^\W\d_]{1,2})*))(\.?)[\W_]*")
_SEEN = "seen"

#: How often each folded word is seen, and has each of the lexicon's `USAGES`.
Tally = Counter[tuple[str, str]]


def count_usage(sentences: Iterable[str]) -> Tally:
    """Count how the words of some sentences are used."""
    places: dict[str, Counter[str]] = {name: Counter() for name in ("initial", "", "final")}
    for sentence in sentences:
        first, *rest = sentence.split()
        if rest and not sentence.istitle() and not sentence.isupper():
            places["final"][rest.pop()] += 1
            places["initial"][first] += 1
            places[""].update(rest)
    tally: Tally = Counter()
    for place, tokens in places.items():
        for token, count in tokens.items():
            if not (match := _WORD.fullmatch(token)) or len(match[2]) > 30:
                continue
            prefix, word, period = match.groups()
            usages = [_SEEN, place] if place else [_SEEN]
            if place != "initial" and not (prefix and word[0].isupper()):  # that may open speech
                usages.append("capitalised" if word[0].isupper() else "lower")
            if period and ".." not in token and (place != "final" or "." in word):
                usages.append("dotted")
            for usage in usages:
                tally[fold(word), usage] += count
    return tally


def _contexts(sentences: Iterable[str], wanted: dict[str, int]) -> Iterator[tuple[str, int, str]]:
    """(text, offset, word) for as many occurrences in lower case as are wanted of each word."""
    for sentence in sentences:
        tokens = sentence.split()
        for index in () if wanted.keys().isdisjoint(tokens) else range(len(tokens)):
            if (word := tokens[index]) in wanted:
                before = " ".join([*tokens[max(index - _CONTEXT, 0) : index], ""])
                yield before + " ".join(tokens[index : index + _CONTEXT + 1]), len(before), word
                wanted[word] -= 1
                if not wanted[word]:
                    del wanted[word]


def tag_counts(treebanks: Lexicon, tally: Tally, sentences: Iterable[str]) -> dict[str, np.ndarray]:
    """Counts over `TAGS` for the words of a tally that are frequent enough."""
    import spacy

    if not spacy.util.is_package(TAGGER):
        raise SourceError(f"The English lexicon needs a tagger: python -m spacy download {TAGGER}")
    tags: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(TAGS)))
    wanted = {}
    for word in (word for (word, use), count in tally.items() if use == _SEEN and count >= LEAST):
        if word in treebanks.rows:
            tags[word] += treebanks.counts[treebanks.rows[word], : len(TAGS)]
        if (known := int(tags[word].sum())) < _TAGGED:
            lower, capitalised = tally[word, "lower"], tally[word, "capitalised"]
            tags[word][TAG_INDEX["proper"]] += (
                (_TAGGED - known) * capitalised / (lower + capitalised + 0.1)
            )
            if count := round((_TAGGED - known) * lower / (lower + capitalised + 0.1)):
                wanted[word] = count
    nlp = spacy.load(TAGGER, enable=["tok2vec", "tagger"])
    pairs = ((text, (offset, word)) for text, offset, word in _contexts(sentences, wanted))
    for doc, (offset, word) in nlp.pipe(pairs, as_tuples=True, batch_size=512):
        for token in doc:
            if token.idx == offset and token.tag_ in PENN_TAGS:
                tags[word][TAG_INDEX[from_penn(token.text, token.tag_)]] += 1
    return {word: counts for word, counts in tags.items() if counts.any()}


def _coarse(counts: np.ndarray) -> np.ndarray:
    """Counts with four significant bits, which halves the file."""
    fraction, exponent = np.frexp(np.rint(counts))
    return np.ldexp(np.rint(fraction * 16) / 16, exponent).astype(np.uint32)


def _with_true_names(counts: np.ndarray) -> np.ndarray:
    """A word is a name no more often than it has a capital. A stray tag, scaled up, says more."""
    counts, proper = counts.astype(np.int64), TAG_INDEX["proper"]
    initial, lower, capitalised = (
        counts[:, len(TAGS) + USAGES.index(use)] for use in ("initial", "lower", "capitalised")
    )
    most = capitalised + initial * capitalised // np.maximum(capitalised + lower, 1)
    rest = counts[:, : len(TAGS)] * (np.arange(len(TAGS)) != proper)
    excess = np.maximum(counts[:, proper] - most, 0) * rest.any(axis=1)
    counts[:, proper] -= excess
    counts[np.arange(len(counts)), rest.argmax(axis=1)] += excess
    return counts.astype(np.uint32)


def assemble(treebanks: Lexicon, tags: dict[str, np.ndarray], tallies: Sequence[Tally]) -> Lexicon:
    """The lexicon of the text that these tallies have counted. Endings are the treebanks'."""
    words = sorted(tags)
    usage = np.array(
        [[sum(t[word, use] for t in tallies) for use in (_SEEN, *USAGES)] for word in words]
    )
    shares = np.array([tags[word] / tags[word].sum() for word in words])
    counts = _with_true_names(_coarse(np.hstack([shares * usage[:, :1], usage[:, 1:]])))
    kept = np.flatnonzero(usage[:, 0] >= LEAST)
    endings = [word for word in treebanks.words if word.startswith(ENDING)]
    rows = treebanks.counts[[treebanks.rows[ending] for ending in endings]].reshape(-1, WIDTH)
    return Lexicon([*endings, *(words[row] for row in kept)], np.vstack([rows, counts[kept]]))


def build(treebanks: Lexicon, folds: Sequence[Sequence[str]]) -> list[Lexicon]:
    """The lexicon of all the folds' sentences, and then for each fold one that has not seen it."""
    tallies = list(map(count_usage, folds))
    tags = tag_counts(treebanks, sum(tallies, Counter()), chain(*folds))
    return [assemble(treebanks, tags, chosen) for chosen in (tallies, *others(tallies))]
