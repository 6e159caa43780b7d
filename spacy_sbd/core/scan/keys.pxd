cimport cython

from ..schema.keys cimport SLOT_COUNT, KeyKind
from ..text.memory cimport Char, Chars, Flag, Int, Store, as_char, move_chars


@cython.final
cdef class Keys:
    cdef Store letters
    cdef Store starts  # of each key, and the end of the last
    cdef Int count, size

    cdef Flag is_full(self) noexcept nogil
    cdef void begin(self, KeyKind kind) noexcept nogil
    cdef void finish(self) noexcept nogil
    cdef void add(self, KeyKind kind, Chars text, Int start, Int stop) noexcept nogil

    cdef inline void put(self, Char ch) noexcept nogil:
        self.letters.chars[self.size] = ch
        self.size += 1

    cdef inline void put_field(self, Int value) noexcept nogil:
        self.put(as_char(value))
