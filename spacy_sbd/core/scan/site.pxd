cimport cython

from ..schema.candidates cimport (
    AT_LINE_END, CASE_COUNT, PLACE_COUNT, Kind, MarkSort, Place, TextCase
)
from ..schema.keys cimport Bracket, KeyKind
from ..schema.limits cimport LEFT_REACH, LINE_REACH, RIGHT_REACH
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int, Store, View, move_chars
from ..text.runs cimport all_have, has, run_of, strip_end
from .history cimport Pairs, Recall
from .keys cimport Keys
from .lines cimport Lines
from .settings cimport ScanSettings
from .tokens cimport count_tokens, token_end, token_start


@cython.final
cdef class Site:
    cdef ScanSettings settings
    cdef Pairs pairs
    cdef Lines lines
    cdef Recall recall
    cdef Int first  # the paragraph's start
    cdef Int item_start  # of the line, or of a list's item in it
    cdef Int last_mark
    cdef Store first_word  # after the last mark
    cdef Int first_word_size  # 0 before the first mark
    cdef Kind kind
    cdef Int sort  # a MarkSort
    cdef Int spot  # its index in PLACES
    cdef TextCase text_case
    cdef Int start  # of the mark, if there is one
    cdef Int end  # of its tail
    cdef Int after  # the end of the whitespace that was read after that
    cdef Flag at_line_end
    cdef Int left_start  # the tokens on either side, which are empty if there is none
    cdef Int left_stop, right_start, right_stop

    cdef void reset(self, Chars text, Int first) noexcept nogil
    cdef void shift(self, Int dropped) noexcept nogil
    cdef void move_to(self, Chars text, Kind kind, Int start, Int end, Int after) noexcept nogil
    cdef Place _place(self) noexcept nogil
    cdef Flag is_quoted_on(self, Chars text) noexcept nogil
    cdef Int situation(self) noexcept nogil
    cdef void leave(self, Chars text) noexcept nogil
    cdef void spell(self, Keys keys, Chars text, Flag next_line) noexcept nogil
    cdef void _spell_left(self, Keys keys, Chars text, Int stop, Int count) noexcept nogil
    cdef void _spell_right(self, Keys keys, Chars text) noexcept nogil
    cdef void _spell_first_word(self, Keys keys, Chars text) noexcept nogil
    cdef Int words_in_line(self, Chars text) noexcept nogil
    cdef void _spell_context(self, Keys keys, Chars text) noexcept nogil
