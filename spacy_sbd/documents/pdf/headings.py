"""Headings and their levels, from their numbers, capitals and neighbours."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..prose import CODE, HEADING, PROSE, RUNNING, TABLE_ROW
from .lines import LEADERS, count_words
from .paragraphs import BULLET, CAPTION, SECTION, Paragraph, is_numbered_title, starts_small
from .words import Words

_UNNUMBERED = 9  # the level of a heading without a number, among those with
_LETTERED = 100  # the number of appendix A
_STEP = 3  # by how much a number may exceed the last, for a heading may have been missed
_RESTART = 3  # headings that it takes to show that the numbers have begun again
_LONGEST = 120
_CHAPTER = re.compile(r"[^\W\d_]{4,10} (\d{1,2}|[A-Z])\b[.:]? ?")
_APPENDIX = re.compile(r"([A-Z])(\.) (?=[A-Z])")
_SYMBOL = re.compile(r"[=<>@|\[\]{}\u0370-\u03ff\u2200-\u22ff]")

_Number = tuple[int, ...]


class _Chain(NamedTuple):
    """Numbered paragraphs that count on, as a linked list from the last."""

    merit: float
    at: int = -1
    number: _Number = ()
    earlier: "_Chain | None" = None


def with_headings(paragraphs: list[Paragraph], words: Words) -> list[Paragraph]:
    """The paragraphs, with the kinds and levels of those that are headings."""
    paragraphs = list(_with_chapters(paragraphs))
    chain = _best_chain(_numbered(paragraphs))
    last = -1  # the heading that ends the numbered part, before any appendix
    while chain.earlier:
        paragraphs[chain.at].kind, paragraphs[chain.at].level = HEADING, len(chain.number)
        if chain.number[0] < _LETTERED:
            last = max(last, chain.at)
        chain = chain.earlier
    for index, paragraph in enumerate(paragraphs[:-1]):
        text = _title(paragraph) if paragraph.kind == PROSE else ""
        if text and _heads(text, paragraphs[index + 1], words) and _is_clear(paragraphs, index):
            is_back_matter = index > last >= 0 and (text.isupper() or " " not in text)
            paragraph.kind = HEADING
            paragraph.level = 1 if is_back_matter else _UNNUMBERED - text.isupper()
    return paragraphs


def _title(paragraph: Paragraph) -> str:
    """The text of a paragraph that has a heading's shape, or nothing."""
    if paragraph.kind not in RUNNING or len(paragraph.lines) > 3 or paragraph.lines[0].is_note:
        return ""
    text = " ".join(line.text for line in paragraph.lines)
    return "" if len(text) > _LONGEST or text[-1] in ".,;:" or BULLET.match(text) else text


def _with_chapters(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """The paragraphs, with a line such as `Chapter 4` at the top of a page joined to its title."""
    label, page = None, -1
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        if label and first.page == page and _title(paragraph) and first.text[0].isupper():
            label.lines += paragraph.lines
            label = None
            continue
        is_label = first.page > page and _CHAPTER.fullmatch(_title(paragraph))
        label, page = paragraph if is_label else None, first.page
        yield paragraph


def _numbered(paragraphs: list[Paragraph]) -> Iterator[tuple[int, _Number]]:
    """The index and number of each paragraph that may be a numbered heading."""
    for index, paragraph in enumerate(paragraphs[:-1]):
        text, first = _title(paragraph), paragraph.lines[0]
        opens_page = not index or paragraphs[index - 1].lines[0].page < first.page
        label = SECTION.match(text) or _APPENDIX.match(text)
        label = label or (_CHAPTER.match(text) if opens_page and not CAPTION.match(text) else None)
        if not label or not count_words(title := text[label.end() :]):
            continue
        parts = label[1].split(".")
        number = tuple(int(p) if p.isdigit() else _LETTERED + ord(p) - ord("A") for p in parts)
        beside = [*paragraphs[max(index - 1, 0) : index], paragraphs[index + 1]]
        near = beside + paragraphs[index + 2 : index + 3]
        on_page = (other.lines[-1] for other in near if other.lines[-1].page == first.page)
        if any(LEADERS.search(line.text[-200:]) for line in on_page):
            if title[-1].isdigit():  # an entry in the contents, with its page
                paragraph.kind = TABLE_ROW
        elif number[0] and (len(number) > 1 or not _is_item(title, number[0], beside)):
            yield index, number


def _is_item(title: str, number: int, neighbours: list[Paragraph]) -> bool:
    labels = tuple(f"{number + step}{end}" for step in (-1, 1) for end in (". ", " "))
    return starts_small(title) or any(p.lines[0].text.startswith(labels) for p in neighbours)


def _best_chain(candidates: Iterable[tuple[int, _Number]]) -> _Chain:
    """The most candidates that count on. Numbers in tables, plots and lists seldom fit in."""
    best = empty = _Chain(0)
    exact: dict[_Number, _Chain] = {}  # the best chain that ends in each number
    within: dict[_Number, _Chain] = {}  # and in that number or one of its parts
    for at, number in candidates:
        options = [(0.5, empty)] if number[0] != _LETTERED else []
        if number[0] == 1 or (number[0] == _LETTERED and best.number[:1] < number[:1]):
            options.append((1 - _RESTART * (number[0] == 1), best))
        if (sibling := within.get(number[:-1])) and sibling.number < number:
            options.append((1 / (_STEP + 1), sibling))
        for depth in reversed(range(len(number))):
            above, own = number[:depth], number[depth]
            for step in range(1, _STEP + 1):
                earlier = exact.get(above) if own == step else within.get((*above, own - step))
                if earlier:
                    options.append((1 / step, earlier))
            if own > _STEP:
                break
        if not options:
            continue
        gain, earlier = max(options, key=lambda option: option[0] + option[1].merit)
        chain = _Chain(earlier.merit + gain, at, number, earlier)
        best = chain if chain.merit > best.merit else best
        parents = [(within, number[: depth + 1]) for depth in range(len(number))]
        for table, key in [(exact, number), *parents]:
            if chain.merit > table.get(key, empty).merit:
                table[key] = chain
    return best


def _heads(text: str, following: Paragraph, words: Words) -> bool:
    """Whether a short paragraph without a number reads as the title of the next."""
    if not text[0].isalpha() or starts_small(text) or CAPTION.match(text) or _SYMBOL.search(text):
        return False
    if len(text) > 80 or 3 * count_words(text) < 2 * len(text.split()) or words.leads_on(text):
        return False
    first = following.lines[0]
    opening = first.text[bullet.end() :] if (bullet := BULLET.match(first.text)) else first.text
    is_text = following.kind in RUNNING and (following.is_wordy or first.finished)
    is_text &= len(following.lines) > 1 or first.finished or is_numbered_title(first)
    return is_text and not starts_small(opening) and not CAPTION.match(opening)


def _is_clear(paragraphs: list[Paragraph], index: int) -> bool:
    """Whether a short paragraph is no sentence, and no label of a table, plot or listing above."""
    lines = paragraphs[index].lines
    if lines[-1].finished:
        return False
    for before in reversed(paragraphs[max(index - 6, 0) : index]):
        last = before.lines[-1]
        if last.page != lines[0].page or before.kind == HEADING or last.finished:
            return True
        if before.kind == CODE:
            return lines[0].apart or not lines[0].text.isupper()
        if before.kind not in RUNNING:
            return False
        if before.is_wordy:
            break
    return True
