"""Which quotation marks and brackets are open."""

from .marks import CLOSING_BRACKETS, DOUBLE_QUOTES, OPENING_BRACKETS

_BEFORE_OPENER = OPENING_BRACKETS + "—–*_>"
_DEEPEST = 4


class Pairs:
    """Open pairs in a paragraph. One opened right after a candidate is fresh: it may well hold
    a whole sentence."""

    def __init__(self, opening_quotes: str) -> None:
        self.opening_quotes = opening_quotes
        self.quoted = 0  # 1 inside a quotation, 2 inside a fresh one
        self.brackets: list[tuple[int, bool]] = []  # position, and whether fresh

    def shift(self, dropped: int) -> None:
        """Follow the text when its first characters are dropped."""
        self.brackets = [(at - dropped, fresh) for at, fresh in self.brackets]

    def opens(self, text: str, at: int, start: int, stop: int) -> bool:
        """Whether the character opens something. Spacing tells for most quotation marks, since
        one language's opening mark is another's closing one."""
        char = text[at]
        if char not in DOUBLE_QUOTES:
            return char not in CLOSING_BRACKETS
        spaced_before = at == start or text[at - 1].isspace() or text[at - 1] in _BEFORE_OPENER
        after = text[at + 1] if at + 1 < stop else " "
        if spaced_before and after.isalnum():
            return True
        if not spaced_before and after.isspace():
            return False
        return not self.quoted if char in '"＂' else char in self.opening_quotes

    def follow(self, char: str, at: int, opens: bool, fresh: bool) -> None:
        """Take note of one character."""
        if char in DOUBLE_QUOTES:
            self.quoted = 1 + fresh if opens else 0
        elif char in OPENING_BRACKETS:
            self.brackets = [*self.brackets[1 - _DEEPEST :], (at, fresh)]
        elif not opens and self.brackets:
            self.brackets.pop()

    def close(self, tail: str) -> tuple[int, int]:
        """Close what a mark's tail closes. Gives the quotation and bracket fields, or zeros."""
        quotation = bracket = own = 0
        for char in tail:
            if char in DOUBLE_QUOTES:
                quotation, self.quoted = 2 + (self.quoted == 2), 0
            elif char in OPENING_BRACKETS or char in ":;":  # a footnote mark or an emoticon
                own += 1
            elif char in CLOSING_BRACKETS:
                own -= 1
                if own < 0 and self.brackets:
                    bracket = 4 + self.brackets.pop()[1]
        return quotation, bracket

    def depth(self, at: int) -> int:
        """The bracket field inside a bracket. One that has been open for long is forgotten."""
        distance = at - self.brackets[-1][0]
        return 1 if distance < 25 else 2 if distance < 80 else 3 if distance < 300 else 0
