# What the core is written in, for the compiler. primitives.py documents each name.

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBuffer_Release, PyObject_GetBuffer
from cpython.unicode cimport (
    PyUnicode_4BYTE_KIND, PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND
)
from libc.math cimport llrint, sqrt
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memmove

import numpy as np

from spacy_sbd.core import packing

cdef extern from "product.h" nogil:
    enum: SBD_PANEL, SBD_MOST_ACTIVE
    void SBD_PREFETCH(const void*)
    int sbd_best_path()
    void sbd_sums(
        int, const int16_t*, size_t, size_t, const int16_t*, const int32_t*, size_t, int32_t*
    )
    void sbd_round_all(const int32_t*, size_t, int, int32_t, int16_t*)
    void sbd_layer(
        int, const int32_t*, size_t, size_t, size_t, const int16_t*, const int32_t*, size_t, int,
        int32_t*,
    )
    void sbd_total(
        int, const int32_t*, const int32_t*, size_t, const int32_t*, size_t, int, int32_t*
    )

cdef extern from * nogil:
    """
    /* For the sanitizers, a small store has no spare room in which a stray index could hide. */
    #ifdef SBD_TIGHT
    #define sbd_spare(count) ((count) < 20000 ? 0 : (count) / 2)
    #else
    #define sbd_spare(count) ((count) / 2)
    #endif
    """
    long long sbd_spare(long long)

ctypedef long long Int
ctypedef bint Flag
ctypedef Py_UCS4 Char
ctypedef const char* Ascii
ctypedef Py_UCS4* Chars
ctypedef int32_t* Ints
ctypedef long long* Longs
ctypedef float* Floats

PATHS = ("portable", "avx2", "avx512", "vnni")[: sbd_best_path() + 1]


cdef inline double single(double value) noexcept nogil:
    return <float>value


cdef inline Int nearest(double value) noexcept nogil:
    return llrint(value)


cdef inline Int code_of(Char letter) noexcept nogil:
    return <Int>letter


cdef inline Char as_char(Int code) noexcept nogil:
    return <Char>code


cdef inline Flag starts_with(Chars text, Int at, Ascii word) noexcept nogil:
    cdef Int index = 0
    while word[index]:
        if text[at + index] != <Char>word[index]:
            return False
        index += 1
    return True


cdef inline str to_str(Chars text, Int start, Int stop):
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text + start, stop - start)


cdef inline void move_chars(Chars source, Int start, Chars target, Int at, Int count) noexcept nogil:
    memmove(target + at, source + start, count * sizeof(Char))


cdef inline void prefetch(Ints items, Int at) noexcept nogil:
    SBD_PREFETCH(items + at)


@cython.final
@cython.freelist(16)
cdef class Store:
    cdef Chars chars
    cdef Ints ints
    cdef Longs longs
    cdef Floats floats
    cdef Int _count, _size

    def __cinit__(self, Int count, Flag wide=False):
        self._size = 8 if wide else 4
        self._take(calloc(max(count, 1), self._size), count)

    def __dealloc__(self):
        free(self.ints)

    cdef Int _take(self, void* memory, Int count) except -1 nogil:
        if memory == NULL:
            raise MemoryError
        self.chars, self.ints = <Chars>memory, <Ints>memory
        self.longs, self.floats = <Longs>memory, <Floats>memory
        self._count = count
        return 0

    cdef inline Int reserve(self, Int count) except -1 nogil:
        if count > self._count:
            count = max(count, self._count + sbd_spare(self._count))
            self._take(realloc(self.ints, count * self._size), count)
        return 0


@cython.final
cdef class View:
    cdef Ints ints
    cdef const int32_t[::1] _array

    def __cinit__(self, array):
        self._array = array
        self.ints = <Ints>&self._array[0]


@cython.final
@cython.freelist(4)
cdef class Wide:
    cdef Longs longs
    cdef Int size
    cdef Py_buffer _buffer

    def __cinit__(self, array):
        PyObject_GetBuffer(array, &self._buffer, PyBUF_CONTIG)
        self.longs, self.size = <Longs>self._buffer.buf, self._buffer.len // sizeof(Int)

    def __dealloc__(self):
        PyBuffer_Release(&self._buffer)


@cython.final
cdef class Rows:
    cdef float[:, ::1] _array
    cdef Int _count

    def __cinit__(self, array):
        self._array = array

    cdef void append(self, Floats values) noexcept:
        if self._count < self._array.shape[0]:
            memmove(&self._array[self._count, 0], values, self._array.shape[1] * sizeof(float))
            self._count += 1


@cython.final
@cython.freelist(4)
cdef class Source:
    cdef object _text
    cdef void* _data
    cdef int _width
    cdef Int size

    def __cinit__(self, text):
        self.size = str.__len__(text) if type(text) is not str else len(<str>text)
        self._text, self._data, self._width = text, PyUnicode_DATA(text), PyUnicode_KIND(text)

    cdef void copy(self, Int start, Int stop, Chars target, Int at) noexcept nogil:
        cdef Int index
        cdef const uint8_t* narrow = <uint8_t*>self._data + start
        cdef const uint16_t* middling
        target += at
        if self._width == 1:
            for index in range(stop - start):
                target[index] = narrow[index]
        elif self._width == 2:
            middling = <uint16_t*>self._data + start
            for index in range(stop - start):
                target[index] = middling[index]
        else:
            move_chars(<Chars>self._data, start, target, 0, stop - start)


@cython.final
cdef class Dense:
    cdef readonly Int inputs, outputs
    cdef const int16_t[::1] _weights
    cdef const int32_t[::1] _bias
    cdef int _path

    def __cinit__(self, weights, bias, path=PATHS[len(PATHS) - 1]):
        packing.check_layer(weights, bias)
        self.inputs, self.outputs = weights.shape
        self._weights, self._bias = packing.pack(weights, bias)
        self._path = PATHS.index(path)

    cdef object _padded_sums(self, inputs):
        packing.check_inputs(inputs, self.inputs)
        if self.inputs % 2:
            inputs = np.pad(inputs, ((0, 0), (0, 1)))
        cdef const int16_t[:, ::1] rows = np.ascontiguousarray(inputs)
        result = np.empty((rows.shape[0], self._bias.shape[0]), np.int32)
        cdef int32_t[:, ::1] out = result
        with nogil:
            sbd_sums(
                self._path, &rows[0, 0], rows.shape[0], rows.shape[1] // 2, &self._weights[0],
                &self._bias[0], self._bias.shape[0] // SBD_PANEL, &out[0, 0],
            )
        return result

    def __call__(self, inputs):
        return self._padded_sums(inputs)[:, : self.outputs]

    def rounded(self, inputs, int shift, bint rectify=False):
        packing.check_shift(shift)
        padded = self._padded_sums(inputs)
        result = np.empty(padded.shape, np.int16)
        cdef const int32_t[:, ::1] sums = padded
        cdef int16_t[:, ::1] out = result
        cdef int32_t least = 0 if rectify else -SBD_MOST_ACTIVE
        sbd_round_all(&sums[0, 0], sums.shape[0] * sums.shape[1], shift, least, &out[0, 0])
        return result[:, : self.outputs]

    cdef inline void apply(self, Ints inputs, Int shift, Ints out, Int at) noexcept nogil:
        sbd_layer(
            self._path, inputs, 0, self.inputs, self.inputs, &self._weights[0], &self._bias[0],
            self.outputs, shift, out + at,
        )

    cdef inline void apply_part(
        self, Ints inputs, Int start, Int first, Int count, Ints out, Int at
    ) noexcept nogil:
        sbd_layer(
            self._path, inputs + start, first, count, self.inputs, &self._weights[0], NULL,
            self.outputs, 0, out + at,
        )

    cdef inline void total(
        self, Ints parts, Ints starts, Int count, Int shift, Ints out
    ) noexcept nogil:
        sbd_total(self._path, parts, starts, count, &self._bias[0], self.outputs, shift, out)
