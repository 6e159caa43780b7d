cimport cython

from ..schema.candidates cimport CERTAIN, UNSETTLED, Kind, MarkSort
from ..schema.gaps cimport LEAST_REPORTED
from ..schema.limits cimport (
    DEEPEST_INDENT, LINE_REACH, LONGEST_MARKER, NEXT_LINE_REACH, TRAILING_REACH, UNDECIDED
)
from ..schema.traits cimport END, Trait
from ..text.cleaning cimport Buffer
from ..text.memory cimport Chars, Flag, Int, Store
from ..text.runs cimport has, index_in, run_of, run_until, same_chars, starts_with, strip_end
from ..text.skipping cimport skip_plain
from .enclosures cimport formula_end, markup_end, opens_display, pair_end
from .found cimport Found
from .heads cimport (
    head_end, is_dotted_name, is_inner, is_label, is_typed_mark, lacks_space, mark_sort,
    may_start_sentence, named_head_end
)
from .judge cimport Judge
from .lines cimport underline_end
from .lists cimport next_marker
from .settings cimport ScanSettings
from .site cimport Site
from .tails cimport dash_end, loose_quote_end, tail_end
from .tokens cimport Horizon, token_end


@cython.final
cdef class Paragraph:
    cdef ScanSettings settings
    cdef Buffer buffer
    cdef Site site
    cdef Horizon horizon
    cdef Judge judge
    cdef Found found
    cdef Int position  # where the search for events goes on
    cdef Int limit  # no event that ends beyond this is taken
    cdef Int stop
    cdef Flag closed  # whether the paragraph ends at `stop`
    cdef Int proposed  # the end of the last candidate
    cdef Int protected  # no candidate ends before this
    cdef Int underline  # the end of the latest heading's
    cdef Int last  # the last candidate's offset in the clean text
    cdef Store marker  # of the next item, if the paragraph opens a list
    cdef Int marker_size  # -1 until the paragraph's start has been read

    cdef void report_to(self, Judge judge, Found found)
    cdef void reset(self, Int start) noexcept nogil
    cdef void shift(self, Int dropped) noexcept nogil
    cdef Int scan(self, Int stop, Flag closed) except -1 nogil
    cdef Int _take_events(self, Chars text) except -1 nogil
    cdef Int _take_event(self, Chars text, Int at) except -1 nogil
    cdef Int _capital(self, Chars text, Int at) except -1 nogil
    cdef Int _space(self, Chars text, Int at) except -1 nogil
    cdef Int _open_or_close(self, Chars text, Int at) noexcept nogil
    cdef Int _bare_line(self, Chars text, Int at) except -1 nogil
    cdef Int _mark(self, Chars text, Int start, Int head, Int named) except -1 nogil
    cdef Flag _is_joined(self, Chars text, Int start, Int end) noexcept nogil
    cdef Flag _is_marker(self, Chars text, Int start, Int end, Int named) noexcept nogil
    cdef Flag _opens_item(self, Chars text, Int end) noexcept nogil
    cdef void _end_line(self, Chars text, Int end, Int after) noexcept nogil
    cdef Int _propose_before(self, Chars text, Int word) except -1 nogil
    cdef Int _propose_gap(self, Chars text, Int end, Int word) except -1 nogil
    cdef Flag _is_also_gap(self, Chars text, Int start, Int word) noexcept nogil
    cdef Int _propose(
        self, Chars text, Kind kind, Int sort, Int start, Int end, Int after, Flag at_line_end
    ) except -1 nogil
