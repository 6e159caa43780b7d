cimport cython

from .memory cimport Int, Store, StringView, View, move_chars, prefetch, to_str


@cython.final
cdef class Speller:
    cdef Store slots, out
    cdef Int mask

    cdef Int _spell(self, Int orth, object word, Store out, Int at)
