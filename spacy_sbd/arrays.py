"""Arrays and word lists to and from the bytes of an `.npz` file. Nothing is ever pickled."""

import io
import zipfile
from collections.abc import Iterable, Mapping

import numpy as np


def pack(arrays: Mapping[str, np.ndarray]) -> bytes:
    """The arrays as a compressed `.npz`. Equal arrays give equal bytes: no date is stored."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            entry = zipfile.ZipInfo(f"{name}.npy")
            archive.writestr(entry, content.getvalue(), zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def unpack(data: bytes) -> dict[str, np.ndarray]:
    """The arrays of an `.npz`."""
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        return dict(archive)


def from_strings(strings: Iterable[str]) -> np.ndarray:
    """Strings without line breaks, as one array of UTF-8 bytes."""
    text = "".join(f"{string}\n" for string in strings)
    return np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)


def to_strings(array: np.ndarray) -> list[str]:
    """The inverse of `from_strings`."""
    return array.tobytes().decode("utf-8", "surrogatepass").split("\n")[:-1]
