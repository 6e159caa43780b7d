from ..schema.candidates cimport UNSETTLED
from ..schema.keys cimport SLOT_COUNT, KeyKind
from ..text.memory cimport Chars, Int, code_of, to_str
from .keys cimport Keys
from .site cimport Site


cdef class Judge:
    cdef Keys keys

    cdef Int settle(self, Chars text, Site site) except -1 nogil
    cdef Int judge(self) except -1 nogil


cdef class Recorder(Judge):
    cdef list seen

    cdef Int judge(self) except -1 nogil
