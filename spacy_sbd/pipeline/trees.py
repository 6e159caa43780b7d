"""Make a parse agree with other sentences. spaCy stores a parsed Doc's sentences as its trees."""

import numpy as np
from spacy.attrs import DEP, HEAD, IS_PUNCT, IS_SPACE
from spacy.tokens import Doc


def fit_parse(doc: Doc, is_start: np.ndarray) -> None:
    """Change as few arcs as it takes to make one tree of each of these sentences.

    The arcs within a sentence stay. They join its tokens into one or more fragments, the best of
    which gives the root, and the others are attached to that.
    """
    rows = doc.to_array([HEAD, DEP, IS_PUNCT, IS_SPACE])
    tokens, sentence = np.arange(len(doc)), is_start.cumsum() - 1
    heads, labels = tokens + rows[:, 0].view(np.int64), rows[:, 1]
    is_punct, is_space = rows[:, 2] > 0, rows[:, 3] > 0
    was_root = heads == tokens
    is_top = was_root | (sentence[heads] != sentence)
    top = np.where(is_top, tokens, heads)
    for _ in range(len(doc).bit_length()):  # each round climbs twice as far
        top = top[top]
    words = np.bincount(top, ~is_punct & ~is_space, len(doc))
    tops = np.flatnonzero(is_top)
    merits = -tops, was_root[tops], words[tops], ~is_space[tops]  # the weightiest last
    ranked = tops[np.lexsort((*merits, sentence[tops]))]
    roots = ranked[np.append(np.diff(sentence[ranked]) > 0, True)]

    add = doc.vocab.strings.add
    root_label = next(filter(None, labels[was_root]), add("ROOT"))
    unlabelled = was_root | (labels == 0)
    labels[unlabelled] = add("dep")
    labels[unlabelled & is_punct] = add("punct")
    labels[roots] = root_label
    heads[tops] = roots[sentence[tops]]
    rows[:, 0] = (heads - tokens).view(np.uint64)
    doc.from_array([HEAD, DEP], rows[:, :2])  # type: ignore[arg-type]
