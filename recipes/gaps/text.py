"""What gaps are learned from: a language's sentences, as they are and with marks dropped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from corpora import languages, raw
from corpora.languages import LETTER, Ends, is_lower
from corpora.sources import Sources
from recipes.languages.text import source_names
from spacy_sbd import Splitter
from spacy_sbd.lexicon.language import Language
from spacy_sbd.model import Model
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.corpus.document import Document

#: So many characters are read of a source, and of an English one, as those are many.
_SIZE, _ENGLISH_SIZE = 5_000_000, 800_000
_HELD_LINES = 400  # of a source
_RUN = 20  # sentences
#: Their spelling, verse or speakers' names hide ends or fake them. They only lend their words.
_UNEVEN = re.compile("plays|novels|fiction|machado|aozora|poetry|mpdt|twitt|taiga|coser|meetings")
_UNUSED = re.compile(r"legal-|^en/(?!raw-|lines-)|sgd|taskmaster|wiki-fresh")
_HEADING = re.compile(r"\w[^.!?。]{6,110}[\w)\"”»“\u0900-\u0dff]")
_FINAL_MARK = re.compile(rf"(?:(?<={LETTER}{{2}})|(?<=[\d)\"”»“])) ?[.。।۔։።።။។?!？！؟]$")
_FIRST_CLAUSE = re.compile(r"(?:[^\s,.:;\"“„«(]+ ){3,11}\w{3,}(?=, )")
_INNER_WORD = re.compile(r"(?<=\w )\w{3,}")
_RENAMED_SHARE = 0.15
_FACES = ("~", "~~", "^^", " ^^", "😊", " 😊", "😂😂", "♪", "✨", "❤️", "👍", "♡", "☆")
_HANGUL_FACES = ("ㅎㅎ", "ㅋㅋ", "ㅋㅋㅋ", "ㅠㅠ", " ㅎㅎ", " ㅋㅋ", " ㅠㅠ")
_SHORT = 95  # characters; a headline is seldom longer


@dataclass
class Story:
    """Sentences that follow one another, each with a mark unless it is a heading."""

    source: str
    sentences: list[str]

    @property
    def is_edited(self) -> bool:
        """Whether it is today's edited text, in which a cut at a space is an error."""
        return not _UNEVEN.search(self.source)


def names(sources: Sources, code: str) -> list[str]:
    """The sources that are read for a language."""
    found = sources.names(code, "ship") if code == "en" else source_names(sources, code)
    return [name for name in found if not _UNUSED.search(name)]


def _documents(sources: Sources, name: str) -> list[list[str]]:
    if "conllu" in name:
        lines = [sentence.text for sentence in languages.training_treebank(sources, name)]
        return [lines[at : at + _RUN] for at in range(0, len(lines), _RUN)]
    if "/raw-" not in name:
        return languages.training_passages(sources, name)
    found, room = raw.texts(sources, name), _ENGLISH_SIZE if name[:3] == "en/" else _SIZE
    room //= 4 if name.split("/")[0] in languages.UNSPACED else 1  # each character is a word
    return found[:: 1 + sum(len(line) for document in found for line in document) // room]


def read(sources: Sources, model: Model) -> list[Story]:
    """A language's training text, cut by its model, which knows no gaps yet."""
    code = model.language.code
    stories: list[Story] = []
    split, ends = Splitter(model=model, mode="punctuated").split, Ends(code)
    for name in names(sources, code):
        for document in _documents(sources, name):
            kept = []
            for line in document:
                line = " ".join(line.replace(END, "|").split())
                if ends.is_marked(line):
                    kept += _at_marks(split(line), ends)
                elif _HEADING.fullmatch(line) and not is_lower(line[0]):
                    kept.append(line)
            stories += (Story(name, kept[at : at + _RUN]) for at in range(0, len(kept), _RUN))
    return stories


def held_back(sources: Sources, model: Model) -> list[Document]:
    """Edited sentences that nothing was learned from: of the translated news, and of raw text."""
    code = model.language.code
    found = [] if code == "en" else languages.held_back(sources, code).get("NTREX", [])
    split, ends = Splitter(model=model, mode="punctuated").split, Ends(code)
    for name in names(sources, code):
        if "/raw-" in name and not _UNEVEN.search(name):
            lines = [line for document in raw.texts(sources, name, "dev") for line in document]
            kept = filter(ends.is_marked, lines[:_HELD_LINES])
            found += (
                Document.join(_at_marks(split(s), ends), languages.separator(code)) for s in kept
            )
    return found


def _at_marks(sentences: list[str], ends: Ends) -> list[str]:
    """The sentences of a line, unless one was cut at a space, rightly or not."""
    return sentences if all(map(ends.is_marked, sentences[:-1])) else []


def edited(stories: Sequence[Story], code: str, random: Random) -> tuple[str, int]:
    """Marked text of the sentences that have their marks, and their number."""
    is_marked, space, count = Ends(code).is_marked, languages.separator(code), 0
    paragraphs: list[list[str]] = []
    for story in stories:
        sentences = list(filter(is_marked, story.sentences))
        count, size = count + len(sentences), random.choice([1, 2, 4, _RUN, _RUN])
        paragraphs += (sentences[at : at + size] for at in range(0, len(sentences), size))
    return "\n\n".join(map(space.join, paragraphs)), count


class Dropper:
    """Writes marked text in which some sentences have lost their marks."""

    def __init__(self, language: Language, random: Random) -> None:
        self._language, self._random = language, random
        self._space, self._ends = languages.separator(language.code), Ends(language.code)

    def _face(self, word: str) -> str:
        is_hangul = "가" <= word[-1] <= "힣"
        return self._random.choice(_FACES + _HANGUL_FACES * 2 * is_hangul)

    def _headline(self, sentence: str) -> str:
        random, length = self._random, len(sentence)
        if random.random() < (0.6 if length < _SHORT else 0.05):
            return _FINAL_MARK.sub("", sentence)
        clause = _FIRST_CLAUSE.match(sentence)
        return clause[0] if clause and random.random() < 0.3 else sentence

    def _message(self, sentence: str, faces: float) -> str:
        """Without its mark. A face may stand in the mark's place, or after any inner word."""
        random, bare = self._random, _FINAL_MARK.sub("", sentence)
        places = [
            gap.start() for gap in re.finditer(r"(?<=\w) |(?<=[一-龥ァ-ン])(?=[をがはに])", bare)
        ]
        if places and random.random() < faces / 3:
            at = random.choice(places)
            return bare[:at] + self._face(bare[:at]) + bare[at:]
        return bare + self._face(bare) if bare != sentence and random.random() < faces else bare

    def _renamed(self, sentences: list[str]) -> Iterator[str]:
        """Some names give way to ordinary words, as those of people, firms and films often are."""
        random = self._random
        words = sorted({w for s in sentences for w in s.split() if w.isalpha() and w.islower()})
        words = [word.capitalize() for word in words if len(word) > 3]
        for sentence in sentences if words else ():
            names = [m for m in _INNER_WORD.finditer(sentence) if m[0].istitle()]
            if names and random.random() < _RENAMED_SHARE:
                name = random.choice(names)
                yield sentence[: name.start()] + random.choice(words) + sentence[name.end() :]

    def texts(self, story: Story) -> Iterator[str]:
        """The story with run-in headlines. Without capitals those hardly show, so it is chat."""
        random, joint, is_marked = self._random, END + self._space, self._ends.is_marked
        sentences = list(filter(is_marked, story.sentences))
        if not sentences:
            return
        if not self._language.cased:
            short = [s for s in sentences if len(s) < _SHORT * (2 if self._space else 1) // 2]
            for at in range(0, len(short), 4):
                faces, kept = random.choice([0, 0, 0.6]), random.choice([0, 0, 0, 0.4])
                run = short[at : at + 4]
                yield joint.join(
                    s if random.random() < kept else self._message(s, faces) for s in run
                )
            if self._space:
                yield END.join(random.choices(sentences, k=3))  # the spaces are missing
            return
        size = random.choice([2, 3, 6, _RUN])
        for at in range(0, len(story.sentences), size):
            yield joint.join(map(self._headline, story.sentences[at : at + size]))
        yield self._space.join(self._renamed(sentences))
        if "ntrex" in story.source and not is_marked(story.sentences[0]):  # a real headline
            for _ in range(4):
                before = random.choices(sentences, k=random.randint(0, 1))
                yield joint.join([*before, story.sentences[0], random.choice(sentences)])
