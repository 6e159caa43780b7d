"""What the paragraph so far tells: of its capitals and words (Mikheev 2002), and of its open pairs.

Nothing is remembered beyond a paragraph, so that paragraphs can be split apart from each other.
"""

from collections import namedtuple

import cython

if not cython.compiled:
    from ..schema.candidates import TextCase
    from ..schema.keys import Bracket, LeftSeen, Opening, Quotation, RightSeen, Start
    from ..schema.traits import Trait
    from ..text.memory import Char, Chars, Flag, Int, Store, code_of
    from ..text.runs import folded_char, has, index_in, is_small, run_of, same_chars
    from ..text.skipping import skip_unlike

    OpenBracket = namedtuple("OpenBracket", "position fresh")

#: A word is looked for this far back, and no further than so many candidates.
_RECALL = cython.declare(cython.const[Int], 1000)
_RECALLED_CANDIDATES = cython.declare(cython.const[Int], 12)
_SHOUT_REACH = cython.declare(cython.const[Int], 24)
_SHOUTED_LETTERS = cython.declare(cython.const[Int], 6)
_DEEPEST_BRACKETS = cython.declare(cython.const[Int], 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _next_occurrence(text: Chars, at: Int, word: Int, size: Int, limit: Int) -> Int:
    """The next place before `limit` of the word at `word`, with either case of its first letter."""
    first, second, last = folded_char(text[word]), text[word + 1], text[word + size - 1]
    limit -= size - 1
    while at < limit:
        at = skip_unlike(text, at, limit, word, size)
        while at < limit and (text[at + 1] != second) | (text[at + size - 1] != last):
            at += 1
        if at < limit and folded_char(text[at]) == first:
            joined: Flag = has(text[at - 1], Trait.ALNUM) or has(text[at + size], Trait.ALNUM)
            alike: Flag = code_of(text[at]) <= 127 or code_of(text[word]) > 127
            if not joined and alike and same_chars(text, at + 1, text, word + 1, size - 1):
                return at
        at += 1
    return -1


class Recall:
    """Remembers capitals and words. Positions are in the scanner's buffer."""

    def __init__(self) -> None:
        self.candidates = Store(_RECALLED_CANDIDATES, cython.sizeof(Int))

    def reset(self, text: Chars, first: Int) -> None:
        """Start a paragraph."""
        self.first, self.last_capital = first, first - _RECALL - 1
        self.last_start, self.earlier_start, self.count = Start.NO_START, Start.NO_START, 0
        self.note_start(text[first])

    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.first -= dropped
        self.last_capital -= dropped
        ring = self.candidates.longs
        for at in range(_RECALLED_CANDIDATES):
            ring[at] -= dropped

    def note_start(self, ch: Char) -> None:
        """Take note of the first character of what is very likely a sentence."""
        if has(ch, Trait.UPPER) or is_small(ch):
            self.earlier_start = self.last_start
            self.last_start = Start.BIG if has(ch, Trait.UPPER) else Start.SMALL

    def note_candidate(self, at: Int) -> None:
        """Take note that a candidate has been judged."""
        self.candidates.longs[self.count % _RECALLED_CANDIDATES] = at
        self.count += 1

    def starts_field(self) -> Int:
        """The context's field "starts"."""
        return self.last_start + 2 * self.earlier_start

    def case_field(self, text: Chars, at: Int) -> TextCase:
        """How the text before a candidate uses capitals."""
        if at - self.last_capital > _RECALL:
            return TextCase.NO_CAPITALS
        capitals: Int = 0
        floor = max(at - _SHOUT_REACH, self.first)
        while at > floor and not has(text[at - 1], Trait.LOWER):
            at -= 1
            capitals += has(text[at], Trait.UPPER)
        if at == floor and capitals >= _SHOUTED_LETTERS:
            return TextCase.SHOUTED
        careless: Flag = self.last_start == Start.SMALL or self.earlier_start == Start.SMALL
        return TextCase.CARELESS if careless else TextCase.CASED

    def _floor(self, at: Int) -> Int:
        floor = max(at - _RECALL, self.first)
        if self.count < _RECALLED_CANDIDATES:
            return floor
        return max(floor, self.candidates.longs[self.count % _RECALLED_CANDIDATES])

    def left_field(self, text: Chars, start: Int, stop: Int) -> LeftSeen:
        """The context's field "left word seen", for the token before a period."""
        word = stop
        while word > start and has(text[word - 1], Trait.LETTER):
            word -= 1
        size, at = stop - word, self._floor(stop)
        seen: LeftSeen = LeftSeen.UNSEEN
        while size > 1:
            at = _next_occurrence(text, at, word, size, word)
            if at < 0:
                break
            at += size
            if text[at] != ".":
                return LeftSeen.BARE
            after = text[at + 2] if has(text[at + 1], Trait.SPACE) else text[at + 1]
            within: Flag = seen == LeftSeen.DOTTED_WITHIN or is_small(after) or after in ",;"
            seen = LeftSeen.DOTTED_WITHIN if within else LeftSeen.DOTTED
        return seen

    def right_field(self, text: Chars, mark: Int, start: Int, stop: Int) -> Int:
        """The context's field "right word seen", for the token after a mark."""
        size, at = run_of(text, start, Trait.LETTER, stop - start) - start, self._floor(mark)
        seen: Int = 0
        while size > 1 and has(text[start], Trait.UPPER):
            at = _next_occurrence(text, at, start, size, mark)
            if at < 0:
                break
            if not has(text[at], Trait.UPPER):
                seen |= RightSeen.AS_WORD
            elif text[at - 1] == " " and (has(text[at - 2], Trait.LETTER) or text[at - 2] == ","):
                seen |= RightSeen.AS_NAME
            at += size
        return seen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opening_after(ch: Char) -> Opening:
    if ch in ":：":
        return Opening.AFTER_COLON
    return Opening.AFTER_COMMA if ch in ",，" else Opening.AFTER_WORD


class Pairs:
    """Open pairs in a paragraph. One opened right after a candidate is fresh: it may well hold
    a whole sentence."""

    def __init__(self) -> None:
        self.brackets = Store(_DEEPEST_BRACKETS, cython.sizeof(OpenBracket))
        self.reset()

    def reset(self) -> None:
        """Start a paragraph."""
        self.quoted = self.fresh = self.loose_single = False
        self.depth, self.opened = 0, Opening.UNOPENED
        self.leave_mark()

    def leave_mark(self) -> None:
        """Forget what its tail closed."""
        self.closed_quotation, self.closed_bracket = Quotation.OUTSIDE, Bracket.NO_BRACKET

    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        stack = cython.cast("OpenBracket*", self.brackets.items)
        for level in range(self.depth):
            stack[level] = OpenBracket(stack[level].position - dropped, stack[level].fresh)

    def opens(self, text: Chars, at: Int, first: Int, opening_quotes: Chars) -> Flag:
        """Whether the character opens something. Spacing tells for most quotation marks, since
        one language's opening mark is another's closing one."""
        ch, before, after = text[at], text[at - 1], text[at + 1]
        if not has(ch, Trait.QUOTE):
            return not has(ch, Trait.CLOSER)
        free: Flag = (
            at == first
            or not has(before, Trait.SOLID)
            or has(before, Trait.OPENER)
            or before in "—–*_>"
        )
        if free and has(after, Trait.ALNUM):
            return True
        if not free and not has(after, Trait.SOLID):
            return False
        return not self.quoted if ch in '"＂' else index_in(opening_quotes, ch) >= 0

    def follow(self, text: Chars, at: Int, opens: Flag, fresh: Flag) -> None:
        """Take note of one character."""
        ch, stack = text[at], cython.cast("OpenBracket*", self.brackets.items)
        if has(ch, Trait.QUOTE):
            self.quoted, self.fresh = opens, opens and fresh
            before = text[at - 1] if has(text[at - 1], Trait.SOLID) else text[at - 2]
            self.opened = Opening.AFTER_MARK if fresh else _opening_after(before)
        elif ch == "'" and text[at + 1] == " ":
            self.loose_single = not self.loose_single
        elif has(ch, Trait.OPENER):
            if self.depth == _DEEPEST_BRACKETS:  # the outermost is forgotten
                self.depth -= 1
                for level in range(self.depth):
                    stack[level] = stack[level + 1]
            stack[self.depth] = OpenBracket(at, fresh)
            self.depth += 1
        elif not opens and self.depth:
            self.depth -= 1

    def close(self, text: Chars, start: Int, stop: Int) -> None:
        """Close what a mark's tail closes."""
        own: Int = 0
        for at in range(start, stop):
            ch = text[at]
            if has(ch, Trait.QUOTE):
                self.opened = self.opened if self.quoted else Opening.UNOPENED
                self.closed_quotation = Quotation.CLOSED_FRESH if self.fresh else Quotation.CLOSED
                self.quoted = self.fresh = False
            elif has(ch, Trait.OPENER) or ch in ":;":  # a footnote mark or an emoticon
                own += 1
            elif has(ch, Trait.CLOSER):
                own -= 1
                if own < 0 and self.depth:
                    self.depth -= 1
                    fresh = cython.cast("OpenBracket*", self.brackets.items)[self.depth].fresh
                    self.closed_bracket = Bracket.SHUT_FRESH if fresh else Bracket.SHUT

    def quotation_field(self) -> Quotation:
        """The context's field "quotation"."""
        if self.quoted and self.closed_quotation == Quotation.OUTSIDE:
            return Quotation.INSIDE
        return self.closed_quotation

    def opening_field(self) -> Opening:
        """The context's field "quotation opened"."""
        return Opening.UNOPENED if self.quotation_field() == Quotation.OUTSIDE else self.opened

    def bracket_field(self, at: Int) -> Bracket:
        """The context's field "bracket". One that has been open for long is forgotten."""
        if self.closed_bracket != Bracket.NO_BRACKET or not self.depth:
            return self.closed_bracket
        distance = at - cython.cast("OpenBracket*", self.brackets.items)[self.depth - 1].position
        if distance < 80:
            return Bracket.NEAR if distance < 25 else Bracket.FURTHER
        return Bracket.FAR if distance < 300 else Bracket.NO_BRACKET
