"""What a language learns from: runs of sentences, with part-of-speech tags where there are any."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain

from corpora import informal, languages
from corpora.languages import Ends
from corpora.sources import Sources
from spacy_sbd.bundled import DATA
from spacy_sbd.lexicon.abbreviations import Classes, collect, entries
from spacy_sbd.lexicon.lexicon import Tagged
from spacy_sbd.lexicon.tags import from_ud
from spacy_sbd.model import ABBREVIATIONS
from spacy_sbd.training.corpus import END_SIGN
from spacy_sbd.training.corpus.conllu import Sentence
from spacy_sbd.training.corpus.document import SENTENCES_PER_DOCUMENT, Document

EVERYDAY = "examples/everyday.txt"
#: So many characters are read of each source that has no labels.
_RAW_SIZE = 900_000
#: Treebanks whose sentences nobody would write today, or that cannot be told from their text.
_ONLY_TAGS = re.compile("pl_mpdt|twittiro|uz_uzudt|sd_isra|_poetry")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,;:!?।؟،](?: |$))")
#: In Chinese and Japanese every full stop is an end, unless the words after a quotation report it.
_WIDE_END = re.compile(
    r"[。！？]+(?:(?![。！？”’」』）》)\"，、…])"
    r"|[”’」』]+(?![”’」』）。，、とっなのをはがも]|[^。“，]{0,20}(?:[说說道称稱]|表示)[。，]))"
)


@dataclass
class Story:
    """Sentences that follow one another. Only a treebank's are tagged."""

    source: str
    sentences: list[str]
    tagged: list[Tagged] = field(default_factory=list)

    @property
    def is_raw(self) -> bool:
        """Whether a sentence of it may hide an end, as only the evident ones were cut."""
        return "/raw-" in self.source


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace(END_SIGN, "|")


def _runs(items: list) -> Iterator[list]:
    size = SENTENCES_PER_DOCUMENT // 2
    return (items[at : at + size] for at in range(0, len(items), size))


def _tagged(sentence: Sentence) -> Tagged:
    """A word that is written in several parts, as in Vietnamese, gives each its tag."""
    return [
        (part, from_ud(part, token.upos, token.feats))
        for token in sentence.tokens
        for part in _clean(token.form).split()
    ]


def _treebank(sources: Sources, name: str) -> Iterator[Story]:
    sentences = languages.training_treebank(sources, name)
    tokenized = sum(bool(re.search(r" [.,।]", s.text)) for s in sentences) > 0.15 * len(sentences)
    for run in _runs(sentences):
        texts = [] if _ONLY_TAGS.search(name) else [_clean(sentence.text) for sentence in run]
        if tokenized:
            texts = [_SPACE_BEFORE_MARK.sub("", text) for text in texts]
        yield Story(name, texts, list(map(_tagged, run)))


def _lines(sources: Sources, name: str, most: int) -> Iterator[Story]:
    passages = languages.training_passages(sources, name)
    size = sum(map(len, chain(*passages)))
    for passage in passages[:: 1 + size // (most if "/raw-" in name else _RAW_SIZE)]:
        yield from (Story(name, run) for run in _runs(list(map(_clean, passage))))


def _laws(sources: Sources, name: str) -> Iterator[Story]:
    documents = informal.laws(sources, name, False)[:300]
    lines = [" ".join(_clean(s).split()) for document in documents for s in document.sentences()]
    return (Story(name, run) for run in _runs(lines))


def _written(code: str) -> Iterator[Story]:
    if (path := DATA / code / EVERYDAY).is_file():
        lines = [_clean(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
        yield from (Story(EVERYDAY, lines[start::6]) for start in range(6))


def _at_wide_ends(sentence: str) -> list[str]:
    """Cut where the test sets are not cut, as before a bracket or a bullet; but not in a title."""
    cuts = (
        match.end()
        for match in _WIDE_END.finditer(sentence)
        if match[0][0] == "。" or not re.match(r"[^「『《（]*[」』》）]", sentence[match.end() :])
    )
    return Document.from_cuts(sentence, cuts).sentences()


@cache
def listed(code: str) -> Classes:
    """The abbreviations in a language's folder."""
    path = DATA / code / ABBREVIATIONS
    return collect(entries(path.read_text("utf-8"))) if path.is_file() else {}


def source_names(sources: Sources, code: str) -> list[str]:
    """The sources that a language's model learns from: those marked `ship`, unless held back."""
    names, held = sources.names(code, "ship"), languages.main_source(sources, code)
    return [name for name in names if name != held or "ntrex" in name or len(names) == 1]


def read(sources: Sources, code: str, raw_size: int = _RAW_SIZE) -> list[Story]:
    """A language's training text, cut at every evident end, less whatever its test sets hold."""
    stories = list(_written(code))
    for name in source_names(sources, code):
        lines = partial(_lines, most=raw_size)
        reader = _treebank if "conllu" in name else _laws if "jsonl" in name else lines
        stories += reader(sources, name)
    text = chain.from_iterable(story.sentences for story in stories)
    ends = Ends(code, text, {word for word, kinds in listed(code).items() if "word" not in kinds})
    tests = chain(*languages.held_back(sources, code).values())
    held = {_clean(s) for document in tests for s in document.sentences() if len(s) > 30}
    for story in stories:
        kept = (line for line in story.sentences if line not in held)
        story.sentences = [sentence for line in kept for sentence in ends.split(line)]
        if code in languages.UNSPACED:
            story.sentences = list(chain.from_iterable(map(_at_wide_ends, story.sentences)))
    return stories
