"""From a gap to its row of numbers. `schema.gaps` says what the columns are."""

import cython
import numpy as np

if not cython.compiled:
    from ..scan.judge import Judge
    from ..scan.sieve import GapSieve
    from ..scan.site import Site
    from ..scan.tokens import token_end, token_start
    from ..schema.candidates import EVEN, LOGIT_STEPS
    from ..schema.gaps import GAP_COLUMNS, TOKEN_COLUMNS, USE_BITS, Edge, Look, Setting, Use
    from ..schema.keys import Bracket, RightSeen, Start
    from ..schema.limits import LEFT_REACH, LONGEST_MARKER, RIGHT_REACH
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Int, Ints, Store
    from ..text.runs import has, run_of, strip_end
    from .edges import EdgeTable, first_word_end, last_word_start

#: So much may stand between a gap and the word before it, and is read of the stretch before that.
_LONGEST_TAIL = cython.declare(cython.const[Int], 12)
_STRETCH = cython.declare(cython.const[Int], 160)
_USE_MASK = cython.declare(cython.const[Int], 15)
_USE_STEP = cython.declare(cython.const[Int], 8)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put(row: Ints, column: Int, part: Int, whole: Int) -> cython.void:
    """A share, in the network's units and at most one."""
    row[column] = min(part, whole) * LOGIT_STEPS // whole


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _use(values: Int, which: Int) -> Int:
    return (values >> USE_BITS * which & _USE_MASK) * _USE_STEP


class GapDescriber:
    """Describes gaps, one at a time. It reads no further than a candidate's window does."""

    def __init__(self, edges: EdgeTable) -> None:
        if edges is None:
            raise TypeError("a table of edges is needed")
        self.edges, self.row = edges, Store(GAP_COLUMNS)

    def describe(self, text: Chars, site: Site, end: Int, word: Int) -> Flag:
        """Fill `row` for the gap from `end` to `word`, if it follows a word and no mark."""
        row, alone, stop = self.row.ints, site.settings.alone, end
        floor = max(end - _LONGEST_TAIL, site.last_mark, site.item_start)
        while stop > floor and not has(text[stop - 1], Trait.WORD):
            stop -= 1
        is_marker: Flag = end - site.item_start <= LONGEST_MARKER  # it may be a list's
        if stop <= floor or (
            is_marker and (text[end - 1] in ").:" or has(text[end - 1], Trait.DECIMAL))
        ):
            return False
        for column in range(GAP_COLUMNS):
            row[column] = 0
        floor = max(stop - LEFT_REACH, site.first)
        start = token_start(text, floor, stop, alone)
        self._token(text, TOKEN_COLUMNS, start, stop, floor, stop)
        before = strip_end(text, floor, start)
        self._token(text, 0, token_start(text, floor, before, alone), before, floor, stop)
        word_end = token_end(text, word, word + RIGHT_REACH, alone)
        self._right_tokens(text, word, word_end, alone)
        self._tail(text, stop, end)
        _put(row, Setting.NO_SPACE, end == word, 1)
        self._stretch(text, max(site.last_mark, stop - _STRETCH), stop)
        _put(row, Setting.FIRST_STRETCH, not site.first_word_size, 1)
        _put(row, Setting.IN_QUOTATION, site.pairs.quoted, 1)
        _put(row, Setting.IN_BRACKETS, site.pairs.bracket_field(end) != Bracket.NO_BRACKET, 1)
        seen = site.recall.right_field(text, end, word, word_end)
        _put(row, Setting.MET_AS_WORD, seen & RightSeen.AS_WORD, 1)
        _put(row, Setting.MET_AS_NAME, seen & RightSeen.AS_NAME, 1)
        _put(row, Setting.CARELESS_TEXT, site.recall.last_start == Start.SMALL, 1)
        return True

    def _right_tokens(self, text: Chars, first: Int, first_end: Int, alone: Int) -> None:
        limit = first + RIGHT_REACH
        second = run_of(text, first_end, Trait.SPACE, limit - first_end)
        second_end = token_end(text, second, limit, alone)
        third = run_of(text, second_end, Trait.SPACE, limit - second_end)
        limit = token_end(text, third, limit, alone)
        self._token(text, 2 * TOKEN_COLUMNS, first, first_end, first, limit)
        self._token(text, 3 * TOKEN_COLUMNS, second, second_end, first, limit)
        self._token(text, 4 * TOKEN_COLUMNS, third, limit, first, limit)

    def _token(self, text: Chars, at: Int, start: Int, stop: Int, floor: Int, limit: Int) -> None:
        """Without spaces a word is the characters around a token, from `floor` to `limit`."""
        row, first, last = self.row.ints, start, stop
        if start == stop:
            _put(row, at + Look.ABSENT, 1, 1)
            return
        while first < stop and not has(text[first], Trait.WORD):
            first += 1
        while last > start and not has(text[last - 1], Trait.WORD):
            last -= 1
        _put(row, at + Look.PREFIXED, first > start, 1)
        if last < stop:
            comma: Flag = text[stop - 1] in ",;，、،"
            _put(row, at + Look.COMMA_AFTER, comma, 1)
            _put(row, at + Look.SIGN_AFTER, not comma, 1)
        if first == stop:
            return
        capital = has(text[first], Trait.UPPER)
        _put(row, at + Look.TITLED, capital, 1)
        _put(row, at + Look.CAPITALS, capital and has(text[last - 1], Trait.UPPER), 1)
        _put(row, at + Look.NUMERIC, has(text[last - 1], Trait.DECIMAL), 1)
        _put(row, at + Look.SIZE, last - first, 12)
        if not has(text[first], Trait.UNSPACED):
            floor, limit = first, last
        self._words(text, at, first, first_word_end(text, first, limit), floor, last)

    def _words(self, text: Chars, at: Int, first: Int, end: Int, floor: Int, last: Int) -> None:
        """A token's first word tells how it starts, and its last word how it ends."""
        row, start = self.row.ints, last_word_start(text, floor, last)
        head = self.edges.whole(text, first, end)
        tail = head if start == first and end == last else self.edges.whole(text, start, last)
        row[at] = _use(head if at > TOKEN_COLUMNS else tail, Use.SEEN)
        row[at + 1], row[at + 2] = _use(head, Use.STARTS), _use(head, Use.HAS_CAPITAL)
        row[at + 3], row[at + 4] = _use(tail, Use.ENDS), _use(tail, Use.MEETS_CAPITAL)
        if at == 2 * TOKEN_COLUMNS or not head:
            head = self.edges.longest(Edge.BEGINNING, text, first, end)
            row[at + 5] = _use(head, Use.SEEN)
            row[at + 6], row[at + 7] = _use(head, Use.STARTS), _use(head, Use.HAS_CAPITAL)
        if at == TOKEN_COLUMNS or not tail:
            tail = self.edges.longest(Edge.ENDING, text, start, last)
            row[at + 8] = _use(tail, Use.SEEN)
            row[at + 9], row[at + 10] = _use(tail, Use.ENDS), _use(tail, Use.MEETS_CAPITAL)

    def _tail(self, text: Chars, stop: Int, end: Int) -> None:
        for at in range(stop, end):
            ch = text[at]
            column: Int = Setting.AFTER_FACE
            if has(ch, Trait.MARK):
                column = Setting.AFTER_BARE_MARK
            elif has(ch, Trait.CLOSER | Trait.QUOTE) or ch in "'’%*":
                column = Setting.AFTER_CLOSER
            elif ch in ":;":
                column = Setting.AFTER_COLON
            elif not has(ch, Trait.EMOJI | Trait.EMOJI_PART | Trait.LETTER) and ch not in "~^～〜":
                column = Setting.AFTER_DASH
            if ch != " ":
                _put(self.row.ints, column, 1, 1)

    def _stretch(self, text: Chars, start: Int, stop: Int) -> None:
        row = self.row.ints
        words: cython.int = 0  # as narrow as a character, so that more are counted at once
        commas: cython.int = 0
        joints: cython.int = 0
        breaks: cython.int = 0
        capitals: Int = 0
        start = run_of(text, start, Trait.SPACE, stop - start)
        for at in range(start, stop):  # with no branch, so that it is done many at once
            ch = text[at]
            words += (ch == " ") | (ch == "\n")
            commas += (ch == ",") | (ch == "،") | (ch == "、") | (ch == "，")
            joints += (ch == ":") | (ch == "–") | (ch == "—") | (ch == "|")
            breaks += ch == "\n"
        for at in range(start + 1, stop):
            capitals += (text[at - 1] == " ") & has(text[at], Trait.UPPER)
        _put(row, Setting.CHARACTERS, stop - start, _STRETCH)
        _put(row, Setting.WORDS, words, 8)
        _put(row, Setting.ONE_WORD, not words, 1)
        _put(row, Setting.COMMAS, commas, 2)
        _put(row, Setting.CAPITAL_SHARE, capitals, words + 1)
        _put(row, Setting.JOINTS, joints, 1)
        _put(row, Setting.BREAKS, breaks, 1)


class GapRecorder(Judge):
    """The judge for training: it cuts at every gap and nowhere else, and keeps each gap's row."""

    def __init__(self, sieve: GapSieve, edges: EdgeTable) -> None:
        Judge.__init__(self)
        if sieve is None:
            raise TypeError("a sieve is needed")
        self.sieve, self.describer = sieve, GapDescriber(edges)
        self.seen = bytearray()

    def settle(self, text: Chars, site: Site) -> Int:
        """No other candidate is an end."""
        return 0

    def judge_gap(self, text: Chars, site: Site, end: Int, word: Int) -> Int:
        """Keep the row."""
        if not self.describer.describe(text, site, end, word):
            return 0
        with cython.gil:
            for column in range(GAP_COLUMNS):
                self.seen.append(self.describer.row.ints[column])
        return 2 * EVEN

    def take(self) -> np.ndarray:
        """The rows since the last call."""
        seen, self.seen = self.seen, bytearray()
        return np.frombuffer(seen, np.uint8).reshape(-1, GAP_COLUMNS)
