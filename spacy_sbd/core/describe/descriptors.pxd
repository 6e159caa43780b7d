cimport cython

from ..schema.categories cimport TAG_COUNT, Usage
from ..schema.descriptor cimport COLUMN_COUNT, Column, Rate, Shape
from ..schema.keys cimport KeyKind
from ..schema.limits cimport UNBOUNDED
from ..schema.traits cimport END, Trait
from ..text.memory cimport Chars, Flag, Floats, Int, Ints, Store, View, code_of, put, single, sqrt
from ..text.runs cimport has, holds, punctuation_class, run_until
from ..text.spelling cimport Spelling
from .affixes cimport take_classes, word_end, word_start
from .knowledge cimport Knowledge
from .priors cimport PhraseEdges, PriorFinder
from .shapes cimport flag_forms, flag_length, flag_shape


@cython.final
cdef class KeyDescriber:
    cdef Knowledge known
    cdef PriorFinder finder
    cdef PhraseEdges edges
    cdef Spelling token, word, affix

    cdef Int describe(self, Chars key, Int start, Int stop, Floats row) except -1 nogil
    cdef void _flag_fields(
        self, Chars key, Int start, Int stop, Ints firsts, Floats row
    ) noexcept nogil
    cdef Int _flag_affix(
        self, Chars text, Int start, Int stop, Int first, Floats row
    ) except -1 nogil
    cdef Int _describe_token(
        self, Chars key, Int key_start, Int key_stop, Floats row
    ) except -1 nogil
    cdef void _write_rates(self, Floats row) noexcept nogil
    cdef void _describe_phrase(self, Floats row) noexcept nogil
    cdef Int _flag_word(self, Floats row) except -1 nogil
