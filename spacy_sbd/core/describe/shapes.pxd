from ..scan.lists cimport looks_like_marker
from ..schema.descriptor cimport Form, Shape
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Floats, Int, code_of, put
from ..text.runs cimport (
    all_have, any_has, has, holds, is_ascii_lower, is_small, repeats, starts_with, value_of
)


cdef void flag_length(Int size, Floats row) noexcept nogil
cdef void flag_shape(Chars word, Int size, Chars folded, Int folded_size, Floats row) noexcept nogil
cdef void flag_forms(Chars token, Int size, Int start, Int end, Floats row) noexcept nogil
