from ..schema.candidates cimport UNSETTLED
from ..schema.keys cimport KeyKind
from ..text.memory cimport Chars, Int, code_of, to_str
from .found cimport Found
from .keys cimport Keys
from .sieve cimport GapSieve
from .site cimport Site


cdef class Judge:
    cdef Keys keys
    cdef GapSieve sieve

    cdef Int settle(self, Chars text, Site site) except -1 nogil
    cdef Int defer(self, Int index) noexcept nogil
    cdef Int judge(self, Found found) except -1 nogil
    cdef Int judge_gap(self, Chars text, Site site, Int end, Int word) except -1 nogil


cdef class Recorder(Judge):
    cdef list seen

    cdef Int judge(self, Found found) except -1 nogil
