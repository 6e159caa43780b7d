"""What a page itself says of its parts: which are furniture, and which tables hold data."""

import re

from turbohtml import Element, Node

from .elements import CELLS, FALLBACKS, HEADINGS, STRUCK, names
from .page import elements_in, plain

_HIDING = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_STRIKING = re.compile(r"(?<![\w-])text-decoration(?:-line)?\s*:[^;]*line-through", re.IGNORECASE)
_ASIDE = STRUCK | FALLBACKS | {"rt"}
_LANDMARKS = {"nav": "navigation", "search": "search", "header": "banner", "footer": "contentinfo"}
_NOTE_ROLES = names("doc-backlink doc-pagebreak")
_ANCHORS = names("¶ § # 🔗 ↩ ↩︎ \u200b")
#: Inside these, a header or footer is theirs and not the page's.
_SECTIONS = (
    "article, aside, main, section, blockquote, figure, details, dialog, fieldset, li, td, "
    "[role=article], [role=complementary], [role=main], [role=region]"
)
#: What Sphinx, DocBook, Texinfo, MediaWiki and pandoc put around their own links and numbers.
_GENERATED = names(
    "headerlink navheader navfooter nav-panel mw-editsection linenos fn-backref fn-bracket "
    "footnote-back footnote-backref"
)
_NOTE_CLASS = re.compile(r"(?<!\S)footnote-ref(?:erence)?(?!\S)")
_NOTE_MARK = re.compile(r"\[.{1,12}\]|\(?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{1,5}|\W{1,3})\)?")
#: What an element's own style makes of it.
_STYLED = re.compile(r"vertical-align\s*:\s*(su[pb])|display\s*:\s*(?:block|flex|grid)")
_ROLES = {"listitem": "li", "row": "tr"}
_ROLES |= dict.fromkeys(("cell", "gridcell", "columnheader", "rowheader"), "td")
_AMOUNT = re.compile(r"\W{0,3}\d[\d., ]{0,20}\W{0,3}")
#: A row with more text than this, or with these inside it, lays out a page and holds no data.
_LONGEST_ROW, _LAYOUT = 1000, "h1, h2, h3, h4, h5, h6, pre, table"
_WIDEST = 100  # columns that one cell spans


def acting_tag(tag: str, attributes: dict[str, str]) -> str:
    """The element that a `div` or `span` stands for, by its role or its style."""
    if tag not in ("div", "span") or not attributes:
        return tag
    role, level = attributes.get("role", ""), f"h{attributes.get('aria-level')}"
    if role == "heading":
        return level if level in HEADINGS else "h2"
    styled = tag == "span" and _STYLED.search(attributes.get("style", ""))
    return _ROLES.get(role) or (styled[1] or "div" if styled else tag)


def is_hidden(element: Element, tag: str, attributes: dict[str, str]) -> bool:
    """Whether an element is not shown. A tab is a click away, and a page is shown by its script."""
    return bool(
        attributes.get("hidden", "until-found") != "until-found"
        or _HIDING.search(attributes.get("style", ""))
        or "popover" in attributes
        or (tag == "dialog" and "open" not in attributes)
        or ("dialog" in attributes.get("role", "") and attributes.get("aria-hidden") == "true")
    ) and not (tag in ("html", "body", "main") or attributes.get("role") == "tabpanel")


def is_furniture(element: Element, tag: str, attributes: dict[str, str]) -> bool:
    """Whether an element is navigation, a banner or footer, struck out, a fallback or a mark."""
    role = attributes.get("role", "").lower()
    if role in _LANDMARKS.values() or (tag in _LANDMARKS and role not in ("main", "article")):
        return _is_landmark(element, role if role in _LANDMARKS.values() else "", tag)
    if tag == "option":
        menu = element.closest("select") or element
        is_shown = element == menu.select_one("option") and not menu.select_one("[selected]")
        return not (is_shown or "selected" in attributes)
    if tag == "a" and "#" in attributes.get("href", "") and plain(element.text) in _ANCHORS:
        return True
    return bool(
        tag in _ASIDE
        or role in _NOTE_ROLES
        or not _GENERATED.isdisjoint(attributes.get("class", "").split())
        or _STRIKING.search(attributes.get("style", ""))
    )


def is_note_mark(element: Element, tag: str, attributes: dict[str, str]) -> bool:
    """Whether an element is the link from a text to its footnote."""
    if attributes.get("role") == "doc-noteref" or _NOTE_CLASS.search(attributes.get("class", "")):
        return True
    if tag != "a" or "#" not in attributes.get("href", ""):
        return False
    is_short = _NOTE_MARK.fullmatch(plain(element.text))
    return bool(is_short and (element.closest("sup") or element.select_one("sup")))


def _is_landmark(element: Element, role: str, tag: str) -> bool:
    if not role and tag in ("header", "footer") and element.closest(_SECTIONS):
        return False
    if tag in ("html", "body") or element.select_one("main, [role=main]"):
        return False
    # The page's first title is no banner, unless it is a link, as the name of a site is.
    title = (role or _LANDMARKS[tag]) == "banner" and element.select_one("h1")
    if not title or title.closest("a") or title.select_one("a:not([href^='#'])"):
        return True
    return any(isinstance(node, Element) and node.tag == "h1" for node in element.following)


def data_rows(table: Element) -> dict[Node, int]:
    """For each row of data, 1 if it is a header or else 0; for its cells, the columns moved on."""
    rows = [row for group in elements_in(table) for row in elements_in(group) if row.tag == "tr"]
    places: dict[Node, int] = {}
    taken: dict[int, int] = {}  # for each column, the row until which a cell above fills it
    is_data = has_header = False
    for number, row in enumerate(rows):
        cells = [cell for cell in elements_in(row) if cell.tag in CELLS]
        moves, column, last = [], 0, -1
        for cell in cells:
            while taken.get(column, 0) > number:
                column += 1
            moves.append(column - last)
            last, column = column, column + min(_span(cell, "colspan"), _WIDEST)
            if (height := _span(cell, "rowspan")) > 1:
                taken |= dict.fromkeys(range(last, column), number + height)
        if last < 1 or row.select_one("pre, table" if has_header else _LAYOUT):
            continue
        texts = [plain(cell.text) for cell in cells]
        if not has_header and len(row.select("p")) > len(cells):
            continue
        if sum(map(len, texts)) <= _LONGEST_ROW * (1 + has_header):
            filled = [cell.tag for cell, text in zip(cells, texts, strict=True) if text]
            is_header = {*filled} == {"th"} and (len(filled) > 1 or not places)
            places[row] = is_header or getattr(row.parent, "tag", "") == "thead"
            places.update(zip(cells, moves, strict=True))
            has_header |= bool(places[row])
            is_data |= has_header or len(filled) > 1 or any(map(_AMOUNT.fullmatch, texts))
    return places if is_data and table.attr("role") not in ("presentation", "none") else {}


def holds_data(row: Element) -> bool:
    """Whether an element that has the role of a row is one."""
    return len(plain(row.text)) <= _LONGEST_ROW and not row.select_one(_LAYOUT)


def _span(cell: Element, name: str) -> int:
    value = (cell.attr(name) or "").strip()
    return max(int(value[:6]), 1) if value.isdecimal() else 1
