"""What a reader loses: the words and numbers of an independent reading that its output lacks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy_sbd.core.schema.marks import UNSPACED_SET

_UNSEEN = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")
#: A run of superscripts or of subscripts is a word of its own, so that 10⁶ is never 106.
_SHIFTED = re.compile("[²³¹⁰ⁱ⁴-ⁿʰ-ʸˡ-ˣᴬ-ᵡᶜ-ᶿ]+|[₀-ₜᵢ-ᵪⱼ]+")
_WORD = re.compile(rf"\d+(?:[.,]\d+)*|[{UNSPACED_SET}]|[^\W\d_{UNSPACED_SET}]+")


def words(text: str) -> list[str]:
    """The numbers, the runs of letters, and each character of a script that has no spaces.

    Letter case and compatibility forms, such as ligatures, make no difference.
    """
    text = _SHIFTED.sub(r" \g<0> ", _UNSEEN.sub("", text))
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


@dataclass
class Loss:
    """The comparison of one document, or the sum of several. Order does not count."""

    words: int = 0  #: in the independent reading, numbers included
    numbers: int = 0
    missing: Counter[str] = field(default_factory=Counter)  #: lost, or changed into another
    added: Counter[str] = field(default_factory=Counter)  #: in the output alone

    def __add__(self, other: "Loss") -> "Loss":
        sizes = self.words + other.words, self.numbers + other.numbers
        return Loss(*sizes, self.missing + other.missing, self.added + other.added)

    @property
    def lost_words(self) -> int:
        """How many words and numbers are lost or changed."""
        return self.missing.total()

    @property
    def lost_numbers(self) -> int:
        """How many of those are numbers."""
        return sum(count for word, count in self.missing.items() if word[0].isdecimal())

    @property
    def percent(self) -> float:
        """The share of the words that is lost or changed."""
        return 100 * self.lost_words / max(self.words, 1)


def compare(seen: str, output: Iterable[str]) -> Loss:
    """Compare an independent reading of a document with the texts of a reader's sentences."""
    wanted, found = Counter(words(seen)), Counter(words("\n".join(output)))
    numbers = sum(count for word, count in wanted.items() if word[0].isdecimal())
    return Loss(wanted.total(), numbers, wanted - found, found - wanted)
