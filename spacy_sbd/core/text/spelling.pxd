cimport cython

from ..schema.traits cimport END, Trait
from .characters cimport meet
from .memory cimport Chars, Int, Store, StringView, code_of, move_chars, to_str
from .runs cimport any_has, folded_char


@cython.final
cdef class Spelling:
    cdef Store store
    cdef Int size

    cdef Int copy(self, Chars text, Int start, Int stop) except -1 nogil
    cdef Int compose(self, Chars text, Int start, Int stop) except -1 nogil
    cdef Int take_folded(self, Chars text, Int start, Int stop) except -1 nogil
