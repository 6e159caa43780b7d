cimport cython

from ..schema.candidates cimport MarkSort
from ..schema.traits cimport Trait
from ..text.memory cimport Char, Chars, Flag, Int, Store, code_of
from ..text.runs cimport index_in
from ..text.table cimport Table


@cython.final
cdef class ScanSettings:
    cdef Store sieve  # by a starter's first and middle letter and its size, a bit for its last letter
    cdef Table starters, quotatives
    cdef Store opening_quotes, kept_whole
    cdef Int alone  # the trait of characters that are tokens by themselves, if any
    cdef Flag always_break, never_break, hasty
    cdef Int notable  # the traits at which the scan stops
    cdef Flag marked_by_spaces
    cdef Flag skips_plain  # whether no plain character is a mark
    cdef Store marks  # the user's, the doubtful ones, and then the language's
    cdef Int own_count, doubtful_end

    cdef Flag is_starter(self, Chars text, Int start, Int stop) noexcept nogil
    cdef Int named_sort(self, Char ch) noexcept nogil
