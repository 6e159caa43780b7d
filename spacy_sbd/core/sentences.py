"""From the candidates of a whole text to its sentences, with no Python object in between."""

from typing import Any, final

from .context import AT_LINE_BREAK, AT_SPACE, AT_STRUCTURE, LOGIT_LIMIT, LOGIT_STEPS
from .found import Found
from .grammar import Grammar
from .network import Scorer
from .primitives import Flag, Int, inner, native_class
from .scanner import Scanner

_CLOSERS: Int = 4
_EVEN_STEP: Int = LOGIT_LIMIT * LOGIT_STEPS


def cut_text(found: Found, text: str, least: Int, as_spans: Flag) -> list:
    """The sentences, or their spans, between the candidates whose step is at least `least`."""
    pieces: list = []
    items, size = found.items.longs, len(text)
    start: Int = 0
    for index in range(found.count + 1):
        if index < found.count and items[3 * index + 2] < least:
            continue
        cut: Int = min(items[3 * index], size) if index < found.count else size
        while start < cut and text[start].isspace():
            start += 1
        stop = cut
        while stop > start and text[stop - 1].isspace():
            stop -= 1
        if start < stop:
            pieces.append((start, stop) if as_spans else text[start:stop])
        start = cut
    return pieces


@inner
def _is_ended(text: str, start: Int, end: Int) -> Flag:
    """Whether a stretch ends in a mark or a colon, and perhaps closers."""
    start = max(start, end - _CLOSERS)
    while end > start and text[end - 1] in "\"'”’)]":
        end -= 1
    return end > start and text[end - 1] in ".?!:…"


@inner
def _has_bare_words(text: str, start: Int, end: Int, count: Int) -> Flag:
    """Whether `count` words in a row have no mark at their end, and not all are single letters.

    A transcript has at most one mark in its fewest words, so a third of them are always bare.
    """
    run: Int = 0
    longest: Int = 0
    worded: Flag = False
    for at in range(start + 1, end):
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


@final
@native_class
class Reader:
    """Reads whole texts. Threads can share it: each borrows a scanner and a scorer."""

    grammar: Grammar
    scanners: list
    scorers: list
    new_scorer: object
    #: A stretch between two boundaries is long with so many characters and words, which differ
    #: if it ends at a mark; or else with `characters` and some bare words. It is not if it has
    #: too many commas for its number of words. With no limits, no stretch is.
    unmarked_size: Int
    unmarked_words: Int
    marked_size: Int
    marked_words: Int
    characters: Int
    comma_shares: list

    def __init__(self, grammar: Grammar, scorers: list, new_scorer: object, lengthy: Any) -> None:
        self.grammar, self.scanners = grammar, []
        self.scorers, self.new_scorer = scorers, new_scorer
        limits: tuple = lengthy or (0, 0, 0, 0, 0, [])
        self.unmarked_size, self.unmarked_words, self.marked_size, self.marked_words = limits[:4]
        self.characters, self.comma_shares = limits[4:]

    def read(self, text: str) -> Found:
        """All the candidates."""
        scanner: Scanner
        scorer: Scorer
        try:
            scanner = self.scanners.pop()
        except IndexError:
            scanner = Scanner(self.grammar)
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
        items = found.items.longs
        first: Int = 0
        start: Int = 0
        lengthy: Flag = False
        for index in range(found.count if self.characters else 0):
            end, kind = min(items[3 * index], len(text)), items[3 * index + 1]
            if items[3 * index + 2] < _EVEN_STEP or kind == AT_SPACE:
                continue
            marked: Flag = kind < AT_LINE_BREAK or _is_ended(text, start, end)
            if not lengthy and end - start >= (self.marked_size if marked else self.unmarked_size):
                lengthy = self._is_lengthy(text, start, end, marked)
            start = end
            if kind == AT_STRUCTURE:
                if lengthy:
                    parts.append((first, index + 1))
                first, lengthy = index + 1, False
        return parts

    @inner
    def _is_lengthy(self, text: str, start: Int, end: Int, marked: Flag) -> Flag:
        if end - start >= self.characters:
            return _has_bare_words(text, start, end, self.unmarked_words // 3)
        words: Int = 1  # at most
        commas: Int = 0  # at least, among the first `marked_words` words
        for at in range(start, end):
            if text[at].isspace():
                if at > start and text[at - 1] == "," and words < self.marked_words:
                    commas += 1
                words += 1
        if words >= len(self.comma_shares):
            return True
        if marked:
            return words >= self.marked_words and not commas
        return words >= self.unmarked_words and commas <= self.comma_shares[words] * words
