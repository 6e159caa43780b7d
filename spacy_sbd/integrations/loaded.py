"""What a framework's loader made of a file: its markup, or only its text.

A loader names the file in either case, and to read extracted text as markup loses some of it: all
that follows a mention of `<script>`. Markup that is read as text loses nothing, so that is done in
doubt.
"""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from ..documents import FORMATS, format_of
from ..options import one_of

#: The format of each document is that of the file which its metadata names, if it is still in it.
AUTO = "auto"
#: Where the frameworks' loaders put the name of a file.
_PATH_KEYS = ("file_path", "file_name", "source")
#: A document with one of these is a chunk of ours, which a second splitter divides further.
_CHUNK_KEYS = ("headings", "first_page", "start_time")

_FIRST_TAG = re.compile(r"[\s\ufeff]*<(?:[!?]|([A-Za-z][\w:-]*)(?:\s[^<>]*)?/?>(\s*<)?)")
_TIMING = re.compile(r"^[ \t]*\d+:[\d:.,]+[ \t]*-+>[ \t]*\d+:\d", re.MULTILINE)
_MARKDOWN_BLOCK = re.compile(
    r"""
    \A[\s\ufeff]*(?:\#{1,6}[ ] | ---\r?\n[\w-]+: | \+\+\+\r?\n)  # a title, or front matter
    | \A\ufeff?.+\n(?:===+|---+)\r?$                             # an underlined title
    | ^\r?\n\#{2,6}[ ]                                           # one `#` may be a comment in code
    | ^```
    | ^[ |:]*---[ :-]*\|[ |:-]*\r?$                              # the rule of a table
    """,
    re.MULTILINE | re.VERBOSE,
)
_MARKDOWN_INLINE = re.compile(r"\w\]\([^\s()]+\)|(?<![\w*])(\*\*?|`)\w[^*`\n]*\1(?![\w*])")
#: Markdown that mentions one of these has it in backticks. Bare, it would hide all that follows.
_BARE_TAG = re.compile(r"(?<![`\\])<(script|style|textarea)\b")
#: Text that was extracted from Markdown has the odd mark too, from its samples of code.
_MOST_CHARS_PER_MARK = 1000


def check_format(format: Any) -> str:
    """The value of a `format` argument."""
    return one_of("format", format, (*FORMATS, AUTO))


def format_for(format: str, text: str, metadata: Mapping[str, Any]) -> str:
    """The format in which to read a document that has this text and metadata."""
    if format != AUTO:
        return format
    if any(key in metadata for key in _CHUNK_KEYS):
        return "text"
    paths = (metadata.get(key) for key in _PATH_KEYS)
    named = next((format_of(path) for path in paths if isinstance(path, str | os.PathLike)), "text")
    # The reader for PDF is one for extracted text.
    signs: dict[str, Callable[[str], object]]
    signs = {"html": _is_html, "markdown": _is_markdown, "subtitles": _TIMING.search}
    return named if named not in signs or signs[named](text) else "text"


def _is_html(text: str) -> bool:
    """It opens with a tag, and not as the title `<script>: The Script element` does."""
    if not (first := _FIRST_TAG.match(text)):
        return False
    name, second = first.groups()
    if name is None:  # a doctype, a comment or an XML declaration
        return "</" in text or text.count("<", 0, 1000) > 1
    opening = text[first.end() :].partition("\n")[0]
    return bool(second) or text.rstrip().endswith(">") or f"</{name}>" in opening


def _is_markdown(text: str) -> bool:
    if any(f"</{name}" not in text for name in set(_BARE_TAG.findall(text))):
        return False
    if _MARKDOWN_BLOCK.search(text):
        return True
    return len(_MARKDOWN_INLINE.findall(text)) * _MOST_CHARS_PER_MARK > len(text)
