"""Footnotes: each opens a paragraph, and its number is left out there and in the text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from .lines import Line, count_words
from .words import Words

_NUMBER = re.compile(r"(\d{1,2})(?: ?(?=[A-Z][a-z]|[AI] [a-z]|https?:)|\Z)")
#: Extractors set a raised number straight after its word.
_REFERENCE = re.compile(
    r"(?<![\w./=-])([A-Za-z]{2,30})[)”\"]?([.,;:]?)(\d{1,2})(?=[.,;:)]?(?: |\Z))"
)
_STEP = 3  # by how much a footnote's number may exceed that of the last one found


def with_notes(lines: list[Line], words: Words) -> Iterator[Line]:
    """The lines, with those that open a footnote marked."""
    last = 0
    for _, group in groupby(lines, lambda line: line.page):
        page, index = list(group), 0
        references: dict[int, tuple[Line, tuple[int, int]]] = {}
        while index < len(page):
            line, index = page[index], index + 1
            if mark := _NUMBER.match(line.text):
                number, is_alone = int(mark[1]), mark.end() == len(line.text)
                note = replace(line, text=line.text[mark.end() :], start=line.start + mark.end())
                note = page[index] if is_alone and index < len(page) else note
                is_glued = not is_alone and mark[0] == mark[1]
                counts_on = number == 1 or last < number <= last + _STEP
                if (number in references or (is_glued and counts_on)) and _is_note(note):
                    if number in references:
                        referring, span = references.pop(number)
                        referring.unread += (span,)
                    line, last = replace(note, apart=True, is_note=True), number
                    index += is_alone
            for match in _REFERENCE.finditer(line.text):
                if words.is_raised(match[1], match[3], bool(match[2])):
                    references[int(match[3])] = line, match.span(3)
            yield line


def _is_note(line: Line) -> bool:
    """Whether a line after a number is more than a section's title."""
    if line.text.startswith(("http:", "https:")):
        return True
    return line.text[:1].isupper() and count_words(line.text) > (1 if line.finished else 7)
