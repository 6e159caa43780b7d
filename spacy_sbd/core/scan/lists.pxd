from ..schema.limits cimport LINE_REACH, LONGEST_MARKER, UNBOUNDED
from ..schema.traits cimport END, Trait
from ..text.memory cimport Char, Chars, Flag, Int, Store, as_char, code_of, move_chars
from ..text.runs cimport all_have, has, repeats, run_of, starts_with, value_of


cdef Flag looks_like_marker(Chars text, Int start, Int stop) noexcept nogil
cdef Int marker_end(Chars text, Int at) noexcept nogil
cdef Int after_markers(Chars text, Int at) noexcept nogil
cdef Int next_marker(Chars text, Int at, Chars out) noexcept nogil
