"""A candidate's window: where it is, what precedes it in its paragraph, and its keys."""

from typing import final

import numpy as np

from .context import AT_LINE_BREAK, AT_MISSING_SPACE, DISTANCES, MARK_SORTS, PLACES, TEXT_CASES
from .grammar import Grammar
from .keys import CONTEXT_SIGN, LINE_SIGN, Keys
from .lines import LINE_REACH, Lines
from .memory import Memory
from .pairs import Pairs
from .primitives import Chars, Flag, Int, Store, View, move_chars, native, native_class
from .runs import all_have, run_of, strip_end
from .tokens import LEFT_REACH, RIGHT_REACH, count_tokens, token_end, token_start
from .traits import LOWER, SPACE

_LEFT_TOKENS: Int = 4
_RIGHT_TOKENS: Int = 3
_HEAD_WORD: Int = 30  # the characters read of a paragraph's or a line's first word
_FIRST_WORD_REACH: Int = 400
_EARLY_IN_LINE: Int = 40
_DISTANCES: View = View(np.array(DISTANCES, np.int32))
_FAR: Int = len(DISTANCES) - 1
_SHORT_LINE: Int = 28
_PLAIN_WORD: Int = 5  # letters: a mark after such a word in lower case very likely ends a sentence
_PLACE_COUNT: Int = len(PLACES)
_CASE_COUNT: Int = len(TEXT_CASES)
_EARLY: Int = PLACES.index("early")
_BRACKETED: Int = PLACES.index("bracketed")
_IN_QUOTATION: Int = PLACES.index("quoted")
_PERIOD: Int = MARK_SORTS.index("period")
_QUESTION: Int = MARK_SORTS.index("question")


@final
@native_class
class Window:
    """The latest candidate of a paragraph. Positions are in the scanner's buffer."""

    grammar: Grammar
    pairs: Pairs
    lines: Lines
    memory: Memory
    first: Int  #: the paragraph's start
    item_start: Int  #: of the line, or of a list's item in it
    last_mark: Int
    first_word: Store  #: after the last mark
    first_word_size: Int  #: 0 before the first mark

    kind: Int
    sort: Int  #: its index in MARK_SORTS, and those in PLACES and TEXT_CASES
    spot: Int
    text_case: Int
    start: Int  #: of the mark, if there is one
    end: Int  #: of its tail
    after: Int  #: the end of the whitespace that was read after that
    at_line_end: Flag
    left_start: Int  #: the tokens on either side, which are empty if there is none
    left_stop: Int
    right_start: Int
    right_stop: Int

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.pairs, self.lines = grammar, Pairs(), Lines()
        self.first_word, self.memory = Store(RIGHT_REACH), Memory()

    @native
    def reset(self, text: Chars, first: Int) -> None:
        """Start a paragraph."""
        self.first = self.item_start = self.last_mark = first
        self.first_word_size = 0
        self.pairs.reset()
        self.lines.reset(text, first)
        self.memory.reset(text, first)

    @native
    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.first -= dropped
        self.item_start -= dropped
        self.last_mark -= dropped
        self.lines.start -= dropped
        self.pairs.shift(dropped)
        self.memory.shift(dropped)

    @native
    def place(self, text: Chars, kind: Int, start: Int, end: Int, after: Int) -> None:
        """Move to a candidate, and find the token on either side."""
        self.kind, self.start, self.end, self.after = kind, start, end, after
        floor, alone = max(start - LEFT_REACH, self.first), self.grammar.alone
        self.left_stop = strip_end(text, floor, start)
        self.left_start = token_start(text, floor, self.left_stop, alone)
        self.right_start = run_of(text, after, SPACE, RIGHT_REACH)
        self.right_stop = token_end(text, self.right_start, after + RIGHT_REACH, alone)
        self.spot = self._spot(text) + (_PLACE_COUNT // 2 if self.at_line_end else 0)
        self.text_case = self.memory.case_field(text, start)

    @native
    def _spot(self, text: Chars) -> Int:
        if self.kind == AT_LINE_BREAK:
            return _EARLY if self.start - self.lines.start < _SHORT_LINE else 0
        if self.left_start <= self.item_start:
            return _EARLY
        if 0 < self.pairs.bracket_field(self.end) <= 3:
            return _BRACKETED
        return _IN_QUOTATION if self.pairs.quoted else 0

    @native
    def situation(self) -> Int:
        """The first three indices of the candidate's cell, as one."""
        return (self.sort * _PLACE_COUNT + self.spot) * _CASE_COUNT + self.text_case

    @native
    def leave(self, text: Chars) -> None:
        """Remember the candidate, and if it has a mark, as the last mark."""
        self.memory.note_candidate(self.start)
        if self.kind > AT_MISSING_SPACE:
            return
        self.last_mark, self.first_word_size = self.end, self.right_stop - self.right_start
        move_chars(text, self.right_start, self.first_word.chars, 0, self.first_word_size)
        word = max(self.left_stop - _PLAIN_WORD, self.left_start)
        if self.sort == _QUESTION or (
            self.sort == _PERIOD
            and self.left_stop - word == _PLAIN_WORD
            and all_have(text, word, self.left_stop, LOWER)
        ):
            self.memory.note_start(text[self.right_start])

    @native
    def spell(self, keys: Keys, text: Chars, next_line: Flag) -> None:
        """Write the keys, in the order of `context.SLOTS`. The `next_line` may be read."""
        keys.count = keys.size = 0
        self._spell_left(keys, text, self.left_stop, _LEFT_TOKENS)
        self._spell_right(keys, text)
        keys.put(" ")
        spaced: Flag = self.start < self.end and text[self.start - 1] == " "
        keys.finish_with(text, self.start - spaced, self.end)
        self._spell_first_word(keys, text)
        at_break: Flag = self.at_line_end and not self.grammar.never_break
        line = stop = self.lines.start
        if at_break and self.lines.length(self.end) < LINE_REACH:
            stop = token_end(text, line, min(line + _HEAD_WORD, self.end), self.grammar.alone)
        keys.finish_with(text, max(line, 0), max(stop, 0))
        self._spell_context(keys, text)
        keys.put(LINE_SIGN)
        if at_break:
            word = self.right_stop - self.right_start
            self.lines.spell(keys, text, self.end, self.after, word, next_line)
        keys.finish()

    @native
    def _spell_left(self, keys: Keys, text: Chars, stop: Int, count: Int) -> None:
        """The last `count` tokens before `stop`, the furthest first."""
        floor = max(self.start - LEFT_REACH, self.first)
        stop = strip_end(text, floor, stop)
        start = token_start(text, floor, stop, self.grammar.alone)
        if count > 1:
            self._spell_left(keys, text, start, count - 1)
        keys.finish_with(text, start, stop)

    @native
    def _spell_right(self, keys: Keys, text: Chars) -> None:
        stop, limit = self.right_stop, self.after + RIGHT_REACH
        keys.finish_with(text, self.right_start, stop)
        for _ in range(_RIGHT_TOKENS - 1):
            start = stop
            if self.grammar.hasty:
                keys.put("\t")
            else:
                start = run_of(text, stop, SPACE, limit - stop)
                stop = token_end(text, start, limit, self.grammar.alone)
            keys.finish_with(text, start, stop)

    @native
    def _spell_first_word(self, keys: Keys, text: Chars) -> None:
        first = self.first
        if self.first_word_size:
            keys.finish_with(self.first_word.chars, 0, self.first_word_size)
        elif self.start - first < _FIRST_WORD_REACH:
            limit = min(first + _HEAD_WORD, self.end)
            keys.finish_with(text, first, token_end(text, first, limit, self.grammar.alone))
        else:
            keys.put("\t")
            keys.finish()

    @native
    def words_in_line(self, text: Chars) -> Int:
        """Up to four, before the candidate."""
        if self.start - self.item_start >= _EARLY_IN_LINE:
            return _LEFT_TOKENS
        return count_tokens(text, self.item_start, self.start, self.grammar.alone, _LEFT_TOKENS)

    @native
    def _spell_context(self, keys: Keys, text: Chars) -> None:
        keys.put(CONTEXT_SIGN)
        keys.put_field(self.kind)
        keys.put_field(self.pairs.quotation_field())
        keys.put_field(self.pairs.bracket_field(self.end))
        keys.put_field(_DISTANCES.ints[min(max(self.start - self.last_mark, 0), _FAR)])
        keys.put_field(not self.first_word_size)
        keys.put_field(self.words_in_line(text))
        keys.put_field(self.sort)
        keys.put_field(self.spot)
        keys.put_field(self.text_case)
        keys.put_field(self.memory.starts_field())
        left: Int = 0
        right: Int = 0
        if self.kind <= AT_MISSING_SPACE and not self.grammar.legacy:
            if text[self.start] == ".":
                left = self.memory.left_field(text, self.left_start, self.left_stop)
            right = self.memory.right_field(text, self.start, self.right_start, self.right_stop)
        keys.put_field(left)
        keys.put_field(right)
        keys.put_field(self.pairs.opening_field())
        keys.finish()
