"""Sentences and words to build training text from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from ...core.schema.categories import TAGS
from ...core.schema.marks import MARKS
from ...lazy import lazy
from ...lexicon.descriptors import Describer
from ...lexicon.lexicon import fold
from ..corpus import END_SIGN, ends_with_mark

_FINITE = ("present", "past", "modal", "auxiliary")
_NOMINAL = ("noun", "plural", "proper")


def holds_several(sentence: str, describer: Describer) -> bool:
    """Whether what a corpus calls a sentence seems to be more, like a whole post or stanza."""
    inner = re.findall(r"(?<![\w.])([^\W\d]{3,})[.?!]+ +(\w)", sentence)
    return any(c.isupper() and not describer.abbreviation_classes(fold(w)) for w, c in inner)


def _is_plain(sentence: str) -> bool:
    """Whether a sentence can stand anywhere: it is complete, on one line, and balanced."""
    return (
        ends_with_mark(sentence)
        and 8 < len(sentence) < 320
        and sentence[0] == sentence[0].title()  # Georgian letters are small, and have no capital
        and not re.search(rf"[\n{END_SIGN}]|^\W*\d+[.)]|(\.\.|…)\W*$", sentence)
        and sentence.count('"') % 2 == 0
        and all(sentence.count(a) == sentence.count(b) for a, b in ("()", "[]", "«»"))
    )


class Material:
    """A seeded source of real sentences, of parts of them, and of words by part of speech."""

    def __init__(self, sentences: Iterable[str], describer: Describer, random: Random) -> None:
        self.random = random
        self.describer = describer
        self.language = describer.language
        self.sentences = list(filter(_is_plain, sentences))
        if not self.sentences:
            raise ValueError("there is no complete sentence to build training text from")
        self._statements = [
            s
            for s in self.sentences
            if re.search(r"\w\w[.。।]$", s)
            and fold(s.split()[-1][:-1]) not in describer.abbreviations
        ]
        self._questions = [s for s in self.sentences if s[-1] in "?!？！" and '"' not in s]
        lexicon = describer.lexicon
        counts = lexicon.counts[:, : len(TAGS)]
        self._tags = dict(zip(lexicon.words, counts.argmax(axis=1).tolist(), strict=True))

    def tag(self, word: str) -> str:
        """The commonest tag of a word; an unknown one is taken for a noun."""
        return TAGS[self._tags.get(fold(word), 0)]

    @lazy
    def _words(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = defaultdict(list)
        shortest = 1 + self.language.spaced
        seen = self.describer.lexicon.counts[:, : len(TAGS)].sum(axis=1).tolist()
        for (word, tag), count in zip(self._tags.items(), seen, strict=True):
            if (
                word.isalpha()
                and len(word) >= shortest
                and word not in self.describer.abbreviations
            ):
                words[TAGS[tag]] += [word] * int(count**0.6)  # common words come up more often
        return words

    @lazy
    def _any_words(self) -> list[str]:
        words = " ".join(self.sentences[:500]).lower().split()
        return [word for word in words if word[0].isalpha() and set(word).isdisjoint(MARKS + ",:")]

    def word(self, tag: str) -> str:
        """A lower-case word whose commonest tag is this."""
        return self.random.choice(self._words[tag] or self._any_words or ["word"])

    def name(self) -> str:
        """A name: known, made up, or also an ordinary word, like Gray or Carpenter."""
        kind = self.random.random()
        if kind < 0.5:
            return self.word("proper").capitalize()
        if kind < 0.88:
            return (self.word("proper")[:4] + self.word("proper")[-4:]).capitalize()
        return self.word(self.random.choice(["noun", "noun", "plural", "adjective"])).capitalize()

    def sentence(self) -> str:
        """A real sentence."""
        return self.random.choice(self.sentences)

    def short(self) -> str:
        """A real sentence that is shorter than most."""
        return min((self.sentence() for _ in range(8)), key=len)

    def clause(self) -> str:
        """A real statement without its period."""
        return self.random.choice(self._statements or self.sentences)[:-1]

    def question(self) -> str:
        """A question or an exclamation."""
        if len(self._questions) > 20 and self.random.random() < 0.8:
            return self.random.choice(self._questions)
        return self.clause() + self.random.choice("?!" if self.language.spaced else "？！")

    def _cut(self, tags: Sequence[str], first: bool = False) -> tuple[list[str], list[str]]:
        """A statement's words, divided before one that has one of these tags."""
        for _ in range(20):
            words = self.clause().split()
            places = [i for i, w in enumerate(words) if i and w.islower() and self.tag(w) in tags]
            if places:
                at = places[0] if first else self.random.choice(places)
                return words[:at], words[at:]
        return words[:1], words[1:] or words

    def predicate(self) -> str:
        """A statement from its first finite verb on, without the period."""
        return " ".join(self._cut(_FINITE, first=True)[1])

    def rest(self) -> str:
        """A statement from a preposition or conjunction on, without the period."""
        return " ".join(self._cut(("preposition", "preposition", "coordinator", "particle"))[1])

    def lead(self) -> str:
        """The start of a statement, up to where a noun phrase is due."""
        before, after = self._cut(("preposition",))
        return " ".join([*before, after[0]])

    def phrase(self) -> str:
        """A few words that end in a noun and could be a heading or a list item."""
        size = self.random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8])
        for _ in range(20):
            clause = self.clause()
            if not self.language.spaced:
                end = re.sub("[ぁ-ん]+$", "", clause) or clause  # without a Japanese verb's kana
                return re.split("[，、]", end)[-1][-2 - 2 * size :] or end
            words = clause.split()
            start = self.random.randint(0, max(len(words) - size, 0))
            words = words[start : start + size]
            opens = self.tag(words[0]) in (
                *_NOMINAL,
                "adjective",
                "gerund",
                "infinitive",
                "article",
            )
            if opens and self.tag(words[-1]) in _NOMINAL and "".join(words).isalnum():
                return " ".join(words)
        return self.word("noun")
