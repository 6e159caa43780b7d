cimport cython

from ..schema.candidates cimport TextCase
from ..schema.keys cimport Bracket, LeftSeen, Opening, Quotation, RightSeen, Start
from ..schema.traits cimport Trait
from ..text.memory cimport Char, Chars, Flag, Int, Store, code_of
from ..text.runs cimport folded_char, has, index_in, is_small, run_of, same_chars
from ..text.skipping cimport skip_unlike


cdef struct OpenBracket:
    Int position
    Flag fresh


@cython.final
cdef class Recall:
    cdef Int first, last_capital
    cdef Start last_start  # how the last plain sentence began, if one has
    cdef Start earlier_start
    cdef Store candidates  # a ring of the latest
    cdef Int count

    cdef void reset(self, Chars text, Int first) noexcept nogil
    cdef void shift(self, Int dropped) noexcept nogil
    cdef void note_start(self, Char ch) noexcept nogil
    cdef void note_candidate(self, Int at) noexcept nogil
    cdef Int starts_field(self) noexcept nogil
    cdef TextCase case_field(self, Chars text, Int at) noexcept nogil
    cdef Int _floor(self, Int at) noexcept nogil
    cdef LeftSeen left_field(self, Chars text, Int start, Int stop) noexcept nogil
    cdef Int right_field(self, Chars text, Int mark, Int start, Int stop) noexcept nogil


@cython.final
cdef class Pairs:
    cdef Flag quoted
    cdef Flag fresh  # whether that quotation is
    cdef Opening opened  # of the last quotation
    cdef Flag loose_single  # whether a single quote with a space on each side is open
    cdef Int depth
    cdef Store brackets  # of OpenBracket, the innermost last
    cdef Quotation closed_quotation  # what the present mark's tail has closed
    cdef Bracket closed_bracket

    cdef void reset(self) noexcept nogil
    cdef void leave_mark(self) noexcept nogil
    cdef void shift(self, Int dropped) noexcept nogil
    cdef Flag opens(self, Chars text, Int at, Int first, Chars opening_quotes) noexcept nogil
    cdef void follow(self, Chars text, Int at, Flag opens, Flag fresh) noexcept nogil
    cdef void close(self, Chars text, Int start, Int stop) noexcept nogil
    cdef Quotation quotation_field(self) noexcept nogil
    cdef Opening opening_field(self) noexcept nogil
    cdef Bracket bracket_field(self, Int at) noexcept nogil
