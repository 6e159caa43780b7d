"""What the core is written in, for the interpreter. `primitives.pxi` is the same for the compiler.

These are the only things that exist twice: memory, the way in and out of `str`, and the integer
product. All else in the core is one source, which `setup.py` joins and compiles.
"""

import math
import struct
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeAlias, TypeVar

import numpy as np

from .packing import MOST_ACTIVE, check_inputs, check_layer, check_shift

#: C types when compiled. The plural ones are pointers, so nothing checks their bounds.
Int: TypeAlias = int
Flag: TypeAlias = bool
Char: TypeAlias = str
Ascii: TypeAlias = str
Chars: TypeAlias = list[str]
Ints: TypeAlias = list[int]
Longs: TypeAlias = list[int]
Floats: TypeAlias = list[float]

#: The ways in which this core can multiply, the fastest last.
PATHS = ("numpy",)
gil = nogil = nullcontext()
sqrt = math.sqrt
code_of = ord

_F = TypeVar("_F", bound=Callable[..., Any])
_SINGLE = struct.Struct("f")


def native(function: _F) -> _F:
    """Compiled as a C function that needs no interpreter lock, and raises nothing."""
    return function


def fallible(function: _F) -> _F:
    """As `native`, but it may raise. It returns a number, and never -1."""
    return function


def inner(function: _F) -> _F:
    """Compiled as a C function that holds the interpreter lock. Only the core can call it."""
    return function


def native_class(cls: _F) -> _F:
    """Compiled as an extension type, with the annotated attributes as its fields."""
    return cls


def single(value: float) -> float:
    """The nearest number of single precision."""
    return _SINGLE.unpack(_SINGLE.pack(value))[0]


def nearest(value: float) -> Int:
    """The nearest whole number; of two, the even one."""
    return round(value)


def as_char(code: Int) -> Char:
    """The character with this code point."""
    return chr(code)


def starts_with(text: Chars, at: Int, word: Ascii) -> Flag:
    """Whether the word stands at this place. Nothing is read after the first difference."""
    return text[at] == word[0] and text[at : at + len(word)] == list(word)


def to_str(text: Chars, start: Int, stop: Int) -> str:
    """Some characters as a string."""
    return "".join(text[start:stop])


def move_chars(source: Chars, start: Int, target: Chars, at: Int, count: Int) -> None:
    """Copy characters. The two places may overlap."""
    target[at : at + count] = source[start : start + count]


def prefetch(items: Ints, at: Int) -> None:
    """Tell the processor that an item will soon be read."""


class Store:
    """Memory for items of one kind, all zero at first. Only a `wide` one can hold `longs`."""

    def __init__(self, count: Int, wide: Flag = False) -> None:
        items: list[Any] = [0] * count
        self.chars: Chars = items
        self.ints: Ints = items
        self.longs: Longs = items
        self.floats: Floats = items

    def reserve(self, count: Int) -> Int:
        """Make room for so many items. New ones hold anything, and all of them may move."""
        self.ints.extend([0] * (count - len(self.ints)))
        return 0


class View:
    """The memory of a flat array of int32."""

    def __init__(self, array: np.ndarray) -> None:
        self.ints: Any = array.data


class Wide:
    """The memory of an array of int64, of any shape, with the number of its items."""

    def __init__(self, array: np.ndarray) -> None:
        self.longs: Any = array.ravel().data
        self.size = array.size


class Rows:
    """Fills the rows of an array of float32, from the first."""

    def __init__(self, array: np.ndarray) -> None:
        self._rows = iter(array)

    def append(self, values: Floats) -> None:
        """Write the next row."""
        row = next(self._rows)
        row[:] = values[: len(row)]


class Source:
    """A string that can be read without the interpreter lock."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.size = len(text)

    def copy(self, start: Int, stop: Int, target: Chars, at: Int) -> None:
        """Write some of its characters into a buffer."""
        target[at : at + stop - start] = self._text[start:stop]


def _rounded(sums: np.ndarray, shift: int, rectify: bool) -> np.ndarray:
    values = np.rint(sums / (1 << shift))
    return values.clip(0 if rectify else -MOST_ACTIVE, MOST_ACTIVE).astype(np.int16)


class Dense:
    """A layer with int16 `weights`, inputs by outputs, and int32 `bias`. Sums wrap as int32."""

    def __init__(self, weights: np.ndarray, bias: np.ndarray, path: str = PATHS[-1]) -> None:
        check_layer(weights, bias)
        self.inputs, self.outputs = weights.shape
        # Every sum is exact in double precision, and only that has a fast product in NumPy.
        self._weights, self._bias = weights.astype(np.float64), bias.astype(np.float64)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """The int32 sums for rows of int16."""
        check_inputs(inputs, self.inputs)
        return (inputs @ self._weights + self._bias).astype(np.int64).astype(np.int32)

    def rounded(self, inputs: np.ndarray, shift: int, rectify: bool = False) -> np.ndarray:
        """The sums over `2 ** shift` as int16, with halves rounded to even. They saturate."""
        check_shift(shift)
        return _rounded(self(inputs), shift, rectify)

    def apply(self, inputs: Ints, shift: Int, out: Ints, at: Int) -> None:
        """One row, written from `at` on: rectified and rounded, or with no `shift` the sums."""
        row = np.array([inputs[: self.inputs]], np.int16)
        result = self.rounded(row, shift, True) if shift else self(row)
        out[at : at + self.outputs] = result[0].tolist()

    def apply_part(
        self, inputs: Ints, start: Int, first: Int, count: Int, out: Ints, at: Int
    ) -> None:
        """The sums, without the bias, for the layer's `count` inputs from `first` on."""
        sums = inputs[start : start + count] @ self._weights[first : first + count]
        out[at : at + self.outputs] = sums.astype(np.int64).tolist()

    def total(self, parts: Ints, starts: Ints, count: Int, shift: Int, out: Ints) -> None:
        """As `apply`, from the sums of all the parts. Each is padded to a whole PANEL."""
        sums = np.sum([parts[start : start + self.outputs] for start in starts[:count]], axis=0)
        wrapped = (sums + self._bias.astype(np.int64)).astype(np.int32)
        out[: self.outputs] = _rounded(wrapped, shift, True).tolist()
