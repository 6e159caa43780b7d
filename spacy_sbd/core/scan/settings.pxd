cimport cython

from ..schema.candidates cimport MarkSort
from ..schema.traits cimport Trait
from ..text.memory cimport Char, Flag, Int, Store
from ..text.runs cimport index_in
from ..text.table cimport Table


@cython.final
cdef class ScanSettings:
    cdef Table starters
    cdef Store opening_quotes, kept_whole
    cdef Int alone  # the trait of characters that are tokens by themselves, if any
    cdef Flag always_break, never_break, hasty
    cdef Int notable  # the traits at which the scan stops
    cdef Flag marked_by_spaces
    cdef Store marks  # the user's, the doubtful ones, and then the language's
    cdef Int own_count, doubtful_end

    cdef Int named_sort(self, Char ch) noexcept nogil
