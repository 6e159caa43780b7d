"""The core's memory, for the compiler. `memory.py` documents each name."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport calloc, free, realloc

cdef extern from * nogil:
    """
    /* For the sanitizers, a small store has no spare room in which a stray index could hide. */
    #ifdef SBD_TIGHT
    #define sbd_spare(count) ((count) < 20000 ? 0 : (count) / 2)
    #else
    #define sbd_spare(count) ((count) / 2)
    #endif
    """
    Int sbd_spare(Int)


@cython.final
@cython.freelist(16)
cdef class Store:
    def __cinit__(self, Int count, Int item_size=4):
        self._item_size = item_size
        self._take(calloc(max(count, 1), item_size), count)

    def __dealloc__(self):
        free(self.items)

    cdef int _take(self, void* memory, Int count) except -1 nogil:
        if memory == NULL:
            raise MemoryError
        self.items, self.chars, self.ints = memory, <Chars>memory, <Ints>memory
        self.longs, self.floats = <Longs>memory, <Floats>memory
        self._count = count
        return 0

    cdef int _grow(self, Int count) except -1 nogil:
        count = max(count, self._count + sbd_spare(self._count))
        return self._take(realloc(self.items, count * self._item_size), count)


@cython.final
@cython.freelist(4)
cdef class View:
    def __cinit__(self, array, Int item_size=4, Flag writable=False):
        PyObject_GetBuffer(array, &self._buffer, PyBUF_CONTIG if writable else PyBUF_CONTIG_RO)
        if self._buffer.itemsize != item_size:
            raise ValueError(f"an array with items of {item_size} bytes is needed")
        self.items, self.size = self._buffer.buf, self._buffer.len // item_size
        self.ints, self.longs = <Ints>self.items, <Longs>self.items

    def __dealloc__(self):
        PyBuffer_Release(&self._buffer)

    cdef void put_floats(self, Int at, Floats values, Int count) noexcept nogil:
        if at + count <= self.size:
            memmove(<Floats>self.items + at, values, count * sizeof(float))


@cython.final
@cython.freelist(4)
cdef class StringView:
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
