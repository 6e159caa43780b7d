# skipping.py documents each name.

from .memory cimport Chars, Int

cdef extern from "skipping.h" nogil:
    Int skip_plain "sbd_skip_plain" (Chars text, Int at, Int limit)
    Int skip_clean "sbd_skip_clean" (Chars text, Int at, Int limit)
    Int skip_line "sbd_skip_line" (Chars text, Int at, Int limit)
    Int skip_unlike "sbd_skip_unlike" (Chars text, Int at, Int limit, Int word, Int size)
