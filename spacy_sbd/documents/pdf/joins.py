"""Joins the parts of a sentence that a display, a float, a column or a page has parted."""

from collections.abc import Iterator

from ..prose import CODE, MATHEMATICS, RUNNING, TABLE_ROW
from .ends import match_ends
from .paragraphs import Measure, Paragraph
from .words import Words

#: A formula of up to so many characters, or code of so many lines, can be part of a sentence.
_LONGEST_FORMULA, _LONGEST_CODE = 400, 3
_MOST_PARTS = 30  # paragraphs into which an extractor breaks such a formula


def joined(paragraphs: list[Paragraph], words: Words, measure: Measure) -> list[Paragraph]:
    """The paragraphs, each followed by its own rest, and only then by what interrupted it."""
    paragraphs = list(_with_displays(paragraphs))
    rests = match_ends(paragraphs, words, measure)
    taken, found = set(rests.values()), []
    for index, paragraph in enumerate(paragraphs):
        if index not in taken:
            while index in rests:
                index = rests[index]
                paragraph.lines += paragraphs[index].lines
            found.append(paragraph)
    return found


def _with_displays(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """The paragraphs, with the short displays that their sentences run into or through."""
    index = 0
    while index < len(paragraphs):
        paragraph, index = paragraphs[index], index + 1
        while paragraph.is_wordy and not paragraph.lines[-1].finished:
            stop = index
            while stop < min(index + _MOST_PARTS, len(paragraphs)) and not (
                paragraphs[stop].is_wordy or paragraphs[stop].is_rest
            ):
                stop += 1
            goes_on = stop < len(paragraphs) and paragraphs[stop].is_rest
            while not goes_on and stop > index and paragraphs[stop - 1].kind in RUNNING:
                stop -= 1  # such as the next heading
            if not _is_inset(paragraph, paragraphs[index:stop], goes_on):
                break
            for part in paragraphs[index : stop + goes_on]:
                paragraph.lines += part.lines
            paragraph.full, index = goes_on and paragraphs[stop].full, stop + goes_on
            if not goes_on:
                break
        yield paragraph


def _is_inset(paragraph: Paragraph, display: list[Paragraph], goes_on: bool) -> bool:
    lines = [line for part in display for line in part.lines[:_LONGEST_FORMULA]]
    kinds = {part.kind for part in display}
    last = paragraph.lines[-1]
    if not lines or last.hyphenated or (last.text[-1] == ":" and not goes_on):
        return False
    if paragraph.full and lines[0].page > last.page and CODE not in kinds:
        return False  # more likely a figure at the top of the page
    if sum(len(line.text) + 1 for line in lines) > _LONGEST_FORMULA:
        return False
    if CODE in kinds and not any(line.kind == MATHEMATICS for line in lines):
        return len(lines) <= _LONGEST_CODE
    return bool(kinds - {TABLE_ROW, *RUNNING}) or (goes_on and len(lines) < 12)
