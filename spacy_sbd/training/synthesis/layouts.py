"""Marked text in the layouts that people use: prose with its ornaments, headings and lists."""

import re
from collections.abc import Callable, Sequence

from ..corpus import END_SIGN as END
from . import marked
from .material import Material
from .templates import Templates, capitalised

_EMOJI = (
    "🎉",
    "😂",
    "👍🏽",
    "❤️",
    "🙏",
    "😊😊",
    "🔥 🔥",
    "✨",
    "🤷‍♀️",
    ":)",
    ":(",
    ";)",
    ":D",
    ":-)",
)
_BULLETS = ("-", "-", "*", "•", "•", "+", "–", "◦", "✅", "- [ ]", "→", "·")
_NUMBERINGS = ("{}.", "{}.", "{}.", "{}.", "{})", "({})", "**{}.**", "{}.)", "Step {}.", "• {}.")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class Writer:
    """Writes documents from real sentences, hard examples and templates, with both outcomes of
    every phenomenon: a footnote mark, an emoji or a line break is only sometimes an end."""

    def __init__(self, material: Material, templates: Templates, hard: Sequence[str]) -> None:
        self._material = material
        self._templates = templates
        self._hard = hard or material.sentences
        self._random = material.random
        # Only English has templates enough to make up much of a text without distorting it.
        self._templated = 0.62 if material.language.code == "en" else 0.52
        self._space = " " if material.language.spaced else ""

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def sentence(self) -> str:
        """One marked sentence, or a few if a template makes them."""
        kind = self._random.random()
        if kind < 0.33:
            return self._renamed(self._random.choice(self._hard)) + END
        if kind < self._templated:
            return self._templates("Sentence") + END
        return self._material.sentence() + END

    def _renamed(self, sentence: str) -> str:
        """With other names, so that an example teaches more than its own words."""
        material = self._material

        def rename(match: re.Match[str]) -> str:
            word = match[0]
            listed = word.lower() in material.describer.word_classes
            if listed or word.lower() in material.describer.abbreviations or self._chance(0.5):
                return word
            return material.name() if material.tag(word) == "proper" else word

        return re.sub(r"\b[A-Z][a-z]{3,}\b", rename, sentence)

    def prose(self, most: int = 8) -> str:
        """A paragraph on one line. One kind of ornament at most appears in it."""
        random = self._random
        sentences = [self.sentence() for _ in range(random.randint(min(2, most), most))]
        ornaments: list[Callable[[str], str]] = [self._footnote, self._emoji, self._enclosed]
        if self._chance(0.25):
            ornament = random.choice([*ornaments, self._enclosed, self._emphatic, self._markup])
            sentences = [ornament(s[:-1]) + END if self._chance(0.5) else s for s in sentences]
        if self._chance(0.12):  # a quotation or an aside of several sentences
            start = random.randrange(len(sentences))
            stop = random.randint(start + 1, len(sentences))
            inner = self._space.join(sentences[start:stop])
            sentences[start:stop] = [self._enclosed(inner[:-1]) + END]
        return ("" if self._chance(0.035) else self._space).join(sentences)

    def _footnote(self, sentence: str) -> str:
        note = self._templates("footnote")
        if self._chance(0.3):
            sentence = sentence.replace(", ", f",{self._templates('footnote').strip()} ", 1)
        return (
            sentence if note.strip()[0].isdigit() and sentence[-2:-1].isdigit() else sentence + note
        )

    def _emoji(self, sentence: str) -> str:
        emoji, kind = self._random.choice(_EMOJI), self._random.random()
        if kind < 0.35 and sentence.count(" ") > 2:
            words = sentence.split(" ")
            places = [i for i, word in enumerate(words) if word.islower() and word.isalpha()]
            names = [i for i, word in enumerate(words) if word.istitle() and i - 1 in places]
            words.insert(self._random.choice(names or places or [1]) or 1, emoji)
            return " ".join(words)
        if kind < 0.6 and re.search(r"[a-z]{4}[.!]$", sentence):
            return f"{sentence[:-1]} {emoji}{self._random.choice(['', '', '', sentence[-1]])}"
        return sentence + self._random.choice([" ", " ", " ", ""]) + emoji

    def _enclosed(self, text: str) -> str:
        quotes = [*self._material.language.quotes[:1] * 3, ('"', '"'), ('"', '"')]
        others = [("(", ")"), ("(", ")"), ("**", "**"), ("*", "*"), ("_", "_"), ("[", "]")]
        plain = not re.search('["“”„«»「]', text)
        left, right = self._random.choice(quotes + others if plain else others)
        if self._chance(0.04):
            left, right = self._random.choice([("<p>", "</p>"), ("<b>", "</b>"), ("", "<br>")])
        return left + text + right

    def _markup(self, text: str) -> str:
        """Make some words links, code or bold."""

        def dress(match: re.Match[str]) -> str:
            link = f"[{{}}](https://example.org/{match[0]})"
            style = self._random.choice([link, link, "`{}`", "`--{}`", "`{}()`", "**{}**", "_{}_"])
            return style.format(match[0]) if self._chance(0.25) else match[0]

        return re.sub(r"(?<!\S)\w{4,}(?=[\s,]|$|\.$)", dress, text)

    def _emphatic(self, sentence: str) -> str:
        if not re.search(r"[a-z]{4}[.?!]$", sentence):
            return sentence
        return sentence[:-1] + self._random.choice(["!", "!!", "!!!", "?!", "??", "...", "…", ".."])

    def _title(self) -> str:
        phrase = self._material.phrase()
        case = self._random.choice([capitalised, capitalised, str.upper, None, None])
        words = (capitalised(word) if len(word) > 3 else word for word in phrase.split())
        return case(phrase) if case else capitalised(" ".join(words))

    def heading(self) -> str:
        """A heading, with any number or markup."""
        title = self._templates("heading-number") * self._chance(0.35) + self._title()
        style = self._random.random()
        if style < 0.25:
            rule = f"\n----{END}" * self._chance(0.1)
            return f"{'#' * self._random.randint(1, 4)} {title}{END}{rule}"
        if style < 0.33:
            return f"{title}\n{self._random.choice('=-~') * len(title)}{END}"
        if style > 0.96:
            name, level = self._material.word("noun"), self._random.randint(1, 4)
            inner = self._random.choice(["", f'<a id="{name}"></a>', f'<a href="#{name}"></a>'])
            attribute = self._random.choice(["", f' id="{name}"', f' class="{name}"'])
            return f"<h{level}{attribute}>{inner}{title}</h{level}>{END}"
        return (f"**{title}**" if style < 0.4 else f"{title}:" if style < 0.48 else title) + END

    def _markers(self, count: int) -> list[str]:
        random = self._random
        if self._chance(0.45):
            return [random.choice(_BULLETS)] * count
        start = random.choice([0, 0, 0, 0, 1, 3, 5, 6])
        numbers = range(start, start + count)
        labels = random.choice(
            [[str(n + 1) for n in numbers]] * 6
            + [[chr(97 + n) for n in numbers], [chr(65 + n) for n in numbers]]
            + [[_ROMAN[n] for n in numbers], [_ROMAN[n].upper() for n in numbers]]
            + [[f"{start + 2}.{n + 1}" for n in numbers]]
        )
        return list(map(random.choice(_NUMBERINGS).format, labels))

    def items(self) -> str:
        """A list, an item to a line or run together, perhaps with a lead-in."""
        random, material = self._random, self._material
        markers = self._markers(random.randint(2, 6))
        kinds: list[Callable[[], str]] = [
            *[lambda: self.prose(2)] * 3,
            *[lambda: capitalised(material.phrase()) + END] * 2,
            lambda: material.clause() + END,
            lambda: material.phrase() + END,
            lambda: material.predicate() + random.choice(["", "", ";", ",", "; and"]) + END,
            lambda: f"**{self._title()}**: {self.prose(1)}",
            lambda: f"{self._title()}: {self._templates('value')}{END}",
            lambda: f"{self._templates('code')} {self._markup(material.phrase())}{END}",
        ]
        kind = random.randrange(len(kinds))
        if kind in (3, 4, 6, 9) and self._chance(0.25):
            return "\n".join(kinds[kind]() for _ in markers)
        run_on = markers[0] == "•" or markers[0][-1] in ".)"
        inline = (kind < 3 and self._chance(0.35)) or (run_on and kind < 7 and self._chance(0.3))
        inline &= material.language.spaced
        indent = "" if inline else random.choice(["", "", "", " ", "  ", "    "])
        lines = [f"{indent}{marker} {kinds[kind]()}" for marker in markers]
        if not inline and self._chance(0.2):
            nested = [
                f"{indent}   {m} {kinds[kind]()}" for m in self._markers(random.randint(1, 3))
            ]
            lines[1:1] = nested
        if not inline and self._chance(0.4):
            lines.insert(0, f"{material.clause()}:{END}")
        return (" " if inline else "\n").join(lines)

    def document(self) -> str:
        """A few blocks, perhaps hard-wrapped. Short documents matter: users try those first."""
        random = self._random
        if self._space and self._chance(0.02):
            return f"{self._templates('enumeration')}{END} {self.sentence()}"
        if self._chance(0.05):
            return f"{self._title()}{END}\n{self._material.short()}{END}"
        if self._chance(0.18):
            change = random.choice([marked.ragged, marked.broken])
            return change(self.prose(random.choice([1, 1, 2, 3])), random)
        if self._chance(0.45):
            text = self.prose(random.choice([1, 2, 2, 3, 12, 20, 30, 30]))
            return marked.wrapped(text, random) if self._space and self._chance(0.3) else text
        blocks = []
        for _ in range(random.choice([1, 1, 2, 3])):
            kind = random.random()
            if kind < 0.45:
                blocks.append(self.heading())
            elif kind < 0.55:
                blocks.append(self._templates("greeting") + END)
            body = self.items() if self._chance(0.4) else self.prose(random.choice([1, 2, 4]))
            blocks.append(body.replace(END + " ", END + "\n") if self._chance(0.08) else body)
            if 0.45 <= kind < 0.58:
                blocks.append(self._templates("signature") + END)
        gaps = random.choice([["\n"], ["\n"], ["\n", "\n\n"]])
        text = "".join(block + random.choice(gaps) for block in blocks)
        return marked.wrapped(text, random) if self._space and self._chance(0.35) else text
