from ..schema.limits cimport DEEPEST_INDENT, LONGEST_LINE, UNDECIDED
from ..schema.traits cimport END, Trait
from ..text.memory cimport Char, Chars, Flag, Int, Store
from ..text.runs cimport has, repeats, run_of, run_until, strip_end
from ..text.skipping cimport skip_line
from .lists cimport after_markers


cdef Int next_break(Chars text, Int at, Int size) noexcept nogil
cdef Int opening_end(Chars text, Int at, Int line_end) noexcept nogil
cdef Int closing_end(Chars text, Int line, Char fence, Int size, Flag last) noexcept nogil
cdef Int unit_line(Chars text, Int line, Flag last) noexcept nogil
