"""Prior part-of-speech probabilities, with the heuristics of Palmer & Hearst, section 2.3.

They are rounded as arithmetic in single precision rounds them, on every machine alike.
"""

from collections.abc import Sequence
from typing import final

import numpy as np

from .categories import CATEGORIES, CATEGORY_TAGS, LONGEST_ENDING, TAG_INDEX
from .counts import TAG_COUNT, USAGE_COUNT, Counts
from .primitives import (
    Chars,
    Flag,
    Floats,
    Int,
    Rows,
    Store,
    View,
    fallible,
    native,
    native_class,
    single,
    starts_with,
)
from .runs import all_have, any_has, holds
from .spelling import Spelling
from .traits import ALNUM, DIGIT, LETTER, UPPER, has, is_nondigit, value_of

CATEGORY_COUNT: Int = len(CATEGORIES)
_PROPER: Int = CATEGORIES.index("proper noun")
_NOUN: Int = CATEGORIES.index("noun")
_NUMBER_TAG: Int = TAG_INDEX["number"]
_ABBREVIATION_TAG: Int = TAG_INDEX["abbreviation"]
TAGS_IN_CATEGORY: View = View(np.array([*map(len, CATEGORY_TAGS.values())], np.int32))


@native
def _is_dotted(word: Chars, size: Int) -> Flag:
    """J.R and Ph.D, but not example.com."""
    letters: Int = 0
    for at in range(size):
        if is_nondigit(word[at]) and letters < 4:
            letters += 1
        elif word[at] == "." and letters:
            letters = 0
        else:
            return False
    return 0 < letters <= 2 and letters < size and not starts_with(word, 0, "www")


@final
@native_class
class Finder:
    """Looks words up, one at a time."""

    lexicon: Counts
    capital_nouns: Flag  #: as in German, where a capital does not make a name
    folded: Spelling
    part: Spelling
    row: Int  #: of the last word
    known: Flag  #: whether that row is more than a guess
    seen: Int  #: its occurrences in the lexicon's corpus; 0 for a guess

    def __init__(self, lexicon: Counts, capital_nouns: Flag) -> None:
        if lexicon is None:
            raise TypeError("a lexicon is needed")
        self.lexicon, self.capital_nouns = lexicon, capital_nouns
        self.folded, self.part = Spelling(), Spelling()

    @fallible
    def look_up(self, word: Chars, size: Int, out: Floats) -> Int:
        """Write the priors over categories, and then over tags. The word has no final period."""
        self.folded.take_folded(word, 0, size)
        self.row = self.lexicon.words.find(self.folded.store.chars, 0, self.folded.size)
        self.known = self.row >= 0
        tag: Int = -1
        if _is_dotted(word, size):
            tag = _ABBREVIATION_TAG
        elif not self.known and has(word[0], DIGIT):
            tag = _NUMBER_TAG
        elif not self.known and not any_has(word, 0, size, ALNUM):
            tag = _NUMBER_TAG + value_of(word[0])
        if not self.known and tag >= 0:
            self.row = self.lexicon.bare
        elif not self.known:
            self._guess()
        self._write_priors(tag, out)
        if tag < 0 and has(word[0], UPPER):
            self._capitalise(out)
        return 0

    @native
    def usage(self, which: Int) -> Int:
        """A count over USAGES for the last word."""
        return self.lexicon.count(self.row, TAG_COUNT + which)

    @fallible
    def _guess(self) -> Int:
        """Find the row of a compound's main part, or else of the longest known ending."""
        self.part.copy(self.folded.store.chars, 0, self.folded.size)
        text, size = self.part.store.chars, self.part.size
        if not all_have(text, 0, size, LETTER):
            size = self._keep_main_part(text, size)
            self.row = self.lexicon.words.find(text, 0, size)
            self.known = self.row >= 0
        start = max(size - LONGEST_ENDING - 1, 0)
        while self.row < 0 and start < size - 1:
            text[start] = " "
            self.row = self.lexicon.words.find(text, start, size)
            start += 1
        if self.row < 0:
            self.row = self.lexicon.bare
        return 0

    @native
    def _keep_main_part(self, text: Chars, size: Int) -> Int:
        """An apostrophe joins a clitic to a longer word; a compound is named by its last part."""
        clitic = holds(text, 0, size, "'")
        kept: Int = 0  # the best part so far is at the front, and the one being read after it
        end: Int = 0
        at: Int = 0
        while at <= size:
            if starts_with(text, at, "n't"):
                at += 2
            elif at < size and text[at] not in "-‐–—/'.":
                text[end] = text[at]
                end += 1
            else:
                if not clitic or end - kept > kept:
                    for inner in range(kept, end):
                        text[inner - kept] = text[inner]
                    kept = end - kept
                end = kept
            at += 1
        return kept

    @native
    def _write_priors(self, fixed: Int, out: Floats) -> None:
        seen: Int = 0
        for tag in range(TAG_COUNT):
            seen += self.lexicon.count(self.row, tag)
        self.seen = seen if self.known else 0
        total: float = max(seen, 1) if fixed < 0 else 1
        first: Int = 0
        for category in range(CATEGORY_COUNT):
            summed: Int = 0
            for tag in range(first, first + TAGS_IN_CATEGORY.ints[category]):
                count: Int = self.lexicon.count(self.row, tag) if fixed < 0 else tag == fixed
                out[CATEGORY_COUNT + tag] = single(count / total) if count else 0
                summed += count
            out[category] = single(summed / total) if summed else 0
            first += TAGS_IN_CATEGORY.ints[category]

    @native
    def _capitalise(self, out: Floats) -> None:
        """Half to "proper noun" for a known word that has none of it, and 0.9 for an unknown."""
        if not self.seen:
            names: float = 2 if self.capital_nouns else 1
            for category in range(CATEGORY_COUNT):
                name: Flag = category == _PROPER or (self.capital_nouns and category == _NOUN)
                out[category] = single(0.9 / names if name else 0.1 / (CATEGORY_COUNT - names))
        elif not out[_PROPER] and not (self.capital_nouns and out[_NOUN]):
            out[_PROPER] = 1
            for category in range(CATEGORY_COUNT):
                out[category] *= 0.5

    def row_of(self, word: str) -> int:
        """The lexicon's row that stands for a word."""
        self.rows([word])
        return self.row

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """For each word its priors over categories and tags, `seen`, and its usages."""
        priors = CATEGORY_COUNT + TAG_COUNT
        result = np.zeros((len(words), priors + 1 + USAGE_COUNT), np.float32)
        spelled: Spelling = Spelling()
        row: Store = Store(priors + 1 + USAGE_COUNT)
        target: Rows = Rows(result)
        for word in words:
            spelled.write(word)
            self.look_up(spelled.store.chars, spelled.size, row.floats)
            row.floats[priors] = self.seen
            for which in range(USAGE_COUNT):
                row.floats[priors + 1 + which] = self.usage(which)
            target.append(row.floats)
        return result
