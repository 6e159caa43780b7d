"""Text of the new kinds in the other languages, made of each one's own sentences, and real law."""

import re
from collections.abc import Callable
from itertools import chain
from random import Random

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
_FEW, _MANY, _MANY_ABBREVIATIONS = 60, 700, 200


class KindWriter(Writer):
    """Each method is a kind, and gives a sentence, or several with their ends marked."""

    def _opened(self) -> str:
        """A sentence whose first word is no name."""
        words = set(self._random.choices(self._words, k=3000))
        found = (self._sentence() for _ in range(30))
        return next((s for s in found if s.split()[0].lower() in words), "")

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

    def computing(self) -> str:
        """A file's name, a pattern, or a mark that is spoken of."""
        word = self._random.choice(self._words)
        names = (f"{word.upper()}.{self._name()}", f"{word}.*") * self._language.cased
        sign = self._pick(*names, *names, "?", "!") if self._space else self._pick("?", "!")
        lead = self._lead(1, 3 if sign in "?!" else 9)
        return self._sentence() if self._space and sign in "?!" else f"{lead} {sign} {self._rest()}"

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
        entry = self._entry("word") if self._chance(0.7) else self._entry("time")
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
        if self._chance(0.12):
            return common.listed(self._sentence, self._title, self._random)
        kinds: list[Callable[[], str]] = [self.computing]
        if self._language.cased:
            if self._chance(0.1):
                return self.wrapped() + END
            kinds += [self.anonymised, self.tagged, self.lettered, self.titled]
            kinds += [self.worded, self.referring] * 2
        elif self._space:
            kinds = [self.sectioned, self.named]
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
    listed = entries(model.files.get(ABBREVIATIONS, b"").decode())
    writer = KindWriter(language, known, [], listed, random)
    count = _MANY if len(listed) > _MANY_ABBREVIATIONS or not language.spaced else _FEW
    count *= ":" not in language.marks and not language.doubtful_marks  # their periods differ
    taught = [marked.unmark(writer.document()) for _ in range(count * (2 - language.cased))]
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
