cimport cython

from ..schema.limits cimport LEAD
from ..schema.traits cimport END, QUOTING, Trait
from .characters cimport meet
from .memory cimport Char, Chars, Flag, Int, Store, StringView, View, as_char, code_of, move_chars
from .runs cimport has, run_of
from .skipping cimport skip_clean
from .table cimport Table


cdef struct Edit:
    Int offset  # in the clean text
    Int shift  # what must be added to any offset beyond it


@cython.final
cdef class Buffer:
    cdef Store store
    cdef Int size
    cdef Int base  # the buffer's offset in the clean text
    cdef Flag after_cr
    cdef Store edits
    cdef Int edit_count
    cdef Int shift  # what must be added before the first of them

    cdef void clear(self) noexcept nogil
    cdef Int append(self, StringView source, Int start, Int stop) except -1 nogil
    cdef Int _rewrite(self, Char ch, Int size) except -1 nogil
    cdef Int _join(self, Char accent, Int size) except -1 nogil
    cdef Flag _opens_line(self, Int at) noexcept nogil
    cdef Int _edit(self, Int offset, Int change) except -1 nogil
    cdef Int _shift_after(self, Int count) noexcept nogil
    cdef Int _edits_before(self, Int offset) noexcept nogil
    cdef Int restore(self, Int offset) noexcept nogil
    cdef void drop(self, Int count) noexcept nogil
