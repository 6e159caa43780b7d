"""Trains the 2000 system: counts the statistics, and stores a vector for every gap."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ... import arrays
from ...lexicon.lexicon import Lexicon
from ...model import ABBREVIATIONS, WORDS, Model
from ...training.corpus.document import Document
from .. import STEVENSON_GAIZAUSKAS, parts
from .detector import MEMORY
from .features import Features, Word, bare, with_prior_tags
from .settings import Settings


def stop_words(lang: str) -> set[str]:
    """spaCy's stop words for a language. The paper does not say which list it used."""
    from spacy.util import get_lang_class

    return set(get_lang_class(lang).Defaults.stop_words)


def run_together(sentences: Sequence[Sequence[Word]]) -> tuple[list[Word], np.ndarray]:
    """The words of the sentences, and for each whether it is the last of its own."""
    words = [word for sentence in sentences for word in sentence]
    last = np.zeros(len(words), bool)
    last[np.cumsum([len(sentence) for sentence in sentences if sentence], dtype=int) - 1] = True
    return words, last


def _draw(documents: Sequence[Document], settings: Settings) -> list[list[str]]:
    """Whole sentences from documents in random order, until there are `max_words` words."""
    sentences, count = [], 0
    for index in np.random.default_rng(settings.seed).permutation(len(documents)):
        for sentence in documents[index].sentences():
            if words := list(filter(None, map(bare, sentence.split()))):
                sentences.append(words)
                count += len(words)
                if count >= settings.max_words:
                    return sentences
    return sentences


def train(
    documents: Iterable[Document], lexicon: Lexicon, lang: str = "en", **settings: Any
) -> Model:
    """Train with prior tags from the lexicon. The settings are those of `Settings`.

    The documents may have punctuation, which is removed.
    """
    chosen = parts.checked(Settings, settings)
    files = parts.language_files(lang, lexicon)
    language = Model.create(files).language
    if not language.spaced:
        raise ValueError(f"this system reads the gaps between words, which {lang!r} does not write")
    sentences = _draw(list(documents), chosen)
    words, last = run_together([with_prior_tags(lexicon, sentence) for sentence in sentences])
    if len(np.unique(last[:-1])) < 2:
        raise ValueError(
            f"{len(sentences)} sentences with {len(words)} words are too few to learn from: it "
            "needs gaps between sentences and gaps inside them"
        )
    features = Features.count(words, last, stop_words(language.code), chosen)
    memory = {"instances": features(words[:-1], words[1:]), "labels": last[:-1]}
    files = {name: data for name, data in files.items() if name not in (ABBREVIATIONS, WORDS)}
    return Model.create(
        {**files, MEMORY: arrays.pack({**features.to_arrays(), **memory})},
        system=STEVENSON_GAIZAUSKAS,
        config=asdict(chosen),
        card={STEVENSON_GAIZAUSKAS: {"words": len(words), "sentences": len(sentences)}},
    )
