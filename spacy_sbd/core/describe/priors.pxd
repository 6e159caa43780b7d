cimport cython

from ..schema.categories cimport (
    ABBREVIATION_TAG, CATEGORY_COUNT, LONGEST_ENDING, NOUN_CATEGORY, NUMBER_TAG, PROPER_CATEGORY,
    TAG_COUNT, USAGE_COUNT
)
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Floats, Int, Store, View, move_chars, single
from ..text.runs cimport all_have, any_has, has, holds, is_nondigit, starts_with, value_of
from ..text.spelling cimport Spelling
from .knowledge cimport WordCounts


@cython.final
cdef class PriorFinder:
    cdef WordCounts lexicon
    cdef Flag capital_nouns  # as in German, where a capital does not make a name
    cdef Spelling folded, part
    cdef Int row  # of the last word
    cdef Store counts  # in that row
    cdef Flag known  # whether that row is more than a guess
    cdef Int seen  # its occurrences in the lexicon's corpus; 0 for a guess

    cdef Int look_up(self, Chars word, Int size, Floats out) except -1 nogil
    cdef Int usage(self, Int which) noexcept nogil
    cdef Int _guess(self) except -1 nogil
    cdef Int _keep_main_part(self, Chars text, Int size) noexcept nogil
    cdef void _write_priors(self, Int fixed, Floats out) noexcept nogil
    cdef void _capitalise(self, Floats out) noexcept nogil


@cython.final
cdef class PhraseEdges:
    cdef WordCounts lexicon
    cdef Store key, counts

    cdef Int beginning(self, Chars phrase, Int size) noexcept nogil
    cdef Int ending(self, Chars phrase, Int size) noexcept nogil
    cdef Int _seen(self, Int first, Int stop) noexcept nogil
    cdef Int write_categories(self, Int row, Floats out) noexcept nogil
    cdef Int write_tags(self, Int row, Floats out) noexcept nogil
