"""The text that each language learns from, and how often each source is read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from corpora import documents as corpora
from corpora import languages, transcripts
from corpora.sources import Sources
from spacy_sbd import Splitter, arrays
from spacy_sbd.training.corpus import parse_jsonl
from spacy_sbd.training.corpus.conllu import conllu_sentences
from spacy_sbd.training.corpus.document import ends_with_mark
from spacy_sbd.training.transcripts.examples import Stock, Supply
from spacy_sbd.training.transcripts.spelling import STOP, Spelt, spell, spellings

#: How much each language is read. Those with less text borrow from their neighbours.
SHARES = dict.fromkeys(("de", "fr", "es", "it", "pt", "nl", "ru", "pl", "zh", "ja"), 1.0)
SHARES |= dict.fromkeys(("cs", "sv", "uk"), 0.5)
#: Czech and Ukrainian lend their text, and fall short themselves: see recipes/README.md.
BUNDLED = [code for code in SHARES if code not in ("cs", "uk")]
#: A source's share of its language is that of its kind, times a power of its size. The first
#: pattern that is in its name counts. What is like today's prose is scarce, and so is read more.
KINDS = {
    "legal": 0.15,
    "plays": 0.3,
    "novels|fiction|machado|aozora": 0.5,
    "chat": 0.5,
    "wikinews|factrueval|tico19|xquad|conllu|uagec": 1.5,
    "wiki|klexikon|sejm": 1.3,
    "": 1.0,  # parliaments, debates and talks
}
_POWER = 0.75
_OLD = re.compile("plays|novels|fiction|machado")
#: Verse, tweets, archaic or repeated text, and most laws.
_NOT_PROSE = re.compile("mpdt|markit|twittiro|poetry|cltt|zh_cfl|zh_gsd-|(es|it|pt)/legal")
#: The languages whose old books are spelt otherwise than today's.
_REFORMED = ("de", "es", "it", "nl", "pt")
_OLD_LETTERS = {"ß": "s", "ph": "f", "th": "t", "y": "i", "sch": "s"}
_PASSAGE = 40  # sentences that stay together, in one spelling
_HELD = 0.015  # the share of a source, at its end, on which thresholds are chosen
_SIMPLIFIED = 0.75  # the share of traditional Chinese that is read in simplified characters
_SHUFFLED = 0.5
_NEWS, _SHUFFLED_NEWS = 4, 0.8  # words of news for each other one, in the last stage
_LONG = 20  # words of a sentence that is surely narrative


class Text(NamedTuple):
    """A language's sources, as `gather` made them."""

    code: str
    types: list[str]
    sources: dict[str, Spelt]
    held: Spelt  #: a little of each source, which is not learned from

    @classmethod
    def of(cls, code: str, stored: dict[str, np.ndarray]) -> "Text":
        """From the stored arrays."""
        sources, held = {}, []
        for name in arrays.to_strings(stored["names"]):
            words, marks = stored[f"{name}.words"], stored[f"{name}.marks"]
            cut = np.flatnonzero(marks[: round((1 - _HELD) * len(marks))] >= STOP)[-1] + 1
            sources[name] = Spelt(words[:cut], marks[:cut])
            if not _OLD.search(name):
                held.append(Spelt(words[cut:], marks[cut:]))
        joined = Spelt(*map(np.concatenate, zip(*held, strict=True)))
        return cls(code, arrays.to_strings(stored["types"]), sources, joined)

    @property
    def characters(self) -> bool:
        """Whether its script has no spaces."""
        return self.code in languages.UNSPACED

    @property
    def modern(self) -> list[Spelt]:
        """The sources that are spelt as the language is today."""
        return [spelt for name, spelt in self.sources.items() if not _OLD.search(name)]

    def supply(self, narrative: bool = False) -> Supply:
        """The batches. A word of a source of 200,000 in today's prose counts as one.

        With `narrative`, old books lose most of their short sentences, which are mostly dialogue;
        but not the Russian ones, which are all the speech that it has.
        """
        return Supply(self.types, self._stocks(narrative), self.characters)

    def with_news(self, sources: Sources) -> Supply:
        """The same for the last stage, which is mostly the news."""
        types, stocks = {word: at for at, word in enumerate(self.types)}, self._stocks(True)
        sentences = (s for story in transcripts.news(sources, self.code) for s in story.sentences())
        news = spell(sentences, spellings(self.characters)[0], types)
        weight = _NEWS * sum(s.weight * len(s.spelt.words) for s in stocks) / len(news.words)
        return Supply(list(types), [*stocks, Stock(news, weight, _SHUFFLED_NEWS)], self.characters)

    def _stocks(self, narrative: bool) -> list[Stock]:
        stocks, narrative = [], narrative and self.code != "ru"
        for name, spelt in self.sources.items():
            spelt = _longer(spelt) if narrative and _OLD.search(name) else spelt
            kind = next(weight for pattern, weight in KINDS.items() if re.search(pattern, name))
            weight = kind / 1.5 * (len(spelt.words) / 200_000) ** (_POWER - 1)
            stocks.append(Stock(spelt, weight, _SHUFFLED))
        return stocks


def _longer(spelt: Spelt) -> Spelt:
    lengths = np.diff(np.flatnonzero(spelt.marks >= STOP), prepend=-1)
    kept = np.random.default_rng(0).random(len(lengths)) < (lengths / _LONG) ** 2
    return Spelt(*(column[np.repeat(kept, lengths)] for column in spelt))


def names(sources: Sources, code: str) -> list[str]:
    """The sources that a language learns from."""
    shipped = (n for n in corpora.training_names(sources, code) if not _NOT_PROSE.search(n))
    return [name for name in shipped if not transcripts.is_held_back(name)]


def _sentences(sources: Sources, name: str, splitter: Splitter) -> Iterator[str]:
    if "conllu" in name:
        yield from (sentence.text for sentence in conllu_sentences(sources.text(name), name))
    elif "jsonl" in name:
        for document in parse_jsonl(sources.text(name), source=name, allow_overlap=True):
            yield from (" ".join(sentence.split()) for sentence in document.sentences())
    else:
        for line in unicodedata.normalize("NFC", sources.text(name)).splitlines():
            yield from splitter.split(line)


def _prose(sources: Sources, name: str, splitter: Splitter) -> list[str]:
    """Without headings, tables and the like. Old books have semicolons where we would stop."""
    found = [
        sentence
        for sentence in _sentences(sources, name, splitter)
        if len(sentence) < 700 and ends_with_mark(sentence) and not sentence.isupper()
    ]
    if _OLD.search(name):
        return [part for at, s in enumerate(found) for part in (s.split("; ") if at % 2 else [s])]
    return [s for s in found if sum(map(str.isalpha, s)) > 0.55 * len(s)]


def _skeleton(word: str) -> str:
    """What spelling reforms have left alone."""
    for old, new in _OLD_LETTERS.items():
        word = word.replace(old, new)
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return re.sub(r"(.)\1", r"\1", bare)


def respell(types: dict[str, int], spelt: dict[str, Spelt]) -> None:
    """Give old sources today's spelling of a word, where the others all but lack the old one."""
    words, old = list(types), [name for name in spelt if _OLD.search(name)]

    def count(chosen: list[str]) -> Counter[str]:
        counts, found = (
            np.bincount(np.concatenate([spelt[n].words for n in chosen])),
            Counter[str](),
        )
        for index in np.flatnonzero(counts).tolist():
            found[words[index].lower()] += int(counts[index])
        return found

    then, now = count(old), count([name for name in spelt if name not in old])
    usual = {_skeleton(word): word for word, seen in reversed(now.most_common()) if seen > 2}
    ratio, changed = now.total() / then.total(), np.arange(len(words), dtype=np.int32)
    for index, word in enumerate(words):
        lower = word.lower()
        if then[lower] > 2 and now[lower] < 0.05 * ratio * then[lower]:
            new = usual.get(_skeleton(lower), lower)
            if now[new] > max(10 * now[lower], 0.1 * ratio * then[lower]):
                new = new.capitalize() if word[0].isupper() else new
                changed[index] = types.setdefault(new, len(types))
    for name in old:
        spelt[name] = Spelt(changed[spelt[name].words], spelt[name].marks)


def gather(sources: Sources, code: str, seed: int) -> dict[str, Any]:
    """The words and marks of each source, its name among the `names`, and the words' `types`."""
    from opencc import OpenCC

    random, splitter = np.random.default_rng(seed), Splitter(code, mode="punctuated")
    parted, joined = spellings(code in languages.UNSPACED)
    simplified = OpenCC("tw2s").convert
    types: dict[str, int] = {}
    spelt = {}
    for name in names(sources, code):
        found, passages = _prose(sources, name, splitter), []
        for at in range(0, len(found), _PASSAGE):
            passage = found[at : at + _PASSAGE]
            if re.search("hant|drcd", name) and random.random() < _SIMPLIFIED:
                passage = simplified("\n".join(passage)).split("\n")
            passages.append(spell(passage, joined if random.random() < 0.35 else parted, types))
        spelt[name.split("/")[1]] = Spelt(*map(np.concatenate, zip(*passages, strict=True)))
    if code in _REFORMED:
        respell(types, spelt)
    stored = {f"{n}.{field}": v for n, s in spelt.items() for field, v in s._asdict().items()}
    return {**stored, "names": arrays.from_strings(spelt), "types": arrays.from_strings(types)}
