"""The English text to learn from, in parts that are weighted against each other."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from corpora import documents as corpora
from corpora.podcasts import CLITIC, DEV, HELD_BACK, TEST, paragraphs, sentences_of
from corpora.sources import Sources
from spacy_sbd import arrays
from spacy_sbd.training.corpus.document import ends_with_mark
from spacy_sbd.training.transcripts.spelling import JOINED, PARTED, Spelt, spell


class Part(NamedTuple):
    """Sources of one kind."""

    names: str  #: a pattern for their names
    spoken: bool
    teacher: float  #: its share of what the teacher reads
    labelled: float  #: how many million of its words the teacher labels, at most
    student: float  #: its share of what the student reads


PARTS = {
    "calls": Part(r"earnings22\.", True, 13, 1.2, 11),
    "podcasts": Part("raw-podcast", True, 16, 2.0, 20),
    "conversation": Part("gum-train|masc", True, 6, 0.3, 3.5),
    "speeches": Part("raw-whitehouse|raw-senedd|state_union", True, 12, 1.2, 14),
    "meetings": Part("raw-meetings", True, 3, 0.3, 4.5),
    "chat": Part("raw-sgd|raw-taskmaster|raw-topical", True, 2, 0.2, 3),
    "web": Part("gum-train|masc|en_ewt|raw-blog|raw-guide", False, 9, 0.9, 7),
    "news": Part("lines-|raw-oanc-news|raw-wiki-fresh|raw-oanc-911", False, 12, 0.7, 6),
    "books": Part("raw-textbook|raw-oanc-(gov|nonf|travel)", False, 12, 1.2, 13),
    "wiki": Part(r"raw-wiki-(\d|gap|xquad)", False, 10, 0.8, 11),
    "fiction": Part("raw-fiction", False, 3, 0.3, 4),
    "technical": Part("raw-docs|raw-science|legal-|craft-train", False, 2, 0.1, 3),
}
#: Of the calls, one in so many is for tuning.
HELD_CALLS = 12

_WRITTEN_GENRES = ("academic", "bio", "news", "textbook", "voyage")
_PASSAGE = 40  # sentences that stay together, in one spelling


def _masc(sources: Sources, name: str, folder: str) -> Iterator[str]:
    """MASC's sentences, with clitics joined again. Its line breaks are too noisy to use."""
    for path, data in sources.members(name):
        if f"/{folder}/" in path and "/sw2" not in path:  # the phone calls have no punctuation
            for paragraph in data.decode("utf-8-sig").split("\n\n"):
                ended = re.sub(r"(?<=[.?!])_\.(?= )", "\0", " ".join(paragraph.split()) + " ")
                text = re.sub(r"_[^\s_\0]+(?= )", "", ended).replace(" ’ s ", "’s ")
                yield from map(str.strip, CLITIC.sub("", text).split("\0"))


def _prose(sentences: Iterable[str]) -> Iterator[str]:
    """Without headings, citations, tables and the like, which nobody says aloud."""
    for sentence in sentences:
        plain = len(sentence) < 700 and not sentence.isupper() and ends_with_mark(sentence)
        if plain and sum(map(str.isalpha, sentence)) > 0.62 * len(sentence):
            yield sentence


def _read(sources: Sources, name: str, spoken: bool) -> Iterable[str]:
    found: Iterable[str]
    if "masc" in name:
        return _prose(_masc(sources, name, "spoken" if spoken else "written"))
    if "state_union" in name:
        lines = (line for text in corpora.raw_texts(sources, name) for line in text.splitlines())
        return _prose(sentence for line in lines for sentence in sentences_of(line))
    if name.endswith(".txt.xz"):
        held = (TEST, DEV) if "podcast" in name else ()
        kept = [d for i, d in enumerate(paragraphs(sources, name)) if i % HELD_BACK not in held]
        found = (s for document in kept for line in document for s in sentences_of(line))
    else:
        genres: Collection[str] = corpora.SPOKEN_GENRES if spoken else _WRITTEN_GENRES
        documents = corpora.documents(sources, name, genres=genres if "gum" in name else None)
        if "earnings" in name:
            del documents[::HELD_CALLS]
        found = (sentence for document in documents for sentence in document.sentences())
    return found if spoken else _prose(found)


def names(sources: Sources, part: Part) -> list[str]:
    """The sources of a part."""
    return [name for name in sources.names("en", "ship") if re.match(f"en/({part.names})", name)]


def gather(sources: Sources, seed: int) -> dict[str, Any]:
    """The words and marks of each part, as passages in random order, and the words' `types`."""
    random = np.random.default_rng(seed)
    types: dict[str, int] = {}
    stored = {}
    for title, part in PARTS.items():
        found = [s for name in names(sources, part) for s in _read(sources, name, part.spoken)]
        passages = [
            spell(found[at : at + _PASSAGE], JOINED if random.random() < 0.3 else PARTED, types)
            for at in random.permutation(range(0, len(found), _PASSAGE))
        ]
        for field, columns in zip(Spelt._fields, zip(*passages, strict=True), strict=True):
            stored[f"{title}.{field}"] = np.concatenate(columns)
    return {**stored, "types": arrays.from_strings(types)}


class Text(NamedTuple):
    """What `gather` made."""

    types: list[str]
    parts: dict[str, Spelt]

    @classmethod
    def of(cls, stored: dict[str, np.ndarray]) -> "Text":
        """From the stored arrays."""
        parts = {
            title: Spelt(stored[f"{title}.words"], stored[f"{title}.marks"]) for title in PARTS
        }
        return cls(arrays.to_strings(stored["types"]), parts)
