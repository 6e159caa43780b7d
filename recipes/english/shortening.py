"""Put abbreviations into known sentences, where a writer might have used them.

No rule can label `in the U.S. Exports fell` in raw text. But `in the United States. Exports fell`
labels itself, and shortening it keeps the label, the words around it, and the true odds of an end.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from spacy_sbd.lexicon.descriptors import Describer
from spacy_sbd.lexicon.lexicon import fold

#: Full forms, and what they are shortened to.
_FORMS = {
    "U.S.": "United States|US|(?<!an )American(?= [a-zA-Z]{3})",
    "the U.S.": "(?<=[a-z] )(?:America|Canada|China|Japan|France|Germany|Australia|Europe)",
    "U.K.": "United Kingdom|UK|British(?= [a-z]{3})",
    "U.N.": "United Nations|UN",
    "Co.": "(?<=[a-z] )Company",
    "Corp.": "(?<=[a-z] )Corporation",
    "St.": "(?<=[a-z] )Street|Saint(?= [A-Z])",
    "Ave.": "(?<=[a-z] )Avenue",
    "Mt.": "Mount(?= [A-Z])",
    "Gov.": "Governor(?= [A-Z])",
    "Sen.": "Senator(?= [A-Z])",
    "Prof.": "Professor(?= [A-Z])",
    "Fig.": r"Figure(?= \d)",
    "No.": r"[Nn]umber(?= \d)",
    "Sept.": r"September(?= \d)",
    "Dec.": r"December(?= \d)",
    "vs.": "versus",
    "e.g.": "such as",
    "approx.": r"approximately",
    "etc.": "and so on|and so forth|(?<=, )and others|among others",
    "a.m.": r"(?<=\d )(?:am|AM)|o'clock|o’clock",
    "p.m.": r"(?<=\d )(?:pm|PM)",
    "ft.": r"(?<=\d )feet",
    "lbs.": r"(?<=\d )pounds",
    "min.": r"(?<=\d )minutes",
    "in.": r"(?<=\d )inches",
    "B.C.": r"(?<=\d )BCE?",
}
_SHORT = list(_FORMS)
_FULL = re.compile(r"\b(?:" + "|".join(f"({full})" for full in _FORMS.values()) + r")\b(?!-)")
_NAME = re.compile(r"(?<![\w'’.-])[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*(?![\w-]| [A-Z\d])")
_ACRONYM = re.compile(r"(?<=[a-z] )[A-Z]{2,4}(?![\w-])")
_LONG_WORD = re.compile(r"(?<= )[a-z]{8,}(?= [a-z])")
_LAST_WORD = re.compile(r"(?<= )[a-z]{3,}(?=\.\Z)")
_COMPANIES = ("Inc.",) * 6 + ("Corp.",) * 6 + ("Co.",) * 4 + ("& Co.", "Ltd.", "Ltd.", "S.A.")
_TITLES = ("Mr.",) * 8 + ("Ms.", "Ms.", "Mrs.", "Dr.", "Dr.", "Rep.", "Sen.", "Gen.")
_OF_PLACE = frozenset(("in", "at", "near", "from"))

#: Where a change begins and ends, and what it puts there.
Change = tuple[int, int, str]


class Shortener:
    """Changes one place in a sentence."""

    def __init__(self, describer: Describer, tag: Callable[[str], str], random: Random) -> None:
        self._tag, self._random, self._describer = tag, random, describer
        self._listed: dict[str, list[str]] = defaultdict(list)
        for word, classes in sorted(describer.abbreviations.items()):
            for name in classes:
                self._listed[name].append(f"{word.upper() if '.' in word else word.title()}.")

    def _is_name(self, word: str) -> bool:
        known = fold(word) in self._describer.lexicon.rows
        listed = fold(word) in self._describer.word_classes or (
            fold(word) in self._describer.abbreviations
        )
        return not listed and (not known or self._tag(word) == "proper")

    def _any(self, common: Sequence[str], kind: str) -> str:
        return self._random.choice(common if self._random.random() < 0.85 else self._listed[kind])

    def _of_name(self, match: re.Match[str]) -> Change | None:
        """Make a name that of a firm, a town or a person."""
        random, words, (start, end) = self._random, match[0].split(), match.span()
        before = match.string[:start].split()[-1:] or [""]
        if not self._is_name(words[0]) or before[0].endswith("."):
            return None
        kind, initial = random.random(), random.choice("ABCDEFGHIJKLMNOPRSTVW") + "."
        if before[0] in _OF_PLACE and kind < 0.5:
            goes_on = match.string[end : end + 1] == " " and random.random() < 0.8
            return end, end, f", {random.choice(self._listed['place'])}" + "," * goes_on
        if kind < 0.55:
            return end, end, " " + self._any(_COMPANIES, "company")
        if before[0].lower() in ("the", "a", "an") or not self._is_name(words[-1]):
            return None
        if len(words) == 1:
            return start, start, (self._any(_TITLES, "title") if kind < 0.9 else initial) + " "
        if kind < 0.7:
            return end, end, " " + self._any(("Jr.", "Jr.", "Sr."), "suffix")
        second = start + len(words[0])
        return (
            (start, second, f"{words[0][0]}.") if kind < 0.85 else (second, second, f" {initial}")
        )

    def _change(self, sentence: str) -> Change | None:
        random = self._random
        if (found := list(_FULL.finditer(sentence))) and random.random() < 0.8:
            match = random.choice(found)
            return *match.span(), _SHORT[(match.lastindex or 1) - 1]
        if (found := list(_NAME.finditer(sentence))) and random.random() < 0.4:
            return self._of_name(random.choice(found))
        if (found := list(_ACRONYM.finditer(sentence))) and random.random() < 0.08:
            match = random.choice(found)
            return *match.span(), ".".join(match[0]) + "."
        if (found := list(_LONG_WORD.finditer(sentence))) and random.random() < 0.015:
            match = random.choice(found)
            stem = match[0][: random.randint(3, 6)].rstrip("aeiouy")
            is_word = len(stem) < 3 or self._describer.lexicon.rows.get(stem) is not None
            return None if is_word else (*match.span(), stem + ".")
        if (last := _LAST_WORD.search(sentence)) and random.random() < 0.02:
            label = random.choice(
                [str(random.randint(0, random.choice([5, 12, 99]))), "B", "T", "x"]
            )
            is_noun = self._tag(last[0]) == "noun"
            return (last.end(), last.end(), f" {label}") if is_noun else None
        return None

    def __call__(self, sentence: str) -> str | None:
        """The sentence with one more period in doubt, or None. Most have no place for one."""
        if not (change := self._change(sentence)):
            return None
        start, end, short = change
        rest = sentence[end:]
        if short.endswith(".") and rest.startswith(".") and not rest.startswith(".."):
            rest = rest[1:]
        return sentence[:start] + short + rest

    def titled(self, sentence: str) -> str:
        """The sentence, perhaps with a title before the surname that opens it."""
        first, second, *_ = (*sentence.split(" ", 2), "")
        opens = first.isalpha() and second.islower() and self._is_name(first)
        if opens and self._random.random() < 0.3:
            return f"{self._any(_TITLES, 'title')} {sentence}"
        return sentence
