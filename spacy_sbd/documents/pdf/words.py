"""What the lexicon and the document itself know of the words at the ends of lines."""

import re
import unicodedata
from collections import Counter

from ...lexicon.lexicon import FINAL, Lexicon, fold
from ...lexicon.tags import TAG_INDEX, TAGS

LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
#: The tags of words that announce more.
_LEADING = [
    TAG_INDEX[tag]
    for tag in ("article", "possessive-pronoun", "preposition", "coordinator", "subordinator")
]
_COMMON = 3  # how often a word must have been seen to count as half of a compound


class Words:
    """Judges hyphens and unfinished lines."""

    def __init__(self, source: str, lexicon: Lexicon | None) -> None:
        self._lexicon = lexicon
        self._counts = Counter(_WORD.findall(fold(source.translate(LIGATURES))))
        #: Where the document has a hyphen within a line, by the two words without it.
        self._compounds: dict[str, tuple[int, int]] = {}
        for word, count in self._counts.items():
            parts = word.split("-")
            for left, right in zip(parts, parts[1:], strict=False):  # noqa: RUF007
                seen = self._compounds.get(left + right, (0, 0))[1]
                self._compounds[left + right] = len(left), seen + count

    def _row(self, word: str) -> list[int]:
        row = self._lexicon.rows.get(fold(word)) if self._lexicon is not None else None
        return [] if self._lexicon is None or row is None else self._lexicon.counts[row].tolist()

    def _known(self, word: str) -> int:
        return sum(self._row(word)[: len(TAGS)])

    def leads_on(self, word: str) -> bool:
        """Whether a word, such as `the` or `of`, hardly ever ends a sentence or a heading."""
        row = self._row(word) if word.islower() else []
        total = sum(row[: len(TAGS)])
        return total > 9 and 2 * sum(row[t] for t in _LEADING) > total > 20 * row[FINAL]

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
        solid = self._counts[left + right]
        place, hyphenated = self._compounds.get(left + right, (0, 0))
        if solid or (hyphenated and place == len(left)):
            return place == len(left) and hyphenated > solid
        solid, hyphenated = self._known(left + right), self._known(f"{left}-{right}")
        if solid or hyphenated:
            return hyphenated > solid
        if self._is_inflected(left + right):
            return False
        # The document has each half once already: at this very hyphen.
        seen = [self._known(half) + self._counts[half] - 1 for half in (left, right)]
        return min(seen) >= (1 if in_compound else _COMMON) and (in_compound or len(right) > 2)

    def _is_inflected(self, word: str) -> bool:
        """Whether a known word is nearly all of this one."""
        return any(len(word) - cut > 5 and self.is_word(word[:-cut]) for cut in (1, 2))

    def lost_hyphen(self, word: str) -> int:
        """Where pdftotext, in joining two lines, has dropped the hyphen of a compound; or 0."""
        word = fold(word)
        if self._counts[word] != 1 or self._known(word):
            return 0
        if word in self._compounds:
            return self._compounds[word][0]
        places = range(3, len(word) - 2)
        return next((at for at in places if self._known(f"{word[:at]}-{word[at:]}")), 0)
