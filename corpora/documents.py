"""Turn the pinned sources into documents with sentence ends, tagged sentences or raw text."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from corpora.sources import SourceError, Sources
from spacy_sbd.training.corpus import ends_with_mark, parse_jsonl
from spacy_sbd.training.corpus.conllu import Sentence, conllu_documents, conllu_sentences
from spacy_sbd.training.corpus.document import Document, cut_into_documents

if TYPE_CHECKING:
    from spacy_sbd.training.tagged import TaggedSentence

#: For each language with no news.txt, the treebank file that training must leave out.
HELD_OUT = {
    "da": "da/da_ddt-ud-test.conllu.gz",
    "es": "es/es_gsd-ud-test.conllu.gz",
    "it": "it/it_parlamint-ud-test.conllu.gz",
    "nl": "nl/nl_alpino-ud-test.conllu.gz",
    "pt": "pt/pt_bosque-ud-test.conllu.gz",
    "sv": "sv/sv_talbanken-ud-test.conllu.gz",
}
SPOKEN_GENRES = ("conversation", "court", "interview", "podcast", "speech", "vlog")
#: Languages that put no space between sentences.
UNSPACED = ("ja", "zh")

_RAW = ("en/inaugural.zip", "en/state_union.zip")
_MASC = "en/masc_tagged.zip"
_SAVELKA = "en/savelka-scotus.json.gz"


def training_names(sources: Sources, lang: str) -> list[str]:
    """List what a bundled model may learn from: the `ship` sources that are not held out."""
    return [name for name in sources.names(lang, "ship") if name != HELD_OUT.get(lang)]


def has_documents(name: str) -> bool:
    """Tell whether `documents` can read a source."""
    labelled = name.endswith((".jsonl.gz", "/news.txt.gz")) or name.startswith("en/earnings")
    return labelled or _is_conllu(name) or name == _SAVELKA


def has_tags(name: str) -> bool:
    """Tell whether `tagged` can read a source."""
    return _is_conllu(name) or name == _MASC


def documents(
    sources: Sources, name: str, *, genres: Collection[str] | None = None
) -> list[Document]:
    """Read a source's documents. For GUM, `genres` keeps only those of some genres."""
    sources.row(name)
    if genres is not None and "gum" not in name:
        raise SourceError(f"Only GUM has genres, not {name}.")
    if _is_conllu(name):
        return [
            document
            for path, text in _texts(sources, name)
            for document in conllu_documents(
                _of_genres(conllu_sentences(text, path), genres), spaced=_is_spaced(name)
            )
        ]
    if name.endswith(".jsonl.gz"):
        return parse_jsonl(sources.text(name), source=name, allow_overlap=True)
    if name.endswith("/news.txt.gz"):
        return _marked_lines(sources.text(name).split("\n"), name)
    if name.startswith("en/earnings"):
        return [_earnings_call(text) for _, text in _texts(sources, name)]
    if name == _SAVELKA:
        return _savelka(sources)
    raise SourceError(f"{name} has no sentence ends in running text.")


def held_out(sources: Sources, lang: str) -> list[Document]:
    """Return a language's test text: its news.txt, or its `HELD_OUT` file in the same form."""
    if lang not in HELD_OUT:
        return documents(sources, f"{lang}/news.txt.gz")
    name = HELD_OUT[lang]
    return _marked_lines((s.text for s in conllu_sentences(sources.text(name), name)), name)


def tagged(sources: Sources, name: str) -> Iterator[TaggedSentence]:
    """Yield a source's sentences as lists of (word, fine tag)."""
    from spacy_sbd.training.tagged import parse_tagged_conllu, parse_tagged_text

    if not has_tags(name):
        raise SourceError(f"{name} has no part-of-speech tags that this recipe reads.")
    for path, text in _texts(sources, name):
        if name != _MASC:
            yield from parse_tagged_conllu(text, source=path)
        elif not path.endswith("/categories.txt"):
            yield from parse_tagged_text(text, source=path, skip_untagged=True)


def raw_texts(sources: Sources, name: str) -> list[str]:
    """Return the speeches of state_union or inaugural, which have no labels."""
    if name not in _RAW:
        raise SourceError(f"The sources of raw text are {' and '.join(_RAW)}, not {name}.")
    # Seven speeches have stray bytes of various old encodings where a dash or a quote was.
    return [
        data.decode("utf-8-sig", "replace").replace("\ufffd", " ")
        for path, data in sources.members(name)
        if path.endswith(".txt")
    ]


def _is_conllu(name: str) -> bool:
    return name.endswith(".conllu.gz") or name.startswith(("en/craft-", "en/gum-"))


def _is_spaced(name: str) -> bool:
    return name.split("/")[0] not in UNSPACED


def _texts(sources: Sources, name: str) -> Iterator[tuple[str, str]]:
    return ((path, data.decode("utf-8-sig")) for path, data in sources.members(name))


def _of_genres(sentences: Iterable[Sentence], genres: Collection[str] | None) -> Iterator[Sentence]:
    """Filter by the genre in GUM's document ids, which look like GUM_vlog_pizzeria."""
    wanted = genres is None
    for sentence in sentences:
        if genres is not None and sentence.document:
            wanted = sentence.document.split("_")[1] in genres
        if wanted:
            yield sentence


def _marked_lines(lines: Iterable[str], name: str) -> list[Document]:
    """Keep the lines that end in a mark, and join them 40 to a text."""
    space = " " if _is_spaced(name) else ""
    return cut_into_documents([(space, line) for line in lines if ends_with_mark(line)])


def _earnings_call(text: str) -> Document:
    """Rebuild a call from its table of words, without speakers or notes such as <inaudible>."""
    sentences: list[list[str]] = [[]]
    for row in csv.DictReader(io.StringIO(text), delimiter="|", quoting=csv.QUOTE_NONE):
        word, mark, words = row["token"], row["punctuation"], sentences[-1]
        is_end = any(end in mark for end in ".?!")
        if not re.fullmatch("<.*>", word):
            words.append(word.removesuffix(".") + mark if mark.startswith(".") else word + mark)
        elif words and is_end:
            words[-1] = words[-1].rstrip(",;:.…") + mark
        if is_end:
            sentences.append([])
    return Document.join(" ".join(words) for words in sentences)


def _savelka(sources: Sources) -> list[Document]:
    """Read the decisions that are not training data, known by the title on their first line."""
    trained = documents(sources, "en/legal-CD_scotus_test.jsonl.gz")
    titles = {document.text.splitlines()[0] for document in trained}
    return [
        Document.from_spans(case["text"], [(s["start"], s["end"]) for s in case["annotations"]])
        for case in json.loads(sources.text(_SAVELKA)).values()
        if case["text"].splitlines()[0] not in titles
    ]
