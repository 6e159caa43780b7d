"""Arrays and word lists to and from the bytes of an `.npz` file. Nothing is ever pickled."""

import io
import zipfile
from collections.abc import Container, Iterable, Mapping

import numpy as np

#: The most that one file may unpack to, so that a small file cannot fill the memory.
MOST_BYTES = 256 << 20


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
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise ValueError(f"it unpacks to more than {MOST_BYTES >> 20} MiB")
            return {
                entry.filename.removesuffix(".npy"): _read(archive, entry)
                for entry in archive.infolist()
            }
    except ValueError:
        raise
    except Exception as error:  # each layer of the format has its own: zip, deflate, the header
        raise ValueError(str(error) or "it is truncated") from error


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> np.ndarray:
    with archive.open(entry) as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{entry.filename} holds {array.dtype}, not real numbers")
    return array


def from_strings(strings: Iterable[str]) -> np.ndarray:
    """Strings without line breaks, as one array of UTF-8 bytes."""
    text = "".join(f"{string}\n" for string in strings)
    return np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)


def to_strings(array: np.ndarray) -> list[str]:
    """The inverse of `from_strings`."""
    return array.tobytes().decode("utf-8", "surrogatepass").split("\n")[:-1]
