"""Input: files and standard input, decoded a piece at a time, with their line ends as they are."""

import errno
import io
import os
import select
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import cast

from .. import files
from ..documents.foreign import refuse_other_kinds
from ..documents.readers import decode_document
from ..errors import InputError

STDIN = "-"
#: Among the pieces of a text, this says that the next will not come soon.
PAUSE = ""
#: The extensions of JSON Lines, which is often called `.json`, and of tables.
RECORDS, TABLES = (".jsonl", ".ndjson", ".json"), (".csv", ".tsv")
_PIECE = 1 << 16  # bytes
_PATIENCE = 0.1  # seconds

#: Is told of each number of bytes that have been read.
Progress = Callable[[int], object]


def _unseen(size: int) -> None:
    """No progress bar."""


def title(name: str) -> str:
    """What to call an input in a message."""
    return "standard input" if name == STDIN else name


def status(name: str) -> os.stat_result | None:
    """The status of an input, or None if standard input has none. Raises if it is no file."""
    if name == STDIN:
        try:
            return os.fstat(_standard_input().fileno())
        except io.UnsupportedOperation:
            return None
    found = os.stat(name)
    if stat.S_ISDIR(found.st_mode):
        raise IsADirectoryError(errno.EISDIR, "this is a folder; name the files in it", name)
    return found


def refuse_fields(names: Iterable[str]) -> None:
    """Raise for a file of records, whose keys and commas would be taken for running text."""
    for name in names:
        if files.extension(name) in (*RECORDS, *TABLES):
            raise InputError("this holds fields, not running text: save its text as .txt", name)


def _standard_input() -> io.BufferedReader:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return cast(io.BufferedReader, sys.stdin.buffer)


def read_pieces(name: str, encoding: str, progress: Progress = _unseen) -> Iterator[str]:
    """A file's text as it arrives. All that precedes an error comes first, and then a PAUSE."""
    try:
        with files.reading(title(name)):
            data = _only_text(_read_bytes(name, progress), name, encoding)
            yield from files.decode(data, title(name), encoding, files.NAME_ENCODING)
    except InputError:
        yield PAUSE
        raise


def _only_text(pieces: Iterator[bytes], name: str, encoding: str) -> Iterator[bytes]:
    for piece in pieces:
        if piece:
            refuse_other_kinds(piece, title(name), encoding, files.NAME_ENCODING)
        yield piece
        if piece:
            break
    yield from pieces


def read_document(name: str, format: str, encoding: str, progress: Progress = _unseen) -> str:
    """The whole source of a document: its decoded text, or the text of a PDF."""
    with files.reading(title(name)):
        data = b"".join(_read_bytes(name, progress))
    return decode_document(data, title(name), encoding, files.NAME_ENCODING, format)


def _read_bytes(name: str, progress: Progress) -> Iterator[bytes]:
    """A file's content, with b"" for a wait."""
    with ExitStack() as stack:
        file = _standard_input() if name == STDIN else stack.enter_context(open(name, "rb"))
        content, seekable, done = files.unpacked(file, name), file.seekable(), 0
        while True:
            if not seekable and not _is_ready(file):
                yield b""
            if not (data := content.read1(_PIECE)):
                return
            size = file.tell() - done if content is not file and seekable else len(data)
            done += size
            progress(size)
            yield data


def _is_ready(file: io.BufferedReader) -> bool:
    try:
        return bool(select.select([file], [], [], _PATIENCE)[0])
    except (OSError, ValueError):  # Windows cannot tell this of a pipe
        return True


def line_batches(pieces: Iterable[str], size: int) -> Iterator[tuple[int, str]]:
    """Whole lines, ended by LF, about `size` characters at a time, with the first one's number.

    A PAUSE ends a batch early, and is passed on.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    held: list[str] = []
    number, length, has_line = 1, 0, False
    for piece in pieces:
        held.append(newlines.decode(piece))
        length += len(piece)
        has_line = has_line or "\n" in held[-1]
        if has_line and (length >= size or piece == PAUSE):
            lines, _, rest = "".join(held).rpartition("\n")
            held, length, has_line = [rest], len(rest), False
            yield number, lines + "\n"
            number += lines.count("\n") + 1
        if piece == PAUSE:
            yield number, PAUSE
    yield number, "".join(held) + "\n"
