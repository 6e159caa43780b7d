"""Page numbers, and running heads and feet. A line that may be anything else is kept."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_NEAR = 4  # pages within which furniture comes again
_PLAIN = r"(?!(?:19|20)\d\d)\d{1,4}|(?-i:x{0,3}(?:ix|iv|v?i{1,3}|v)|x{1,3})"
_OF = r"(?: ?(?:/|of) ?\d{1,4})?"
#: A number that is a cell of its own, or is called a page's.
_NUMBER = re.compile(
    rf"(?:\A|\t|\| )(?:[-–—] ?)?({_PLAIN}){_OF}(?: ?[-–—])?(?=\Z|\t| \|)"
    r"|\b(?:page|p\.) ?(\d{1,4})\b",
    re.IGNORECASE,
)
_OUTER = re.compile(r"\A(\d{1,4}) |(?<= )(\d{1,4})\Z")
_ONLY_NUMBER = re.compile(rf"[-–— ]*(?:(?:page|p\.) ?)?\0{_OF}[-–— ]*", re.IGNORECASE)
_BESIDE_NUMBER = re.compile(r"\0\t[^\t]+|[^\t]+\t\0")
_AMOUNT = re.compile(r"[$€£¥]|(?<![\d.])\d+[.,]\d\d(?![\d.])")
_FIGURE = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d+")
_ROMAN = {"i": 1, "v": 5, "x": 10}


class Edge(NamedTuple):
    """A row at the top or the foot of a page, with tabs between its cells."""

    text: str
    page: int
    place: int  #: the same for rows at the same height on their pages
    #: Whether it is set off from the text, so that it may be a head without a page number.
    is_marginal: bool


def find_furniture(edges: Sequence[Edge], pages: int, is_prose: bool) -> Iterator[bool]:
    """For each row, whether it is furniture. Forms and slides, unlike prose, keep a head once."""
    shapes = list(_shapes(edges, pages))
    seen: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
    firsts: dict[tuple[int, str], int] = {}
    for edge, shape in zip(edges, shapes, strict=True):
        seen[edge.place, shape].add(edge.page)
        firsts.setdefault((edge.place, shape), edge.page)
    for edge, shape in zip(edges, shapes, strict=True):
        has_number, key = "\0" in shape, (edge.place, shape)
        has_figure = _FIGURE.search(re.sub(f"\0{_OF}", "", shape))
        is_head = has_number or (edge.is_marginal and (is_prose or not has_figure))
        if _ONLY_NUMBER.fullmatch(shape):
            yield True
        elif _AMOUNT.search(shape) or not is_head:
            yield False
        elif _near(seen[key], edge.page) < (2 if has_number or pages < 3 else 3):
            # A book's heads name the section, and may differ on every page.
            yield (
                is_prose
                and edge.is_marginal
                and bool(_BESIDE_NUMBER.fullmatch(shape))
                and pages > 2
            )
        else:  # a contract's number may stand nowhere else, so such a head is kept once
            yield edge.page > firsts[key] or (is_prose and edge.is_marginal and not has_figure)


def _shapes(edges: Sequence[Edge], pages: int) -> Iterator[str]:
    """Each row's text, with a NUL for a number that counts the pages."""
    numbers = [list(_numbers(edge)) for edge in edges]
    votes: defaultdict[tuple[int, int | str], set[int]] = defaultdict(set)
    for edge, some in zip(edges, numbers, strict=True):
        for offset, (start, end), is_clear in some:
            if is_clear:
                votes[offset, edge.place].add(edge.page)
            elif not start and edge.is_marginal:  # `4 Annual Survey`, unlike `Article 4`
                votes[offset, edge.text[end:]].add(edge.page)
    counted = {key for key, some in votes.items() if len(some) >= (2 if pages < 3 else 3)}
    offsets = {offset for offset, _ in counted}
    in_line = {offset for offset, place in counted if isinstance(place, str)}
    for edge, some in zip(edges, numbers, strict=True):
        shape = edge.text
        for offset, (start, end), is_clear in some:
            is_index = offset == 1 and edge.is_marginal
            if (offset in offsets or is_index) if is_clear else offset in in_line:
                shape = edge.text[:start] + "\0" + edge.text[end:]
        yield shape


def _near(pages: set[int], page: int) -> int:
    return sum(other in pages for other in range(page - _NEAR, page + _NEAR + 1))


def _numbers(edge: Edge) -> Iterator[tuple[int, tuple[int, int], bool]]:
    """For what may be the page's number: its distance from the index, its span, and its clarity."""
    for pattern in (_NUMBER, _OUTER) if len(edge.text) < 200 else ():
        for match in pattern.finditer(edge.text):
            group = match.lastindex or 0
            yield _value(match[group]) - edge.page, match.span(group), pattern is _NUMBER


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    values = [_ROMAN[letter] for letter in number]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
