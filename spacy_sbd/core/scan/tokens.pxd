cimport cython

from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int
from ..text.runs cimport any_has, has, run_of, strip_end


cdef Int token_end(Chars text, Int at, Int limit, Int alone) noexcept nogil
cdef Int token_start(Chars text, Int floor, Int end, Int alone) noexcept nogil
cdef Int count_tokens(Chars text, Int at, Int stop, Int alone, Int most) noexcept nogil


@cython.final
cdef class Horizon:
    cdef Flag fruitless
    cdef Int searched  # the end of the text at that search

    cdef Int find(self, Chars text, Int position, Int stop, Int wanted, Int alone) noexcept nogil
