"""The named test sets, made from the `evaluate` sources and the held-out treebank files."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate
from random import Random

from corpora.documents import HELD_OUT, SPOKEN_GENRES, documents, held_out
from corpora.sources import SourceError, Sources
from spacy_sbd.training.corpus.document import Document

_NEWS = "en/news.txt.gz"
_GUM = "en/en_gum-ud-{}.conllu.gz"
_WIDTH = 72


def map_sentences(document: Document, change: Callable[[str], str]) -> Document:
    """Change each sentence together with the whitespace before it."""
    starts = (0, *document.ends)
    pieces = [change(document.text[a:b]) for a, b in zip(starts, document.ends, strict=False)]
    return Document.from_cuts("".join(pieces), accumulate(map(len, pieces)))


def wrapped(document: Document) -> Document:
    """Hard-wrap at 72 columns, by turning spaces into line breaks."""
    line = rf"(?=.{{{_WIDTH + 1}}})(.{{0,{_WIDTH - 1}}}\S|\S+) (?=\S)|(.+)"
    text = re.sub(line, lambda match: match[2] or match[1] + "\n", document.text)
    return Document(text, document.ends)


def crlf(document: Document) -> Document:
    """Hard-wrap, with Windows line ends."""
    return map_sentences(wrapped(document), lambda text: text.replace("\n", "\r\n"))


def curly(document: Document) -> Document:
    """Curl the quotes and apostrophes as a word processor does."""
    text = re.sub(r'(?<![^\s(\[])"(?=\S)', "“", document.text).replace('"', "”")
    text = re.sub(r"(?<![^\s(\[“])'(?=\S)", "‘", text).replace("'", "’")
    return Document(text, document.ends)


def no_break(document: Document) -> Document:
    """Make every space a no-break space."""
    return Document(document.text.replace(" ", "\u00a0"), document.ends)


def unpunctuated(document: Document, *, cased: bool = False) -> Document:
    """Keep letters, digits and inner apostrophes, in lower case unless `cased`.

    Any other character parts words, so "U.S." becomes "u s" and "3.5" becomes "3 5".
    """
    sentences = (
        " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", sentence.replace("’", "'")))
        for sentence in document.sentences()
    )
    return Document.join(sentences if cased else map(str.lower, sentences))


def misheard(document: Document) -> Document:
    """Unpunctuated, with 5% of words replaced, 3% dropped, 2% repeated and 5% given a comma."""
    document = unpunctuated(document)
    words = document.text.split()
    random = Random(len(words))

    def hear(word: str) -> str:
        (heard,) = random.choices([word, random.choice(words), "", f"{word} {word}"], [90, 5, 3, 2])
        return heard + "," if heard and random.random() < 0.05 else heard

    return Document.join(" ".join(filter(None, map(hear, s.split()))) for s in document.sentences())


# Each set is a source and a change to its documents.
_Recipe = tuple[str, Callable[[Document], Document] | None]
ENGLISH: dict[str, _Recipe] = {
    "news": (_NEWS, None),
    "news-lower": (_NEWS, lambda document: map_sentences(document, str.lower)),
    "news-upper": (_NEWS, lambda document: map_sentences(document, str.upper)),
    "news-wrapped": (_NEWS, wrapped),
    "news-crlf": (_NEWS, crlf),
    "news-curly": (_NEWS, curly),
    "news-nbsp": (_NEWS, no_break),
    "ewt-dev": ("en/en_ewt-ud-dev.conllu.gz", None),
    "ewt-test": ("en/en_ewt-ud-test.conllu.gz", None),
    "gum-dev": (_GUM.format("dev"), None),
    "gum-test": (_GUM.format("test"), None),
    "craft-dev": ("en/craft-dev.tar.gz", None),
    "scotus": ("en/savelka-scotus.json.gz", None),
}
TRANSCRIPTS: dict[str, _Recipe] = {
    "earnings21": ("en/earnings21.tar.gz", unpunctuated),
    "gum-spoken-dev": (_GUM.format("dev"), unpunctuated),
    "gum-spoken-test": (_GUM.format("test"), unpunctuated),
    "gum-spoken-test-misheard": (_GUM.format("test"), misheard),
    "news-unpunctuated": (_NEWS, unpunctuated),
    "news-unpunctuated-cased": (_NEWS, lambda document: unpunctuated(document, cased=True)),
}
LANGUAGES = ("ar", "cs", "de", "fi", "fr", "hi", "ja", "pl", "ro", "ru", "tr", "zh", *HELD_OUT)
NAMES = (*ENGLISH, *TRANSCRIPTS, *LANGUAGES)


def load(sources: Sources, name: str) -> list[Document]:
    """Return the documents of one of the sets in `NAMES`."""
    if name not in NAMES:
        raise SourceError(f"There is no test set {name!r}. Choose among {', '.join(NAMES)}.")
    if name in LANGUAGES:
        return held_out(sources, name)
    source, change = (ENGLISH | TRANSCRIPTS)[name]
    found = documents(sources, source, genres=SPOKEN_GENRES if "spoken" in name else None)
    return list(map(change, found)) if change else found
