"""Text of the new kinds in the other languages, made of each one's own sentences, and real law."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from random import Random
from string import ascii_lowercase

from corpora import informal
from corpora.languages import Ends, is_lower
from corpora.sources import Sources
from recipes.kinds import common
from recipes.languages import examples, text
from recipes.languages.generated import Writer
from spacy_sbd.core.schema.candidates import MarkSort
from spacy_sbd.core.schema.first_stage import SHAPE
from spacy_sbd.lexicon.abbreviations import entries
from spacy_sbd.model import ABBREVIATIONS, Model
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.punctuated.examples import Examples
from spacy_sbd.training.synthesis import marked

_RAW_SIZE = 120_000  # characters of a source
#: Documents of the new kinds: for a language, and for one whose abbreviations are many.
_FEW, _MANY, _MANY_ABBREVIATIONS = 70, 1800, 200
_RICH = ("ja", "ko", "yue", "zh")


class KindWriter(Writer):
    """Each method is a kind, and gives a sentence, or several with their ends marked."""

    @cached_property
    def _known(self) -> set[str]:
        return set(self._words)

    def _opened(self) -> str:
        """A sentence whose first word is no name."""
        found = (self._sentence() for _ in range(30))
        return next((s for s in found if s.split()[0].lower() in self._known), "")

    def _then_opened(self, sentence: str) -> str:
        return f"{sentence}{END} {self._opened()}".strip()

    def _entry(self, *classes: str) -> str:
        return self._pick(
            *(entry for name in classes for entry in self._listed.get(name, ())), "Dr."
        )

    def anonymised(self) -> str:
        """Courts replace a name with its initials and a line."""
        name = "".join(self._initial() for _ in range(self._random.randint(1, 2)))
        name += "_" * self._random.choice([1, 1, 1, 3, 8])
        after = self._pick(
            "", self._name(), self._name()[:2].upper(), f"({self._lead(1, 2).lower()})"
        )
        return f"{self._lead()} {name} {after} {self._rest()}".replace("  ", " ")

    def filed(self) -> str:
        """A file's name, or a pattern for such names."""
        word = self._random.choice(self._words)
        stem = self._pick(word, word[:4] + self._random.choice(self._words)[:3]).upper()
        name = self._pick(f"{stem}.{self._name()}", f"{stem}.{self._name()}", f"{word}.*")
        return f"{self._lead(1, 9)} {name} {self._rest()}"

    def symbolic(self) -> str:
        """Without spaces: a mark that is spoken of, or a file's name that opens a sentence."""
        if self._chance(0.5):
            return f"{self._lead(1, 3)} {self._pick(*'?!')} {self._rest()}"
        ending = "".join(self._random.choices(ascii_lowercase, k=self._random.randint(2, 6)))
        name = self._pick(".", "*.") + ending + self._pick("", " ")
        return f"{self._sentence()}{END}{name}{self._rest()}"

    def careless(self) -> str:
        """A whole word ends its sentence before a small letter, too."""
        statement, following = self._random.choice(self._statements), self._opened()
        if len(statement.split()[-1]) < 7 or not following:
            return self._sentence()
        return f"{statement}.{END} {following[0].lower()}{following[1:]}"

    def asked(self) -> str:
        """A question or a cry still ends before an ordinary sentence."""
        return f"{self._random.choice(self._asked)}{END}{self._space}{self._sentence()}"

    def tagged(self) -> str:
        """Speech with no dash before it, and a dash before its tag."""
        dash, tag = self._pick("-", "-", "–", "—"), self._rest()
        more = self._pick(tag, f"{tag.split()[0].rstrip('.')} {dash} {self._rest()}")
        asked = self._pick(self._random.choice(self._asked), f"{self._lead(1, 1)}?")
        return f"{asked} {dash} {more}" if is_lower(tag[0]) else asked

    def lettered(self) -> str:
        """A letter ends a sentence before an ordinary word, and is an initial before a name."""
        lead = f"{self._lead(3)} {self._pick('', self._name() + ' ')}{self._initial()}"
        return (
            self._then_opened(lead)
            if self._chance(0.6)
            else f"{lead} {self._name()} {self._rest()}"
        )

    def worded(self) -> str:
        """The same for a word that is also an abbreviation, and for an era."""
        titles = {entry.lower() for entry in self._listed.get("title", ())}
        entry = self._entry("word") if self._chance(0.6) else self._entry("time")
        if entry in self._listed.get("time", ()):
            entry = f"{self._number()} {entry}"
            if self._chance(0.5):
                return f"{self._lead(1, 3)} {entry} {self._name()} {self._rest()}"
        elif entry.lower() in titles and self._chance(0.6):
            return f"{self._lead()} {entry} {self._name()}{self._pick('', ',')} {self._rest()}"
        return self._then_opened(f"{self._lead(3)} {entry}")

    def titled(self) -> str:
        """Several titles, or one for either sex."""
        title = self._entry("title")
        titles = self._pick(f"{title} {self._entry('title').lower()}", f"{title[:-1]}(a).")
        person = " ".join(self._name() for _ in range(self._random.randint(1, 2)))
        return f"{self._lead()} {titles} {person} {self._rest()}"

    def referring(self) -> str:
        """A document is named by a letter or a number, or a company is given a short name."""
        if self._chance(0.25):
            firm = f"{self._name()} {self._entry('company')}"
            return f"{self._lead()} {firm} ({self._quoted(self._name())}) {self._rest()}"
        number = self._random.randint(1, 900)
        label = self._pick(self._initial()[:-1], f"Nº {number}", f"N° {number}", f"{number % 9}.2")
        return f"{self._lead()} {self._entry('numeric', 'citation').lower()} {label} {self._rest()}"

    def sectioned(self) -> str:
        """A section's number keeps its period inside a sentence."""
        number = ".".join(
            str(self._random.randint(1, 9)) for _ in range(self._random.randint(2, 3))
        )
        return f"{self._lead(1, 8)} {number}. {self._rest()}"

    def named(self) -> str:
        """A title that holds a mark."""
        title = f"{self._lead(1, 2)}{self._pick(*'?!')} {self._lead(1, 3)}{self._pick('', '!')}"
        return f"{self._lead(2, 5)} 《{title}》{self._pick('', ' ')}{self._rest()}"

    def wrapped(self) -> str:
        """A full line that goes on with a capital."""
        words, width = (
            f"{self._lead(14, 20)} {self._lead(9, 14).lower()}".split(),
            self._random.randint(56, 76),
        )
        line = marked.wrap(" ".join(w.strip(",.") for w in words), width, self._random).split("\n")[
            0
        ]
        rest = f"{self._name()}{self._pick('', '', ',', ': ')} {self._rest()}"
        is_full = len(line) > width - 9 and line.split()[-1].islower()
        return f"{line}\n{marked.wrap(rest, width, self._random)}" if is_full else self._sentence()

    def document(self) -> str:
        """One kind, perhaps among plain sentences."""
        if self._chance(0.1):
            return self.chat()
        if self._chance(0.1):
            return common.listed(self._sentence, self._title, self._random)
        kinds: list[Callable[[], str]] = [self.symbolic, self.asked]
        if self._language.cased:
            if self._chance(0.1):
                return self.wrapped() + END
            kinds = [self.asked, self.tagged, self.titled, self.careless, self.filed]
            kinds += [self.anonymised, self.lettered, self.referring, self.worded] * 2
            kinds += [self.worded]
        elif self._space:
            kinds = [self.sectioned, self.asked, self.asked]
            kinds += [self.named] * 3 * (self._language.code == "ko")  # it has such brackets
        before, after = ([self._sentence()] * self._chance(share) for share in (0.4, 0.7))
        sentences = [*before, self._random.choice(kinds)(), *after]
        return self._space.join(s.removesuffix(END) + END for s in sentences)


def _law(sources: Sources, model: Model) -> list[Examples]:
    """Only the periods: the corpora have conventions of their own for lists and headings."""
    code = model.language.code
    names = [name for name in sources.names(code) if "/legal-" in name and code in informal.LAW]
    found = [common.described(model, informal.laws(sources, name, False)) for name in names]
    size = SHAPE[1] * SHAPE[2] * SHAPE[3] * SHAPE[4]
    return [each.take(each.cells // size <= MarkSort.CLOSED_PERIOD) for each in found]


def lessons(sources: Sources, model: Model, seed: int) -> common.Lessons:
    """What a language's network learns, and what it rehearses."""
    language, code = model.language, model.language.code
    random, stories = Random(f"{seed} {code}"), text.read(sources, code, _RAW_SIZE)
    known = [*filter(Ends(code).is_marked, chain(*examples.known_stories(stories, model)))]
    everyday = [s for story in stories if story.source == text.EVERYDAY for s in story.sentences]
    listed = entries(model.files.get(ABBREVIATIONS, b"").decode())
    writer = KindWriter(language, known, everyday, listed, random)
    count = _MANY if len(listed) > _MANY_ABBREVIATIONS or code in _RICH else _FEW
    count *= ":" not in language.marks and not language.doubtful_marks  # their periods differ
    taught = [marked.unmark(writer.document()) for _ in range(count)]
    # Sentences with a doubtful mark are not learned from, but they must keep their cuts.
    lines = [s for story in stories for s in story.sentences]
    doubtful = [at for at, s in enumerate(lines) if re.search(r"[.?!…。？！]\W*\w|\b\w{,3}\.$", s)]
    runs = (lines[at : at + 2] for at in random.sample(doubtful, min(len(doubtful), 1500)))
    usual = examples.lesson(model, stories, random)
    kept = chain(usual.documents, (marked.unmark(" ".join(run)) for run in runs))
    return common.Lessons(
        Examples.concatenate([common.described(model, taught), *_law(sources, model)]),
        common.described(model, kept, usual.describer),
    )
