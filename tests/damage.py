"""Damages a model's files as a string of bytes directs, for the fuzzer and its seeded test."""

import io
import json
import zipfile
import zlib

import numpy as np

from spacy_sbd import arrays
from spacy_sbd.model.manifest import MANIFEST

DTYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", ">i2", "?", "U2", "c8"]
NUMBERS = [0, 1, -1, 2, 3, 31, 33, 64, 65, 127, 255, 8192, 8193, 32767, -32768, 2**31, 2**63 - 1]
SIZES = [0, 1, 2, 3, 7, 31, 32, 33, 63, 65, 200, 683, 1025, 8192, 8193]
ODD_VALUES = [None, True, 0, -1, 1, 2, 1e300, 10**30, "", "x", "\0\ud800😀", " \n", [], {}, [[]]]
ODD_VALUES += [[["", ""]], [["«" * 999, " "]], "".join(map(chr, range(0x2000, 0x2400))), {"a": 1}]
_MOST_ITEMS = 1 << 20  # in one array, so that an input takes little time


class Choices:
    """Reads decisions from bytes. After their end, every choice is the first."""

    def __init__(self, data):
        self._stream = io.BytesIO(data)

    def below(self, count):
        size = (max(count - 1, 1).bit_length() + 7) // 8
        return int.from_bytes(self._stream.read(size), "little") % max(count, 1)

    def of(self, items):
        return items[self.below(len(items))]

    def read(self, size=-1):
        return self._stream.read(size)


def damaged(files, choose):
    """The files with one to three faults. Checksums are made to fit, so that the files are read."""
    files = dict(files)
    if choose.below(8) == 7:
        return {**files, MANIFEST: _json(files[MANIFEST], choose)}
    names = sorted(files.keys() - {MANIFEST})
    for name in dict.fromkeys(choose.of(names) for _ in range(1 + choose.below(3))):
        ways = {"npz": [_array] * 5 + [_width, _width, _header], "json": [_json] * 5}
        way = choose.of([*ways.get(name.rpartition(".")[2], []), _bytes])
        files[name] = way(files[name], choose)
    manifest = json.loads(files[MANIFEST])
    manifest["files"] = {n: old and zlib.crc32(files[n]) for n, old in manifest["files"].items()}
    return {**files, MANIFEST: json.dumps(manifest).encode()}


def _bytes(data, choose):
    """Overwrite, insert or cut, often near an end, where an archive has its headers."""
    at = choose.of([choose.below(200), len(data) - choose.below(200), choose.below(len(data))])
    new = choose.read(choose.below(9))
    return data[:at] + new + choose.of([data[at + len(new) :], data[at:], b""])


def _json(data, choose):
    top = parent = json.loads(data)
    key = choose.of(sorted(top))
    while parent[key] and isinstance(parent[key], dict | list) and choose.below(2):
        parent = parent[key]
        key = choose.of(sorted(parent) if isinstance(parent, dict) else range(len(parent)))
    parent[key] = choose.of(ODD_VALUES)
    if choose.below(8) == 7:
        del parent[key]
    return json.dumps(top).encode() if choose.below(32) < 31 else b"[" * 100_000


def _array(data, choose):
    stored = arrays.unpack(data)
    name = choose.of(sorted(stored))
    array, number = stored[name].copy(), np.array(choose.of(NUMBERS))
    match choose.below(8):
        case 0 | 1 if array.size:
            for _ in range(1 + choose.below(4)):
                array.flat[choose.below(array.size)] = number.astype(array.dtype)
        case 2:
            array[...] = number.astype(array.dtype)
        case 3:
            array = array.astype(choose.of(DTYPES))
        case 4:
            array = np.full(array.shape, choose.of([number, np.nan, np.inf, -1e30]))
        case 5:
            array = _resized(array, [choose.of(SIZES) for _ in range(choose.below(4))])
        case 6:
            array = choose.of([np.asfortranarray(array), array.T, array.ravel()[1:]])
    stored[name] = array
    if choose.below(16) == 15:
        del stored[name]
    return _packed(stored)


def _width(data, choose):
    """Change one width in every array, so that the shapes may still fit together."""
    stored = arrays.unpack(data)
    old = choose.of(sorted({size for array in stored.values() for size in array.shape} - {0}))
    new, many = choose.of(SIZES), choose.below(2)

    def size(n):
        return n // old * new if n == old or (many and n % old == 0) else n

    return _packed({name: _resized(a, [*map(size, a.shape)]) for name, a in stored.items()})


def _header(data, choose):
    """An array that claims more than it holds, up to more than any machine has."""
    stored = arrays.unpack(data)
    name, header = choose.of(sorted(stored)), io.BytesIO()
    shape = tuple(choose.of(NUMBERS) for _ in range(choose.below(3)))
    claim = {"descr": choose.of(DTYPES), "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, claim)
    content = header.getvalue() + stored.pop(name).tobytes()
    buffer = io.BytesIO(_packed(stored))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(f"{name}.npy", content)
    return buffer.getvalue()


def _resized(array, shape):
    return np.resize(array, shape) if np.prod(shape) <= _MOST_ITEMS else array


def _packed(stored):
    buffer = io.BytesIO()
    np.savez(buffer, **stored)
    return buffer.getvalue()
