"""The raw text of a language, in three parts, and the sentences of it that label themselves."""

import hashlib
import json
import zlib
from collections.abc import Iterable
from pathlib import Path

from corpora import labels
from corpora.sources import Sources
from spacy_sbd.bundled import DATA
from spacy_sbd.files import write_bytes
from spacy_sbd.lexicon.abbreviations import WORD_CLASSES, collect, entries

#: A document is its paragraphs, each a list of sentences.
Paragraphs = list[list[str]]
#: One document in twenty is for the search for errors, and one for the final figures alone.
PARTS = ("train", "dev", "test")
#: Typed chat, and meetings.
CASUAL = tuple(
    f"en/raw-{name}.txt.xz"
    for name in ("meetings-ami", "meetings-icsi", "sgd", "taskmaster", "topical-chat")
)
#: This extract has a period put after every heading and table cell.
_UNSOUND = ("en/raw-wiki-fresh.txt.xz",)


def names(sources: Sources, lang: str) -> list[str]:
    """The `raw-*` sources that a bundled model may learn from."""
    return [n for n in sources.names(lang, "ship") if "/raw-" in n and n not in _UNSOUND]


def texts(sources: Sources, name: str, part: str = "train") -> list[list[str]]:
    """A source's documents in one of the `PARTS`, each as its paragraphs."""
    wanted = PARTS.index(part)
    return [
        [line.strip() for line in document.split("\n") if line.strip()]
        for document in sources.text(name).split("\n\n")
        if document.strip() and {0: 1, 1: 2}.get(zlib.crc32(document.encode()) % 20, 0) == wanted
    ]


def labeller(lang: str, paragraphs: Iterable[str]) -> labels.Labeller:
    """A labeller that has counted these paragraphs, and knows the language's lists."""
    abbreviations, words = map(entries, _lists(lang))
    return labels.Labeller(paragraphs, collect(abbreviations), collect(words, WORD_CLASSES))


def known(sources: Sources, lang: str, part: str = "train") -> dict[str, list[Paragraphs]]:
    """For each raw source, the known sentences of its documents. They are kept in the cache."""
    found = names(sources, lang)
    code = [Path(file).read_text("utf-8") for file in (__file__, labels.__file__)]
    stamp = hashlib.sha256(json.dumps([code, _lists(lang), found]).encode()).hexdigest()[:12]
    paths = {name: sources.cache / "known" / f"{lang}-{name}-{stamp}.json" for name in PARTS}
    if not paths[part].is_file():
        parts = {each: {name: texts(sources, name, each) for name in found} for each in PARTS}
        counted = labeller(lang, (p for ds in parts["train"].values() for d in ds for p in d))
        for each, by_name in parts.items():
            labelled = {
                name: [counted.label(document, casual=name in CASUAL) for document in documents]
                for name, documents in by_name.items()
            }
            write_bytes(paths[each], json.dumps(labelled, ensure_ascii=False).encode())
    documents: dict[str, list[Paragraphs]] = json.loads(paths[part].read_bytes())
    return documents


def _lists(lang: str) -> list[str]:
    paths = [DATA / lang / name for name in ("abbreviations.txt", "words.txt")]
    return [path.read_text("utf-8") if path.is_file() else "" for path in paths]
