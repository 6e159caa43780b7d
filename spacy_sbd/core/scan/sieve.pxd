cimport cython

from ..schema.gaps cimport SIEVE_BITS
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int, View, code_of
from ..text.runs cimport folded_char, has


cdef Int opening_bit(Chars text, Int at) noexcept nogil
cdef Int closing_bit(Chars text, Int stop) noexcept nogil


@cython.final
cdef class GapSieve:
    cdef View bits
    cdef Flag by_capitals, by_endings

    cdef Flag _is_set(self, Int bit) noexcept nogil
    cdef Flag passes_capital(self, Chars text, Int word) noexcept nogil
    cdef Flag may_open(self, Chars text, Int word) noexcept nogil
    cdef Int next_gap(self, Chars text, Int at, Int limit, Int wanted) noexcept nogil
