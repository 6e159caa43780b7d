"""Arrays and word lists to and from the bytes of an `.npz` file. Nothing is ever pickled."""

import io
import re
import struct
import zipfile
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import prod

import numpy as np

#: The most that one file may unpack to, so that a small file cannot fill the memory.
MOST_BYTES = 256 << 20
#: What precedes a file in a zip archive. It ends with the lengths of two fields that follow it.
_LOCAL_HEADER = struct.Struct("<26xHH")
_USUAL_HEADER = re.compile(
    rb"\x93NUMPY\x01\x00v\x00{'descr': '([<|][biuf]\d)', 'fortran_order': False, "
    rb"'shape': \(([\d, ]*)\), } *\n"
)


def pack(arrays: Mapping[str, np.ndarray], plain: Container[str] = ()) -> bytes:
    """The arrays as a compressed `.npz`. Equal arrays give equal bytes: no date is stored.

    The arrays named in `plain` are not compressed, and so load ten times as fast.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            entry = zipfile.ZipInfo(f"{name}.npy")
            method = zipfile.ZIP_STORED if name in plain else zipfile.ZIP_DEFLATED
            archive.writestr(entry, content.getvalue(), method, 9)
    return buffer.getvalue()


def unpack(data: bytes) -> dict[str, np.ndarray]:
    """The arrays of an `.npz`. What is damaged, or too large for a model, is a ValueError."""
    return {name: array.copy() for name, array in Stored(data).items()}


class Stored(Mapping[str, np.ndarray]):
    """The same, each unpacked when it is first asked for, and not to be written to.

    A plain array is a view of `data`. Only its model's checksum covers it.
    """

    def __init__(self, data: bytes) -> None:
        with _as_value_error():
            self._data, self._archive = data, zipfile.ZipFile(io.BytesIO(data))
        entries = self._archive.infolist()
        if sum(entry.file_size for entry in entries) > MOST_BYTES:
            raise ValueError(f"it unpacks to more than {MOST_BYTES >> 20} MiB")
        self._entries = {entry.filename.removesuffix(".npy"): entry for entry in entries}
        self._read: dict[str, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._read:
            entry = self._entries[name]
            with _as_value_error():
                array = _parsed(self._content(entry))
            if array.dtype.kind not in "biuf":
                raise ValueError(f"{entry.filename} holds {array.dtype}, not real numbers")
            self._read[name] = array
        return self._read[name]

    def _content(self, entry: zipfile.ZipInfo) -> memoryview:
        if entry.compress_type != zipfile.ZIP_STORED:
            with self._archive.open(entry) as file:
                return memoryview(file.read(entry.file_size))
        lengths = _LOCAL_HEADER.unpack_from(self._data, entry.header_offset)
        start = entry.header_offset + _LOCAL_HEADER.size + sum(lengths)
        return memoryview(self._data)[start : start + entry.file_size]


@contextmanager
def _as_value_error() -> Iterator[None]:
    try:
        yield
    except ValueError:
        raise
    except Exception as error:  # each layer of the format has its own: zip, deflate, the header
        raise ValueError(str(error) or "it is truncated") from error


def _parsed(content: memoryview) -> np.ndarray:
    """NumPy's own reader copies the array, and compiles its header as Python."""
    if not (header := _USUAL_HEADER.match(content)):
        return np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
    shape = [int(size) for size in header[2].split(b",") if size]
    return np.frombuffer(content, header[1].decode(), prod(shape), header.end()).reshape(shape)


def from_strings(strings: Iterable[str]) -> np.ndarray:
    """Strings without line breaks, as one array of UTF-8 bytes."""
    text = "".join(f"{string}\n" for string in strings)
    return np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)


def to_strings(array: np.ndarray) -> list[str]:
    """The inverse of `from_strings`."""
    return to_lines(array).split("\n")[:-1]


def to_lines(array: np.ndarray) -> str:
    """The same as one string, with a line break after each."""
    return array.tobytes().decode("utf-8", "surrogatepass")
