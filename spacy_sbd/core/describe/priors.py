"""Prior part-of-speech probabilities, with the heuristics of Palmer & Hearst, section 2.3.

They are rounded as arithmetic in single precision rounds them, on every machine alike.
"""

from collections.abc import Sequence

import cython
import numpy as np

from ..schema.categories import CATEGORY_TAGS

if not cython.compiled:
    from ..schema.categories import (
        ABBREVIATION_TAG,
        CATEGORY_COUNT,
        LONGEST_ENDING,
        NOUN_CATEGORY,
        NUMBER_TAG,
        PROPER_CATEGORY,
        TAG_COUNT,
        USAGE_COUNT,
    )
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Floats, Int, Store, View, move_chars, single
    from ..text.runs import all_have, any_has, has, holds, is_nondigit, starts_with, value_of
    from ..text.spelling import Spelling
    from .knowledge import WordCounts

_LONGEST_EDGE = cython.declare(cython.const[Int], 12)
_SIZES = [*map(len, CATEGORY_TAGS.values())]
_FIRST_TAGS = cython.declare(View, View(np.cumsum([0, *_SIZES], dtype=np.int32)))
_CATEGORY_OF_TAG = cython.declare(View, View(np.arange(len(_SIZES), dtype=np.int32).repeat(_SIZES)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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


class PriorFinder:
    """Looks words up, one at a time."""

    def __init__(self, lexicon: WordCounts, capital_nouns: Flag) -> None:
        if lexicon is None:
            raise TypeError("a lexicon is needed")
        self.lexicon, self.capital_nouns = lexicon, capital_nouns
        self.folded, self.part = Spelling(), Spelling()
        self.counts = Store(TAG_COUNT + USAGE_COUNT)

    def look_up(self, word: Chars, size: Int, out: Floats) -> Int:
        """Write the priors over categories, and then over tags. The word has no final period."""
        self.folded.take_folded(word, 0, size)
        self.row = self.lexicon.words.find(self.folded.store.chars, 0, self.folded.size)
        self.known = self.row >= 0
        tag: Int = -1
        if _is_dotted(word, size):
            tag = ABBREVIATION_TAG
        elif not self.known and has(word[0], Trait.DIGIT):
            tag = NUMBER_TAG
        elif not self.known and not any_has(word, 0, size, Trait.ALNUM):
            tag = NUMBER_TAG + value_of(word[0])
        if not self.known and tag >= 0:
            self.row = self.lexicon.bare
        elif not self.known:
            self._guess()
        self._write_priors(tag, out)
        if tag < 0 and has(word[0], Trait.UPPER):
            self._capitalise(out)
        return 0

    def usage(self, which: Int) -> Int:
        """A count of a `Usage` for the last word."""
        return self.counts.ints[TAG_COUNT + which]

    def _guess(self) -> Int:
        """Find the row of a compound's main part, or else of the longest known ending."""
        self.part.copy(self.folded.store.chars, 0, self.folded.size)
        text, size = self.part.store.chars, self.part.size
        if not all_have(text, 0, size, Trait.LETTER):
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

    def _write_priors(self, fixed: Int, out: Floats) -> None:
        counts, categories = self.counts.ints, _CATEGORY_OF_TAG.ints
        seen = self.lexicon.read(self.row, counts)
        self.seen = seen if self.known else 0
        for column in range(CATEGORY_COUNT + TAG_COUNT):
            out[column] = 0
        if fixed >= 0:
            if fixed < TAG_COUNT:
                out[CATEGORY_COUNT + fixed] = out[categories[fixed]] = 1
            return
        total: float = max(seen, 1)
        for at in range(self.lexicon.starts.ints[self.row], self.lexicon.starts.ints[self.row + 1]):
            tag: Int = self.lexicon.columns.ints[at]
            if tag < TAG_COUNT:
                summed: Int = 0
                category = categories[tag]
                for other in range(_FIRST_TAGS.ints[category], _FIRST_TAGS.ints[category + 1]):
                    summed += counts[other]
                out[CATEGORY_COUNT + tag] = single(counts[tag] / total)
                out[category] = single(summed / total)

    def _capitalise(self, out: Floats) -> None:
        """Half to "proper noun" for a known word that has none of it, and 0.9 for an unknown."""
        if not self.seen:
            names: float = 2 if self.capital_nouns else 1
            for category in range(CATEGORY_COUNT):
                name: Flag = category == PROPER_CATEGORY or (
                    self.capital_nouns and category == NOUN_CATEGORY
                )
                out[category] = single(0.9 / names if name else 0.1 / (CATEGORY_COUNT - names))
        elif not out[PROPER_CATEGORY] and not (self.capital_nouns and out[NOUN_CATEGORY]):
            out[PROPER_CATEGORY] = 1
            for category in range(CATEGORY_COUNT):
                out[category] *= 0.5

    def row_of(self, word: str) -> int:
        """The lexicon's row that stands for a word."""
        self.rows([word])
        return self.row

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """For each word its priors over categories and tags, `seen`, and its usages."""
        priors: Int = CATEGORY_COUNT + TAG_COUNT
        result = np.zeros((len(words), priors + 1 + USAGE_COUNT), np.float32)
        spelled: Spelling = Spelling()
        row: Store = Store(priors + 1 + USAGE_COUNT)
        target: View = View(result, 4, True)
        width: Int = priors + 1 + USAGE_COUNT
        for index, word in enumerate(words):
            spelled.write(word)
            self.look_up(spelled.store.chars, spelled.size, row.floats)
            row.floats[priors] = self.seen
            for which in range(USAGE_COUNT):
                row.floats[priors + 1 + which] = self.usage(which)
            target.put_floats(index * width, row.floats, width)
        return result


class PhraseEdges:
    """Looks up what stands between two spaces in Thai or Lao: a phrase, known by its edges.

    The lexicon has endings behind one space, and beginnings behind two.
    """

    def __init__(self, lexicon: WordCounts) -> None:
        self.lexicon, self.key = lexicon, Store(_LONGEST_EDGE + 2)
        self.counts = Store(TAG_COUNT + USAGE_COUNT)

    def beginning(self, phrase: Chars, size: Int) -> Int:
        """The row of its longest known beginning."""
        key, length = self.key.chars, min(size, _LONGEST_EDGE)
        key[0] = key[1] = " "
        move_chars(phrase, 0, key, 2, length)
        while length:
            row = self.lexicon.words.find(key, 0, length + 2)
            if row >= 0:
                return row
            length -= 1
        return self.lexicon.bare

    def ending(self, phrase: Chars, size: Int) -> Int:
        """The row of its longest known ending."""
        key, length = self.key.chars, min(size, _LONGEST_EDGE)
        move_chars(phrase, size - length, key, 1, length)
        for start in range(length):
            key[start] = " "
            row = self.lexicon.words.find(key, start, length + 1)
            if row >= 0:
                return row
        return self.lexicon.bare

    def _seen(self, first: Int, stop: Int) -> Int:
        seen: Int = 0
        for tag in range(first, stop):
            seen += self.counts.ints[tag]
        return seen

    def write_categories(self, row: Int, out: Floats) -> Int:
        """Write an edge's priors over categories, and say how often it was seen."""
        seen = self.lexicon.read(row, self.counts.ints)
        total: float = max(seen, 1)
        for category in range(CATEGORY_COUNT):
            first, stop = _FIRST_TAGS.ints[category], _FIRST_TAGS.ints[category + 1]
            out[category] = single(self._seen(first, stop) / total)
        return seen

    def write_tags(self, row: Int, out: Floats) -> Int:
        """The same for its priors over tags, which follow those."""
        seen = self.lexicon.read(row, self.counts.ints)
        total: float = max(seen, 1)
        for tag in range(TAG_COUNT):
            out[CATEGORY_COUNT + tag] = single(self.counts.ints[tag] / total)
        return seen
