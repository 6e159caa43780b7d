# runs.py documents each name. These are inlined into every loop that uses them.

from libc.string cimport strlen

from ..schema.traits cimport CLASS_AT, END, FOLDED_AT, VALUE_AT, Trait
from .characters cimport ENTRIES
from .memory cimport Ascii, Char, Chars, Flag, Int, as_char, code_of


cdef inline Flag has(Char ch, Int traits) noexcept nogil:
    return ENTRIES[code_of(ch)] & traits != 0

cdef inline Flag is_nondigit(Char ch) noexcept nogil:
    return ENTRIES[code_of(ch)] & (Trait.ALNUM | Trait.DECIMAL) == Trait.ALNUM

cdef inline Flag is_small(Char ch) noexcept nogil:
    return has(ch, Trait.LOWER) and not 0x10D0 <= code_of(ch) <= 0x10FF

cdef inline Flag is_ascii_letter(Char ch) noexcept nogil:
    return code_of(ch) < 128 and has(ch, Trait.LETTER)

cdef inline Flag is_ascii_lower(Char ch) noexcept nogil:
    return code_of(ch) < 128 and has(ch, Trait.LOWER)

cdef inline Int punctuation_class(Char ch) noexcept nogil:
    return ENTRIES[code_of(ch)] >> CLASS_AT & 31

cdef inline Int value_of(Char ch) noexcept nogil:
    return ENTRIES[code_of(ch)] >> VALUE_AT & 31

cdef inline Char folded_char(Char ch) noexcept nogil:
    return as_char(ENTRIES[code_of(ch)] >> FOLDED_AT)

cdef inline Flag starts_with(Chars text, Int at, Ascii word) noexcept nogil:
    cdef Int done = 0
    while word[done] and text[at + done] == <Char>word[done]:
        done += 1
    return not word[done]

cdef inline Flag ends_with(Chars text, Int stop, Ascii word) noexcept nogil:
    cdef Int left = strlen(word)
    while left and text[stop - 1] == <Char>word[left - 1]:
        stop, left = stop - 1, left - 1
    return not left

cdef inline Flag same_chars(Chars one, Int start, Chars other, Int at, Int count) noexcept nogil:
    cdef Int done = 0
    while done < count and one[start + done] == other[at + done]:
        done += 1
    return done == count

cdef inline Int index_in(Chars chars, Char ch) noexcept nogil:
    cdef Int at = 0
    while chars[at] != END:
        if chars[at] == ch:
            return at
        at += 1
    return -1

cdef inline Int run_of(Chars text, Int at, Int traits, Int most) noexcept nogil:
    cdef Int limit = at + most
    while at < limit and has(text[at], traits):
        at += 1
    return at

cdef inline Int repeats(Chars text, Int at, Char ch, Int most) noexcept nogil:
    cdef Int limit = at + most
    while at < limit and text[at] == ch:
        at += 1
    return at

cdef inline Int run_until(Chars text, Int at, Char one, Char other, Int most) noexcept nogil:
    cdef Int limit = at + most
    while at < limit and text[at] != one and text[at] != other and text[at] != END:
        at += 1
    return at

cdef inline Int strip_end(Chars text, Int floor, Int at) noexcept nogil:
    while at > floor and has(text[at - 1], Trait.SPACE):
        at -= 1
    return at

cdef inline Flag holds(Chars text, Int start, Int stop, Char ch) noexcept nogil:
    while start < stop and text[start] != ch:
        start += 1
    return start < stop

cdef inline Flag any_has(Chars text, Int start, Int stop, Int traits) noexcept nogil:
    while start < stop and not has(text[start], traits):
        start += 1
    return start < stop

cdef inline Flag all_have(Chars text, Int start, Int stop, Int traits) noexcept nogil:
    return start < stop and run_of(text, start, traits, stop - start) == stop
