cimport cython

from ..schema.limits cimport (
    DEEPEST_INDENT, FENCE_LIMIT, LEAD, LONGEST_LINE, TRAILING_REACH, UNDECIDED
)
from ..schema.regions cimport Progress, RegionKind
from ..schema.traits cimport END, Trait
from ..text.memory cimport Char, Chars, Flag, Int
from ..text.runs cimport any_has, has, holds, repeats, run_of, run_until, strip_end
from .fences cimport closing_end, next_break, opening_end, unit_line
from .lines cimport indent_at, quoting_depth
from .lists cimport after_markers
from .tokens cimport count_tokens


@cython.final
cdef class Layout:
    cdef Int position  # where the search goes on; in a fence, which may yet be none, its start
    cdef Flag reading  # whether a region has begun
    cdef RegionKind kind  # a paragraph, a fence or a row
    cdef Int start, stop
    cdef Char fence  # what a fence opened with
    cdef Int fence_size
    cdef Flag bare  # whether it has no info string
    cdef Flag quoted  # whether it is in a block quote, and so must close within that
    cdef Flag listed  # or in a list's item
    cdef Int searched  # how far from `start` its end has been looked for
    cdef Int doubtful  # the same for the end of a line that may close it or open another, or 0

    cdef void clear(self) noexcept nogil
    cdef void shift(self, Int dropped) noexcept nogil
    cdef Progress advance(self, Chars text, Int size, Flag last) noexcept nogil
    cdef Flag _begin(self, Chars text, Int size, Flag last) noexcept nogil
    cdef Progress _read_paragraph(self, Chars text, Int size, Flag last) noexcept nogil
    cdef Progress _read_fence(self, Chars text, Int size, Flag last) noexcept nogil
    cdef Int _fence_length(self, Chars text, Int limit, Flag complete) noexcept nogil
    cdef Flag _follows_prose(self, Chars text, Int at) noexcept nogil
    cdef Flag _is_left_at(self, Chars text, Int at) noexcept nogil
