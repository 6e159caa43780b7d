"""Which quotation marks and brackets are open."""

from typing import final

from .primitives import Chars, Flag, Int, Store, native, native_class
from .runs import index_in
from .traits import ALNUM, CLOSER, OPENER, QUOTE, SOLID, has

_DEEPEST_BRACKETS: Int = 4


@final
@native_class
class Pairs:
    """Open pairs in a paragraph. One opened right after a candidate is fresh: it may well hold
    a whole sentence."""

    quoted: Int  #: 1 inside a quotation, 2 inside a fresh one
    opened: Int  #: what preceded the last quotation, as the field "quotation opened" has it
    loose_single: Flag  #: whether a single quote with a space on each side is open
    depth: Int
    brackets: Store  #: the position of each, then whether each is fresh
    #: What the last mark's tail closed, as the fields of the context have it, or zero.
    closed_quotation: Int
    closed_bracket: Int

    def __init__(self) -> None:
        self.brackets = Store(2 * _DEEPEST_BRACKETS, True)
        self.reset()

    @native
    def reset(self) -> None:
        """Start a paragraph."""
        self.quoted = self.depth = self.closed_quotation = self.closed_bracket = self.opened = 0
        self.loose_single = False

    @native
    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        stack = self.brackets.longs
        for level in range(self.depth):
            stack[level] -= dropped

    @native
    def opens(self, text: Chars, at: Int, first: Int, opening_quotes: Chars) -> Flag:
        """Whether the character opens something. Spacing tells for most quotation marks, since
        one language's opening mark is another's closing one."""
        char, before, after = text[at], text[at - 1], text[at + 1]
        if not has(char, QUOTE):
            return not has(char, CLOSER)
        free: Flag = (
            at == first or not has(before, SOLID) or has(before, OPENER) or before in "—–*_>"
        )
        if free and has(after, ALNUM):
            return True
        if not free and not has(after, SOLID):
            return False
        return not self.quoted if char in '"＂' else index_in(opening_quotes, char) >= 0

    @native
    def follow(self, text: Chars, at: Int, opens: Flag, fresh: Flag) -> None:
        """Take note of one character."""
        char, stack = text[at], self.brackets.longs
        if has(char, QUOTE):
            self.quoted = 1 + fresh if opens else 0
            before = text[at - 1] if has(text[at - 1], SOLID) else text[at - 2]
            self.opened = 1 if fresh else 2 if before in ":：" else 3 if before in ",，" else 4
        elif char == "'" and text[at + 1] == " ":
            self.loose_single = not self.loose_single
        elif has(char, OPENER):
            if self.depth == _DEEPEST_BRACKETS:  # the outermost is forgotten
                self.depth -= 1
                for level in range(2 * _DEEPEST_BRACKETS - 1):
                    stack[level] = stack[level + 1]
            stack[self.depth], stack[_DEEPEST_BRACKETS + self.depth] = at, fresh
            self.depth += 1
        elif not opens and self.depth:
            self.depth -= 1

    @native
    def close(self, text: Chars, start: Int, stop: Int) -> None:
        """Close what a mark's tail closes."""
        own: Int = 0
        for at in range(start, stop):
            char = text[at]
            if has(char, QUOTE):
                self.opened = self.opened if self.quoted else 0
                self.closed_quotation, self.quoted = 3 if self.quoted == 2 else 2, 0
            elif has(char, OPENER) or char in ":;":  # a footnote mark or an emoticon
                own += 1
            elif has(char, CLOSER):
                own -= 1
                if own < 0 and self.depth:
                    self.depth -= 1
                    self.closed_bracket = 4 + self.brackets.longs[_DEEPEST_BRACKETS + self.depth]

    @native
    def quotation_field(self) -> Int:
        """The context's field "quotation"."""
        return self.closed_quotation if self.closed_quotation else min(self.quoted, 1)

    @native
    def opening_field(self) -> Int:
        """The context's field "quotation opened"."""
        return self.opened if self.quoted or self.closed_quotation else 0

    @native
    def bracket_field(self, at: Int) -> Int:
        """The context's field "bracket". One that has been open for long is forgotten."""
        if self.closed_bracket or not self.depth:
            return self.closed_bracket
        distance = at - self.brackets.longs[self.depth - 1]
        return 1 if distance < 25 else 2 if distance < 80 else 3 if distance < 300 else 0
