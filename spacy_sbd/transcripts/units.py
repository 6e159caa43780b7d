"""The units that a word network reads: words, or characters in a script without spaces."""

import re
from itertools import accumulate

from ..core.schema.marks import OPENING_BRACKETS
from .features import LONGEST_WORD, UNSPACED, UNSPACED_SIGNS

_SPACED_WORD = re.compile(r"\s*\S+")
_OPENERS = re.escape(OPENING_BRACKETS + "“‘「『«")
#: The end of a unit: at a space, around a character of such a script with the marks that cling to
#: it, and after a wide mark. It depends on two characters before it, and on one after it.
#: It takes long to compile, so that waits for its first use.
_EDGE = (
    rf"(?<=[^\s{_OPENERS}])(?={UNSPACED}|[「『（《〈【“])|(?<=\S)(?=\s)"
    rf"|(?=[^\W_])(?:(?<={UNSPACED})|(?<=[{UNSPACED_SIGNS}、。，！？：；」』）》〉】”])"
    rf"|(?<={UNSPACED}[,.!?:;]))"
)


class Words:
    """Cuts a growing text into words. A word is complete once whitespace follows it."""

    def __init__(self, start: int) -> None:
        self._position = start  # the offset of the next piece
        self._unfinished = ""

    def feed(self, piece: str, final: bool) -> tuple[list[str], list[int]]:
        """The start of each word that this piece completes, and the offset of its end."""
        if self._position == 0 and piece.startswith("\ufeff"):
            piece = " " + piece[1:]
        text = self._unfinished + piece
        base = self._position - len(self._unfinished)
        self._position += len(piece)
        words = text.split()
        if not final and len(words) == 1 and len(words[0]) == len(text):  # still the same word
            self._unfinished = text[:LONGEST_WORD]
            return [], []
        sizes = map(len, _SPACED_WORD.findall(text.rstrip()))
        ends = list(accumulate(sizes, initial=base))[1:]
        if words and max(map(len, words)) > LONGEST_WORD:
            words = [word[:LONGEST_WORD] for word in words]
        self._unfinished = ""
        if ends and ends[-1] == self._position and not final:
            self._unfinished = words.pop()
            ends.pop()
        return words, ends


class Characters:
    """Cuts a growing text into characters, and whole numbers and words of other scripts.

    Punctuation stays with its unit. A unit that follows a space in its line starts with a space.
    """

    def __init__(self, start: int) -> None:
        self._position = start
        self._last = "  "  # the two characters before the next piece
        self._unfinished = "\n"

    def feed(self, piece: str, final: bool) -> tuple[list[str], list[int]]:
        """The start of each unit that this piece completes, and the offset of its end."""
        if self._position == 0 and piece.startswith("\ufeff"):
            piece = " " + piece[1:]
        text, base = self._last + piece + " " * final, self._position - 2
        self._position += len(piece)
        self._last = text[-2:]
        edges = [found.start() for found in re.compile(_EDGE).finditer(text, 2)]
        units = [text[a:b] for a, b in zip([2, *edges], [*edges, len(text)], strict=True)]
        units[0] = self._unfinished + units[0]
        units = [unit if len(unit) == 1 else _shortened(unit) for unit in units]
        self._unfinished = units.pop()
        return [unit.lstrip("\n") for unit in units], [base + edge for edge in edges]


def _shortened(unit: str) -> str:
    """The start of a unit, after a line break or a space if it had such whitespace."""
    own = unit.lstrip()
    space = unit[: len(unit) - len(own)]
    return ("\n" if "\n" in space or "\r" in space else " " * bool(space)) + own[:LONGEST_WORD]
