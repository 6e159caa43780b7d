"""What the paragraph so far tells of its capitals and its words (Mikheev 2002).

Nothing is remembered beyond a paragraph, so that paragraphs can be split apart from each other.
"""

from typing import final

from .context import TEXT_CASES
from .primitives import Char, Chars, Flag, Int, Store, as_char, code_of, native, native_class
from .runs import BATCH, run_of
from .table import same_chars
from .traits import ALNUM, LETTER, LOWER, SPACE, UPPER, folded_char, has, is_small

#: A word is looked for this far back, and no further than so many candidates.
RECALL: Int = 1000
_RECALLED_CANDIDATES: Int = 12
_SHOUT_REACH: Int = 24
_SHOUTED_LETTERS: Int = 6
_CASED: Int = TEXT_CASES.index("cased")
_CARELESS: Int = TEXT_CASES.index("careless")
_NO_CAPITALS: Int = TEXT_CASES.index("no capitals")
_SHOUTED: Int = TEXT_CASES.index("shouted")
_BIG_START: Int = 1
_SMALL_START: Int = 2


@native
def _next_occurrence(text: Chars, at: Int, word: Int, size: Int, limit: Int) -> Int:
    """The next place before `limit` of the word at `word`, with either case of its first letter."""
    first, second, last = text[word], text[word + 1], text[word + size - 1]
    lead: Char = as_char(code_of(first) | 32)  # in ASCII, that is either case
    other: Flag = code_of(first) > 127
    while at + size <= limit:
        hits: Flag = False
        stop = min(at + BATCH, limit - size + 1)
        for ahead in range(at, stop):  # with no branch, so that it is done many at once
            leads: Flag = other | (as_char(code_of(text[ahead]) | 32) == lead)
            hits |= leads & (text[ahead + 1] == second) & (text[ahead + size - 1] == last)
        if hits:
            found = _occurrence_within(text, at, stop, word, size)
            if found >= 0:
                return found
        at = stop
    return -1


@native
def _occurrence_within(text: Chars, start: Int, stop: Int, word: Int, size: Int) -> Int:
    first = folded_char(text[word])
    for at in range(start, stop):
        if text[at + 1] == text[word + 1] and folded_char(text[at]) == first:
            alone: Flag = not has(text[at - 1], ALNUM) and not has(text[at + size], ALNUM)
            alike: Flag = code_of(text[at]) <= 127 or code_of(text[word]) > 127
            if alone and alike and same_chars(text, at + 1, text, word + 1, size - 1):
                return at
    return -1


@final
@native_class
class Memory:
    """Positions are in the scanner's buffer."""

    first: Int
    last_capital: Int
    last_start: Int  #: how the last plain sentence began, if one has
    earlier_start: Int
    candidates: Store  #: a ring of the latest
    count: Int

    def __init__(self) -> None:
        self.candidates = Store(_RECALLED_CANDIDATES, True)

    @native
    def reset(self, text: Chars, first: Int) -> None:
        """Start a paragraph."""
        self.first, self.last_capital = first, first - RECALL - 1
        self.last_start = self.earlier_start = self.count = 0
        self.note_start(text[first])

    @native
    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.first -= dropped
        self.last_capital -= dropped
        ring = self.candidates.longs
        for at in range(_RECALLED_CANDIDATES):
            ring[at] -= dropped

    @native
    def note_start(self, char: Char) -> None:
        """Take note of the first character of what is very likely a sentence."""
        if has(char, UPPER) or is_small(char):
            self.earlier_start = self.last_start
            self.last_start = _BIG_START if has(char, UPPER) else _SMALL_START

    @native
    def note_candidate(self, at: Int) -> None:
        """Take note that a candidate has been judged."""
        self.candidates.longs[self.count % _RECALLED_CANDIDATES] = at
        self.count += 1

    @native
    def starts_field(self) -> Int:
        """The context's field "starts"."""
        return self.last_start + 2 * self.earlier_start

    @native
    def case_field(self, text: Chars, at: Int) -> Int:
        """The index in TEXT_CASES for a candidate."""
        if at - self.last_capital > RECALL:
            return _NO_CAPITALS
        capitals: Int = 0
        floor = max(at - _SHOUT_REACH, self.first)
        while at > floor and not has(text[at - 1], LOWER):
            at -= 1
            capitals += has(text[at], UPPER)
        if at == floor and capitals >= _SHOUTED_LETTERS:
            return _SHOUTED
        careless: Flag = self.last_start == _SMALL_START or self.earlier_start == _SMALL_START
        return _CARELESS if careless else _CASED

    @native
    def _floor(self, at: Int) -> Int:
        floor = max(at - RECALL, self.first)
        if self.count < _RECALLED_CANDIDATES:
            return floor
        return max(floor, self.candidates.longs[self.count % _RECALLED_CANDIDATES])

    @native
    def left_field(self, text: Chars, start: Int, stop: Int) -> Int:
        """The context's field "left word seen", for the token before a period."""
        word = stop
        while word > start and has(text[word - 1], LETTER):
            word -= 1
        size, at = stop - word, self._floor(stop)
        seen: Int = 0
        while size > 1:
            at = _next_occurrence(text, at, word, size, word)
            if at < 0:
                break
            at += size
            if text[at] != ".":
                return 1
            after = text[at + 2] if has(text[at + 1], SPACE) else text[at + 1]
            seen = max(seen, 3 if is_small(after) or after in ",;" else 2)
        return seen

    @native
    def right_field(self, text: Chars, mark: Int, start: Int, stop: Int) -> Int:
        """The context's field "right word seen", for the token after a mark."""
        size, at = run_of(text, start, LETTER, stop - start) - start, self._floor(mark)
        seen: Int = 0
        while size > 1 and has(text[start], UPPER):
            at = _next_occurrence(text, at, start, size, mark)
            if at < 0:
                break
            if not has(text[at], UPPER):
                seen |= 1
            elif text[at - 1] == " " and (has(text[at - 2], LETTER) or text[at - 2] == ","):
                seen |= 2
            at += size
        return seen
