"""Marked text made of a language's own sentences, around marks that corpora have too few of.

Nothing here needs tags or a script with capitals. Names, initials and the words after a quotation
are taken from the text itself, and abbreviations from the language's list.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random

from corpora.languages import LETTER, is_lower, separator
from recipes.languages.habits import mistyped
from spacy_sbd.lexicon.language import Language
from spacy_sbd.training.corpus import END_SIGN as END

_STATEMENT = re.compile(rf"(.*{LETTER}{{2}})([.。।۔։:።။។།|]|፡፡)")
_SHORT = re.compile(r"[\w¿¡][^.?!…。]*[^.]?\.?[?!。]?")
_ASKED = re.compile(r"[^\"“”„«»「」]{2,90}[?!？！؟;]")
_AFTER_QUOTATION = re.compile(
    r"(?:[,，،][\"”“»]|[\"”“»」][,，،])\s?(?:[—–-] )?([^\"“”„«»「」]{4,60})$"
)
#: In Japanese a particle joins a quotation to the rest of its sentence.
_AFTER_CORNER = re.compile(r"」((?:と|って|など)[^「」]{2,60})$")
_INITIAL = re.compile(rf"(?<!\S)({LETTER}{{1,3}})\. ?(?={LETTER}{{1,3}}\.)")
_SYLLABLE = re.compile(rf"\w(?:(?!\w){LETTER})?")
_WHOLE_WORD = re.compile(rf"{LETTER}{{2,}}")
_ROMAN = ("I", "II", "II", "III", "IV", "VI", "VIII", "XII", "XIV", "XIX", "XX")


class Writer:
    """Writes short documents. Every kind of doubtful mark is shown both as an end and as none."""

    def __init__(
        self,
        language: Language,
        sentences: Sequence[str],
        everyday: list[str],
        abbreviations: Iterable[tuple[str, str]],
        random: Random,
    ) -> None:
        self._language, self._random = language, random
        self._space = separator(language.code)
        whole = [s for s in sentences if not is_lower(s[0]) and not re.search('["“”„«»「」()]', s)]
        short = sorted((s for s in whole if _SHORT.fullmatch(s)), key=len)
        self._everyday = [*everyday * 4, *short[: max(20, len(short) // 10)]]
        self._sentences = [s for s in whole if len(s) < 200]
        statements = [m for s in [*self._sentences, *everyday] if (m := _STATEMENT.fullmatch(s))]
        self._statements = [match[1] for match in statements]
        self.full_stop = Counter(match[2] for match in statements).most_common(1)[0][0]
        self._asked = list(filter(_ASKED.fullmatch, [*whole, *everyday])) or self._everyday
        self._speakers = [m[1] for s in sentences if (m := _AFTER_QUOTATION.search(s[-70:]))]
        self._reports = [m[1] for s in sentences if (m := _AFTER_CORNER.search(s[-70:]))]
        words = [word for s in self._statements for word in s.split()[1:] if word[0].isalpha()]
        self._words = [word for word in words if word[-1] not in ",.:;،"] or self._statements
        self._names = [word for word in self._words if word.istitle()] or self._words
        self._short_words = [w for w in self._words if len(w) < 5 and _WHOLE_WORD.fullmatch(w)]
        self._initials = [] if language.cased else _INITIAL.findall("\n".join(sentences))
        self._listed: dict[str, list[str]] = defaultdict(list)
        for entry, name in abbreviations:
            if not entry.startswith("-"):
                self._listed[name].append(entry)
        shortened = {entry.lower() for listed in self._listed.values() for entry in listed}
        self._short_words = [w for w in self._short_words if f"{w.lower()}." not in shortened]

    def _pick(self, *choices: str) -> str:
        return self._random.choice(choices)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _sentence(self) -> str:
        return self._random.choice(self._everyday if self._chance(0.35) else self._sentences)

    def _units(self) -> list[str]:
        statement = self._random.choice(self._statements)
        return statement.split() if self._space else list(statement)

    def _lead(self, least: int = 2, most: int = 14) -> str:
        """The start of a statement."""
        units = self._units()[: self._random.randint(least, most) * (1 if self._space else 2)]
        return self._space.join(units).rstrip(",.:;，、")

    def _rest(self) -> str:
        """The end of a statement, from a word that could not open one."""
        units = self._units()
        places = [i for i, unit in enumerate(units) if unit[0].isalpha() and not unit[0].isupper()]
        start = self._random.choice(places[1:] or places or [0])
        return self._space.join(units[start:]) + self.full_stop

    def _name(self) -> str:
        return self._random.choice(self._names)

    def _number(self) -> str:
        integer = self._random.randint
        small = (integer(1, 9), integer(1, 31), integer(1, 120), integer(1850, 2030))
        return self._pick(
            *map(str, small), f"{integer(1, 99)}{self._pick(',', '.')}{integer(0, 9)}"
        )

    def _initial(self) -> str:
        if self._initials and self._chance(0.7):
            return self._random.choice(self._initials) + "."
        syllable = _SYLLABLE.match(self._name())
        is_own = syllable and self._language.code != "ko" and self._chance(0.9)
        return (syllable[0] if syllable and is_own else self._pick(*"ABCDFJKMRSW")) + "."

    def _stop(self) -> str:
        """After a period that is a word's own, the sentence's mark, if that is another."""
        return self.full_stop.strip(".")

    def _abbreviation(self) -> str:
        names = [name for name in self._listed if name not in ("word", "custom")]
        if not names:
            return self._sentence()
        weights = [len(self._listed[name]) ** 0.5 for name in names]
        name = self._random.choices(names, weights)[0]
        entry, lead = self._random.choice(self._listed[name]), self._lead()
        person = self._pick(self._name(), f"{self._name()} {self._name()}")
        if name == "title":
            opening = self._pick(f"{lead} {entry}", entry[0].upper() + entry[1:])
            return f"{opening} {person} {self._rest()}"
        if name in ("inner", "numeric"):
            after = self._pick(self._number(), *[person, ""] * (name == "inner"))
            return " ".join(f"{lead} {entry} {after} {self._rest()}".split())
        before = {"company": self._name(), "suffix": self._name(), "other": "", "citation": ""}
        before |= {"place": "", "final": f"{self._random.choice(self._words)}"}
        phrase = f"{before.get(name, self._number())} {entry}".strip()
        if name in ("time", "date", "place") and self._chance(0.3):  # too early to be an end
            return f"{self._lead(1, 3)} {phrase} {person} {self._rest()}"
        if name in ("place", "citation", "date", "other") and self._chance(0.5):
            after = person if name == "place" else self._number()
            return f"{lead} {phrase} {after} {self._rest()}"
        if self._chance(0.4) and name not in ("place", "other"):
            return f"{self._lead(4)} {phrase}{self._stop()}"
        aside = self._pick(*[""] * 6, "— ", f"({self._name()}) ", f"({self._number()}) ")
        return f"{lead} {phrase} {aside}{self._rest()}"

    def _short_end(self) -> str:
        """A statement whose last word looks like an abbreviation, and is none."""
        word, kind = self._random.choice(self._short_words or self._words), self._random.random()
        if kind < 0.35 and self._listed["word"]:
            word = self._random.choice(self._listed["word"]).rstrip(".")
            word = word.lower() if self._chance(0.7) else word
        elif kind < 0.55 and self._language.cased:
            word = self._pick(word, self._name()[: self._random.randint(2, 4)]).upper()
        elif kind < 0.62:
            word = f"({self._name()} {self._pick(word, self._number(), *_ROMAN[:3])})"
        return f"{self._lead(1, self._random.choice([2, 3, 10]))} {word}{self.full_stop}"

    def _signed(self) -> str:
        """A sentence that opens with a sign."""
        sign = self._pick(f"@{self._name()} ", "@ ", "#", *"■●◆※*", "", "")
        if sign:
            return sign + self._sentence()
        pair = self._pick("[]", "()") if self._space else self._pick("【】", "《》", "（）")
        return self._space.join([self._title().join(pair), self._sentence()])

    def _exclaimed(self) -> str:
        """A question or a cry that ends in any word, perhaps inside a longer quotation."""
        last = self._pick(self._name(), self._title(), self._number()) if self._space else ""
        mark = self._random.choice(self._asked)[-1] if self._space else self._pick(*"？！")
        text = f"{self._lead(1, 5)}{self._space}{last}{mark}"
        if self._chance(0.3 if self._space else 0.6):
            return self._quoted(f"{text}{END}{self._space}{self._sentence()}")
        return text

    def _title(self) -> str:
        """A few words that end as a statement does, but for the kana of a Japanese verb."""
        if self._space:
            return " ".join([*self._units()[: self._random.randint(0, 4)], self._units()[-1]])
        clause = re.split("[，、]", self._random.choice(self._statements))[-1]
        return re.sub("[ぁ-ん]+$", "", clause)[-self._random.randint(3, 14) :] or clause

    def _heading(self) -> str:
        title = self._title()
        return title if title[0].isupper() or not self._language.cased else title.capitalize()

    def _person(self) -> str:
        initials = self._pick("", " ").join(
            self._initial() for _ in range(self._random.randint(1, 2))
        )
        before = self._pick("", f"{self._lead()} ", f"{self._lead()} {self._name()} ")
        return f"{before}{initials} {self._name()} {self._rest()}"

    def _numbered(self) -> str:
        day, month = self._random.randint(1, 28), self._random.randint(1, 12)
        if self._language.ordinal_period and self._chance(0.6):
            year = self._random.randint(1900, 2030)
            dates = (f"{day}.{month}.", f"{day}. {month}.", f"{day}. {month}. {year}")
            ordinal = self._pick(*[f"{day}."] * 4, *dates, f"{month}.–{day}.")
            aside = self._pick(*[""] * 5, f"({self._name()}) ")
            if self._chance(0.15):
                ordinal, aside = self._pick(*_ROMAN) + ".", self._pick("", f"{self._name()} ")
            return f"{self._pick(self._lead(1), self._lead(1), '')} {ordinal} {aside}{self._rest()}"
        if self._chance(0.12):
            sign, equals = self._pick(*"+-×"), self._pick("=", self._random.choice(self._words))
            return f"{day} {sign} {month} {equals} {day + month}{self.full_stop}"
        if self._chance(0.15):
            words = self._random.choices(self._words, k=self._random.randint(2, 4))
            items = [f"{n}.{word.capitalize()}" for n, word in enumerate(words, 1)]
            return f"{self._lead()}: {self._pick(', ', ' ').join(items)}{self.full_stop}"
        last = self._pick(self._number(), self._number(), f"{day}:{month:02}", f"{day}%")
        return f"{self._lead(3)} {last}{self.full_stop}"

    def _quoted(self, text: str) -> str:
        left, right = self._random.choice([*self._language.quotes, ('"', '"')])
        return left + text + right

    def _dialogue(self) -> str:
        asked, space = self._random.choice(self._asked), self._space
        said = self._pick(asked, self._sentence(), f"{self._sentence()}{END}{space}{asked}")
        speaker = self._random.choice(self._speakers) if self._speakers else self._rest()
        kind = self._random.random()
        if kind < 0.5 and self._reports:
            lead = self._pick("", self._lead(1, 3))
            return lead + self._quoted(self._pick(asked, said)) + self._random.choice(self._reports)
        if kind < 0.3 and space:  # without a space and with no comma, nothing tells who speaks
            comma = self._pick("", "", ",", " —" * self._language.cased)
            return f"{self._quoted(asked)}{comma} {speaker}"
        if kind < 0.5 and self._language.cased:
            dash = self._pick("—", "—", "–", "-")
            spoken = is_lower(speaker[0]) and self._chance(0.5)
            return f"{dash} {asked} {dash} {speaker}" if spoken else f"{dash} {said}"
        if kind < 0.75 and (self._language.cased or self._chance(0.5)):
            colon = self._pick(": ", ": ", " : ") if space else "："
            colon = ". " if ":" in self._language.marks else colon  # as in Armenian
            return self._lead(2, 5) + colon + self._quoted(said)
        if kind < 0.85:
            pair = self._pick("()", "()", '""') if space else "《》"
            title = self._lead(1, 3) + self._pick(*("?!" if space else "？！"))
            title += "" if space else self._pick("", self._lead(1, 2))
            return space.join([self._lead(), title.join(pair), self._rest()])
        return self._quoted(said)

    def _pause(self) -> str:
        dots = self._pick("...", "…", "...", " ...") if self._space else "……"
        if self._space and self._chance(0.25):  # two dots are mostly typed for a full stop
            dots, is_end = self._pick("..", " .."), self._chance(0.75)
        else:
            is_end = self._chance(0.5 if self._language.cased else 0.25)
        if is_end and self._language.cased and self._chance(0.5):  # it breaks off
            return self._lead(1) + dots
        if is_end:
            return self._random.choice(self._statements) + dots
        return f"{self._lead()}{dots}{self._space}{self._rest()}"

    def _lines(self) -> str:
        """A heading with its text, or a list."""
        if self._chance(0.5):
            number = self._pick("", "", "", "# ", "## ", "1. ", "2.3 ")
            return f"{number}{self._heading()}{END}\n{self._sentence()}{END}"
        style = self._pick("{}. ", "{}. ", "{}) ", "- ", "• ", "2-{}. ", "1.{}. ", "({}) ")
        item = self._random.choice([self._sentence, self._sentence, self._title])
        count = self._random.randint(2, 4)
        return "\n".join(f"{style.format(n + 1)}{item()}{END}" for n in range(count))

    def _broken(self) -> str:
        """A line that is too long for a heading, or ends as none does, and goes on in the next."""
        sentence = self._sentence()
        ends = {self._title()[-1] for _ in range(200)}
        places = range(3, min(len(sentence) - 3, 42))
        inner = [at for at in places if sentence[at - 1 : at + 1].isalpha()]
        if inner := [at for at in inner if at > 18 or sentence[at - 1] not in ends]:
            at = self._random.choice(inner)
            sentence = f"{sentence[:at]}\n{sentence[at:]}"
        return sentence + END

    def chat(self) -> str:
        """A few short everyday sentences."""
        lines = self._random.choices(self._everyday, k=self._random.randint(2, 4))
        return self._space.join(line + END for line in lines)

    def document(self) -> str:
        """One or more doubtful sentences among plain ones."""
        if self._chance(0.1):
            return self._lines()
        if not self._space and self._chance(0.3):
            return self._broken()
        kinds: list[Callable[[], str]] = [self._dialogue] * 4 + [self._pause, self._signed]
        kinds += [self._exclaimed] * (2 if self._space else 4)
        if self._space:
            kinds += [self._abbreviation] * 7 + [self._numbered] * 4 + [self._person] * 2
            kinds += [self._short_end] * 4 + [self._pause] * self._language.cased
        sentences = [self._sentence() for _ in range(self._random.choice([0, 0, 1, 2]))]
        for _ in range(self._random.choice([1, 1, 2, 3])):
            sentences += [self._random.choice(kinds)().strip(), self._sentence()]
        return mistyped(self._space.join(s + END for s in sentences), self._language, self._random)
