cimport cython

from ..describe.edges cimport EdgeTable
from ..describe.gaps cimport GapDescriber
from ..scan.sieve cimport GapSieve
from ..scan.site cimport Site
from ..schema.candidates cimport EVEN
from ..schema.gaps cimport GAP_COLUMNS
from ..text.memory cimport Chars, Int, Store
from .dense cimport Dense


@cython.final
cdef class GapLayers:
    cdef GapSieve sieve
    cdef EdgeTable edges
    cdef Dense hidden, second, output


@cython.final
cdef class GapJudge:
    cdef GapLayers layers
    cdef GapDescriber describer
    cdef Store first, last  # the outputs of the hidden layers

    cdef Int step(self, Chars text, Site site, Int end, Int word) noexcept nogil
