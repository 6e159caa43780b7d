"""A candidate's site: where it is, what precedes it in its paragraph, and its window's keys."""

import cython
import numpy as np

from ..schema.keys import DISTANCES

if not cython.compiled:
    from ..schema.candidates import AT_LINE_END, CASE_COUNT, PLACE_COUNT, Kind, MarkSort, Place
    from ..schema.keys import Bracket, KeyKind
    from ..schema.limits import LEFT_REACH, LINE_REACH, RIGHT_REACH
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Int, Store, View, move_chars
    from ..text.runs import all_have, has, run_of, strip_end
    from .history import Pairs, Recall
    from .keys import Keys
    from .lines import Lines
    from .settings import ScanSettings
    from .tokens import count_tokens, token_end, token_start

_LEFT_TOKENS = cython.declare(cython.const[Int], 4)
_RIGHT_TOKENS = cython.declare(cython.const[Int], 3)
#: The characters read of a paragraph's or a line's first word.
_HEAD_WORD = cython.declare(cython.const[Int], 30)
_FIRST_WORD_REACH = cython.declare(cython.const[Int], 400)
_EARLY_IN_LINE = cython.declare(cython.const[Int], 40)
_DISTANCES = cython.declare(View, View(np.array(DISTANCES, np.int32)))
_FAR = cython.declare(Int, len(DISTANCES) - 1)
_SHORT_LINE = cython.declare(cython.const[Int], 28)
#: A mark after so many small letters very likely ends a sentence.
_PLAIN_WORD = cython.declare(cython.const[Int], 5)


class Site:
    """The latest candidate of a paragraph. Positions are in the scanner's buffer."""

    def __init__(self, settings: ScanSettings) -> None:
        self.settings, self.pairs, self.lines = settings, Pairs(), Lines()
        self.first_word, self.recall = Store(RIGHT_REACH), Recall()
        self.sort, self.at_line_end = 0, False

    def reset(self, text: Chars, first: Int) -> None:
        """Start a paragraph."""
        self.first = self.item_start = self.last_mark = first
        self.first_word_size = 0
        self.pairs.reset()
        self.lines.reset(text, first)
        self.recall.reset(text, first)

    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.first -= dropped
        self.item_start -= dropped
        self.last_mark -= dropped
        self.lines.start -= dropped
        self.pairs.shift(dropped)
        self.recall.shift(dropped)

    def move_to(self, text: Chars, kind: Kind, start: Int, end: Int, after: Int) -> None:
        """Move to a candidate, and find the token on either side."""
        self.kind, self.start, self.end, self.after = kind, start, end, after
        floor, alone = max(start - LEFT_REACH, self.first), self.settings.alone
        self.left_stop = strip_end(text, floor, start)
        self.left_start = token_start(text, floor, self.left_stop, alone)
        self.right_start = run_of(text, after, Trait.SPACE, RIGHT_REACH)
        self.right_stop = token_end(text, self.right_start, after + RIGHT_REACH, alone)
        self.spot = self._place() + (AT_LINE_END if self.at_line_end else 0)
        self.text_case = self.recall.case_field(text, start)

    def _place(self) -> Place:
        if self.kind == Kind.AT_LINE_BREAK:
            return Place.EARLY if self.start - self.lines.start < _SHORT_LINE else Place.RUNNING
        if self.left_start <= self.item_start:
            return Place.EARLY
        if Bracket.NEAR <= self.pairs.bracket_field(self.end) <= Bracket.FAR:
            return Place.BRACKETED
        return Place.QUOTED if self.pairs.quoted else Place.RUNNING

    def is_quoted_on(self, text: Chars) -> Flag:
        """Whether a quotative ties a question or a quotation to what follows it."""
        closed: Flag = self.sort <= MarkSort.CLOSED_FULL_STOP and (self.sort & 1) == 1
        if not closed and (self.sort != MarkSort.QUESTION or self.settings.alone):
            return False
        start = self.right_start
        if not has(text[start], self.settings.alone):
            stop = run_of(text, start, Trait.WORD, self.right_stop - start)
            return self.settings.quotatives.find(text, start, stop) >= 0
        for stop in range(start + 1, start + 1 + (1 if self.settings.hasty else _RIGHT_TOKENS)):
            if not has(text[stop - 1], Trait.UNSPACED):
                break
            if self.settings.quotatives.find(text, start, stop) >= 0:
                return True
        return False

    def situation(self) -> Int:
        """The first three indices of the candidate's cell, as one."""
        return (self.sort * PLACE_COUNT + self.spot) * CASE_COUNT + self.text_case

    def leave(self, text: Chars) -> None:
        """Remember the candidate, and if it has a mark, as the last mark."""
        self.recall.note_candidate(self.start)
        if self.kind > Kind.AT_MISSING_SPACE:
            return
        self.last_mark, self.first_word_size = self.end, self.right_stop - self.right_start
        move_chars(text, self.right_start, self.first_word.chars, 0, self.first_word_size)
        word = max(self.left_stop - _PLAIN_WORD, self.left_start)
        if self.sort == MarkSort.QUESTION or (
            self.sort == MarkSort.PERIOD
            and self.left_stop - word == _PLAIN_WORD
            and all_have(text, word, self.left_stop, Trait.LOWER)
        ):
            self.recall.note_start(text[self.right_start])

    def spell(self, keys: Keys, text: Chars, next_line: Flag) -> None:
        """Add the keys, in the order of SLOTS. The `next_line` may be read."""
        self._spell_left(keys, text, self.left_stop, _LEFT_TOKENS)
        self._spell_right(keys, text)
        spaced: Flag = self.start < self.end and text[self.start - 1] == " "
        keys.add(KeyKind.MARK, text, self.start - spaced, self.end)
        self._spell_first_word(keys, text)
        at_break: Flag = self.at_line_end and not self.settings.never_break
        line = stop = self.lines.start
        if at_break and self.lines.length(self.end) < LINE_REACH:
            stop = token_end(text, line, min(line + _HEAD_WORD, self.end), self.settings.alone)
        keys.add(KeyKind.TOKEN, text, max(line, 0), max(stop, 0))
        self._spell_context(keys, text)
        keys.begin(KeyKind.LINE)
        if at_break:
            word = self.right_stop - self.right_start
            self.lines.spell(keys, text, self.end, self.after, word, next_line)
        keys.finish()

    def _spell_left(self, keys: Keys, text: Chars, stop: Int, count: Int) -> None:
        """The last `count` tokens before `stop`, the furthest first."""
        floor = max(self.start - LEFT_REACH, self.first)
        stop = strip_end(text, floor, stop)
        start = token_start(text, floor, stop, self.settings.alone)
        if count > 1:
            self._spell_left(keys, text, start, count - 1)
        keys.add(KeyKind.TOKEN, text, start, stop)

    def _spell_right(self, keys: Keys, text: Chars) -> None:
        stop, limit = self.right_stop, self.after + RIGHT_REACH
        keys.add(KeyKind.TOKEN, text, self.right_start, stop)
        for _ in range(_RIGHT_TOKENS - 1):
            if self.settings.hasty:
                keys.add(KeyKind.UNREAD_TOKEN, text, 0, 0)
                continue
            start = run_of(text, stop, Trait.SPACE, limit - stop)
            stop = token_end(text, start, limit, self.settings.alone)
            keys.add(KeyKind.TOKEN, text, start, stop)

    def _spell_first_word(self, keys: Keys, text: Chars) -> None:
        first = self.first
        if self.first_word_size:
            keys.add(KeyKind.TOKEN, self.first_word.chars, 0, self.first_word_size)
        elif self.start - first < _FIRST_WORD_REACH:
            limit = min(first + _HEAD_WORD, self.end)
            keys.add(KeyKind.TOKEN, text, first, token_end(text, first, limit, self.settings.alone))
        else:
            keys.add(KeyKind.UNREAD_TOKEN, text, 0, 0)

    def words_in_line(self, text: Chars) -> Int:
        """Up to four, before the candidate."""
        if self.start - self.item_start >= _EARLY_IN_LINE:
            return _LEFT_TOKENS
        return count_tokens(text, self.item_start, self.start, self.settings.alone, _LEFT_TOKENS)

    def _spell_context(self, keys: Keys, text: Chars) -> None:
        keys.begin(KeyKind.CONTEXT)
        keys.put_field(self.kind)
        keys.put_field(self.pairs.quotation_field())
        keys.put_field(self.pairs.bracket_field(self.end))
        keys.put_field(_DISTANCES.ints[min(max(self.start - self.last_mark, 0), _FAR)])
        keys.put_field(not self.first_word_size)
        keys.put_field(self.words_in_line(text))
        keys.put_field(self.sort)
        keys.put_field(self.spot)
        keys.put_field(self.text_case)
        keys.put_field(self.recall.starts_field())
        left: Int = 0
        right: Int = 0
        if self.kind <= Kind.AT_MISSING_SPACE:
            if text[self.start] == ".":
                left = self.recall.left_field(text, self.left_start, self.left_stop)
            right = self.recall.right_field(text, self.start, self.right_start, self.right_stop)
        keys.put_field(left)
        keys.put_field(right)
        keys.put_field(self.pairs.opening_field())
        keys.finish()
