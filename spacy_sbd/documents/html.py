"""HTML: the text that a browser would show, without the page's navigation."""

import re
from html import unescape
from html.entities import html5
from typing import NamedTuple

from .elements import BLOCKS, CELLS, HEADINGS, ITEMS, LITERALS, PREFORMATTED, UNREAD, VOID
from .prose import CODE, HEADING, LIST_ITEM, MATHEMATICS, PROSE, TABLE_ROW, Prose
from .tags import CLOSE, OPEN, TEXT, Event, parse
from .writer import BREAK, SPACE, Writer

_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z][a-zA-Z0-9]{1,31};?)")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_UNREAD_ROLES = {"navigation", "search", "doc-noteref", "doc-backlink", "doc-pagebreak"}
#: What Sphinx, DocBook, MediaWiki, pandoc and KaTeX put around links and duplicates.
_UNREAD_CLASSES = {"headerlink", "navheader", "navfooter", "mw-editsection", "katex-html"}
_UNREAD_CLASSES |= {"footnote-ref", "footnote-reference", "footnote-back", "footnote-backref"}
_UNREAD_CLASSES |= {"fn-backref", "fn-bracket", "linenos", "nav", "nav-panel", "breadcrumbs"}
_FORMULA = re.compile(r"\s*(?:\\[(\[]|\$\$?)?\s*(.*?)(?:\\[)\]]|\$\$?)?", re.DOTALL)
_CODE_LINE = re.compile(r"(\r\n?|\n)|([^\S\r\n]+)|\S+(?: \S+)*")
#: A row with more text than this, or with these inside it, lays out a page and holds no data.
_LONGEST_ROW = 1000
_LAYOUT = HEADINGS | PREFORMATTED | {"table"}
_FEW = 12  # events in a link that may be a footnote's mark or a heading's anchor


class _Context(NamedTuple):
    """What an open element does to the text inside it."""

    kind: str
    level: int = 0
    literal: int | None = None  # the mark at which inline code began


def read_html(source: str) -> Prose:
    """The prose of a page, or of part of one."""
    out = Writer(source)
    write_html(out, source, 0, PROSE)
    return out.finish()


def write_html(out: Writer, text: str, base: int, kind: str) -> None:
    """Add the blocks of HTML that stands at offset `base` of the source."""
    out.begin(kind)
    _Reader(out, text, base, kind).read()


class _Reader:
    def __init__(self, out: Writer, text: str, base: int, kind: str) -> None:
        self._out, self._text, self._base = out, text, base
        self._events = parse(text)
        self._stack = [_Context(kind)]
        self._broken = False  # whether nothing was shown since a <br>
        self._space = ""  # in code, the whitespace since the last piece

    def read(self) -> None:
        index = 0
        while index < len(self._events):
            event = self._events[index]
            if event.kind == TEXT:
                self._write_text(event.start, event.end)
            elif event.kind == CLOSE:
                self._close(event)
            elif event.whole and (self._is_unread(index) or self._write_formula(index)):
                if event.name in BLOCKS:
                    self._part()
                index = event.closer
            else:
                self._open(index)
            index += 1

    def _part(self) -> None:
        """End a block, unless it lies within a heading, a row or code."""
        context = self._stack[-1]
        if context.kind == CODE:
            self._space = self._space or "\n"
        elif context.kind in (HEADING, TABLE_ROW):
            self._out.gap()
        else:
            self._out.begin(context.kind)

    def _open(self, index: int) -> None:
        event, out = self._events[index], self._out
        name, (kind, level, _) = event.name, self._stack[-1]
        context = _Context(kind, level)
        if name == "br":
            if kind == CODE:
                self._space += "\n"
            elif self._broken:
                self._part()
            out.gap(BREAK)
            self._broken = True
        elif name in HEADINGS and kind != HEADING:
            context = _Context(HEADING, int(name[1]))
        elif name in PREFORMATTED and event.whole:
            context, self._space = _Context(CODE), ""
        elif name == "tr" and self._is_data(index):
            context = _Context(TABLE_ROW)
        elif name in ITEMS and kind == PROSE:
            context = _Context(LIST_ITEM)
        elif name in CELLS and kind == TABLE_ROW:
            out.cell()
        elif name in BLOCKS:
            self._part()
        elif name not in VOID:
            out.opens(self._base + event.start)
            if name in LITERALS and event.whole:
                context = _Context(kind, level, out.mark())
            elif name == "q":
                out.put("“", self._base + event.start, self._base + event.end)
        if context.kind != kind:
            closer = self._events[event.closer]
            out.begin(*context[:2], (self._base + event.start, self._base + closer.end))
        self._stack.append(context)

    def _close(self, event: Event) -> None:
        context, outer = self._stack.pop(), self._stack[-1]
        if context.kind != outer.kind:
            self._out.begin(outer.kind, outer.level)
        elif event.name in BLOCKS:
            self._part()
        elif event.name not in VOID:
            if event.name == "q" and self._out.in_block:
                self._out.put("”", self._base + event.start, self._base + event.end)
            self._out.closes(self._base + event.end)
            if context.literal is not None:
                self._out.literal(context.literal, CODE)

    def _write_text(self, start: int, end: int) -> None:
        text, before = self._text, self._out.length
        in_code = self._stack[-1].kind == CODE
        copy = self._copy_code if in_code else self._copy
        for entity in _ENTITY.finditer(text, start, end):
            decoded = unescape(entity[0])
            # The start of a longer word is no entity, as in `?a&copy=1`.
            if len(decoded) == 1 or entity[0][1:] in html5:
                copy(start, entity.start())
                start = entity.end()
                if in_code and decoded.isspace():
                    self._space += " "
                    continue
                self._flush_space()
                self._out.replace(decoded, self._base + entity.start(), self._base + start)
        copy(start, end)
        self._broken &= self._out.length == before

    def _copy(self, start: int, end: int) -> None:
        self._out.copy(self._base + start, self._base + end, self._text[start:end])

    def _copy_code(self, start: int, end: int) -> None:
        for match in _CODE_LINE.finditer(self._text, start, end):
            if match[1]:
                self._space = self._space.rstrip(" \t") + "\n"
            elif match[2]:
                self._space += match[2]
            else:
                self._flush_space()
                self._out.put(match[0], self._base + match.start(), self._base + match.end())

    def _flush_space(self) -> None:
        if self._space and self._stack[-1].kind == CODE:
            self._out.gap(SPACE, self._space)
        self._space = ""

    def _is_unread(self, index: int) -> bool:
        event = self._events[index]
        if event.name in UNREAD:
            return True
        attributes = event.attributes
        if not attributes:
            return False
        if (
            attributes.get("hidden", "until-found") != "until-found"
            or attributes.get("role", "").lower() in _UNREAD_ROLES
            or not _UNREAD_CLASSES.isdisjoint(attributes.get("class", "").split())
            or _HIDING_STYLE.search(attributes.get("style", ""))
        ):
            # A page that is hidden as a whole is shown by its script.
            return event.name not in ("html", "body", "main")
        if event.name != "a" or "#" not in attributes.get("href", ""):
            return False
        if event.closer - index > _FEW or self._stack[-1].kind == CODE:
            return False
        inside = self._events[index - 1 if index else 0 : event.closer]
        shown = "".join(self._text[e.start : e.end] for e in inside[1:] if e.kind == TEXT)
        raised = any(e.kind == OPEN and e.name == "sup" for e in inside)
        return (raised and len(shown) < 12) or unescape(shown).strip() in ("¶", "#", "🔗", "↩")

    def _is_data(self, index: int) -> bool:
        """Whether a row holds data: several cells, which are short and hold few paragraphs."""
        cells = paragraphs = size = 0
        for at in range(index + 1, self._events[index].closer):
            event = self._events[at]
            if event.kind == TEXT:
                size += len(self._text[event.start : event.end].strip())
            elif event.kind == OPEN:
                cells += event.name in CELLS
                paragraphs += event.name == "p"
                if event.name in _LAYOUT or event.name == "tr" or size > _LONGEST_ROW:
                    return False
        return cells >= max(paragraphs, 2) and size <= _LONGEST_ROW

    def _write_formula(self, index: int) -> bool:
        """Write an element that is MathML, or TeX for a script to set. False for any other."""
        event, out = self._events[index], self._out
        classes = event.attributes.get("class", "").split()
        is_tex = "math" in classes and event.closer == index + 2
        if event.name != "math" and not is_tex:
            return False
        context = self._stack[-1]
        display = "display" in classes or event.attributes.get("display") == "block"
        display = (display or event.name == "div") and context.kind in (PROSE, LIST_ITEM)
        if display:
            out.begin(MATHEMATICS)
        out.opens(self._base + event.start)
        mark = out.mark()
        while index < event.closer:
            index += 1
            inner = self._events[index]
            if inner.kind == OPEN and inner.name in UNREAD:
                index = inner.closer
            elif inner.kind == TEXT:
                start, end = inner.start, inner.end
                if is_tex:
                    end = start + len(self._text[start:end].rstrip())
                    start, end = _FORMULA.fullmatch(self._text, start, end).span(1)  # type: ignore[union-attr]
                self._write_text(start, end)
        out.literal(mark, MATHEMATICS)
        out.closes(self._base + self._events[index].end)
        if display:
            out.begin(context.kind)
        return True
