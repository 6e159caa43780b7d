"""The sorts of the two words beside a candidate, for the first stage. No word is described."""

from typing import final

from .categories import CLASSES
from .cells import LEFT_SORTS, RIGHT_SORTS
from .counts import DOTTED_WORD, FAMILIAR_WORD, LINKING_WORD, OPENING_WORD
from .knowledge import Knowledge
from .primitives import Char, Chars, Flag, Int, fallible, native, native_class
from .runs import all_have, run_of
from .spelling import Spelling
from .traits import (
    ALNUM,
    BULLET,
    CLOSER,
    COMBINING,
    DECIMAL,
    LETTER,
    OPENER,
    QUOTE,
    SYLLABLE,
    UNSPACED,
    UPPER,
    WORDLIKE,
    has,
    is_small,
)

LEFT_COUNT: Int = len(LEFT_SORTS)
RIGHT_COUNT: Int = len(RIGHT_SORTS)
_L_SYMBOL: Int = LEFT_SORTS.index("symbol")
_L_CLOSED: Int = LEFT_SORTS.index("closed")
_L_COMMA: Int = LEFT_SORTS.index("comma")
_L_COLON: Int = LEFT_SORTS.index("colon")
_L_TITLE: Int = LEFT_SORTS.index("title")
_L_ABBREVIATION: Int = LEFT_SORTS.index("abbreviation")
_L_EITHER: Int = LEFT_SORTS.index("word or abbreviation")
_L_LETTER: Int = LEFT_SORTS.index("letter")
_L_DOTTED: Int = LEFT_SORTS.index("dotted")
_L_ORDINAL: Int = LEFT_SORTS.index("ordinal")
_L_SMALL_NUMBER: Int = LEFT_SORTS.index("small number")
_L_NUMBER: Int = LEFT_SORTS.index("number")
_L_WORD: Int = LEFT_SORTS.index("word")
_L_LINK: Int = LEFT_SORTS.index("linking word")
_L_CAPITALISED: Int = LEFT_SORTS.index("capitalised word")
_L_UNKNOWN: Int = LEFT_SORTS.index("short")  # then long, and the same two with a capital
_L_SHORT_CASELESS: Int = LEFT_SORTS.index("short caseless")
_L_SYLLABLE: Int = LEFT_SORTS.index("syllable")
_R_SYMBOL: Int = RIGHT_SORTS.index("symbol")
_R_CONTINUATION: Int = RIGHT_SORTS.index("continuation")
_R_MARKER: Int = RIGHT_SORTS.index("marker")
_R_NUMBER: Int = RIGHT_SORTS.index("number")
_R_LOWER: Int = RIGHT_SORTS.index("lower")
_R_CODE: Int = RIGHT_SORTS.index("code")
_R_OPENER: Int = RIGHT_SORTS.index("opener")
_R_NAME: Int = RIGHT_SORTS.index("name")
_R_UNKNOWN: Int = RIGHT_SORTS.index("unknown capitalised")
_R_INITIAL: Int = RIGHT_SORTS.index("initial")
_R_OPENED_CAPITAL: Int = RIGHT_SORTS.index("opened capital")
_R_OPENED_LOWER: Int = RIGHT_SORTS.index("opened lower")
_R_CASELESS: Int = RIGHT_SORTS.index("caseless")
_R_UNSPACED: Int = RIGHT_SORTS.index("unspaced")

_NEVER_FINAL: Int = 1 << CLASSES.index("title") | 1 << CLASSES.index("inner")
_ALSO_WORD: Int = 1 << CLASSES.index("word")
_LONG_WORD: Int = 6  # few abbreviations have so many letters
_LONG_CASELESS: Int = 4  # shorter ones are often initials


@native
def _punctuation_sort(last: Char) -> Int:
    if last in ",;，、；،":
        return _L_COMMA
    if last in ":：":
        return _L_COLON
    return _L_CLOSED if has(last, CLOSER | QUOTE) or last in "%'’*_`" else _L_SYMBOL


@native
def _is_numeral(text: Chars, start: Int, stop: Int) -> Flag:
    while start < stop and text[start] in "IVX":
        start += 1
    return start == stop


@native
def is_marker(text: Chars, start: Int, stop: Int) -> Flag:
    """Whether a token could open a list's item: a bullet, `2.`, `1.2.`, `b)` or `(iv)`."""
    first, last = text[start], text[stop - 1]
    if first == last and (has(first, BULLET) or first in "-*+#–—·"):
        return stop - start == 1 or first == "#"
    label = start + 1 if first in "([" else start
    if last not in ".)]" or not 1 < stop - label <= 6:
        return False
    if stop - label == 2 and has(text[label], ALNUM):
        return last != "." or not has(text[label], UPPER)
    at = label
    while at < stop - 1 and (has(text[at], DECIMAL) or text[at] in "ivx.-"):
        at += 1
    return at == stop - 1 and not (stop - label > 4 and all_have(text, label, at, DECIMAL))


@final
@native_class
class Sorter:
    """Sorts tokens, one at a time. None may be empty."""

    known: Knowledge
    word: Spelling

    def __init__(self, known: Knowledge) -> None:
        if known is None:
            raise TypeError("a language's knowledge is needed")
        self.known, self.word = known, Spelling()

    @fallible
    def left(self, text: Chars, start: Int, stop: Int) -> Int:
        """The index in LEFT_SORTS of the token before a candidate."""
        while stop > start + 1 and text[stop - 1] in "\u200c\u200d":  # they shape its last letter
            stop -= 1
        last = text[stop - 1]
        if not has(last, ALNUM | COMBINING):
            return _punctuation_sort(last)
        if has(last, SYLLABLE):
            return _L_SYLLABLE
        while not has(text[start], ALNUM | COMBINING):
            start += 1
        letters = stop
        while letters > start and has(text[letters - 1], LETTER | COMBINING):
            letters -= 1
        if letters == stop or (stop - start > 1 and _is_numeral(text, start, stop)):
            if self.known.ordinal_period:
                return _L_ORDINAL
            return _L_SMALL_NUMBER if stop - start <= 2 or letters < stop else _L_NUMBER
        self.word.take_folded(text, start, stop)
        classes = self.known.abbreviation(self.word.store.chars, self.word.size)
        joint: Char = text[letters - 1] if letters > start else " "
        if stop - letters == 1 and joint not in ".'’":
            return _L_LETTER
        if classes:
            if classes & _ALSO_WORD:
                return _L_EITHER
            return _L_ABBREVIATION if classes & ~_NEVER_FINAL else _L_TITLE
        if joint == ".":
            return _L_DOTTED
        return self._word_sort(text, start if joint in "'’" else letters, stop)

    @fallible
    def _word_sort(self, text: Chars, start: Int, stop: Int) -> Int:
        if stop - start != self.word.size:
            self.word.take_folded(text, start, stop)
        habits = self.known.lexicon.habits_of(self.word.store.chars, self.word.size)
        capital = has(text[start], UPPER)
        if habits & DOTTED_WORD:
            return _L_EITHER
        caseless: Flag = not capital and not is_small(text[start])
        if caseless and stop - start < _LONG_CASELESS:
            return _L_SHORT_CASELESS
        if habits & FAMILIAR_WORD:
            return _L_CAPITALISED if capital else _L_LINK if habits & LINKING_WORD else _L_WORD
        lengthy: Flag = stop - start >= _LONG_WORD
        return _L_UNKNOWN + 2 * capital + lengthy

    @fallible
    def right(self, text: Chars, start: Int, stop: Int) -> Int:
        """The index in RIGHT_SORTS of the token after a candidate."""
        first = text[start]
        if has(first, UNSPACED):
            return _R_UNSPACED
        if is_marker(text, start, stop):
            return _R_MARKER
        if not has(first, ALNUM):
            return self._prefixed_sort(text, start, stop)
        if not has(first, LETTER):
            return _R_NUMBER
        end = run_of(text, start, LETTER | COMBINING, stop - start)
        if is_small(first):
            return _R_CODE if self._is_code(text, start, end, stop) else _R_LOWER
        if not has(first, UPPER):
            return _R_CASELESS
        if end < stop and text[end] == "." and end - start == 1:
            return _R_INITIAL
        self.word.take_folded(text, start, end)
        habits = self.known.lexicon.habits_of(self.word.store.chars, self.word.size)
        return _R_OPENER if habits & OPENING_WORD else _R_NAME if habits else _R_UNKNOWN

    @native
    def _prefixed_sort(self, text: Chars, start: Int, stop: Int) -> Int:
        first, at = text[start], start
        if has(first, CLOSER) or first in ",;:，、،":
            return _R_CONTINUATION
        while at < stop and (has(text[at], OPENER | QUOTE) or text[at] in "'‘‚¿¡—–-*_"):
            at += 1
        if at == stop or not has(text[at], ALNUM):
            return _R_SYMBOL
        return _R_OPENED_CAPITAL if has(text[at], UPPER) else _R_OPENED_LOWER

    @native
    def _is_code(self, text: Chars, start: Int, end: Int, stop: Int) -> Flag:
        """Whether a word keeps its small letter even at a sentence's start: `eBay`, `os.path`."""
        for at in range(start + 1, end):
            if has(text[at], UPPER):
                return True
        if end + 1 >= stop:
            return False
        if text[end] == "." and has(text[end + 1], LETTER):
            return end - start > 1
        return has(text[end], WORDLIKE) or text[end] in "(=" or text[end + 1] == "/"

    def sorts(self, token: str) -> tuple[int, int]:
        """A token's sort on the left, and on the right."""
        spelled: Spelling = Spelling()
        spelled.write(token or " ")
        text, size = spelled.store.chars, spelled.size
        return self.left(text, 0, size), self.right(text, 0, size)
