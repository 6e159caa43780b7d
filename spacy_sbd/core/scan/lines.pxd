cimport cython

from ..schema.keys cimport Change, Item, LineCase, LineEnd, Wrapping
from ..schema.limits cimport DEEPEST_INDENT, LINE_REACH, NEXT_LINE_REACH, UNDECIDED
from ..schema.traits cimport END, QUOTING, Trait
from ..text.memory cimport Chars, Flag, Int, View
from ..text.runs cimport has, holds, is_small, repeats, run_of, run_until, strip_end
from .keys cimport Keys
from .lists cimport looks_like_marker, marker_end


cdef Int quoting_depth(Chars text, Int at) noexcept nogil
cdef Int indent_at(Chars text, Int at) noexcept nogil
cdef Int underline_end(Chars text, Int at, Flag closed) noexcept nogil


@cython.final
cdef class Lines:
    cdef Int start  # of its text
    cdef Int indent
    cdef LineEnd last_ending
    cdef Int width_1  # the lengths of the last three lines
    cdef Int width_2, width_3
    cdef Int widest  # of all earlier lines, though it fades
    cdef Wrapping wrapped
    cdef Int depth  # of quoting
    cdef Int item_column  # where the text starts after the latest list marker, or 0

    cdef void reset(self, Chars text, Int start) noexcept nogil
    cdef void _enter(self, Chars text, Int start) noexcept nogil
    cdef Int _marker_width(self, Chars text, Int end) noexcept nogil
    cdef Flag is_marker(self, Chars text, Int end) noexcept nogil
    cdef Int length(self, Int end) noexcept nogil
    cdef Flag stresses(self, Chars text, Int end, Int start, Int stop) noexcept nogil
    cdef void advance(self, Chars text, Int end, Int after) noexcept nogil
    cdef void spell(
        self, Keys keys, Chars text, Int end, Int after, Int word, Flag ahead
    ) noexcept nogil
