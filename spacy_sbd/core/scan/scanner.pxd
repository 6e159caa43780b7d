cimport cython

from ..schema.candidates cimport CERTAIN, Kind
from ..schema.limits cimport LOOK_BACK, SCAN_BLOCK, SLACK, TRAILING_REACH
from ..schema.regions cimport Progress, RegionKind
from ..schema.traits cimport QUOTING, Trait
from ..text.cleaning cimport Buffer
from ..text.memory cimport Flag, Int, StringView, heed_signals
from ..text.runs cimport has, strip_end
from .found cimport Found
from .judge cimport Judge
from .layout cimport Layout
from .paragraph cimport Paragraph
from .settings cimport ScanSettings


@cython.final
cdef class Scanner:
    cdef Buffer buffer
    cdef Layout layout
    cdef Paragraph paragraph
    cdef Flag in_paragraph, busy
    cdef Int reached

    cdef void restart(self) noexcept nogil
    cdef Found take(self, str piece, Flag last, Judge judge)
    cdef Int _read(self, StringView source, Int start, Int end, Flag last) except -1 nogil
    cdef Int _read_regions(self, Flag last) except -1 nogil
    cdef Int _close(self, Int start, Int stop) except -1 nogil
    cdef Int _close_quoting(self) except -1 nogil
    cdef Int _add_end(self, Int end) except -1 nogil
    cdef void _trim(self) noexcept nogil
