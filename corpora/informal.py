"""Test sets beyond edited prose with its marks: run-in headlines, tweets, chat and law."""

from __future__ import annotations

import re

from corpora import languages, raw
from corpora.documents import documents
from corpora.sources import Sources
from spacy_sbd.training.corpus.document import Document, cut_into_documents

#: The languages that have a file of Ersatz's news, and those with a set of chat or of law.
NEWS = ("ar", "cs", "de", "en", "fi", "fr", "hi", "ja", "pl", "ro", "ru", "tr", "zh")
CHAT, LAW = ("ja", "ko"), ("es", "it", "pt")
_MESSAGE_END = re.compile(r"[.。?？!！]+$")
_MESSAGES = 4  # in a text
#: The legal corpora make a sentence of a paragraph's number. No splitter's users want that.
_NUMBER = re.compile(r"[\W\d]*(?:\b(?:[A-Za-zº]|[IVXivx]+)\b)?[\W\dº]*")
_EVERY = 3


def all_news(sources: Sources, code: str) -> list[Document]:
    """Return a language's news with every line, headlines too, joined 40 to a text."""
    lines = sources.text(f"{code}/news.txt.gz").split("\n")
    return cut_into_documents([(languages.separator(code), s) for s in lines if s.strip()])


def tweets(sources: Sources) -> list[Document]:
    """Return Tweebank's dev tweets. Each root of a tweet's tree is a sentence."""
    return [*map(_tweet, sources.text("en/tweebank-dev.conllu.gz").strip().split("\n\n"))]


def _tweet(block: str) -> Document:
    lines = block.split("\n")
    text = next(line.partition(" = ")[2] for line in lines if line.startswith("# text"))
    rows = [line.split("\t") for line in lines if not line.startswith("#")]

    def root(index: int) -> int:
        head = int(rows[index][6])
        return root(head - 1) if head else index

    at, cuts = 0, []
    for index, row in enumerate(rows):
        at = text.index(row[1], at)
        if index and root(index) != root(index - 1):
            cuts.append(at)
        at += len(row[1])
    return Document.from_cuts(text, cuts)


def chat(sources: Sources, code: str) -> list[Document]:
    """Return held-back messages of one sentence each, without their marks, four to a text."""
    found = raw.texts(sources, f"{code}/raw-chat.txt.xz", "test")
    bare = (_MESSAGE_END.sub("", line) for document in found for line in document)
    lines = [line for line in bare if line and not re.search("[.。?？!！]", line)]
    starts = range(0, len(lines), _MESSAGES)
    return [Document.join(lines[at : at + _MESSAGES], languages.separator(code)) for at in starts]


def laws(sources: Sources, name: str, held: bool) -> list[Document]:
    """Return the documents of a legal corpus that are, or are not, held back."""
    is_tested = name.split("/")[0] in LAW
    found = enumerate(documents(sources, name))
    return [_numbers_joined(d) for at, d in found if (is_tested and at % _EVERY == 0) == held]


def law(sources: Sources, code: str) -> list[Document]:
    """Return every third document of a language's codes and court decisions."""
    names = (name for name in sources.names(code) if "/legal-" in name)
    return [document for name in names for document in laws(sources, name, True)]


def _numbers_joined(document: Document) -> Document:
    text, ends = document.text, []
    for start, end in document.spans():
        if not _NUMBER.fullmatch(text, start, end) or re.match(r"[^\S\n]*\n", text[end : end + 9]):
            ends.append(end)
    return Document.from_cuts(text, ends)
