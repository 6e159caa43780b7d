"""Users' files: their extensions, gzip, bytes to text, and writing whole or not at all."""

import codecs
import gzip
import io
import os
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO, cast

from .errors import InputError

StrPath = str | os.PathLike[str]

UTF8 = "utf-8-sig"
#: What to advise about text that is not UTF-8: where the user can name an encoding, and elsewhere.
NAME_ENCODING, SAVE_AS_UTF8 = "name its encoding with --encoding", "save it as UTF-8"
_PIECE, _HEAD = 1 << 16, 1024  # bytes
_NOT_TEXT = {
    b"%PDF-": "a PDF; extract its text first, as `spacy-sbd split --input-format pdf` does",
    b"PK\x03\x04": "a zip archive or an office document; save its content as plain text",
    b"\xd0\xcf\x11\xe0": "an office document; save its content as plain text",
    b"\x1f\x8b\x08": "packed with gzip; unpack it, or give it a name that ends in .gz",
    b"\xfd7zXZ\x00": "packed with xz; unpack it",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}


def is_packed(name: StrPath) -> bool:
    """Whether the file is packed with gzip."""
    return os.fspath(name).lower().endswith(".gz")


def extension(name: StrPath) -> str:
    """The extension that names the format: in lower case, and ignoring `.gz`."""
    return Path(os.fspath(name).lower().removesuffix(".gz")).suffix


@contextmanager
def reading(source: object) -> Iterator[None]:
    """Turn a failure to open, read or unpack a file into an InputError that names it."""
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {reason}", source) from error


def unpacked(file: io.BufferedIOBase, name: StrPath) -> io.BufferedIOBase:
    """The content of an open file, which its name may say is packed."""
    return gzip.GzipFile(fileobj=file) if is_packed(name) else file


def read_bytes(path: StrPath) -> bytes:
    """A file's content, unpacked if its name ends in `.gz`."""
    with reading(path), open(path, "rb") as file:
        return unpacked(file, path).read()


def read_pieces(path: StrPath, encoding: str = UTF8, advice: str = SAVE_AS_UTF8) -> Iterator[str]:
    """A file's text, a piece at a time, with its line ends as they are."""
    with reading(path), open(path, "rb") as file, unpacked(file, path) as content:
        yield from decode(iter(lambda: content.read(_PIECE), b""), path, encoding, advice)


def read_text(path: StrPath, encoding: str = UTF8) -> str:
    """A file's text, without a byte order mark, and with its line ends as they are."""
    return "".join(read_pieces(path, encoding))


def decode(
    pieces: Iterable[bytes], source: object, encoding: str = UTF8, advice: str = SAVE_AS_UTF8
) -> Iterator[str]:
    """Text for bytes as they arrive. All that precedes an error is given before it is raised.

    An empty piece, which may stand for a wait, gives an empty string, and nothing else does.
    """
    decoder = codecs.getincrementaldecoder(encoding)()
    wrong = f"this is not {encoding.removesuffix('-sig').upper()} text"
    line, is_first, data, state = 1, True, b"", decoder.getstate()
    try:
        for data in pieces:
            if is_first and data:
                is_first = False
                if cause := _why_not_text(data[:_HEAD], encoding, advice):
                    raise InputError(f"{wrong}: it is {cause}", source, 1)
            state = decoder.getstate()
            text = decoder.decode(data)
            line += text.count("\n")
            if text or not data:
                yield text
        data, state = b"", decoder.getstate()
        if text := decoder.decode(data, final=True):
            yield text
    except UnicodeError as error:
        unread = len(error.object) - error.start if isinstance(error, UnicodeDecodeError) else None
        decoder.setstate(state)
        if text := decoder.decode(data[: -unread if unread else 0]):
            yield text
        raise InputError(f"{wrong}; {advice}", source, line + text.count("\n")) from None


def _why_not_text(head: bytes, encoding: str, advice: str) -> str | None:
    """What a file is, if its first bytes show that decoding it would fail or give nonsense."""
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            return kind
    name = codecs.lookup(encoding).name
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None if name.startswith(("utf-16", "utf-32")) else f"UTF-16; {advice}"
    even, odd = head[::2].count(0), head[1::2].count(0)
    if name.startswith(("utf-16-", "utf-32")) or even + odd <= max(1, len(head) / 50):
        return None  # a stray NUL is still text
    if min(even, odd) * 10 > max(even, odd):
        return "binary data, full of NUL bytes"
    return f"UTF-16{'BE' if even > odd else 'LE'} without a byte order mark; {advice}"


@contextmanager
def writing(path: StrPath) -> Iterator[io.BufferedIOBase]:
    """A file to write, packed if its name ends in `.gz`. After an error, it is as it was.

    A link is followed, and the permissions of an older file are kept.
    """
    with ExitStack() as stack:
        is_device = os.path.exists(path) and not os.path.isfile(path)
        file = stack.enter_context(open(path, "wb") if is_device else _replacing(path))  # noqa: SIM115
        if is_packed(path):
            file = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        yield cast(io.BufferedIOBase, file)


@contextmanager
def _replacing(name: StrPath) -> Iterator[io.BufferedIOBase]:
    path = Path(name).resolve()
    partial = path.with_name(f".{path.name[:40]}.{os.getpid()}.part")
    try:
        if path.exists():
            path.open("ab").close()  # a write-protected file is not replaced
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = os.fspath(name)
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def writing_text(path: StrPath) -> Iterator[TextIO]:
    """Like `writing`, for UTF-8. A lone surrogate gets its backslash form, which JSON can read."""
    with (
        writing(path) as file,
        io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n") as text,  # type: ignore[type-var]
    ):
        yield text


def write_bytes(path: StrPath, data: bytes) -> None:
    """Write a file as `writing` does, and make its folder if there is none."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as file:
        file.write(data)
