from ..schema.categories cimport NUMBER_TAG
from ..schema.marks cimport Punctuation
from ..schema.traits cimport CLASS_AT, END, FOLDED_AT, QUOTING, VALUE_AT, Trait
from .memory cimport Chars, Int, code_of


cdef Int ENTRIES[0x110000]  # by code point, as schema/traits.py lays them out


cdef Int meet(Chars text, Int start, Int stop) except -1 nogil
