cimport cython

from ..schema.limits cimport DEEPEST_INDENT, LOOK_BACK, SCAN_BLOCK, SLACK, TRAILING_REACH
from ..schema.regions cimport Progress, RegionKind
from ..schema.traits cimport END, Trait
from ..text.cleaning cimport Buffer
from ..text.memory cimport Chars, Flag, Int, StringView, heed_signals
from ..text.runs cimport has, repeats, run_of, strip_end
from .fences cimport next_break
from .layout cimport Layout
from .lines cimport quoting_depth, underline_end
from .lists cimport after_markers, marker_end


@cython.final
cdef class RegionScanner:
    cdef Buffer buffer
    cdef Layout layout
    cdef list found
    cdef Int position  # where the search for a line goes on
    cdef Int line_count  # of the region that is being read, or 0 between two
    cdef RegionKind kind
    cdef Int start  # this and `body` are offsets in the caller's text
    cdef Int body, quoting

    cdef void _read(self, Flag last)
    cdef void _read_lines(self, Chars text, Int stop, Flag closed)
    cdef void _take_line(self, Chars text, Int line)
    cdef void _open(self, Chars text, RegionKind kind, Int start, Int marker)
    cdef void _close(self, Chars text, Int stop)
