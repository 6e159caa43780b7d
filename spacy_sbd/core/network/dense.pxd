cimport cython
from libc.stdint cimport int16_t, int32_t

from ..text.memory cimport Int, Ints, View

cdef enum:
    PANEL = 32


@cython.final
cdef class Dense:
    cdef readonly Int inputs, outputs
    cdef Int padded  # the outputs, in whole panels
    cdef View _weights, _bias
    cdef int _path

    cdef void apply(self, Ints inputs, Int shift, Ints out, Int at) noexcept nogil
    cdef void apply_part(
        self, Ints inputs, Int start, Int first, Int count, Ints out, Int at
    ) noexcept nogil
    cdef void total(self, Ints parts, Ints starts, Int count, Int shift, Ints out) noexcept nogil
    # For residual.pyx. Rows of an even length go in, and rows of `padded` sums come out.
    cdef void multiply(self, const int16_t* rows, Int count, int32_t* sums) noexcept nogil
    cdef void round_sums(
        self, const int32_t* sums, Int count, int shift, bint rectify, int16_t* out
    ) noexcept nogil
