"""What is held back from the word networks of the languages other than English.

Whole sources are held back, so that the networks are measured on kinds of text that they never saw.
"""

import re
import unicodedata

from corpora import documents as corpora
from corpora import languages
from corpora.sources import Sources
from spacy_sbd.training.corpus.conllu import conllu_sentences
from spacy_sbd.training.corpus.document import SENTENCES_PER_DOCUMENT, Document

#: The test sets, by a pattern for their sources. No language learns from guides to open source.
_TESTS = {
    "guides": "raw-guide(-hans)?.txt",
    "treebank": "cs_cac|sv_talbanken",
    "speech": "es_coser|zh_hk|uk_parlamint",
    "chat": "fr/raw-chat",
}
_OTHERS = "ntrex|raw-guide"
#: One in so many is for choosing: of the guides, and of the news stories that are in no test set.
_DEV_GUIDE, _DEV_STORY = 3, 4


def is_held_back(name: str) -> bool:
    """Tell whether a source is kept from the word networks, but for what `news` gives."""
    return bool(re.search("|".join([*_TESTS.values(), _OTHERS]), name))


def _sentences(sources: Sources, name: str) -> list[list[str]]:
    """Treebanks and news know their sentences. Other text is cut where an end is evident."""
    if "conllu" in name:
        return [[sentence.text for sentence in conllu_sentences(sources.text(name), name)]]
    passages = languages.passages(sources, name)
    ends = languages.Ends(name[:2], (line for passage in passages for line in passage))
    cut = ([s for line in passage for s in ends.split(line)] for passage in passages)
    return [[s for s in passage if not any(ends.doubts(s))] for passage in cut]


def _documents(code: str, passages: list[list[str]]) -> list[Document]:
    ends, size = languages.Ends(code), SENTENCES_PER_DOCUMENT
    lines = [unicodedata.normalize("NFC", s) for p in passages for s in p if ends.is_marked(s)]
    runs = (lines[at : at + size] for at in range(0, len(lines), size))
    return [Document.join(run, languages.separator(code)) for run in runs]


def _stories(sources: Sources, code: str, is_dev: bool) -> list[list[str]]:
    stories = languages.training_passages(sources, f"{code}/lines-ntrex.txt.xz")
    ends = languages.Ends(code, (line for story in stories for line in story))
    chosen = (story for at, story in enumerate(stories) if (at % _DEV_STORY == 0) == is_dev)
    return [[s for line in story[1:] for s in ends.split(line)] for story in chosen]


def _held(sources: Sources, code: str, title: str, is_dev: bool = False) -> list[Document]:
    names = (name for name in sources.names(code) if re.search(_TESTS[title], name))
    found = [passage for name in names for passage in _sentences(sources, name)]
    if title == "guides":
        found = [guide for at, guide in enumerate(found) if (at % _DEV_GUIDE == 0) == is_dev]
    return _documents(code, found)


def news(sources: Sources, code: str) -> list[Document]:
    """Return the news stories that may be learned from: half of NTREX."""
    return _documents(code, _stories(sources, code, False))


def dev(sources: Sources, code: str) -> list[Document]:
    """Return the other stories and the guides on which to choose."""
    return _documents(code, _stories(sources, code, True)) + _held(sources, code, "guides", True)


def tests(sources: Sources, code: str) -> dict[str, list[Document]]:
    """Return a language's test sets, with their marks and capitals."""
    found = {"NTREX": languages.held_back(sources, code)["NTREX"]}
    if f"{code}/news.txt.gz" in sources.names(code):
        found["news"] = corpora.held_out(sources, code)
    return found | {title: held for title in _TESTS if (held := _held(sources, code, title))}
