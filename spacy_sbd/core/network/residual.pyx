"""The word network's products, for the compiler. `residual.py` documents each name."""

cimport cython
from libc.stdint cimport int16_t, int32_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from ..text.memory cimport Int, View
from .dense cimport PANEL, Dense

import numpy as np

from .packing import check_blocks, check_inputs

cdef enum:
    ROWS_AT_ONCE = 72  # whose activations stay in the cache beside the weights


cdef inline Int even(Int size) noexcept nogil:
    return size + size % 2


cdef struct Block:
    Int left, right
    Int kept  # where its rows start among those that a run keeps
    void* inner
    void* outer


@cython.final
cdef class ResidualStack:
    cdef readonly tuple blocks
    cdef readonly Dense output
    cdef readonly int shift
    cdef Block* _blocks
    cdef Int _count, _reach, _longest

    def __cinit__(self, blocks, Dense output not None, int shift):
        cdef Dense inner, outer
        self.blocks, self.output, self.shift = tuple(map(tuple, blocks)), output, shift
        check_blocks(self.blocks, output, shift)
        self._blocks = <Block*>calloc(len(self.blocks) + 1, sizeof(Block))
        if self._blocks == NULL:
            raise MemoryError
        self._longest = max(3 * output.inputs, output.outputs)
        for left, right, inner, outer in self.blocks:
            self._blocks[self._count] = Block(left, right, self._reach, <void*>inner, <void*>outer)
            self._count += 1
            self._reach += left + right
            self._longest = max(self._longest, inner.outputs)
        self._longest += PANEL

    def __dealloc__(self):
        free(self._blocks)


@cython.final
cdef class ResidualRun:
    cdef ResidualStack _stack
    cdef int16_t* _kept
    cdef Int* _sizes  # how many rows each block keeps
    cdef bint _busy

    def __cinit__(self, ResidualStack stack not None):
        self._stack = stack
        self._kept = <int16_t*>calloc(stack._reach * stack.output.inputs + 1, sizeof(int16_t))
        self._sizes = <Int*>calloc(stack._count + 1, sizeof(Int))
        if self._kept == NULL or self._sizes == NULL:
            raise MemoryError
        for index in range(stack._count):
            self._sizes[index] = stack._blocks[index].left

    def __dealloc__(self):
        free(self._kept)
        free(self._sizes)

    def feed(self, rows, bint final):
        cdef ResidualStack stack = self._stack
        check_inputs(rows, stack.output.inputs)
        cdef View given = View(np.require(rows, None, "CA"), 2)
        cdef Int total = len(rows), at = 0, done = 0, count
        result = np.empty((total + stack._reach, stack.output.outputs), np.int32)
        cdef View out = View(result, 4, True)
        cdef Int room = (min(total, ROWS_AT_ONCE) + stack._reach) * stack._longest
        if self._busy:
            raise RuntimeError("two threads are feeding one run of words")
        cdef int32_t* scratch = <int32_t*>malloc(3 * room * sizeof(int32_t))
        if scratch == NULL:
            raise MemoryError
        self._busy = True
        with nogil:
            while True:
                count = min(total - at, ROWS_AT_ONCE)
                done += self._advance(
                    <int16_t*>given.items + at * stack.output.inputs, count,
                    final and at + count == total, scratch, room,
                    out.ints + done * stack.output.outputs,
                )
                at += count
                if at == total:
                    break
        self._busy = False
        free(scratch)
        return result[:done]

    cdef Int _advance(
        self, const int16_t* given, Int count, bint final, int32_t* sums, Int room, int32_t* out
    ) noexcept nogil:
        """Take some rows through all the layers, and return how many came out."""
        cdef int16_t* states = <int16_t*>(sums + room)
        cdef int16_t* line = states + room  # what a block keeps, the states, and zeros at the end
        cdef int16_t* inputs = line + room  # of the next product
        cdef Int width = self._stack.output.inputs, outputs = self._stack.output.outputs
        cdef Int size = width * sizeof(int16_t), index, row, column, known, padded
        cdef Block* block
        if count:
            memcpy(states, given, count * size)
        for index in range(self._stack._count):
            block, known = &self._stack._blocks[index], self._sizes[index]
            memcpy(line, self._kept + block.kept * width, known * size)
            memcpy(line + known * width, states, count * size)
            known += count
            if final:
                memset(line + known * width, 0, block.right * size)
                known += block.right
            count = max(known - block.left - block.right, 0)
            self._sizes[index] = known - count
            memcpy(self._kept + block.kept * width, line + count * width, (known - count) * size)
            self._convolve(block, line, count, inputs, sums, states)
        for row in range(count):
            inputs[(row + 1) * even(width) - 1] = 0
            memcpy(inputs + row * even(width), states + row * width, size)
        self._stack.output.multiply(inputs, count, sums)
        padded = self._stack.output.padded
        for row in range(count):
            for column in range(outputs):
                out[row * outputs + column] = sums[row * padded + column] // (1 << self._stack.shift)
        return count

    cdef void _convolve(
        self, Block* block, const int16_t* line, Int count, int16_t* inputs, int32_t* sums,
        int16_t* states,
    ) noexcept nogil:
        cdef Int width = self._stack.output.inputs, hidden = (<Dense>block.inner).outputs
        cdef Int size = width * sizeof(int16_t), row, column, padded
        cdef int shift = self._stack.shift
        cdef int16_t* target
        cdef const int16_t* own
        for row in range(count):
            target, own = inputs + row * even(3 * width), line + (row + block.left) * width
            target[even(3 * width) - 1] = 0
            memcpy(target, line + row * width, size)
            memcpy(target + width, own, size)
            memcpy(target + 2 * width, own + block.right * width, size)
        (<Dense>block.inner).multiply(inputs, count, sums)
        padded = (<Dense>block.inner).padded
        for row in range(count):  # most hidden units are zero, so a row at a time is quicker
            (<Dense>block.inner).round_sums(
                sums + row * padded, hidden, shift, True, inputs + row * (hidden + 1)
            )
        for row in range(count):
            target, own = states + row * width, line + (row + block.left) * width
            (<Dense>block.outer).sparse_sums(inputs + row * (hidden + 1), sums)
            (<Dense>block.outer).round_sums(sums, width, shift, False, target)
            for column in range(width):
                target[column] = <int16_t>(target[column] + own[column])
