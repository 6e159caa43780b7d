cimport cython

from ..schema.categories cimport TAG_COUNT, USAGE_COUNT, Habit, Usage
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int, Ints, Store, View, code_of, prefetch, to_str
from ..text.runs cimport all_have
from ..text.table cimport Table


@cython.final
cdef class WordCounts:
    cdef Table words
    cdef View starts  # of each word's part of the next two
    cdef View columns, values
    cdef readonly list starters  # the words that are seldom names, and often first
    # For each word with habits, those below a part of its fingerprint. The first stage reads
    # this for every candidate, so it is kept small enough for the processor's cache.
    cdef Store habits
    cdef Int mask
    cdef Int bare  # the row of the empty ending, which stands for any unknown word

    cdef Int _place(self, Int mark) noexcept nogil
    cdef void expect(self, Chars text, Int start, Int stop) noexcept nogil
    cdef void expect_counts(self, Chars folded, Ints starts, Int count, Ints rows) noexcept nogil
    cdef Int habits_of(self, Chars folded, Int size) noexcept nogil
    cdef Int read(self, Int row, Ints counts) noexcept nogil
    cdef Int count(self, Int row, Int column) noexcept nogil


@cython.final
cdef class WordList:
    cdef Table words
    cdef View bits

    cdef Int classes(self, Chars text, Int start, Int stop) noexcept nogil


@cython.final
cdef class Knowledge:
    cdef WordCounts lexicon
    cdef WordList abbreviations
    cdef WordList endings  # of abbreviations, without their hyphen
    cdef WordList word_classes
    cdef Int settings  # a bit for each of SETTINGS
    cdef Flag capital_nouns, ordinal_period, marked_by_spaces

    cdef Int abbreviation(self, Chars folded, Int size) noexcept nogil
