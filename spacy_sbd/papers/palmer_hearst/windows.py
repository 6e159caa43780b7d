"""Lexical analysis (section 2.1) and the window of k + 1 tokens (section 2.2)."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.schema.candidates import Kind
from ...core.schema.marks import CLOSING_BRACKETS, DOUBLE_QUOTES, SINGLE_QUOTES
from ..tokens import Token, Tokenizer, token_pattern

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = (
    rf"(?: {_LETTER}{{1,4}} (?:\.{_LETTER}{{1,2}}(?!\w)){{1,8}} | {_LETTER}{{1,60}}(?!{_LETTER}) )"
)
# The system has its own marks, so that its models are not affected when the scanner gains more.
_MARKS = re.escape(".!?…‼⁇⁈⁉‽\u037e。！？．｡।॥؟۔։።፧፨။។៕།᠃᠉᙮꓿꘎꘏꯫᱾᱿܁܂߹꧉᭞")
_CLOSERS = re.escape(CLOSING_BRACKETS + DOUBLE_QUOTES + SINGLE_QUOTES)
#: A token is letters, a number, or one other character. Letters with inner periods (`J.R`) are
#: one token, and so is the `'s` that the category "possessive" stands for.
TOKEN = token_pattern(
    rf"""
      (?<![\w'’]) {_WORD} (?=\. (?!{_LETTER}{{1,2}}(?!\w)) ) (?P<dotted>)
    | {_WORD} | {_LETTER}{{60}}
    | \d{{1,30}} (?:\.\d{{1,30}}){{0,4}}
    | ['’][sS] (?!\w)
    | [{_MARKS}] (?= (?P<tail> [{_CLOSERS}]{{1,8}} (?!\w) | ) )
    | \S
    """
)


class Key(NamedTuple):
    """All that a token's descriptor depends on."""

    text: str = ""  #: empty beyond the paragraph
    dotted: bool = False  #: it is a whole word with a period after it: it may be an abbreviation
    follows_mark: bool = False


@dataclass
class Found:
    """Candidates in order. Each that is not structure has a position and a window of keys."""

    offsets: list[int] = field(default_factory=list)
    kinds: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)  #: of the marks themselves
    keys: list[Key] = field(default_factory=list)


class Windows:
    """Finds every mark of one text, with the tokens on either side.

    A mark's offset is behind any closing quotes and brackets, which are tokens all the same.
    """

    def __init__(self, left: int, right: int, newlines: int = 2) -> None:
        self._left, self._right = left, right
        self._tokenizer = Tokenizer(TOKEN, newlines)
        self._keys = [Key()] * left
        self._waiting: list[tuple[int, Token]] = []  # marks, with their indexes in the keys
        self._after_mark = False

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._waiting[0][1].end if self._waiting else self._tokenizer.end

    def feed(self, piece: str, final: bool) -> Found:
        """The candidates that this piece settles."""
        found = Found()
        for token in self._tokenizer.feed(piece, final):
            if token.text:
                self._keys.append(Key(token.text, token.kind == "dotted", self._after_mark))
                self._after_mark = token.kind == "tail"
                if self._after_mark:
                    self._waiting.append((len(self._keys) - 1, token))
            else:
                self._keys += [Key()] * self._right
                self._release(token.end, found)
                found.offsets.append(token.end)
                found.kinds.append(Kind.AT_STRUCTURE)
                self._keys, self._waiting, self._after_mark = [Key()] * self._left, [], False
        self._release(self._tokenizer.end, found)
        spent = (self._waiting[0][0] if self._waiting else len(self._keys)) - self._left
        del self._keys[:spent]
        self._waiting = [(index - spent, mark) for index, mark in self._waiting]
        return found

    def _release(self, end: int, found: Found) -> None:
        """Add the marks whose windows are full, but none that may be the paragraph's `end`."""
        keys, done = self._keys, 0
        for index, mark in self._waiting:
            if index + self._right >= len(keys) or mark.end >= end:
                break
            found.offsets.append(mark.end)
            found.kinds.append(Kind.AT_MARK)
            found.positions.append(mark.start)
            found.keys += (
                keys[index - self._left : index] + keys[index + 1 : index + 1 + self._right]
            )
            done += 1
        del self._waiting[:done]
