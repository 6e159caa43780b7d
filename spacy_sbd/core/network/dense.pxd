cimport cython
from libc.stdint cimport int16_t, int32_t

from ..text.memory cimport Floats, Int, Ints, Store, View

cdef enum:
    PANEL = 32


@cython.final
cdef class Dense:
    cdef readonly Int inputs, outputs
    cdef Int padded  # the outputs, in whole panels
    cdef View _weights, _bias
    cdef int _path

    cdef void apply(self, Ints inputs, Int shift, Ints out, Int at) noexcept nogil
    cdef void embed(self, Floats row, Int scale, Int shift, Store kept, Int at) noexcept nogil
    cdef void apply_kept(
        self, Store kept, Ints entries, Int width, Int shift, Ints out
    ) noexcept nogil
    cdef void sparse_sums(self, int16_t* row, int32_t* sums) noexcept nogil
    cdef void _put(self, int16_t* row, Int shift, Ints out) noexcept nogil
    # For residual.pyx. Rows of an even length go in, and rows of `padded` sums come out.
    cdef void multiply(self, const int16_t* rows, Int count, int32_t* sums) noexcept nogil
    cdef void round_sums(
        self, const int32_t* sums, Int count, int shift, bint rectify, int16_t* out
    ) noexcept nogil
