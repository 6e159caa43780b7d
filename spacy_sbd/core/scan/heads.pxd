from ..schema.candidates cimport MarkSort
from ..schema.limits cimport RIGHT_REACH
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int, code_of
from ..text.runs cimport (
    any_has, has, holds, is_ascii_letter, is_ascii_lower, is_nondigit, repeats, run_of, run_until,
    starts_with
)
from .enclosures cimport is_address
from .tails cimport line_break_tag_end, mouth_end, opens_name
from .tokens cimport token_end, token_start


cdef Int head_end(Chars text, Int at) noexcept nogil
cdef Int mark_sort(Chars text, Int start, Int head, Int end, Int named) noexcept nogil
cdef Flag is_typed_mark(Chars text, Int at) noexcept nogil
cdef Int named_head_end(Chars text, Int first, Int at) noexcept nogil
cdef Flag may_start_sentence(Chars text, Int at) noexcept nogil
cdef Flag lacks_space(Chars text, Int start, Int end) noexcept nogil
cdef Flag is_inner(Chars text, Int first, Int start, Int end) noexcept nogil
cdef Flag is_dotted_name(Chars text, Int first, Int start, Int end) noexcept nogil
cdef Flag is_label(Chars text, Int item, Int end) noexcept nogil
