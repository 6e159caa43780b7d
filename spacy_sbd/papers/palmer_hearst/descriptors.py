"""The descriptor array of section 2.1: 18 probabilities and two flags, and its variants."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.schema.categories import CATEGORY_TAGS, TAG_INDEX, TAGS
from ...lexicon.descriptors import COLUMNS, Describer
from ...lexicon.lexicon import USAGES, fold
from ...lexicon.priors import TO_CATEGORIES, Priors, look_up
from .windows import Key

_Groups = list[tuple[str, ...]]


def _merged(*merges: tuple[str, ...]) -> _Groups:
    """The paper's categories, with each group of them made into one."""
    joined = [tuple(tag for name in names for tag in CATEGORY_TAGS[name]) for names in merges]
    return joined + [tags for name, tags in CATEGORY_TAGS.items() if name not in sum(merges, ())]


_OPEN = ("noun", "verb", "modifier")
_CLOSED = ("article", "conjunction", "pronoun", "preposition", "possessive")
_INNER = ("comma or semicolon", "colon or dash", "right parentheses")
_OTHER = ("left parentheses", "non-punctuation character", "others")
#: Ways to sum the lexicon's tags into categories. The paper asks how much the choice matters.
CATEGORISATIONS: dict[str, _Groups] = {
    "no-word-classes": _merged((*_OPEN, *_CLOSED, "proper noun")),
    "coarse": _merged(_OPEN, _CLOSED, _INNER, _OTHER),
    "paper": _merged(),
    "verb-forms": [tags for name, tags in CATEGORY_TAGS.items() if name != "verb"]
    + [(tag,) for tag in CATEGORY_TAGS["verb"]],
    "fine": [(tag,) for tag in TAGS],
}
#: Groups of the default model's columns, with which a descriptor can be enlarged.
EXTRAS = ("rate", "abbreviation", "word", "shape")
#: What fills the category "abbreviation", beside the paper's rule for inner periods: the
#: language's list and the lexicon, only the lexicon's counts of final periods, or nothing.
ABBREVIATION_SOURCES = ("list", "lexicon", "none")

_CATEGORY_OF_TAG = TO_CATEGORIES.argmax(axis=1)
_EVEN_SHARES = 1 / TO_CATEGORIES.sum(axis=0)[_CATEGORY_OF_TAG]
_DOTTED, _FINAL = USAGES.index("dotted"), USAGES.index("final")


@dataclass(frozen=True)
class Descriptors:
    """Makes descriptor arrays from what is known of a language."""

    known: Describer
    categories: str = "paper"
    extras: tuple[str, ...] = ()
    abbreviations: str = "list"

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        """A row for each key: its categories, the two flags, and any extras. Padding is zeros."""
        words = [key.text or "." for key in keys]
        known = self.known
        priors = look_up(known.lexicon, words, capital_nouns=known.language.capital_nouns)
        tags = _shifted_tags(priors)
        for row, key in enumerate(keys):
            if fold(key.text) == "'s":
                tags[row] = np.arange(len(TAGS)) == TAG_INDEX["possessive"]
            elif key.dotted:
                share = self._abbreviation(key.text, priors.usage[row])
                tags[row] *= 1 - share
                tags[row, TAG_INDEX["abbreviation"]] += share
        columns = [
            sum(tags[:, TAG_INDEX[tag]] for tag in group)
            for group in CATEGORISATIONS[self.categories]
        ]
        flags = [[word[0].isupper() for word in words], [key.follows_mark for key in keys]]
        rows = np.array([*columns, *flags], np.float32).T
        if self.extras:
            wanted = [name.partition(": ")[0] in self.extras for name in COLUMNS]
            rows = np.hstack([rows, known(words)[:, wanted]])
        rows[[not key.text for key in keys]] = 0
        return rows

    def _abbreviation(self, word: str, usage: np.ndarray) -> float:
        """The probability that a word before a period is an abbreviation."""
        if self.abbreviations == "none":
            return 0
        dotted, final = usage[_DOTTED], usage[_FINAL]
        if self.abbreviations == "list":
            classes = self.known.abbreviations.get(fold(word))
            if len(word) == 1 or (classes and ("word" not in classes or word.istitle())):
                return 1
            dotted += bool(classes)  # also an ordinary word (no, mass): the lexicon weighs the two
        return dotted / max(dotted + final, 1)


def _shifted_tags(priors: Priors) -> np.ndarray:
    """The categories, with their heuristics for capitals, shared out over the fine tags."""
    totals = np.stack(
        [sum(priors.fine[:, TAG_INDEX[tag]] for tag in tags) for tags in CATEGORY_TAGS.values()], 1
    )[:, _CATEGORY_OF_TAG]
    shares = np.where(totals > 0, priors.fine / np.maximum(totals, 1e-9), _EVEN_SHARES)
    return priors.categories[:, _CATEGORY_OF_TAG] * shares
