"""Which words of a transcript get capitals, and how they are then spelt. In doubt, none do."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ..lexicon.lexicon import USAGES, fold
from ..lexicon.priors import look_up
from .capitals import EDGE, Acronyms, may_be_acronym
from .features import LONGEST_WORD, core
from .network import WordModel
from .writing import HYPHEN, Writing, parts_of

#: Scores are logits. A sentence's first word has a capital anyway, so "IT" for "It" needs this.
_SURELY_A_NAME = 2.0
#: A word such as "apple", which is in lower case at least this _OFTEN, needs so much more at some
#: place in the text, unless it stands beside another capital.
_ORDINARY, _OFTEN = 1.3, 0.1
#: A text tends to spell a word one way, so a score moves this far towards the word's mean score,
#: though down by no more than the second figure.
_PULL, _MOST_PULL = 0.4, 0.6
#: Below the first a word is a name, from the second on an acronym, and between them it is left.
_NAME, _ACRONYM = 0.25, 0.75
#: The least for a word whose commonest spelling is the acronym, and what any other word loses.
_USUAL, _UNUSUAL = 1.0, 0.75
_CASES = [USAGES.index("lower"), USAGES.index("capitalised")]


class Casing:
    """The capitals of one run of words. Each part of "Paris-based" has a score of its own.

    `capital_nouns` is for a language in which ordinary words have capitals too.
    """

    def __init__(
        self,
        reader: WordModel,
        writing: Writing,
        acronyms: Acronyms | None,
        parts: Sequence[Sequence[str]],
        logits: np.ndarray,
        least: float,
        capital_nouns: bool,
    ) -> None:
        self._forms, self._writing, self._acronyms = reader.network.forms, writing, acronyms
        self._keys = [fold(core(part)) for own in parts for part in own]
        self._edges = [0, *accumulate(map(len, parts))]
        self._sure = (logits >= _SURELY_A_NAME).tolist()
        means, highest = _by_word(self._keys, logits)
        raised = logits + np.maximum(_PULL * (means - logits), -_MOST_PULL) >= least
        if not capital_nouns:
            long = np.array([len(key.split("'")[0]) > 1 for key in self._keys])  # not "I"
            named = np.pad(raised & long, 1)
            weak = np.flatnonzero(raised & ~named[:-2] & ~named[2:] & (highest < least + _ORDINARY))
            usage = look_up(reader.lexicon, [self._keys[at] or "." for at in weak.tolist()]).usage
            lower, capitalised = usage[:, _CASES].T
            raised[weak[lower > _OFTEN * (lower + capitalised + 3)]] = False
        self._raised = raised.tolist()

    def spell(self, word: str, at: int, sentence: range, initial: bool) -> str:
        """Word number `at` with its capitals, unless it has some or is not prose."""
        first, stop = self._edges[at : at + 2]
        if not (initial or any(self._raised[first:stop])):
            return word
        found = parts_of(word) if word.islower() and len(word) <= LONGEST_WORD else ()
        if not found:
            return word
        before, own, after = found
        parts = HYPHEN.split(own)
        first = stop - len(parts)  # a stray accent and a hyphen can come before the word
        if len(parts) > 1 and self._is_special(first, initial) and (form := self._form(own)):
            spelt = form
        else:
            limits = range(self._edges[sentence.start], self._edges[sentence.stop])
            spelt = "-".join(
                self._part(part, place, limits, initial and place == first)
                for place, part in enumerate(parts, first)
            )
        return before + spelt + after

    def _is_special(self, place: int, initial: bool) -> bool:
        return self._sure[place] if initial else self._raised[place]

    def _form(self, word: str) -> str:
        """The word's commonest spelling with a capital, if that is one such as "iPhone"."""
        form = self._forms.get(word.replace("’", "'"), "")
        form = form.replace("'", "’") if "’" in word else form
        return form if form.lower() == word else ""

    def _part(self, part: str, place: int, limits: range, initial: bool) -> str:
        title, size = self._writing.title, self._writing.elision(part)
        if size and self._raised[place]:
            spelt = self._form(part) or part[:size] + self._name(part[size:], place, limits)
            return title(spelt) if initial else spelt
        if self._is_special(place, initial):
            part = self._name(part, place, limits)
        return title(part) if initial and part.islower() else part

    def _name(self, word: str, place: int, limits: range) -> str:
        form, upper = self._form(word), word.upper()
        is_open = may_be_acronym(word) and form in ("", upper) and upper.lower() == word
        if not (self._acronyms and is_open):
            return form or self._writing.title(word)
        logit = self._acronyms.of_word(word)
        logit = max(logit, _USUAL) if form else logit - _UNUSUAL
        around = [
            self._keys[at] if at in limits else EDGE for at in (place - 2, place - 1, place + 1)
        ]
        logit += self._acronyms.of_context(around)
        return upper if logit >= _ACRONYM else self._writing.title(word) if logit < _NAME else word


def _by_word(keys: Sequence[str], logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the mean and the highest logit of all its occurrences."""
    rows: dict[str, int] = {}
    groups = np.array([rows.setdefault(key, len(rows)) for key in keys])
    highest = np.full(len(rows), -np.inf)
    np.maximum.at(highest, groups, logits)
    return (np.bincount(groups, logits) / np.bincount(groups))[groups], highest[groups]
