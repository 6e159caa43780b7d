"""Unlabelled text of any length, read in blocks so that memory stays flat."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from .. import bundled
from ..documents import readers
from ..files import UTF8, StrPath, read_pieces
from ..model import Model
from .corpus.document import CorpusError
from .corpus.files import corpus_files

Paths = StrPath | Iterable[StrPath]

#: The files of a folder that are read. A file that is named may have any extension.
EXTENSIONS = (".txt", ".md", ".text")
_BLOCK = 1 << 17  # characters
#: Where to end a block, best first: a blank line, a likely sentence end, any whitespace.
_CUTS = [
    re.compile(f"(?s:.*)(?:{gap})")
    for gap in (r"\n[^\S\n]*\n", r"[.!?。][^\S\n]*\n", r"[a-z]{5}[.!?] |。", r"\s")
]


class Block(NamedTuple):
    """A stretch of a file, with plain line ends and no trailing spaces."""

    text: str
    file: Path
    line: int  #: its first, counted in the clean text if the file is a document


def as_paths(paths: Paths) -> list[Path]:
    """One path or several, as a list."""
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def read_blocks(
    paths: Paths, encoding: str = UTF8, progress: bool = False, model: Model | None = None
) -> Iterator[Block]:
    """The text of files and folders. A block ends with a paragraph if there is one near.

    HTML, PDF and subtitles give their clean text. The `model` mends a PDF's hyphenated words.
    """
    files = [
        file
        for path in as_paths(paths)
        for file in (
            [path] if path.exists() and not path.is_dir() else corpus_files(path, EXTENSIONS)
        )
    ]
    empty = True
    hidden = not progress or None  # None shows it on a terminal only
    with tqdm(
        desc="Reading", unit=" characters", unit_scale=True, leave=False, disable=hidden
    ) as bar:
        for file in files:
            for block in _blocks(_pieces(file, encoding, model), file):
                empty = False
                yield block
                bar.update(len(block.text))
    if empty:
        raise CorpusError("there is no text to read", ", ".join(map(str, files)) or None)


def _pieces(file: Path, encoding: str, model: Model | None) -> Iterable[str]:
    if (format := readers.format_of(file)) in ("text", "markdown"):
        return read_pieces(file, encoding, "save it as UTF-8, or name its encoding")
    source = readers.read_file(file, encoding)
    return [readers.read(source, format, model or bundled.load("en")).text]


def _blocks(pieces: Iterable[str], file: Path) -> Iterator[Block]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    text, line = "", 1
    for piece in chain(pieces, [""]):
        text += newlines.decode(piece, final=not piece)
        while len(text) >= _BLOCK or (text and not piece):
            cut = len(text) if len(text) < _BLOCK else _cut(text[:_BLOCK])
            block, text = text[:cut], text[cut:]
            *lines, last = block.split("\n")
            if block.strip():
                yield Block("\n".join([*map(str.rstrip, lines), last]), file, line)
            line += len(lines)


def _cut(text: str) -> int:
    matches = (pattern.match(text, len(text) // 2) for pattern in _CUTS)
    return next((match.end() for match in matches if match), len(text))
