from ..schema.limits cimport PAIR_LIMIT, UNDECIDED
from ..schema.traits cimport END, Trait
from ..text.memory cimport Ascii, Char, Chars, Flag, Int, Store
from ..text.runs cimport ends_with, has, index_in, is_ascii_letter, repeats, run_until, starts_with


cdef Flag opens_display(Chars text, Int at) noexcept nogil
cdef Int formula_end(Chars text, Int at, Flag closed) noexcept nogil
cdef Int markup_end(Chars text, Int at, Flag closed) noexcept nogil
cdef Int pair_end(Chars text, Int at, Int stop, Flag closed) noexcept nogil
cdef Flag is_address(Chars text, Int start, Int stop) noexcept nogil
