from ..schema.traits cimport END, Trait
from ..text.memory cimport Char, Chars, Flag, Int
from ..text.runs cimport has, is_ascii_letter, is_ascii_lower, repeats, run_of, starts_with


cdef Int mouth_end(Chars text, Int at) noexcept nogil
cdef Flag opens_name(Chars text, Int at) noexcept nogil
cdef Int line_break_tag_end(Chars text, Int at) noexcept nogil
cdef Int tail_end(Chars text, Int at) noexcept nogil
cdef Int loose_quote_end(Chars text, Int at) noexcept nogil
cdef Int dash_end(Chars text, Int at) noexcept nogil
