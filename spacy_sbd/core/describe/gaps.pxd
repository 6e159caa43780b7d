cimport cython

from ..scan.judge cimport Judge
from ..scan.sieve cimport GapSieve
from ..scan.site cimport Site
from ..scan.tokens cimport token_end, token_start
from ..schema.candidates cimport EVEN, LOGIT_STEPS
from ..schema.gaps cimport GAP_COLUMNS, TOKEN_COLUMNS, USE_BITS, Edge, Look, Setting, Use
from ..schema.keys cimport Bracket, RightSeen, Start
from ..schema.limits cimport LEFT_REACH, LONGEST_MARKER, RIGHT_REACH
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int, Ints, Store
from ..text.runs cimport has, run_of, strip_end
from .edges cimport EdgeTable, first_word_end, last_word_start


@cython.final
cdef class GapDescriber:
    cdef EdgeTable edges
    cdef Store row

    cdef Flag describe(self, Chars text, Site site, Int end, Int word) noexcept nogil
    cdef void _right_tokens(self, Chars text, Int first, Int first_end, Int alone) noexcept nogil
    cdef void _token(
        self, Chars text, Int at, Int start, Int stop, Int floor, Int limit
    ) noexcept nogil
    cdef void _words(
        self, Chars text, Int at, Int first, Int end, Int floor, Int last
    ) noexcept nogil
    cdef void _tail(self, Chars text, Int stop, Int end) noexcept nogil
    cdef void _stretch(self, Chars text, Int start, Int stop) noexcept nogil


cdef class GapRecorder(Judge):
    cdef GapDescriber describer
    cdef bytearray seen

    cdef Int settle(self, Chars text, Site site) except -1 nogil
    cdef Int judge_gap(self, Chars text, Site site, Int end, Int word) except -1 nogil
