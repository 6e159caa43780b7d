"""The integer product, for the compiler. `dense.py` documents each name."""

cimport cython
from libc.string cimport memcpy

import numpy as np

from .packing import check_inputs, check_layer, check_shift, pack

cdef extern from "product.h" nogil:
    enum: SBD_MOST_ACTIVE, SBD_MOST_INPUTS
    int sbd_best_path()
    void sbd_sums(
        int, const int16_t*, size_t, size_t, const int16_t*, const int32_t*, size_t, int32_t*
    )
    void sbd_round_on(int, const int32_t*, size_t, int, int32_t, int16_t*)
    void sbd_steps(const float*, size_t, float, int16_t*)
    void sbd_layer(int, const int16_t*, size_t, const int16_t*, const int32_t*, size_t, int32_t*)

PATHS = ("portable", "avx2", "avx512", "vnni")[: sbd_best_path() + 1]


@cython.final
cdef class Dense:
    def __cinit__(self, weights, bias, path=PATHS[len(PATHS) - 1]):
        check_layer(weights, bias)
        self.inputs, self.outputs = weights.shape
        weights, bias = pack(weights, bias)
        self._weights, self._bias, self.padded = View(weights, 2), View(bias), len(bias)
        self._path = PATHS.index(path)

    def _padded_sums(self, inputs):
        check_inputs(inputs, self.inputs)
        if self.inputs % 2:
            inputs = np.pad(inputs, ((0, 0), (0, 1)))
        cdef Int count = len(inputs)
        result = np.empty((count, self.padded), np.int32)
        cdef View rows = View(np.require(inputs, None, "CA"), 2), out = View(result, 4, True)
        with nogil:
            self.multiply(<int16_t*>rows.items, count, out.ints)
        return result

    def __call__(self, inputs):
        return self._padded_sums(inputs)[:, : self.outputs]

    def rounded(self, inputs, int shift, bint rectify=False):
        check_shift(shift)
        padded = self._padded_sums(inputs)
        result = np.empty(padded.shape, np.int16)
        cdef View sums = View(padded), out = View(result, 2, True)
        self.round_sums(sums.ints, sums.size, shift, rectify, <int16_t*>out.items)
        return result[:, : self.outputs]

    cdef void apply(self, Ints inputs, Int shift, Ints out, Int at) noexcept nogil:
        cdef int16_t row[SBD_MOST_INPUTS + 1]
        for column in range(self.inputs):
            row[column] = <int16_t>inputs[column]
        self._put(row, shift, out + at)

    cdef void embed(self, Floats row, Int scale, Int shift, Store kept, Int at) noexcept nogil:
        cdef int16_t steps[SBD_MOST_INPUTS + 1]
        cdef int32_t sums[SBD_MOST_INPUTS]
        sbd_steps(row, self.inputs, scale, steps)
        self.sparse_sums(steps, sums)
        self.round_sums(sums, self.outputs, shift, True, <int16_t*>kept.items + at)

    cdef void apply_kept(
        self, Store kept, Ints entries, Int width, Int shift, Ints out
    ) noexcept nogil:
        cdef int16_t row[SBD_MOST_INPUTS + 1]
        cdef int16_t* source = <int16_t*>kept.items
        for slot in range(self.inputs // width):
            memcpy(&row[slot * width], source + entries[slot] * width, width * sizeof(int16_t))
        self._put(row, shift, out)

    cdef void sparse_sums(self, int16_t* row, int32_t* sums) noexcept nogil:
        row[self.inputs] = 0
        sbd_layer(
            self._path, row, (self.inputs + 1) // 2, <int16_t*>self._weights.items,
            self._bias.ints, self.outputs, sums,
        )

    cdef void _put(self, int16_t* row, Int shift, Ints out) noexcept nogil:
        """Write a row's outputs. The row is then spent."""
        cdef int32_t sums[SBD_MOST_INPUTS]
        self.sparse_sums(row, sums)
        if not shift:
            memcpy(out, sums, self.outputs * sizeof(int32_t))
            return
        self.round_sums(sums, self.outputs, shift, True, row)
        for column in range(self.outputs):
            out[column] = row[column]

    cdef void multiply(self, const int16_t* rows, Int count, int32_t* sums) noexcept nogil:
        sbd_sums(
            self._path, rows, count, (self.inputs + 1) // 2, <int16_t*>self._weights.items,
            self._bias.ints, self.padded // PANEL, sums,
        )

    cdef void round_sums(
        self, const int32_t* sums, Int count, int shift, bint rectify, int16_t* out
    ) noexcept nogil:
        sbd_round_on(self._path, sums, count, shift, 0 if rectify else -SBD_MOST_ACTIVE, out)
