"""The core's types and memory, for the interpreter. `memory.pyx` is the same for the compiler."""

import math
import struct
from array import array as packed
from typing import Any, TypeAlias

import numpy as np

#: C types when compiled. The plural ones are pointers, so nothing checks their bounds.
Int: TypeAlias = int
Flag: TypeAlias = bool
Char: TypeAlias = str
Ascii: TypeAlias = str
Chars: TypeAlias = list[str]
Ints: TypeAlias = list[int]
Longs: TypeAlias = list[int]
Floats: TypeAlias = list[float]

sqrt = math.sqrt
code_of = ord
as_char = chr
_SINGLE = struct.Struct("f")


def single(value: float) -> float:
    """The nearest number of single precision."""
    return _SINGLE.unpack(_SINGLE.pack(value))[0]


def to_str(text: Chars, start: Int, stop: Int) -> str:
    """Some characters as a string."""
    return "".join(text[start:stop])


def move_chars(source: Chars, start: Int, target: Chars, at: Int, count: Int) -> None:
    """Copy characters. The two places may overlap."""
    target[at : at + count] = source[start : start + count]


def put(row: Floats, column: Int, value: float) -> None:
    """Set a column. Cython takes no enum as an index."""
    row[column] = value


def prefetch(items: Ints, at: Int) -> None:
    """Tell the processor that an item will soon be read."""


def heed_signals(turn: Int) -> None:
    """On a loop's first turn and now and then after it, let Ctrl-C interrupt the loop."""


class Store:
    """Memory for items of one kind and of so many bytes, all zero at first. Structs are `items`."""

    def __init__(self, count: Int, item_size: Int = 4) -> None:
        self.items: list[Any] = [0] * count
        self.chars: Chars = self.items
        self.ints: Ints = self.items
        self.longs: Longs = self.items
        self.floats: Floats = self.items

    def reserve(self, count: Int) -> None:
        """Make room for so many items. New ones hold anything, and all of them may move."""
        self.items.extend([0] * (count - len(self.items)))


class View:
    """The memory of a contiguous array of any shape, with the number of its items."""

    def __init__(self, array: np.ndarray, item_size: Int = 4, writable: Flag = False) -> None:
        self.ints: Any = (array.view(np.int64) if item_size == 8 else array).ravel().data
        self.longs, self.size = self.ints, array.size

    def put_floats(self, at: Int, values: Floats, count: Int) -> None:
        """Write into an array of float32."""
        self.ints[at : at + count] = packed("f", values[:count])


class StringView:
    """A string that can be read without the interpreter lock."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.size = len(text)

    def copy(self, start: Int, stop: Int, target: Chars, at: Int) -> None:
        """Write some of its characters into a buffer."""
        target[at : at + stop - start] = self._text[start:stop]
