cimport cython

from ..scan.sieve cimport closing_bit, opening_bit
from ..schema.gaps cimport EDGE_LENGTHS, KEY_BITS, USE_BITS, Edge, Use
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Int, Store, View, code_of
from ..text.runs cimport folded_char, has
from ..text.spelling cimport Spelling


cdef Int first_word_end(Chars text, Int start, Int limit) noexcept nogil
cdef Int last_word_start(Chars text, Int floor, Int stop) noexcept nogil


@cython.final
cdef class EdgeTable:
    cdef Store slots  # an edge's key, plus one, above its values; or zero
    cdef Int mask

    cdef Int _slot(self, Int key) noexcept nogil
    cdef Int whole(self, Chars text, Int start, Int stop) noexcept nogil
    cdef Int longest(self, Int edge, Chars text, Int start, Int stop) noexcept nogil
