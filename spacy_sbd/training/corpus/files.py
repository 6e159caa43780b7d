"""Find corpus files and turn them into numbered lines."""

import io
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ...files import StrPath, extension
from .document import CorpusError


def corpus_format(path: StrPath) -> str:
    """The extension that names a file's format. JSON Lines has two more."""
    return ".jsonl" if extension(path) in (".json", ".ndjson") else extension(path)


def corpus_files(path: StrPath, extensions: Collection[str]) -> list[Path]:
    """Return the file itself, or a folder's files with those extensions, in a fixed order."""
    path = Path(path)
    known = f"{', '.join(sorted(extensions))} (each may be followed by .gz)"
    if not path.exists():
        raise CorpusError("no such file or folder", path)
    if not path.is_dir():
        if corpus_format(path) not in extensions:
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


def numbered_lines(lines: str | Iterable[str]) -> Iterator[tuple[int, str]]:
    """Number the lines of a text or an open file from 1, and drop their trailing whitespace."""
    if isinstance(lines, str):
        lines = io.StringIO(lines, newline=None)
    for number, line in enumerate(lines, 1):
        # Files that were joined with `cat` have a byte order mark at the start of each.
        yield number, line.lstrip("\ufeff").rstrip()
