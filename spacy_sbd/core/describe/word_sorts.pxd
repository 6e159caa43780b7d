cimport cython

from ..scan.lists cimport looks_like_marker
from ..schema.categories cimport Abbreviation, Habit
from ..schema.first_stage cimport LeftSort, RightSort
from ..schema.traits cimport Trait
from ..text.memory cimport Char, Chars, Flag, Int
from ..text.runs cimport has, is_small, run_of
from ..text.spelling cimport Spelling
from .knowledge cimport Knowledge


@cython.final
cdef class WordSorter:
    cdef Knowledge known
    cdef Spelling word

    cdef Int left(self, Chars text, Int start, Int stop) except -1 nogil
    cdef Int _word_sort(self, Chars text, Int start, Int stop) except -1 nogil
    cdef Int right(self, Chars text, Int start, Int stop) except -1 nogil
    cdef Int _prefixed_sort(self, Chars text, Int start, Int stop) noexcept nogil
    cdef Flag _is_code(self, Chars text, Int start, Int end, Int stop) noexcept nogil
