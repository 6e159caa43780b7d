"""The formats and their readers. A parser is imported when its format is first read."""

import os
from pathlib import PurePath

from ..model import Model
from .prose import Prose

FORMATS = ("text", "markdown", "html", "pdf", "subtitles")
_EXTENSIONS = {
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    ".pdf": "pdf",
}


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file's extension stands for, before any `.gz`; "text" if none does."""
    name = os.fspath(path).lower().removesuffix(".gz")
    return _EXTENSIONS.get(PurePath(name).suffix, "text")


def read(source: str, format: str, model: Model) -> Prose:
    """The prose of a source in any format but "text", which needs no reader."""
    if format == "markdown":
        from .markdown import read_markdown

        return read_markdown(source)
    from .html import read_html

    return read_html(source)
