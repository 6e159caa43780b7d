cimport cython

from .memory cimport Chars, Flag, Int, Ints, Store, StringView, code_of, move_chars, prefetch
from .runs cimport same_chars


@cython.final
cdef class Table:
    cdef readonly Int count
    cdef Int mask
    cdef Store slots  # an entry's hash above its place in `letters`, or zero
    cdef Store sieve  # four bits a slot, set by hash. Most absent words need nothing larger read
    cdef Store letters  # for each entry its number and size, and at its place its characters
    cdef Int used
    cdef Int longest  # no entry has more characters

    cdef Int find(self, Chars text, Int start, Int stop) noexcept nogil
    cdef void find_all(self, Chars text, Ints starts, Int count, Ints entries) noexcept nogil
    cdef Int add(self, Chars text, Int start, Int stop) except -1 nogil
    cdef void _append(self, Int place, Int stop) noexcept nogil
    cdef void _enter(self, Int place, Int stop) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef Int _slot(self, Chars text, Int start, Int stop, Int hashed) noexcept nogil
    cdef Int _grow(self, Int wanted) except -1 nogil
