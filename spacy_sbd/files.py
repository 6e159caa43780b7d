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

import webencodings

from .errors import InputError

StrPath = str | os.PathLike[str]

UTF8 = "utf-8-sig"
#: What to advise about text that is not UTF-8: where the user can name an encoding, and elsewhere.
NAME_ENCODING, SAVE_AS_UTF8 = "name its encoding with --encoding", "save it as UTF-8"
_PIECE = 1 << 16  # bytes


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
    """Text for bytes as they arrive, in the encoding of their byte order mark if they have one.

    All that precedes an error is given before it is raised. An empty piece, which may stand for a
    wait, gives an empty string, and nothing else does.
    """
    codec = codecs.lookup(encoding)
    decoder = webencodings.IncrementalDecoder(webencodings.Encoding(codec.name, codec), "strict")
    if codec.name.startswith("utf-32"):  # the web lacks it, and takes its mark for UTF-16's
        decoder = codec.incrementaldecoder("strict")
    line = 1
    try:
        for data in pieces:
            text = decoder.decode(data)
            line += text.count("\n")
            if text or not data:
                yield text
        if text := decoder.decode(b"", True):
            yield text
    except UnicodeError as error:
        name = getattr(getattr(decoder, "encoding", None), "name", codec.name)
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        if text := before.decode(name, "ignore"):
            yield text
        problem = f"this is not {name.removesuffix('-sig').upper()} text; {advice}"
        raise InputError(problem, source, line + text.count("\n")) from None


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
