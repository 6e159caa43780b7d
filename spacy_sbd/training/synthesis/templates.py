"""Sentences from the templates in `data/<lang>/templates.txt`, which splice generated names,
abbreviations and numbers into real sentences.

The file has `[rule]` headers, each followed by its alternatives, one a line. In them `{a|b}` is a
choice and `<rule>` is another rule, a part of a real sentence (see `Templates`), an abbreviation
(`<abbreviation:title>`), a listed word (`<word:speech>`) or any word with a tag (`<tag:noun>`).
`<Rule>` capitalises the result. The rules of `xx` hold for every language that has no others.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from string import ascii_uppercase

from ...bundled import DATA, GENERAL
from ...lexicon.abbreviations import entries
from .material import Material

_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<([\w:-]+)>")


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def _read(code: str, name: str) -> str:
    path = DATA / code / name
    return path.read_text("utf-8") if path.is_file() else ""


def _rules(text: str) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for line in text.splitlines():
        if re.fullmatch(r"\[[\w-]+\]", line):
            alternatives = rules[line[1:-1]] = []
        elif line and not line.startswith("# "):
            alternatives.append(line.replace("\\n", "\n"))
    return rules


class Templates:
    """Expands the rules of one language, and perhaps `more` of them with `slots` of their own."""

    def __init__(
        self,
        material: Material,
        code: str,
        more: str = "",
        slots: Mapping[str, Callable[[], str]] | None = None,
    ) -> None:
        self._material = material
        self._random = random = material.random
        self._rules = _rules(_read(GENERAL, "templates.txt")) | _rules(_read(code, "templates.txt"))
        self._rules |= _rules(more)
        self._listed: dict[str, list[str]] = defaultdict(list)
        for kind in ("abbreviation", "word"):
            for entry, name in entries(_read(code, f"{kind}s.txt")):
                if not entry.startswith("-"):
                    self._listed[f"{kind}:{name}"].append(entry)
        #: Made-up abbreviations that stand for those that a user adds.
        self.custom = [self._shortened() for _ in range(200)]
        self._slots: dict[str, Callable[[], str]] = {
            "clause": material.clause,
            "lowered": lambda: self._lowered(material.clause()),
            "real": material.sentence,
            "question": material.question,
            "predicate": material.predicate,
            "rest": material.rest,
            "lead": material.lead,
            "phrase": material.phrase,
            "name": material.name,
            "letter": lambda: random.choice(ascii_uppercase),
            "initial": lambda: material.name()[0],
            "digit": lambda: str(random.randint(1, 9)),
            "day": lambda: str(random.randint(1, 31)),
            "number": lambda: str(int(10 ** random.uniform(0, 3.2))),
            "year": lambda: str(random.randint(1850, 2030)),
            "custom": lambda: random.choice(self.custom),
            "unlisted": self._shortened,
            **(slots or {}),
        }

    def _shortened(self) -> str:
        for _ in range(20):
            short = self._material.word("noun")[: self._random.randint(3, 6)]
            if short not in self._material.describer.lexicon or self._random.random() < 0.05:
                break
        return short + "."

    def _lowered(self, clause: str) -> str:
        is_name = self._material.tag(clause.split()[0]) in ("proper", "noun") or clause[1:2] == " "
        return clause if is_name else clause[0].lower() + clause[1:]

    def __call__(self, rule: str) -> str:
        """One expansion of a rule."""
        name = rule.lower()
        if name in self._rules:
            text = self._random.choice(self._rules[name])
            while "{" in text:
                text = _CHOICE.sub(lambda match: self._random.choice(match[1].split("|")), text)
            text = _SLOT.sub(lambda match: self(match[1]), text)
        elif name.startswith("tag:"):
            text = self._material.word(name[4:])
        elif ":" in name:
            listed = self._listed[name]
            text = self._random.choice(listed) if listed else self._material.word("noun")
        else:
            text = self._slots[name]()
        return capitalised(text) if rule[0].isupper() else text
