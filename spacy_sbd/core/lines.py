"""The lines of a paragraph, and the key that describes a line break."""

from typing import final

import numpy as np

from .context import LINE_FIELDS
from .keys import Keys
from .layout import DEEPEST_INDENT
from .primitives import Chars, Flag, Int, View, native, native_class, starts_with
from .runs import run_until, strip_end
from .traits import INLINE_SPACE, MARK, has

#: How much is read of the line after a break, and of the line before it.
NEXT_LINE_REACH: Int = 130
LINE_REACH: Int = 300
_LENGTHS: View = View(np.array([8, 16, 26, 36, 48, 60, 82, 110, 160], np.int32))
_FITS: View = View(np.array([45, 70, 85, 100, 112, 145], np.int32))  # per cent
_LENGTH_COUNT: Int = LINE_FIELDS["length"] - 1
_FIT_COUNT: Int = LINE_FIELDS["fit to next line"] - 2


@native
def _line_ending(text: Chars, start: Int, stop: Int) -> Int:
    """How a line ends: 1 with a mark, 2 with a comma or the like, 3 otherwise."""
    while stop > start and text[stop - 1] in " \t\"'”’)*_":
        stop -= 1
    if stop <= start:
        return 3
    return 1 if has(text[stop - 1], MARK) else 2 if text[stop - 1] in ",;:" else 3


@native
def _length_class(length: Int) -> Int:
    passed: Int = 0
    while passed < _LENGTH_COUNT and length >= _LENGTHS.ints[passed]:
        passed += 1
    return passed


@native
def _fit(length: Int, width: Int) -> Int:
    """How a line of this length, the next word included, compares with a width; 0 for none."""
    if not width:
        return 0
    passed: Int = 0
    while passed < _FIT_COUNT and length / (width + 0.5) >= _FITS.ints[passed] / 100.0:
        passed += 1
    return 1 + passed


@native
def _has_columns(text: Chars, start: Int, stop: Int) -> Flag:
    for at in range(start, stop):
        if text[at] == "\t" or (at + 3 <= stop and starts_with(text, at, "   ")):
            return True
    return False


@native
def indent_at(text: Chars, at: Int) -> Int:
    """The whitespace before `at` in its line, if nothing else precedes it there."""
    start = at
    while start > at - DEEPEST_INDENT - 1 and has(text[start - 1], INLINE_SPACE):
        start -= 1
    return at - start if text[start - 1] == "\n" or at - start > DEEPEST_INDENT else 0


@final
@native_class
class Lines:
    """The line that is being read, and what is remembered of those before it."""

    start: Int  #: of its text
    indent: Int
    last_ending: Int
    width_1: Int  #: the lengths of the last three lines
    width_2: Int
    width_3: Int

    @native
    def reset(self, text: Chars, start: Int) -> None:
        """Start a paragraph."""
        self.start, self.indent = start, indent_at(text, start)
        self.last_ending = self.width_1 = self.width_2 = self.width_3 = 0

    @native
    def length(self, end: Int) -> Int:
        """Of the line, if it ends here."""
        return self.indent + end - self.start

    @native
    def advance(self, text: Chars, end: Int, after: Int) -> None:
        """Leave the line that ends at `end` for the one whose text starts at `after`."""
        self.width_3, self.width_2, self.width_1 = self.width_2, self.width_1, self.length(end)
        self.last_ending = _line_ending(text, max(self.start, end - LINE_REACH), end)
        self.start, self.indent = after, indent_at(text, after)

    @native
    def spell(self, keys: Keys, text: Chars, end: Int, after: Int, word: Int, ahead: Flag) -> None:
        """The fields of a line break. A line was probably wrapped if the next word did not fit.

        `word` is that word's length, and `ahead` says whether the next line may be read.
        """
        length, indent = self.length(end), indent_at(text, after)
        stop = after
        if ahead:
            stop = strip_end(text, after, run_until(text, after, "\n", "\n", NEXT_LINE_REACH))
        keys.put_field(_length_class(length))
        keys.put_field(_fit(length + 1 + word, max(self.width_1, self.width_2, self.width_3)))
        keys.put_field(_fit(length + 1 + word, indent + stop - after if stop > after else 0))
        keys.put_field(_line_ending(text, after, stop) if stop > after else 0)
        keys.put_field(self.last_ending)
        keys.put_field(
            min(indent, 1) if indent == self.indent else 3 if indent < self.indent else 2
        )
        keys.put_field(_has_columns(text, max(self.start, end - LINE_REACH), end))
