"""Find corpus files and turn them into numbered lines."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ..filenames import extension, is_packed
from .document import CorpusError


def corpus_files(path: str | os.PathLike[str], extensions: Collection[str]) -> list[Path]:
    """Return the file itself, or a folder's files with those extensions, in a fixed order."""
    path = Path(path)
    known = f"{', '.join(sorted(extensions))} (each may be followed by .gz)"
    if not path.exists():
        raise CorpusError("no such file or folder", path)
    if not path.is_dir():
        if extension(path) not in extensions:
            raise CorpusError(f"the extension must name the format: {known}", path)
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"), key=Path.as_posix)
        if extension(file) in extensions
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not files:
        raise CorpusError(f"the folder has no corpus file: {known}", path)
    return files


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if its name ends in `.gz`."""
    try:
        data = path.read_bytes()
        return gzip.decompress(data) if is_packed(path) else data
    except (OSError, EOFError, zlib.error) as error:
        raise CorpusError(f"cannot be read: {error}", path) from error


def read_text(path: Path) -> str:
    """Return the text of a UTF-8 file, without a byte order mark."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CorpusError("this is not UTF-8 text; save it as UTF-8", path, line) from error
    return text


def numbered_lines(lines: str | Iterable[str]) -> Iterator[tuple[int, str]]:
    """Number the lines of a text or an open file from 1, and drop their trailing whitespace."""
    if isinstance(lines, str):
        lines = io.StringIO(lines, newline=None)
    for number, line in enumerate(lines, 1):
        # Files that were joined with `cat` have a byte order mark at the start of each.
        yield number, line.lstrip("\ufeff").rstrip()


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file, packed if its name ends in `.gz`. It is never left half written."""
    if is_packed(path):
        data = gzip.compress(data, compresslevel=6, mtime=0)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
