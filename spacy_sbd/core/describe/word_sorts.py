"""The sorts of the two words beside a candidate, for the first stage. No word is described."""

import cython

if not cython.compiled:
    from ..scan.lists import looks_like_marker
    from ..schema.categories import Abbreviation, Habit
    from ..schema.first_stage import LeftSort, RightSort
    from ..schema.traits import Trait
    from ..text.memory import Char, Chars, Flag, Int
    from ..text.runs import has, is_small, run_of
    from ..text.spelling import Spelling
    from .knowledge import Knowledge

_NEVER_FINAL = cython.declare(Int, 1 << Abbreviation.TITLE | 1 << Abbreviation.INNER)
_ALSO_WORD = cython.declare(Int, 1 << Abbreviation.WORD)
_LONG_WORD = cython.declare(cython.const[Int], 6)  # few abbreviations have so many letters
_LONG_CASELESS = cython.declare(cython.const[Int], 4)  # shorter ones are often initials


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _punctuation_sort(last: Char) -> LeftSort:
    if last in ",;，、；،":
        return LeftSort.COMMA
    if last in ":：":
        return LeftSort.COLON
    return (
        LeftSort.CLOSED
        if has(last, Trait.CLOSER | Trait.QUOTE) or last in "%'’*_`"
        else LeftSort.SYMBOL
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_numeral(text: Chars, start: Int, stop: Int) -> Flag:
    while start < stop and text[start] in "IVX":
        start += 1
    return start == stop


class WordSorter:
    """Sorts tokens, one at a time. None may be empty."""

    def __init__(self, known: Knowledge) -> None:
        if known is None:
            raise TypeError("a language's knowledge is needed")
        self.known, self.word = known, Spelling()

    def left(self, text: Chars, start: Int, stop: Int) -> Int:
        """The `LeftSort` of the token before a candidate."""
        while stop > start + 1 and text[stop - 1] in "\u200c\u200d":  # they shape its last letter
            stop -= 1
        last = text[stop - 1]
        if not has(last, Trait.ALNUM | Trait.COMBINING):
            return _punctuation_sort(last)
        if has(last, Trait.SYLLABLE):
            return LeftSort.SYLLABLE
        while not has(text[start], Trait.ALNUM | Trait.COMBINING):
            start += 1
        letters = stop
        while letters > start and has(text[letters - 1], Trait.LETTER | Trait.COMBINING):
            letters -= 1
        if letters == stop or (stop - start > 1 and _is_numeral(text, start, stop)):
            if self.known.ordinal_period:
                return LeftSort.ORDINAL
            return LeftSort.SMALL_NUMBER if stop - start <= 2 or letters < stop else LeftSort.NUMBER
        self.word.take_folded(text, start, stop)
        classes = self.known.abbreviation(self.word.store.chars, self.word.size)
        joint: Char = text[letters - 1] if letters > start else " "
        if stop - letters == 1 and joint not in ".'’":
            return LeftSort.LETTER
        if classes:
            if classes & _ALSO_WORD:
                return LeftSort.WORD_OR_ABBREVIATION
            return LeftSort.ABBREVIATION if classes & ~_NEVER_FINAL else LeftSort.TITLE
        if joint == ".":
            return LeftSort.DOTTED
        return self._word_sort(text, start if joint in "'’" else letters, stop)

    def _word_sort(self, text: Chars, start: Int, stop: Int) -> Int:
        if stop - start != self.word.size:
            self.word.take_folded(text, start, stop)
        habits = self.known.lexicon.habits_of(self.word.store.chars, self.word.size)
        capital = has(text[start], Trait.UPPER)
        if habits & Habit.SHORTENED:
            return LeftSort.WORD_OR_ABBREVIATION
        caseless: Flag = not capital and not is_small(text[start])
        if caseless and stop - start < _LONG_CASELESS:
            return LeftSort.SHORT_CASELESS
        if habits & Habit.FAMILIAR:
            return (
                LeftSort.CAPITALISED_WORD
                if capital
                else LeftSort.LINKING_WORD
                if habits & Habit.LINKING
                else LeftSort.WORD
            )
        lengthy: Flag = stop - start >= _LONG_WORD
        if capital:
            return LeftSort.LONG_CAPITALISED if lengthy else LeftSort.SHORT_CAPITALISED
        return LeftSort.LONG if lengthy else LeftSort.SHORT

    def right(self, text: Chars, start: Int, stop: Int) -> Int:
        """The `RightSort` of the token after a candidate."""
        first = text[start]
        if has(first, Trait.UNSPACED):
            return RightSort.UNSPACED
        if looks_like_marker(text, start, stop):
            return RightSort.MARKER
        if not has(first, Trait.ALNUM):
            return self._prefixed_sort(text, start, stop)
        if not has(first, Trait.LETTER):
            return RightSort.NUMERAL
        end = run_of(text, start, Trait.LETTER | Trait.COMBINING, stop - start)
        if is_small(first):
            return RightSort.CODE if self._is_code(text, start, end, stop) else RightSort.LOWER
        if not has(first, Trait.UPPER):
            return RightSort.CASELESS
        if end < stop and text[end] == "." and end - start == 1:
            return RightSort.INITIAL
        self.word.take_folded(text, start, end)
        habits = self.known.lexicon.habits_of(self.word.store.chars, self.word.size)
        return (
            RightSort.OPENER
            if habits & Habit.OPENING
            else RightSort.NAME
            if habits
            else RightSort.UNKNOWN_CAPITALISED
        )

    def _prefixed_sort(self, text: Chars, start: Int, stop: Int) -> Int:
        first, at = text[start], start
        if has(first, Trait.CLOSER) or first in ",;:，、،":
            return RightSort.CONTINUATION
        while at < stop and (has(text[at], Trait.OPENER | Trait.QUOTE) or text[at] in "'‘‚¿¡—–-*_"):
            at += 1
        if at == stop or not has(text[at], Trait.ALNUM):
            return RightSort.SIGN
        return RightSort.OPENED_CAPITAL if has(text[at], Trait.UPPER) else RightSort.OPENED_LOWER

    def _is_code(self, text: Chars, start: Int, end: Int, stop: Int) -> Flag:
        """Whether a word keeps its small letter even at a sentence's start: `eBay`, `os.path`."""
        for at in range(start + 1, end):
            if has(text[at], Trait.UPPER):
                return True
        if end + 1 >= stop:
            return False
        if text[end] == "." and has(text[end + 1], Trait.LETTER):
            return end - start > 1
        return has(text[end], Trait.WORDLIKE) or text[end] in "(=" or text[end + 1] == "/"

    def sorts(self, token: str) -> tuple[int, int]:
        """A token's sort on the left, and on the right."""
        spelled: Spelling = Spelling()
        spelled.write(token or " ")
        text, size = spelled.store.chars, spelled.size
        return self.left(text, 0, size), self.right(text, 0, size)
