cimport cython

from ..describe.descriptors cimport KeyDescriber
from ..describe.knowledge cimport Knowledge
from ..describe.word_sorts cimport WordSorter
from ..scan.found cimport Found, Judged
from ..scan.judge cimport Judge
from ..scan.keys cimport Keys
from ..scan.site cimport Site
from ..schema.candidates cimport EVEN, LOGIT_STEPS, UNSETTLED
from ..schema.descriptor cimport COLUMN_COUNT, Column
from ..schema.first_stage cimport LEFT_COUNT, RIGHT_COUNT, SETTLED
from ..schema.keys cimport SLOT_COUNT
from ..schema.traits cimport Trait
from ..text.memory cimport Chars, Flag, Int, Ints, Store, View, prefetch
from ..text.runs cimport folded_char, has
from ..text.spelling cimport Spelling
from ..text.table cimport Table
from .dense cimport Dense
from .gaps cimport GapJudge, GapLayers


@cython.final
cdef class WindowLayers:
    cdef Dense embed, hidden, second, output
    cdef View margins  # of the first stage
    cdef Flag flat_phrases


cdef class NetworkJudge(Judge):
    cdef WindowLayers layers
    cdef GapJudge gaps
    cdef KeyDescriber describer
    cdef WordSorter sorter
    cdef Int margin  # of the latest candidate
    cdef Table table
    cdef Int most_keys
    cdef Store embeddings, descriptor
    cdef Store inputs  # of any layer
    cdef Store outputs
    cdef Store entries  # of the deferred keys
    cdef Store deferred  # for each window, its candidate's index and margin
    cdef Keys unknown  # the letters of those that the table lacks
    cdef Flag repeated  # whether every slot has the key that it had for the last candidate
    cdef Int logit  # the network's for that one
    cdef Store chosen  # the entry in each slot

    cdef Int settle(self, Chars text, Site site) except -1 nogil
    cdef Int defer(self, Int index) noexcept nogil
    cdef Int judge(self, Found found) except -1 nogil
    cdef Int judge_gap(self, Chars text, Site site, Int end, Int word) except -1 nogil
    @cython.final
    cdef void _expect_new(self, Chars text, Ints starts, Ints entries) noexcept nogil
    @cython.final
    cdef void _fill(self, Int slot, Int entry) noexcept nogil
    @cython.final
    cdef void _make_room(self) noexcept nogil
    @cython.final
    cdef Int _entry(self, Chars key, Int start, Int stop) except -1 nogil
    @cython.final
    cdef Int _decide(self) noexcept nogil
    @cython.final
    cdef Int _run(self) noexcept nogil
