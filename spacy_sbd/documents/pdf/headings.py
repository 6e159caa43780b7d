"""Headings and their levels, from their numbers, capitals and neighbours."""

from itertools import pairwise

from ..prose import HEADING, PROSE, RUNNING
from .lines import count_words
from .paragraphs import BULLET, CAPTION, SECTION, Paragraph, is_numbered_title, starts_small

_UNNUMBERED = 9  # the level of a heading without a number, among those with


def mark_headings(paragraphs: list[Paragraph]) -> None:
    """Find the headings: short unfinished paragraphs before text, and numbers that count on."""
    top, style, numbered = 0, None, False
    for paragraph, following in pairwise(paragraphs):
        text = " ".join(line.text for line in paragraph.lines[:4])
        if paragraph.kind not in RUNNING or len(paragraph.lines) > 3 or len(text) > 120:
            continue
        section = SECTION.match(text)
        title = text[section.end() :] if section else text
        if text[-1] in ".,;:" or not count_words(title) or BULLET.match(text):
            continue
        if section and not (starts_small(title) and "." not in section[1]):
            parts = section[1].split(".")
            number = int(parts[0]) if parts[0].isdigit() else top
            counts_on = top < number <= top + 2 and style in (None, section[2])
            if len(parts) > 1 or (counts_on and not _is_next_item(following, number)):
                paragraph.kind, paragraph.level = HEADING, len(parts)
                top, style, numbered = number, section[2], True
        elif paragraph.kind == PROSE and _heads(paragraph, following, text):
            paragraph.kind = HEADING
            is_main = text.isupper() or (paragraph.lines[0].apart and " " not in text)
            paragraph.level = 1 if is_main and numbered else _UNNUMBERED - text.isupper()


def _is_next_item(paragraph: Paragraph, number: int) -> bool:
    return paragraph.lines[0].text.startswith((f"{number + 1}. ", f"{number + 1} "))


def _heads(paragraph: Paragraph, following: Paragraph, text: str) -> bool:
    if paragraph.lines[-1].finished or starts_small(text) or not text[0].isalpha():
        return False
    if len(text) > 80 or CAPTION.match(text) or 3 * count_words(text) < 2 * len(text.split()):
        return False
    first = following.lines[0]
    is_text = len(following.lines) > 1 or first.finished or is_numbered_title(first)
    opening = first.text[bullet.end() :] if (bullet := BULLET.match(first.text)) else first.text
    return following.kind in RUNNING and is_text and not starts_small(opening)
