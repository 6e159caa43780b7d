"""Tagged sentences from raw text, by a spaCy tagger (Palmer & Hearst 1994, section 4)."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...lexicon.tags import PENN_TAGS, from_penn, from_ud

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token


def tag_texts(nlp: "Language", texts: Iterable[str]) -> Iterator[list[tuple[str, str]]]:
    """Each sentence as (word, fine tag). If the pipeline finds no sentences, a text is one."""
    for doc in nlp.pipe(texts):
        if len(doc) and not (doc.has_annotation("TAG") or doc.has_annotation("POS")):
            raise ValueError("the pipeline assigns no part-of-speech tags: it needs a tagger")
        for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
            words: list[tuple[str, str]] = []
            attached = False
            for token in sentence:
                if attached and "'" in token.text.replace("’", "'")[:-1]:  # a clitic
                    words[-1] = words[-1][0] + token.text, words[-1][1]
                elif not token.is_space:
                    words.append((token.text, _fine_tag(token)))
                attached = not token.whitespace_ and not token.is_space
            yield words


def _fine_tag(token: "Token") -> str:
    if token.lang_ == "en" and token.tag_ in PENN_TAGS:
        return from_penn(token.text, token.tag_)
    return from_ud(token.text, token.pos_ or token.tag_, str(token.morph))
