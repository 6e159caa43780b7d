"""The formats and their readers. A parser is imported when its format is first read."""

import codecs

from .. import files
from ..errors import InputError
from ..model import LEXICON, Model
from .foreign import refuse_other_kinds
from .pdf.file import extract_text, is_pdf
from .prose import Prose
from .subtitles import read_subtitles

FORMATS = ("text", "markdown", "html", "pdf", "subtitles")
_EXTENSIONS = {
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    ".pdf": "pdf",
}


def format_of(path: files.StrPath) -> str:
    """The format that a file's extension stands for, before any `.gz`; "text" if none does."""
    return _EXTENSIONS.get(files.extension(path), "text")


def read(source: str, format: str, model: Model) -> Prose:
    """The prose of a source in any format but "text", which needs no reader."""
    if format == "markdown":
        from .markdown import read_markdown

        return read_markdown(source)
    if format == "html":
        from .html import read_html

        return read_html(source)
    if format == "pdf":
        from .pdf.reader import read_pdf

        return read_pdf(source, model.lexicon if LEXICON in model.files else None)
    return read_subtitles(source)


def read_file(path: files.StrPath, encoding: str = files.UTF8) -> str:
    """The source to give to `Splitter.sentences`: a file's text, or that extracted from a PDF."""
    return decode_document(files.read_bytes(path), path, encoding)


def decode_document(
    data: bytes,
    name: files.StrPath,
    encoding: str,
    advice: str = files.SAVE_AS_UTF8,
    format: str = "",
) -> str:
    """The text of a file's content, which may be a PDF, and must be if its name says so.

    A page that is not UTF-8 is decoded as a browser does it, unless `encoding` names another.
    """
    if is_pdf(data):
        return extract_text(data, name)
    if format_of(name) == "pdf":
        is_page = data[:1024].lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith(b"<")
        kind = "empty" if not data else "a web page" if is_page else "a file of another kind"
        raise InputError(f"this is not a PDF, despite its name: it is {kind}", name)
    refuse_other_kinds(data, name, encoding, advice)
    is_page = (format or format_of(name)) == "html" and encoding == files.UTF8
    try:
        text = "".join(files.decode([data], name, encoding, advice))
        if not (is_page and "\x1b$" in text):  # ISO-2022-JP would pass for UTF-8
            return text
    except InputError:
        if not is_page:
            raise
    from .page import decode_page

    return decode_page(data)
