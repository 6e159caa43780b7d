"""From a key to its descriptor. `schema.descriptor` says what the columns are."""

from collections.abc import Sequence

import cython
import numpy as np

from ..schema.categories import CLASSES
from ..schema.descriptor import COLUMN
from ..schema.keys import CONTEXT_FIELDS, LINE_FIELDS, Key, spell_key
from ..schema.marks import PUNCTUATION

if not cython.compiled:
    from ..schema.categories import TAG_COUNT, Usage
    from ..schema.descriptor import COLUMN_COUNT, Column, Rate, Shape
    from ..schema.keys import KeyKind
    from ..schema.limits import UNBOUNDED
    from ..schema.traits import END, Trait
    from ..text.memory import (
        Chars,
        Flag,
        Floats,
        Int,
        Ints,
        Store,
        View,
        code_of,
        put,
        single,
        sqrt,
    )
    from ..text.runs import has, holds, punctuation_class, run_until
    from ..text.spelling import Spelling
    from .affixes import take_classes, word_end, word_start
    from .knowledge import Knowledge
    from .priors import PhraseEdges, PriorFinder
    from .shapes import flag_forms, flag_length, flag_shape

_LONGEST_PHRASE = cython.declare(cython.const[Int], 48)


def _columns(names: list[str]) -> np.ndarray:
    return np.array([COLUMN.get(name, 0) for name in names], np.int32)


_LAST_COLUMNS = cython.declare(View, View(_columns([f"last: {name}" for name in PUNCTUATION])))
_CONTEXT_COLUMNS = cython.declare(View, View(_columns([f"{name}: 0" for name in CONTEXT_FIELDS])))
_LINE_COLUMNS = cython.declare(View, View(_columns([f"{name}: 0" for name in LINE_FIELDS])))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flag_bits(bits: Int, row: Floats, column: Int) -> cython.void:
    while bits:
        if bits & 1:
            row[column] = 1
        bits, column = bits >> 1, column + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rate(count: Int, total: Int) -> float:
    """The root spreads out the small rates."""
    share: float = count
    return single(sqrt(single(share / total)))


class KeyDescriber:
    """Describes keys, one at a time."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.finder = known, PriorFinder(known.lexicon, known.capital_nouns)
        self.token, self.word, self.affix = Spelling(), Spelling(), Spelling()
        self.edges = PhraseEdges(known.lexicon)

    def describe(self, key: Chars, start: Int, stop: Int, row: Floats) -> Int:
        """Write a row of COLUMNS, with values from 0 to 1."""
        for column in range(COLUMN_COUNT):
            row[column] = 0
        kind, start = code_of(key[start]), start + 1
        if kind == KeyKind.UNREAD_TOKEN:
            put(row, Column.UNREAD, 1)
        elif kind == KeyKind.CONTEXT:
            self._flag_fields(key, start, stop, _CONTEXT_COLUMNS.ints, row)
            _flag_bits(self.known.settings, row, Column.FIRST_SETTING)
            put(row, Column.MARKED_BY_SPACES, self.known.marked_by_spaces)
        elif kind == KeyKind.LINE:
            self._flag_fields(key, start, stop, _LINE_COLUMNS.ints, row)
        elif kind == KeyKind.MARK:
            self._flag_affix(key, start, stop, Column.FIRST_SUFFIX, row)
            spaced: Flag = start < stop and key[start] == " "
            put(row, Column.SPACE_BEFORE_MARK, spaced)
            put(row, Column.SPACE_IN_TAIL, holds(key, start + spaced, stop, " "))
        elif start == stop:
            put(row, Column.NOTHING, 1)
        else:
            self._describe_token(key, start, stop, row)
        return 0

    def _flag_fields(self, key: Chars, start: Int, stop: Int, firsts: Ints, row: Floats) -> None:
        for at in range(start, stop):
            row[firsts[at - start] + code_of(key[at])] = 1

    def _flag_affix(self, text: Chars, start: Int, stop: Int, first: Int, row: Floats) -> Int:
        if start == stop:
            return 0
        self.affix.copy(text, start, stop)
        singles = self.affix.store.chars
        _flag_bits(take_classes(singles), row, first)
        last = _LAST_COLUMNS.ints[
            punctuation_class(singles[run_until(singles, 0, END, END, UNBOUNDED) - 1])
        ]
        if first == Column.FIRST_SUFFIX and last:
            row[last] = 1
        return 0

    def _describe_token(self, key: Chars, key_start: Int, key_stop: Int, row: Floats) -> Int:
        self.token.compose(key, key_start, key_stop)
        token, size = self.token.store.chars, self.token.size
        start = word_start(token, size)
        end = word_end(token, start, size) if start < size else 0
        self._flag_affix(token, 0, start, Column.FIRST_PREFIX, row)
        self._flag_affix(token, end, size, Column.FIRST_SUFFIX, row)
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
            put(row, Shape.NO_WORD, 1)
        return 0

    def _write_rates(self, row: Floats) -> None:
        """The number added to a sum draws a rare word's rate to zero."""
        seen, initial = self.finder.seen, self.finder.usage(Usage.OPENS)
        capitalised, lower = self.finder.usage(Usage.CAPITALISED), self.finder.usage(Usage.LOWER)
        put(row, Rate.FAMILIAR, _rate(seen, seen + 30))
        put(row, Rate.INITIAL, _rate(initial, seen + 5))
        put(row, Rate.FINAL, _rate(self.finder.usage(Usage.CLOSES), seen + 5))
        put(row, Rate.CAPITALISED, _rate(capitalised, capitalised + lower + 2))
        put(row, Rate.DOTTED, _rate(self.finder.usage(Usage.DOTTED), seen + 1))
        put(row, Rate.INITIAL_IF_CAPITAL, _rate(initial, initial + capitalised + 2))

    def _describe_phrase(self, row: Floats) -> None:
        """Its beginning gives the categories and the initial rate; its ending the rest."""
        phrase, size = self.finder.folded.store.chars, self.finder.folded.size
        first, last = self.edges.beginning(phrase, size), self.edges.ending(phrase, size)
        begun, ended = self.edges.write_categories(first, row), self.edges.write_tags(last, row)
        opened = self.known.lexicon.count(first, TAG_COUNT + Usage.OPENS)
        closed = self.known.lexicon.count(last, TAG_COUNT + Usage.CLOSES)
        put(row, Rate.FAMILIAR, _rate(ended, ended + 60))
        put(row, Rate.INITIAL, _rate(opened, max(begun, opened) + 1))
        put(row, Rate.FINAL, _rate(closed, max(ended, closed) + 1))
        put(row, Rate.INITIAL_IF_CAPITAL, 0)
        put(row, Column.FAMILIAR_BEGINNING, _rate(begun, begun + 60))
        put(row, Column.PHRASE_LENGTH, _rate(min(size, _LONGEST_PHRASE), _LONGEST_PHRASE))

    def _flag_word(self, row: Floats) -> Int:
        word, size = self.word.store.chars, self.word.size
        folded, folded_size = self.finder.folded.store.chars, self.finder.folded.size
        flag_length(size, row)
        flag_shape(word, size, folded, folded_size, row)
        put(row, Column.CAPITAL, has(word[0], Trait.UPPER))
        _flag_bits(
            self.known.word_classes.classes(folded, 0, folded_size), row, Column.FIRST_WORD_CLASS
        )
        _flag_bits(self.known.abbreviation(folded, folded_size), row, Column.FIRST_ABBREVIATION)
        return 0

    def abbreviation_classes(self, folded: str) -> tuple[str, ...]:
        """The names of the classes that a folded word has."""
        self.word.write(folded)
        bits = self.known.abbreviation(self.word.store.chars, self.word.size)
        return tuple([name for at, name in enumerate(CLASSES) if bits >> at & 1])

    def rows(self, keys: Sequence[Key]) -> np.ndarray:
        """The descriptor of each key."""
        result = np.zeros((len(keys), COLUMN_COUNT), np.float32)
        target: View = View(result, 4, True)
        spelled: Spelling = Spelling()
        row: Store = Store(COLUMN_COUNT)
        for index, key in enumerate(keys):
            spelled.write(spell_key(key))
            self.describe(spelled.store.chars, 0, spelled.size, row.floats)
            target.put_floats(index * COLUMN_COUNT, row.floats, COLUMN_COUNT)
        return result


def take_apart(token: str) -> tuple[str, str, str]:
    """(prefix, word, suffix). A token with no word is both its prefix and its suffix."""
    spelled: Spelling = Spelling()
    spelled.write(token)
    start = word_start(spelled.store.chars, spelled.size)
    if start == spelled.size:
        return token, "", token
    end = word_end(spelled.store.chars, start, spelled.size)
    return token[:start], token[start:end], token[end:]
