"""Judges a whole text in one call, and says which parts of it could be transcripts."""

from typing import Any

import cython

if not cython.compiled:
    from ..scan.found import Found
    from ..scan.scanner import Scanner
    from ..scan.settings import ScanSettings
    from ..schema.candidates import EVEN, Kind
    from ..text.memory import Chars, Flag, Int, Store, StringView, heed_signals
    from .judge import NetworkJudge

_CLOSERS = cython.declare(cython.const[Int], 4)


@cython.cfunc
def _is_ended(text: str, start: Int, end: Int) -> Flag:
    """Whether a stretch ends in a mark or a colon, and perhaps closers."""
    start = max(start, end - _CLOSERS)
    while end > start and text[end - 1] in "\"'”’)]":
        end -= 1
    return end > start and text[end - 1] in ".?!:…"


@cython.cfunc
def _most_words(text: Chars, size: Int) -> Int:
    """One more than the characters that may be whitespace."""
    words: cython.int = 1
    for at in range(size):  # with no branch, so that it is done many at once
        ch = text[at]
        wide: Flag = (ch == "\u1680") | (ch >= "\u2000") & (ch <= "\u200a") | (ch == "\u3000")
        odd: Flag = (ch >= "\u2028") & (ch <= "\u202f") | (ch == "\u205f")
        words += (ch <= " ") | (ch == "\x85") | (ch == "\xa0") | wide | odd
    return words


@cython.cfunc
def _has_bare_words(text: str, start: Int, end: Int, count: Int) -> Flag:
    """Whether `count` words in a row have no mark at their end, and not all are single letters.

    A transcript has at most one mark in its fewest words, so a third of them are always bare.
    One that ends at a mark has at most three in twice as many words as its fewest.
    """
    run: Int = 0
    longest: Int = 0
    worded: Flag = False
    for at in range(start + 1, end):
        heed_signals(at)
        if text[at - 1].isspace():
            continue
        if text[at].isspace():
            run = 0 if text[at - 1] in ".?!" else run + 1
            longest = max(longest, run)
        else:
            worded = True
        if worded and longest >= count:
            return True
    return False


class WholeScanner:
    """Reads whole texts. Threads can share it: each borrows a scanner and a scorer."""

    def __init__(
        self, settings: ScanSettings, scorers: list, new_scorer: object, lengthy: Any
    ) -> None:
        self.settings = settings
        self.scanners: list[Scanner] = []
        self.scorers, self.new_scorer = scorers, new_scorer
        limits: tuple = lengthy or (0, 0, 0, 0, 0, [])
        self.unmarked_size, self.unmarked_words, self.marked_size, self.marked_words = limits[:4]
        self.characters, self.comma_shares = limits[4:]

    def read(self, text: str) -> Found:
        """All the candidates."""
        scanner: Scanner
        scorer: NetworkJudge
        try:
            scanner = self.scanners.pop()
        except IndexError:
            scanner = Scanner(self.settings)
        try:
            scorer = self.scorers.pop()
        except IndexError:
            scorer = self.new_scorer()  # type: ignore[operator]
        found: Found = scanner.take(text, True, scorer)
        scanner.restart()
        self.scorers.append(scorer)
        self.scanners.append(scanner)
        return found

    def lengthy_parts(self, found: Found, text: str) -> list[tuple[int, int]]:
        """The ranges of candidates, from one of structure to the next, that hold a long stretch."""
        parts: list = []
        items = cython.cast("Judged*", found.store.items)
        first: Int = 0
        start: Int = 0
        lengthy: Flag = False
        after_mark: Flag = False  # such a stretch is held to the limits of one that ends at a mark
        for index in range(found.count if self.characters else 0):
            heed_signals(index + 1)
            end, kind = min(items[index].offset, len(text)), items[index].kind
            if items[index].step < EVEN or kind == Kind.AT_SPACE:
                continue
            marked: Flag = after_mark or kind < Kind.AT_LINE_BREAK or _is_ended(text, start, end)
            if not lengthy and end - start >= (self.marked_size if marked else self.unmarked_size):
                lengthy = self._is_lengthy(text, start, end, marked)
            start, after_mark = end, kind < Kind.AT_LINE_BREAK
            if kind == Kind.AT_STRUCTURE:
                if lengthy:
                    parts.append((first, index + 1))
                first, lengthy = index + 1, False
        return parts

    def _is_lengthy(self, text: str, start: Int, end: Int, marked: Flag) -> Flag:
        if end - start >= self.characters:
            return _has_bare_words(text, start, end, self.unmarked_words // 3)
        stretch: Store = Store(end - start + 1)
        source: StringView = StringView(text)
        chars = stretch.chars
        source.copy(start, end, chars, 0)
        words = _most_words(chars, end - start)
        if words >= len(self.comma_shares):
            return not marked or _has_bare_words(text, start, end, self.marked_words // 2)
        if words < (self.marked_words if marked else self.unmarked_words):
            return False
        allowed: float = 0 if marked else self.comma_shares[words] * words
        commas: Int = 0  # at least, among the first `marked_words` words
        for at in range(end - start - 1):
            if chars[at] == "," and chars[at + 1] == " ":
                commas += 1
                if commas > allowed:
                    return _most_words(chars, at) >= self.marked_words
        return True
