cimport cython

from ..scan.found cimport Found, Judged
from ..scan.scanner cimport Scanner
from ..scan.settings cimport ScanSettings
from ..schema.candidates cimport EVEN, Kind
from ..text.memory cimport Chars, Flag, Int, Store, StringView, heed_signals
from .judge cimport NetworkJudge


@cython.final
cdef class WholeScanner:
    cdef ScanSettings settings
    cdef list scanners, scorers
    cdef object new_scorer
    # A stretch between two boundaries is long with so many characters and words, which differ
    # if it ends at a mark; or else with `characters` and some bare words. It is not if it has
    # too many commas for its number of words. With no limits, no stretch is.
    cdef Int unmarked_size, unmarked_words, marked_size, marked_words, characters
    cdef list comma_shares

    cdef Flag _is_lengthy(self, str text, Int start, Int end, Flag marked)
