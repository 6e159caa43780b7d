"""HTML as a flat list of tags and text, with offsets, in which every element is closed."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser

from .elements import BLOCKS, CELLS, HEADINGS, RAW, VOID

OPEN, CLOSE, TEXT = range(3)

_NAME = r"[a-zA-Z][\w:.-]{0,80}"
_QUOTED = r"""=\s{0,9}(?:"[^"]*"|'[^']*')"""
_TAG = re.compile(
    rf"""<(/?)({_NAME})(?:[\s/](?:[^<>"'=]|{_QUOTED}(?=[\s/>]|[\w-]{{1,40}}=)|=){{0,9999}})?>"""
)
_BROKEN_TAG = re.compile(rf"<(/?)({_NAME})[\s/\"'][^<>]*>")
_DECLARATION = re.compile(r"<!\[CDATA\[|<(?:!(?!--)|\?)[^<>]*>")
_OPENER = re.compile("<")
_END_OF_RAW = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in RAW}
_NEXT_BLOCK = re.compile(r"</?(?:body|head|p|div|h[1-6])[\s>]", re.IGNORECASE)
#: An element on the left ends those on the right, which need no end tags.
_ENDS = {
    **dict.fromkeys(BLOCKS, frozenset({"p", "head"})),
    **dict.fromkeys(HEADINGS | {"p", "ul", "ol", "table", "pre"}, HEADINGS | {"p", "head"}),
    **dict.fromkeys(("dt", "dd"), frozenset({"p", "dt", "dd"})),
    **dict.fromkeys(CELLS, CELLS | {"p"}),
    "li": frozenset({"p", "li"}),
    "tr": CELLS | {"p", "tr"},
    "option": frozenset({"option"}),
}
_UNENDED = frozenset({"p", "li", "dt", "dd", "td", "th", "tr", "option", "rt", "rp"})


@dataclass(slots=True)
class Event:
    """A tag or a run of text."""

    kind: int
    start: int
    end: int
    name: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    closer: int = 0  #: for a start tag, the index of the event that closes it
    whole: bool = False  #: whether it is closed by an end tag of its own, or needs none


def parse(source: str) -> list[Event]:
    """The events of a page, or of part of one. Nothing recurses, so nesting has no limit."""
    disarmed = _disarmed(source)
    parser = _Parser(disarmed)
    parser.feed(disarmed)
    parser.close()
    parser.close_to(0, len(source))
    return parser.events


def _disarmed(source: str) -> str:
    """A text of the same length that every Python's `HTMLParser` reads alike, in linear time.

    It holds no entity, and a `<` that opens nothing well formed is made plain text, so that the
    prose after it is not swallowed. What is never shown becomes a comment of a plain form.
    """
    parts: list[str] = []
    at = 0
    missing: set[str] = set()  # the closers that do not occur again
    while opener := _OPENER.search(source, at):
        start = opener.start()
        piece = _construct(source, start, missing)
        parts += source[at:start], piece
        at = start + len(piece)
    return "".join([*parts, source[at:]]).replace("&", "?")


def _construct(source: str, start: int, missing: set[str]) -> str:
    """What stands for the markup that opens at `start`."""
    if source.startswith("<!--", start):
        end = -1 if "-->" in missing else source.find("-->", start + 2)
        if end < 0:
            missing.add("-->")
        return _comment(4 if end < 0 else end + 3 - start)
    if declaration := _DECLARATION.match(source, start):
        return _comment(len(declaration[0]))
    tag = _TAG.match(source, start) or _BROKEN_TAG.match(source, start)
    if not tag:
        return "?"
    name = tag[2].lower()
    if name in RAW:
        if tag[1] or tag[0].endswith("/>"):
            return _comment(len(tag[0]))
        closer = None if name in missing else _END_OF_RAW[name].search(source, tag.end())
        if closer:
            return _comment(closer.end() - start)
        missing.add(name)
        block = _NEXT_BLOCK.search(source, tag.end())
        return _comment((block.start() if block else len(source)) - start)
    if tag.re is _BROKEN_TAG or tag[1] or name in ("xmp", "iframe", "noframes", "plaintext"):
        if name in ("xmp", "iframe", "noframes", "plaintext"):  # newer Pythons read these as raw
            return _comment(len(tag[0]))
        return f"<{tag[1]}{name}".ljust(len(tag[0]) - 1) + ">"
    return tag[0]


def _comment(length: int) -> str:
    return "<?".ljust(length - 1) + ">"


class _Parser(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.events: list[Event] = []
        self._source = source
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self._open: list[Event] = []
        self._counts: Counter[str] = Counter()

    def _here(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_data(self, data: str) -> None:
        start = self._here()
        self.events.append(Event(TEXT, start, start + len(data)))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._here()
        end = start + len(self.get_starttag_text() or "")
        if ended := _ENDS.get(tag):
            depth = len(self._open)
            # Only a few levels are searched, which keeps the time linear.
            for index in range(depth - 1, max(depth - 12, -1), -1):
                if self._open[index].name in ended:
                    depth = index
                elif self._open[index].name in BLOCKS:
                    break
            self.close_to(depth, start)
        event = Event(OPEN, start, end, tag, {name: value or "" for name, value in attrs})
        self.events.append(event)
        self._open.append(event)
        self._counts[tag] += 1
        if tag in VOID:
            self._close_last(end, end, True)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in VOID:
            self._close_last(self.events[-1].end, self.events[-1].end, True)

    def handle_endtag(self, tag: str) -> None:
        start = self._here()
        end = self._source.index(">", start) + 1
        if tag in HEADINGS and not self._counts[tag]:  # any of them closes any other
            tag = next((name for name in HEADINGS if self._counts[name]), tag)
        if self._counts[tag]:
            while self._open[-1].name != tag:
                self._close_last(start, start, False)
            self._close_last(start, end, True)
        elif tag in BLOCKS or tag == "br":  # as browsers read a stray </p>
            self.events.append(Event(OPEN, start, end, "br" if tag == "br" else "hr"))
            self.events[-1].closer = len(self.events)
            self.events.append(Event(CLOSE, end, end, self.events[-1].name))

    def close_to(self, depth: int, at: int) -> None:
        """Close the elements that were left open, until `depth` remain."""
        while len(self._open) > depth:
            self._close_last(at, at, False)

    def _close_last(self, start: int, end: int, whole: bool) -> None:
        event = self._open.pop()
        self._counts[event.name] -= 1
        event.closer, event.whole = len(self.events), whole or event.name in _UNENDED
        self.events.append(Event(CLOSE, start, end, event.name))
