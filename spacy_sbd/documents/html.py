"""HTML: the text that a browser would show. What the page marks as no part of it is furniture."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5

from turbohtml import Element, Node, Text

from . import elements, roles
from .elements import BLOCKS, HEADINGS
from .formulas import formula
from .page import Page, pieces, plain
from .prose import CODE, HEADING, LIST_ITEM, MATHEMATICS, PROSE, RUNNING, TABLE_ROW, Prose
from .writer import APART, BREAK, SPACE, Writer

_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z][a-zA-Z0-9]{1,31};?)")
_CODE_PIECE = re.compile(r"(\s+)|[^\s\x7f]+(?: [^\s\x7f]+)*")
_UNENDED = elements.ITEMS | elements.CELLS | elements.names("p tr tbody thead option rt")
#: Those that are drawn as a box, so their words join no others.
_BOXES = elements.names("button select text input")
_UNSEEN_VALUES = elements.names("checkbox color file hidden image password radio range")
_LONGEST_SCRIPT = 60  # characters of a superscript; more is small print
_LEAST_PAGE = 300  # characters


def read_html(source: str) -> Prose:
    """The prose of a page, or of part of one."""
    page = Page(source, 0)
    shown: set[Element | None] = set()
    while True:
        out = Writer(source)
        title = page.root.select_one("title:not(svg title)")
        if title:
            _, start, end, _ = page.tags(title)
            out.title(plain(title.text) if end else "")
            out.leave_out(start, end or len(source), plain(title.text))
        hidden = _Reader(out, page, PROSE, shown).read()
        # Where nearly all of the text is in one hidden element, a script shows that.
        size, element = max(hidden, key=lambda pair: pair[0], default=(0, None))
        if size < max(5 * out.length, _LEAST_PAGE) or len(shown) > 1:
            return out.finish()
        shown.add(element)


def write_html(out: Writer, text: str, base: int, kind: str) -> None:
    """Add the blocks of HTML that stands at offset `base` of the source."""
    _Reader(out, Page(text, base), kind, set()).read()


class _Reader:
    """Each element has a generator, which yields the nodes to read inside it. Nothing recurses."""

    def __init__(self, out: Writer, page: Page, kind: str, shown: set[Element | None]) -> None:
        self._out, self._page, self._kind, self._shown = out, page, kind, shown
        self._hidden: list[tuple[int, Element]] = []  # with the length of their text
        self._places: dict[Node, int] = {}  # of the rows and cells of data
        self._at = page.base  # the end of the last text
        self._broken = False  # whether nothing was shown since a <br>
        self._unended = False  # whether the heading has no end tag
        self._space = ""  # in code, the whitespace since the last piece

    def read(self) -> list[tuple[int, Element]]:
        """Write the page, and return its hidden elements."""
        self._out.begin(self._kind)
        stack: list[Iterator[Node]] = [iter(self._page.root)]
        while stack:
            for node in stack[-1]:
                if isinstance(node, Text):
                    self._write_text(node.data)
                elif isinstance(node, Element):
                    stack.append(self._element(node))
                    break
            else:
                stack.pop()
        return self._hidden

    def _element(self, element: Element) -> Iterator[Node]:
        tag = element.tag
        attributes = {name: element.attr(name) or "" for name in element.attrs}
        found = formula(element, tag, attributes.get("class", ""))
        if found and (tag == "img" or self._page.tags(element)[3]):
            self._write_formula(element, *found)
            return iter(())
        if tag in elements.UNREAD:
            return iter(element[0] if "shadowrootmode" in attributes and len(element) else ())
        content = self._content(element, tag, attributes)
        is_hidden = tag in elements.RAW_FALLBACKS or roles.is_hidden(element, tag, attributes)
        is_control = tag == "button" and self._kind == CODE  # such as "Copy": it is no code
        is_aside = is_hidden or is_control or roles.is_furniture(element, tag, attributes)
        if not (is_aside or roles.is_note_mark(element, tag, attributes)):
            return content
        start, _, _, end = self._page.tags(element)
        # A footnote's mark spoils a sentence, but in a table it qualifies a figure or is the cell.
        if not is_aside and self._kind == TABLE_ROW and end and plain(element.text):
            self._out.replace(f"[{plain(element.text).strip('[]')}]", start, end)
            return iter(())
        if tag in elements.VOID:
            return iter(())
        # Without its end tag, an element takes in what was never meant to be inside it.
        if element in self._shown or not (tag in _UNENDED or end):
            return content
        return self._aside(element, content, is_hidden)

    def _aside(self, element: Element, content: Iterator[Node], is_hidden: bool) -> Iterator[Node]:
        if element.tag in BLOCKS and not is_hidden:
            self._part()
        out, kind, space = self._out, self._kind, self._space
        self._out, self._kind = Writer(out.source), PROSE
        yield from content
        if is_hidden:
            self._hidden.append((self._out.length, element))
        out.take(self._out, "")
        self._out, self._kind, self._space = out, kind, space

    def _content(self, element: Element, tag: str, attributes: dict[str, str]) -> Iterator[Node]:
        out, kind, tag = self._out, self._kind, roles.acting_tag(tag, attributes)
        if tag == "tr" and element.tag != "tr" and roles.holds_data(element):
            self._places[element] = bool(element.select_one("[role=columnheader]"))
        if tag in HEADINGS and kind in RUNNING:
            yield from self._block(element, HEADING, int(tag[1]))
        elif tag in elements.PREFORMATTED and kind != CODE:
            yield from self._block(element, CODE)
        elif tag in elements.ITEMS and kind == PROSE:
            yield from self._block(element, LIST_ITEM)
        elif tag == "tr" and element in self._places and kind in RUNNING:
            yield from self._block(element, TABLE_ROW, self._places[element])
        elif tag in elements.CELLS and kind == TABLE_ROW:
            out.cell(self._places.get(element, 1))
            yield from element
        elif tag in BLOCKS:
            self._part()
            if tag == "table" or attributes.get("role") in ("table", "grid"):
                self._places |= roles.data_rows(element)
                out.header = None
            yield from element
            self._part()
        elif tag in elements.VOID:
            self._write_void(element, tag, attributes)
        elif tag in elements.RAW_FALLBACKS:
            _, start, end, _ = self._page.tags(element)
            if (tag != "iframe" and not self._page.base) or end:
                page = self._page
                write_html(
                    out, page.source[start - page.base : end and end - page.base], start, kind
                )
        else:
            yield from self._inline(element, tag)

    def _block(self, element: Element, kind: str, level: int = 0) -> Iterator[Node]:
        start, opened, _, end = self._page.tags(element)
        outer, self._kind, self._space, self._unended = self._kind, kind, "", not end
        self._out.begin(kind, level, (start, end or opened) if start < opened else None)
        yield from element
        self._kind = outer
        self._out.begin(outer)

    def _inline(self, element: Element, tag: str) -> Iterator[Node]:
        out, mark = self._out, self._out.mark()
        start, opened, closed, end = self._page.tags(element)
        if self._at <= start < opened:  # and not where the parser repeats or implies it
            out.opens(start)
        if tag in ("sup", "sub") and end and len(plain(element.text)) <= _LONGEST_SCRIPT:
            self._flush_space()
            self._out = Writer(out.source)
            yield from element
            out.take(self._out, tag)
            self._out = out
        elif tag == "q" and closed and end:
            out.put("“", start, opened)
            yield from element
            out.put("”", closed, end)
        elif tag in _BOXES or tag in ("sup", "sub"):
            out.gap(APART)
            yield from element
            out.gap(APART)
        else:
            yield from element
        out.closes(end)
        if end and tag in elements.LITERALS:
            out.literal(mark, CODE)

    def _part(self) -> None:
        """End a block, unless it lies within a heading, a row or code."""
        if self._kind == HEADING and self._unended and self._out.in_block:
            self._kind = PROSE
            self._out.begin()
        if self._kind == CODE:
            self._space += "\n" * ("\n" not in self._space)
        else:
            self._out.part()

    def _write_void(self, element: Element, tag: str, attributes: dict[str, str]) -> None:
        out, text = self._out, ""
        if tag == "br" and self._kind == CODE:
            self._space += "\n"
        elif tag == "br":
            if self._broken:
                self._part()
            out.gap(BREAK)
            self._broken = True
        elif tag == "input" and attributes.get("type", "").lower() not in _UNSEEN_VALUES:
            text = attributes.get("value", "")
        elif tag == "img":  # a picture is a word if it is an emoji, or all that a cell holds
            cell = self._kind == TABLE_ROW and element.closest("td, th")
            if "emoji" in attributes.get("class", "") or (cell and not cell.text.strip()):
                text = attributes.get("alt", "")
        if tag in ("img", "input") and self._kind != CODE:
            out.gap(APART)
            if text:
                out.replace(plain(text), *self._page.tags(element)[:2])
                out.gap(APART)

    def _write_formula(self, element: Element, text: str, is_displayed: bool) -> None:
        out = self._out
        if not text:
            return
        start, opened, _, end = self._page.tags(element)
        stands_alone = is_displayed and self._kind in RUNNING and out.last in ".:"
        if stands_alone:
            out.begin(MATHEMATICS)
        whole = "" if element.tag in ("math", "script") else element.text
        out.gap(APART * (is_displayed or whole[:1].isspace()))
        self._flush_space()
        mark, self._broken = out.mark(), False
        out.replace(text, start, end or opened)
        out.literal(mark, MATHEMATICS)
        out.gap(APART * (is_displayed or whole[-1:].isspace()))
        if stands_alone:
            out.begin(self._kind)

    def _write_text(self, data: str) -> None:
        copy = self._copy_code if self._kind == CODE else self._out.copy
        before = self._out.length
        for offset, text in pieces(data):
            at, done = self._at if offset is None else offset, 0
            for entity in _ENTITY.finditer(text) if "&" in text else ():
                decoded = unescape(entity[0])
                # The start of a longer word is no entity, as in `?a&copyright=1`.
                if len(decoded) <= 1 or entity[0][1:] in html5:
                    copy(at + done, at + entity.start(), text[done : entity.start()])
                    done = entity.end()
                    if self._kind == CODE and decoded.isspace():
                        self._space += decoded.replace("\xa0", " ")
                        continue
                    self._flush_space()
                    self._out.replace(decoded, at + entity.start(), at + done)
            copy(at + done, at + len(text), text[done:])
            self._at = at if offset is None else at + len(text.rstrip())
        self._broken &= self._out.length == before

    def _copy_code(self, start: int, end: int, text: str) -> None:
        for match in _CODE_PIECE.finditer(text):
            if match[1]:
                self._space += match[1]
            else:
                self._flush_space()
                self._out.put(match[0], start + match.start(), start + match.end())

    def _flush_space(self) -> None:
        if self._space and self._kind == CODE:
            *lines, indent = self._space.split("\n")
            self._out.gap(SPACE, "\n" * len(lines) + indent)
        self._space = ""
