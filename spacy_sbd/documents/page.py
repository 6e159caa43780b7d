"""HTML as the standard parses it, with the offset of every text and tag in the source."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from html import unescape
from itertools import pairwise
from operator import itemgetter

import turbohtml.detect  # which registers the codecs of the standard
from turbohtml import Element, Node

from .elements import BLOCKS, ELEMENTS, SWALLOWING, VOID

#: Characters that Unicode keeps for a program's own use.
_STAMP, _AMPERSAND = "\ufdd0", "\ufdd1"
#: The parser is to change no length, so it sees no entity, carriage return or NUL.
_HIDDEN = {_STAMP: "\x7f", _AMPERSAND: "\x7f", "\0": "\x7f", "&": _AMPERSAND, "\r\n": " \n"}
_HIDDEN["\r"] = "\n"
_CDATA = {"<![CDATA[": "<!------>", "]]>": "</>"}
_BEFORE_TEXT = re.compile(r">\s*(?=[^<\s]|<[^a-zA-Z/!?])")
#: A tag that was inserted stays text where all tags do, as in `<textarea>`.
_INSERTED = re.compile(rf"</?\w+ {_STAMP}>")
_STAMPED = re.compile(rf"{_INSERTED.pattern}|{_STAMP}\d+{_STAMP}")
_EMPTY = re.compile(r"""<(?<!["']<)([a-z1-6]{1,10})(?:\s[^<>]*["'\s]|\s)?/>""")
_CLOSABLE = ELEMENTS - VOID - {"svg", "math"}
_SWALLOWING = re.compile(rf"<(/?)({'|'.join(sorted(SWALLOWING))})[\s/>]", re.IGNORECASE)
_BLOCK = re.compile(rf"</?(?:{'|'.join(sorted(BLOCKS))})[\s>]", re.IGNORECASE)
_TABLE_PART = re.compile(r"<(?:(table)|t[rdh]|thead|tbody)[\s>]", re.IGNORECASE)


class Page:
    """A parsed page, or part of one, that stands at offset `base` of the source.

    The parser knows where tags are, but not texts, which it also merges and moves. So wherever a
    text may begin, its offset is stamped into what is parsed; inside a tag that does no harm.
    """

    def __init__(self, text: str, base: int) -> None:
        self.source, self.base = text, base
        text = " " + text[1:] if text.startswith("\ufeff") else text
        for old, new in (_HIDDEN | _CDATA if "<?xml" in text[:20] else _HIDDEN).items():
            text = text.replace(old, new)
        ended = max(text.rfind("-->"), text.rfind("--!>"), 0)  # a comment without an end is text
        text = text[:ended] + text[ended:].replace("<!--", "    ")
        parts: list[str] = []
        done = shift = 0
        self._ends, self._shifts = [0], [0]  # of each insertion, and the sum of their lengths
        for at, inserted in sorted(self._insertions(text), key=itemgetter(0)):
            parts += text[done:at], inserted
            done, shift = at, shift + len(inserted)
            self._ends.append(at + shift)
            self._shifts.append(shift)
        self.root = turbohtml.parse(
            "".join([*parts, text[done:]]),
            source_locations=True,
            scripting=True,
            allow_declarative_shadow_roots=False,
        )

    def _insertions(self, text: str) -> Iterator[tuple[int, str]]:
        for tag in _EMPTY.finditer(text):  # as XHTML means it, or <title/> would hide the page
            if tag[1] in _CLOSABLE:
                yield tag.end(), f"</{tag[1]} {_STAMP}>"
        unended: dict[str, list[int]] = {}
        for tag in _SWALLOWING.finditer(text):
            if tag[1]:
                unended.pop(tag[2].lower(), None)
            else:
                unended.setdefault(tag[2].lower(), []).append(tag.end())
        for name, starts in unended.items():  # each ends at the next block
            for start, stop in pairwise([*starts, len(text)]):
                if block := _BLOCK.search(text, start, stop):
                    yield block.start(), f"</{name} {_STAMP}>"
        if (part := _TABLE_PART.search(text)) and not part[1]:  # or its cells would run together
            yield part.start(), f"<table {_STAMP}>"
        for match in _BEFORE_TEXT.finditer(">" + text):
            yield match.end() - 1, f"{_STAMP}{self.base + match.end() - 1}{_STAMP}"

    def tags(self, element: Element) -> tuple[int, int, int | None, int | None]:
        """Where its start tag starts and ends, and its end tag if it has one."""
        if not (location := element.source_location):
            return self.base, self.base, None, None
        first, last, _ = location
        start, end = self._offset(first.start_offset), self._offset(first.end_offset)
        if not last:
            return start, end, None, None
        return start, end, self._offset(last.start_offset), self._offset(last.end_offset)

    def _offset(self, stamped: int) -> int:
        return self.base + stamped - self._shifts[bisect_right(self._ends, stamped) - 1]


def pieces(data: str) -> Iterator[tuple[int | None, str]]:
    """The offsets and undecoded texts in a text node. Leading whitespace has no offset."""
    data = _INSERTED.sub("", data) if "<" in data else data
    parts = data.replace(_AMPERSAND, "&").split(_STAMP)
    if parts[0]:
        yield None, parts[0]
    yield from zip(map(int, parts[1::2]), parts[2::2], strict=True)


def plain(data: str | None) -> str:
    """An attribute's value or a node's text, as the page means it, on one line."""
    return " ".join(unescape(_STAMPED.sub("", data or "").replace(_AMPERSAND, "&")).split())


def elements_in(node: Node) -> list[Element]:
    """The children that are elements."""
    return [child for child in node if isinstance(child, Element)]


def decode_page(data: bytes) -> str:
    """A page's text as a browser decodes it: by its `<meta charset>`, or else by its content."""
    encoding = turbohtml.parse(data, detect_encoding=True, positions=False).encoding
    return data.decode(f"whatwg-{encoding}").removeprefix("\ufeff")
