# memory.py documents each name.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memmove

cdef extern from * nogil:
    """
    #ifdef __GNUC__
    /* Without the empty asm, GCC drops every call to a function that only prefetches. */
    #define SBD_PREFETCH(at) do { __builtin_prefetch(at); __asm__ volatile(""); } while (0)
    #else
    #define SBD_PREFETCH(at) ((void)0)
    #endif
    """
    void SBD_PREFETCH(const void*)

cdef extern from "<math.h>" nogil:
    double sqrt(double)

ctypedef int64_t Int
ctypedef bint Flag
ctypedef Py_UCS4 Char
ctypedef const char* Ascii
ctypedef Py_UCS4* Chars
ctypedef int32_t* Ints
ctypedef Int* Longs
ctypedef float* Floats


cdef inline double single(double value) noexcept nogil:
    return <float>value

cdef inline Int code_of(Char ch) noexcept nogil:
    return <Int>ch

cdef inline Char as_char(Int code) noexcept nogil:
    return <Char>code

cdef inline str to_str(Chars text, Int start, Int stop):
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text + start, stop - start)

cdef inline void move_chars(Chars source, Int start, Chars target, Int at, Int count) noexcept nogil:
    memmove(target + at, source + start, count * sizeof(Char))

cdef inline void put(Floats row, Int column, float value) noexcept nogil:
    row[column] = value

cdef inline void prefetch(Ints items, Int at) noexcept nogil:
    SBD_PREFETCH(items + at)

cdef inline int heed_signals(Int turn) except -1:
    return 0 if turn & 0xFFFF else PyErr_CheckSignals()


@cython.final
cdef class Store:
    cdef void* items
    cdef Chars chars
    cdef Ints ints
    cdef Longs longs
    cdef Floats floats
    cdef Int _count, _item_size

    cdef int _take(self, void* memory, Int count) except -1 nogil
    cdef int _grow(self, Int count) except -1 nogil

    cdef inline int reserve(self, Int count) except -1 nogil:
        return self._grow(count) if count > self._count else 0


@cython.final
cdef class View:
    cdef void* items
    cdef Ints ints
    cdef Longs longs
    cdef Int size
    cdef Py_buffer _buffer

    cdef void put_floats(self, Int at, Floats values, Int count) noexcept nogil


@cython.final
cdef class StringView:
    cdef object _text
    cdef void* _data
    cdef int _width
    cdef Int size

    cdef void copy(self, Int start, Int stop, Chars target, Int at) noexcept nogil
