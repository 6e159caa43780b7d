"""What the lexicon and the document itself know of the words at the ends of lines."""

import math
import re
import unicodedata
from collections import Counter
from itertools import pairwise

from ...core.schema.categories import TAG_INDEX, TAGS
from ...core.schema.marks import MARKS
from ...lazy import lazy
from ...lexicon.lexicon import CAPITALISED, DOTTED, FINAL, INITIAL, LOWER, Lexicon, fold

LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_NO_SPACE = re.compile(
    r" (?:[A-Za-z]{3,20},[A-Za-z]{2,20}|[a-z]{3,20}\.[A-Z][a-z]{1,20})(?= [a-z])"
)
#: The tags of words that announce more.
_LEADING = [
    TAG_INDEX[tag]
    for tag in ("article", "possessive-pronoun", "preposition", "coordinator", "subordinator")
]
_SAMPLE = 100_000  # characters from which the order of words is learned
_COMMON = 3  # how often a word must have been seen to count as half of a compound


class Words:
    """Judges hyphens and unfinished lines."""

    def __init__(self, source: str, lexicon: Lexicon | None) -> None:
        self._lexicon, self._source = lexicon, source

    @lazy
    def _counts(self) -> Counter[str]:
        text = _LIGATURE.sub(lambda match: LIGATURES[ord(match[0])], self._source)
        return Counter(_WORD.findall(fold(text)))

    @lazy
    def _compounds(self) -> Counter[tuple[str, str]]:
        """The words that the document has on either side of a hyphen within a line."""
        pairs = ((word.split("-"), count) for word, count in self._counts.items() if "-" in word)
        return Counter(pair for parts, count in pairs for pair in [*pairwise(parts)] * count)

    @lazy
    def loses_spaces(self) -> bool:
        """Whether the extractor often drops the space after a mark, as it can in tight lines."""
        return len(_NO_SPACE.findall(self._source)) > 2 + len(self._source) / 10_000

    def _row(self, word: str) -> list[int]:
        row = self._lexicon.rows.get(fold(word)) if self._lexicon is not None else None
        return [] if self._lexicon is None or row is None else self._lexicon.counts[row].tolist()

    def _known(self, word: str) -> int:
        return sum(self._row(word)[: len(TAGS)])

    def leads_on(self, line: str) -> bool:
        """Whether the last word, such as `the` or `of`, hardly ever ends a sentence or heading."""
        word = line[-20:].rpartition(" ")[2]
        row = self._row(word) if word.islower() else []
        total = sum(row[: len(TAGS)])
        return total > 9 and 2 * sum(row[t] for t in _LEADING) > total > 20 * row[FINAL]

    def may_be_abbreviation(self, line: str) -> bool:
        """Whether the mark that ends a line may be other than the end of a sentence."""
        word = line[-30:].rpartition(" ")[2].lstrip('(["“')[:-1]
        if line[-1] != "." or not word[-1:].isalpha():
            return False
        row = self._row(word)
        if row and (len(word) > 2 or (len(word) == 2 and word.islower() and row[FINAL] > 9)):
            return 10 * row[DOTTED] > self._known(word)
        return "." in word or len(word) < (2 if word.isupper() else 6)

    def is_abbreviation(self, line: str) -> bool:
        """Whether the lexicon knows the last word as one."""
        row = self._row(line[-30:].rpartition(" ")[2][:-1]) if line[-1] == "." else []
        return bool(row) and 2 * row[DOTTED] > sum(row[: len(TAGS)])

    def opens_sentence(self, line: str) -> bool:
        """Whether the first word's capital suggests a new sentence: it is seldom in a name."""
        word = line[:30].partition(" ")[0].rstrip(",")
        row = self._row(word) if word.istitle() else []
        return bool(row) and row[INITIAL] + row[LOWER] > max(20 * row[CAPITALISED], _COMMON)

    def fit(self, before: str, after: str) -> float:
        """How well the first word of one line follows the last of another, from -1 to 1.

        The document itself shows which words, and which parts of speech, follow which.
        """
        pairs, lefts, rights, total = self._neighbours
        last, first = before[-40:].split()[-1], after[:40].split()[0]
        ratios = (
            (pairs[a, b] + 0.3) / (lefts[a] * rights[b] / total + 0.3)
            for a in self._classes(last, True)
            for b in self._classes(first, False)
        )
        return min(max(sum(map(math.log, ratios)) / 5, -1), 1)

    @lazy
    def _neighbours(self) -> tuple[Counter[tuple[str, str]], Counter[str], Counter[str], int]:
        tokens = self._source[:_SAMPLE].split()
        left = {token: self._classes(token, True) for token in set(tokens)}
        right = {token: self._classes(token, False) for token in left}
        inner = [(a, b) for a, b in pairwise(tokens) if a[-1] not in MARKS]
        return (
            Counter((x, y) for a, b in inner for x in left[a] for y in right[b]),
            Counter(x for a, _ in inner for x in left[a]),
            Counter(y for _, b in inner for y in right[b]),
            max(len(inner), 1),
        )

    def _classes(self, token: str, is_left: bool) -> tuple[str, str]:
        """A word as it is written, and its commonest tag, marked to differ from any word."""
        word = token.strip(',.;:!?"“”()[]')
        if is_left and token[-1] in ",;":
            return ",", " comma"
        if not word[:1].islower():
            return word, " number" if word[:1].isdigit() else " proper"
        counts = self._row(word)[: len(TAGS)]
        return word, " " + (TAGS[counts.index(max(counts))] if counts else "")

    def cohesion(self, before: str, after: str) -> float:
        """How far two passages share the words that are rare in the document, from 0 to 1."""
        left, right = (set(_WORD.findall(fold(text))) for text in (before[-600:], after[:600]))
        shared = (word for word in left & right if self._known(word) < 500 and len(word) > 2)
        return min(sum(0.8 / max(self._counts[word], 2) for word in shared), 1)

    def is_coordinator(self, word: str) -> bool:
        """Whether a word is like `and`, before which a hyphen hangs: `pre- and post-war`."""
        row = self._row(word)
        return bool(row) and 2 * row[TAG_INDEX["coordinator"]] > sum(row[: len(TAGS)])

    def is_word(self, word: str) -> bool:
        """Whether the lexicon or the document has it."""
        word = fold(word.translate(LIGATURES))
        return bool(self._counts[word] or self._known(word))

    def keeps_hyphen(self, left: str, right: str, in_compound: bool) -> bool:
        """Whether the hyphen between two runs of letters or digits, at a line's end, is real."""
        if not (left[-1].isalpha() and right[0].isalpha()) or min(len(left), len(right)) < 2:
            return True
        if right[0].isupper() and not left.isupper():
            return not self.is_word(left + right)
        left, right = fold(left.translate(LIGATURES)), fold(right.translate(LIGATURES))
        solid, hyphenated = self._counts[left + right], self._compounds[left, right]
        if not (solid or hyphenated):
            solid, hyphenated = self._known(left + right), self._known(f"{left}-{right}")
        if solid or hyphenated:
            return hyphenated > solid
        stems = left + right[:-1], left + right[:-2]
        if any(len(stem) > 5 and self.is_word(stem) for stem in stems):
            return False  # an inflection of a known word
        # The document has each half once already: at this very hyphen.
        seen = [self._known(half) + self._counts[half] - 1 for half in (left, right)]
        is_long = min(len(left), len(right)) > 4  # a syllable is seldom such a word
        is_compound = min(seen) >= (1 if in_compound or is_long else _COMMON)
        return is_compound and (in_compound or len(right) > 2)
