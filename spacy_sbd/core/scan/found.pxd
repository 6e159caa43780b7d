cimport cython

from ..schema.candidates cimport CERTAIN, Kind
from ..text.memory cimport Flag, Int, Store, heed_signals


cdef struct Judged:
    Int offset
    Kind kind
    int step  # its index in PROBABILITIES


@cython.final
cdef class Found:
    cdef Int count
    cdef Store store  # of Judged

    cdef Int add(self, Int offset, Kind kind, Int step) except -1 nogil
