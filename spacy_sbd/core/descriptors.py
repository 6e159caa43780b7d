"""From a key to its descriptor. `columns.py` says what the columns are."""

from collections.abc import Sequence
from typing import final

import numpy as np

from .affixes import take_classes, word_end, word_start
from .categories import CLASSES, USAGES, WORD_CLASSES
from .columns import COLUMN, COLUMNS, SETTINGS
from .context import CONTEXT_FIELDS, LINE_FIELDS, Key
from .counts import TAG_COUNT
from .forms import flag_forms
from .keys import CONTEXT_SIGN, LINE_SIGN
from .knowledge import Knowledge
from .marks import PUNCTUATION
from .phrases import Edges
from .primitives import (
    Chars,
    Floats,
    Int,
    Ints,
    Rows,
    Store,
    View,
    code_of,
    fallible,
    native,
    native_class,
    single,
    sqrt,
)
from .priors import Finder
from .runs import UNBOUNDED, holds, run_until
from .shapes import SHAPE_NO_WORD, flag_length, flag_shape
from .spelling import Spelling
from .traits import END, UPPER, has, punctuation_class

COLUMN_COUNT: Int = len(COLUMNS)
FIRST_RATE: Int = COLUMN["rate: familiar"]
CAPITAL_COLUMN: Int = COLUMN["capital"]
_FIRST_ABBREVIATION: Int = COLUMN[f"abbreviation: {CLASSES[0]}"]
_FIRST_WORD_CLASS: Int = COLUMN[f"word: {WORD_CLASSES[0]}"]
FIRST_PREFIX: Int = COLUMN[f"prefix: {PUNCTUATION[0]}"]
FIRST_SUFFIX: Int = COLUMN[f"suffix: {PUNCTUATION[0]}"]
_FIRST_SETTING: Int = COLUMN[f"language: {SETTINGS[0]}"]
_NOTHING_COLUMN: Int = COLUMN["nothing"]
_UNREAD_COLUMN: Int = COLUMN["unread"]
_SPACE_BEFORE_MARK: Int = COLUMN["space before mark"]
_SPACE_IN_TAIL: Int = COLUMN["space in tail"]
_INITIAL_USAGE: Int = USAGES.index("initial")
_FINAL_USAGE: Int = USAGES.index("final")
_LOWER_USAGE: Int = USAGES.index("lower")
_CAPITALISED_USAGE: Int = USAGES.index("capitalised")
_DOTTED_USAGE: Int = USAGES.index("dotted")
_PHRASE_LENGTH: Int = COLUMN["phrase: length"]
_FAMILIAR_BEGINNING: Int = COLUMN["phrase: familiar beginning"]
_LONGEST_PHRASE: Int = 48
_MARKED_BY_SPACES: Int = COLUMN["language: marked_by_spaces"]


def _columns(names: list[str]) -> np.ndarray:
    return np.array([COLUMN.get(name, 0) for name in names], np.int32)


_LAST_COLUMNS: View = View(_columns([f"last: {name}" for name in PUNCTUATION]))
_CONTEXT_COLUMNS: View = View(_columns([f"{name}: 0" for name in CONTEXT_FIELDS]))
_LINE_COLUMNS: View = View(_columns([f"{name}: 0" for name in LINE_FIELDS]))


@native
def _flag_bits(bits: Int, row: Floats, column: Int) -> None:
    while bits:
        if bits & 1:
            row[column] = 1
        bits, column = bits >> 1, column + 1


@native
def _rate(count: Int, total: Int) -> float:
    """The root spreads out the small rates."""
    share: float = count
    return single(sqrt(single(share / total)))


@final
@native_class
class Describing:
    """Describes keys, one at a time."""

    known: Knowledge
    finder: Finder
    edges: Edges
    token: Spelling
    word: Spelling
    affix: Spelling

    def __init__(self, known: Knowledge) -> None:
        self.known, self.finder = known, Finder(known.lexicon, known.capital_nouns)
        self.token, self.word, self.affix = Spelling(), Spelling(), Spelling()
        self.edges = Edges(known.lexicon)

    @fallible
    def describe(self, key: Chars, start: Int, stop: Int, row: Floats) -> Int:
        """Write a row of COLUMNS, with values from 0 to 1."""
        for column in range(COLUMN_COUNT):
            row[column] = 0
        if start == stop:
            row[_NOTHING_COLUMN] = 1
        elif key[start] == "\t":
            row[_UNREAD_COLUMN] = 1
        elif key[start] == CONTEXT_SIGN:
            self._flag_fields(key, start + 1, stop, _CONTEXT_COLUMNS.ints, row)
            _flag_bits(self.known.settings, row, _FIRST_SETTING)
            row[_MARKED_BY_SPACES] = self.known.marked_by_spaces
        elif key[start] == LINE_SIGN:
            self._flag_fields(key, start + 1, stop, _LINE_COLUMNS.ints, row)
        elif key[start] == " ":
            self._flag_affix(key, start, stop, FIRST_SUFFIX, row)
            mark = start + 2 if stop > start + 1 and key[start + 1] == " " else start + 1
            row[_SPACE_BEFORE_MARK] = mark > start + 1
            row[_SPACE_IN_TAIL] = holds(key, mark, stop, " ")
        else:
            self._describe_token(key, start, stop, row)
        return 0

    @native
    def _flag_fields(self, key: Chars, start: Int, stop: Int, firsts: Ints, row: Floats) -> None:
        for at in range(start, stop):
            row[firsts[at - start] + code_of(key[at])] = 1

    @fallible
    def _flag_affix(self, text: Chars, start: Int, stop: Int, first: Int, row: Floats) -> Int:
        if start == stop:
            return 0
        self.affix.copy(text, start, stop)
        singles = self.affix.store.chars
        _flag_bits(take_classes(singles), row, first)
        last = _LAST_COLUMNS.ints[
            punctuation_class(singles[run_until(singles, 0, END, END, UNBOUNDED) - 1])
        ]
        if first == FIRST_SUFFIX and last:
            row[last] = 1
        return 0

    @fallible
    def _describe_token(self, key: Chars, key_start: Int, key_stop: Int, row: Floats) -> Int:
        self.token.compose(key, key_start, key_stop)
        token, size = self.token.store.chars, self.token.size
        start = word_start(token, size)
        end = word_end(token, start, size) if start < size else 0
        self._flag_affix(token, 0, start, FIRST_PREFIX, row)
        self._flag_affix(token, end, size, FIRST_SUFFIX, row)
        if start < end:
            self.word.copy(token, start, end)
        else:
            self.word.copy(key, key_start, key_stop)
        self.finder.look_up(self.word.store.chars, self.word.size, row)
        self._write_rates(row)
        if self.known.marked_by_spaces:
            self._describe_phrase(row)
        flag_forms(token, size, start, end, row)
        if start < end:
            self._flag_word(row)
        else:
            row[SHAPE_NO_WORD] = 1
        return 0

    @native
    def _write_rates(self, row: Floats) -> None:
        """In the order of RATES. The number added to a sum draws a rare word's rate to zero."""
        seen, initial = self.finder.seen, self.finder.usage(_INITIAL_USAGE)
        capitalised, lower = self.finder.usage(_CAPITALISED_USAGE), self.finder.usage(_LOWER_USAGE)
        row[FIRST_RATE] = _rate(seen, seen + 30)
        row[FIRST_RATE + 1] = _rate(initial, seen + 5)
        row[FIRST_RATE + 2] = _rate(self.finder.usage(_FINAL_USAGE), seen + 5)
        row[FIRST_RATE + 3] = _rate(capitalised, capitalised + lower + 2)
        row[FIRST_RATE + 4] = _rate(self.finder.usage(_DOTTED_USAGE), seen + 1)
        row[FIRST_RATE + 5] = _rate(initial, initial + capitalised + 2)

    @native
    def _describe_phrase(self, row: Floats) -> None:
        """Its beginning gives the categories and the initial rate; its ending the rest."""
        phrase, size = self.finder.folded.store.chars, self.finder.folded.size
        first, last = self.edges.beginning(phrase, size), self.edges.ending(phrase, size)
        begun, ended = self.edges.write_categories(first, row), self.edges.write_tags(last, row)
        opened = self.known.lexicon.count(first, TAG_COUNT + _INITIAL_USAGE)
        closed = self.known.lexicon.count(last, TAG_COUNT + _FINAL_USAGE)
        row[FIRST_RATE] = _rate(ended, ended + 60)
        row[FIRST_RATE + 1] = _rate(opened, max(begun, opened) + 1)
        row[FIRST_RATE + 2] = _rate(closed, max(ended, closed) + 1)
        row[FIRST_RATE + 5] = 0
        row[_FAMILIAR_BEGINNING] = _rate(begun, begun + 60)
        row[_PHRASE_LENGTH] = _rate(min(size, _LONGEST_PHRASE), _LONGEST_PHRASE)

    @fallible
    def _flag_word(self, row: Floats) -> Int:
        word, size = self.word.store.chars, self.word.size
        folded, folded_size = self.finder.folded.store.chars, self.finder.folded.size
        flag_length(size, row)
        flag_shape(word, size, folded, folded_size, row)
        row[CAPITAL_COLUMN] = has(word[0], UPPER)
        _flag_bits(self.known.word_classes.classes(folded, 0, folded_size), row, _FIRST_WORD_CLASS)
        _flag_bits(self.known.abbreviation(folded, folded_size), row, _FIRST_ABBREVIATION)
        return 0

    def abbreviation_classes(self, folded: str) -> tuple[str, ...]:
        """The names of the classes that a folded word has."""
        self.word.write(folded)
        bits = self.known.abbreviation(self.word.store.chars, self.word.size)
        return tuple([name for at, name in enumerate(CLASSES) if bits >> at & 1])

    def rows(self, keys: Sequence[Key]) -> np.ndarray:
        """The descriptor of each key."""
        result = np.zeros((len(keys), COLUMN_COUNT), np.float32)
        target: Rows = Rows(result)
        spelled: Spelling = Spelling()
        row: Store = Store(COLUMN_COUNT)
        for key in keys:
            spelled.write(spell_key(key))
            self.describe(spelled.store.chars, 0, spelled.size, row.floats)
            target.append(row.floats)
        return result


def spell_key(key: Key) -> str:
    """A key as the scanner spells it."""
    if isinstance(key, str):
        return key.lstrip("\n\r")
    sign, sizes = ("\n", CONTEXT_FIELDS) if len(key) == len(CONTEXT_FIELDS) else ("\r", LINE_FIELDS)
    fits = [0 <= value < size for value, size in zip(key, sizes.values(), strict=bool(key))]
    if not all(fits):
        raise ValueError(f"{key} is neither a context nor a line")
    return sign + bytes(key).decode()


def take_apart(token: str) -> tuple[str, str, str]:
    """(prefix, word, suffix). A token with no word is both its prefix and its suffix."""
    spelled: Spelling = Spelling()
    spelled.write(token)
    start = word_start(spelled.store.chars, spelled.size)
    if start == spelled.size:
        return token, "", token
    end = word_end(spelled.store.chars, start, spelled.size)
    return token[:start], token[start:end], token[end:]
