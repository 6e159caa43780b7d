"""A language's lexicon, and its training documents in folds.

A network must not learn from a lexicon that has counted the very sentences it is trained on: it
would find every word known, and trust rare words' rates. So the documents of each fold are
described by a lexicon made from the other folds.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import add

from corpora import documents as corpora
from corpora.sources import SourceError, Sources
from spacy_sbd.corpus.document import Document
from spacy_sbd.corpus.tagging import tag_texts
from spacy_sbd.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon, Tagged

FOLDS = 4
#: The tagger that enlarges the English lexicon from text that has no tags.
TAGGER = "en_core_web_sm"
TAGGER_CREDIT = {
    "name": f"{TAGGER} (tagger)",
    "source": "https://spacy.io/models/en",
    "licence": "MIT",
}
_CALLS_TAGGED = 60  # enough for the vocabulary of business, without drowning the rest in speech


@dataclass
class Fold:
    """Documents by source, and a lexicon that has not seen them."""

    documents: dict[str, list[Document]]
    lexicon: Lexicon


def prepare(sources: Sources, language: Language) -> tuple[Lexicon, list[Fold]]:
    """The whole lexicon, and the folds."""
    documents: list[dict[str, list[Document]]] = [{} for _ in range(FOLDS)]
    sentences: list[list[Tagged]] = [[] for _ in range(FOLDS + 1)]  # the last is in no fold
    for name in corpora.training_names(sources, language.code):
        tagged = corpora.tagged(sources, name) if corpora.has_tags(name) else None
        if corpora.has_documents(name) and "earnings" not in name and "markit" not in name:
            found = corpora.documents(sources, name)
            for fold in range(FOLDS):
                part = found[len(found) * fold // FOLDS : len(found) * (fold + 1) // FOLDS]
                documents[fold][name] = part
                if tagged:
                    sentences[fold] += islice(tagged, sum(len(d.ends) for d in part))
                elif language.code == "en":
                    sentences[fold] += _tag([s for d in part for s in d.sentences()])
        elif tagged:
            sentences[FOLDS] += tagged
        elif corpora.has_documents(name):
            calls = corpora.documents(sources, name)[:_CALLS_TAGGED]
            sentences[FOLDS] += _tag([s for call in calls for s in call.sentences()])
        else:
            texts = corpora.raw_texts(sources, name)
            sentences[FOLDS] += _tag([line for t in texts for line in t.splitlines()], split=True)

    parts = [Lexicon.build(part, spaced=language.spaced) for part in sentences]
    least = 2 if language.code == "en" else 1
    folds = [
        Fold(documents[fold], reduce(add, parts[:fold] + parts[fold + 1 :]).pruned(least))
        for fold in range(FOLDS)
    ]
    return reduce(add, parts).pruned(least), folds


def _tag(texts: list[str], split: bool = False) -> Iterator[Tagged]:
    import spacy

    if not spacy.util.is_package(TAGGER):
        raise SourceError(f"The English lexicon needs a tagger: python -m spacy download {TAGGER}")
    nlp = spacy.load(TAGGER, exclude=["parser", "ner", "lemmatizer", "attribute_ruler"])
    if split:
        nlp.enable_pipe("senter")
    return tag_texts(nlp, filter(str.strip, texts))
