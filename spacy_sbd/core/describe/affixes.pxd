from ..scan.tails cimport mouth_end
from ..schema.limits cimport UNBOUNDED
from ..schema.marks cimport Punctuation
from ..schema.traits cimport END, Trait
from ..text.memory cimport Chars, Int
from ..text.runs cimport has, is_ascii_letter, punctuation_class, run_of, run_until, starts_with


cdef Int word_start(Chars text, Int stop) noexcept nogil
cdef Int word_end(Chars text, Int start, Int stop) noexcept nogil
cdef Int take_classes(Chars text) noexcept nogil
