"""Text to tokens, a piece at a time, for both systems.

Neither paper reads layout. Here, as everywhere in the package, a blank line ends a sentence; no
context is read across it.
"""

import re
from typing import NamedTuple

#: No token pattern matches whitespace, or reads further than this from where it starts.
REACH = 400
_NEWLINE = r"(?P<newline>\r\n|[\n\r\x85\u2028\u2029])"
_UNFINISHED = re.compile(r"(?<!\S)\S*\Z|\r\Z")


class Token(NamedTuple):
    """A token. One with no text is the end of a paragraph."""

    text: str
    start: int
    end: int  #: where a sentence that closes with this token ends
    kind: str | None = None  #: the name of the last group that the pattern matched


def token_pattern(source: str) -> re.Pattern[str]:
    """Compile a verbose pattern for `Tokenizer`. Its group `tail`, if any, moves a token's end."""
    return re.compile(rf"{_NEWLINE} | (?!\ufeff)(?:{source})", re.VERBOSE)


class Tokenizer:
    """Gives the same tokens however one text is cut into pieces."""

    def __init__(self, pattern: re.Pattern[str], newlines: int = 2) -> None:
        """So many `newlines` with no token between them end a paragraph."""
        self._pattern = pattern
        self._limit = newlines
        self._newlines = newlines  # since the last token: no paragraph is open yet
        self._text = ""
        self._base = 0  # the offset of the buffer
        self._position = 0  # in the buffer
        #: The end of the last token.
        self.end = 0

    def feed(self, piece: str, final: bool) -> list[Token]:
        """The tokens that more text cannot change."""
        text = self._text + piece
        horizon = len(text)
        if not final:
            floor = max(horizon - REACH, self._position)
            unfinished = _UNFINISHED.search(text, floor)
            horizon = unfinished.start() if unfinished else floor
        tokens: list[Token] = []
        position = self._position
        for match in self._pattern.finditer(text, position):
            if match.start() >= horizon:
                break
            position = match.end()
            if match.lastgroup == "newline":
                self._break(2 if match[0] == "\u2029" else 1, tokens)
            else:
                end = match.end("tail") if match.lastgroup == "tail" else position
                self._newlines, self.end = 0, max(self._base + end, self.end)
                start = self._base + match.start()
                tokens.append(Token(match[0], start, self.end, match.lastgroup))
        if final:
            self._break(2, tokens)
        position = max(position, horizon)
        dropped = max(position - 2, 0)  # a pattern may look behind
        self._text, self._position = text[dropped:], position - dropped
        self._base += dropped
        return tokens

    def _break(self, newlines: int, tokens: list[Token]) -> None:
        if self._newlines < self._limit <= self._newlines + newlines:
            tokens.append(Token("", self.end, self.end))
        self._newlines += newlines
