"""Judges which paragraph goes on in which, where an extractor has shuffled two columns.

pdftotext orders paragraphs more by height than by column. The tops of a page's columns still tend
to come first and their feet last, and lines with no blank line between them share a column.
"""

import re
from itertools import accumulate, groupby, pairwise

from .paragraphs import Measure, Paragraph, starts_small
from .words import Words

WIDEST_COLUMN = 75  # characters; a page of longer lines has one column, and is not shuffled
CONTEXT = 12  # lines on either side whose words are compared
_PAGES = 8  # a shuffled document has at least one stray rest in so many pages
#: Quotation marks and brackets; the group holds one that opens.
_PAIRS = re.compile(r'((?<![^\s(])"|“)|["”]'), re.compile(r"(\()|\)")


def is_shuffled(paragraphs: list[Paragraph], measure: Measure) -> bool:
    """Whether narrow columns often have the rest of a sentence straight after a finished one."""
    strays = sum(
        after.is_rest and len(after.lines) > 1 and after.is_wordy and after.lines[0].apart
        for before, after in pairwise(paragraphs)
        if before.is_wordy and before.lines[-1].finished
        if before.lines[-1].page == after.lines[0].page and measure(after.lines[0]) <= WIDEST_COLUMN
    )
    return strays > 0 and _PAGES * strays > paragraphs[-1].lines[0].page


class Shuffle:
    """Where each paragraph stands on its page."""

    def __init__(self, paragraphs: list[Paragraph], words: Words) -> None:
        self._paragraphs, self._words = paragraphs, words
        firsts = [paragraph.lines[0] for paragraph in paragraphs]
        #: The run of lines that holds each paragraph, and that run's rank on its page.
        self._runs = list(accumulate(int(line.apart) for line in firsts))
        self._ranks = [
            count - 1
            for _, page in groupby(firsts, lambda line: line.page)
            for count in accumulate(int(line.apart) for line in page)
        ]

    def opens_column(self, index: int) -> bool:
        """Whether a paragraph is one of the two that most likely do."""
        return self._ranks[index] < 2

    def merit(self, end: int, start: int) -> float:
        """About the log odds that one paragraph goes on in another.

        The weights are those of a logistic regression on 40 documents of American prose that
        `corpora.layouts.typeset` set in two columns. The constant is raised by 1, since most
        wrong starts are taken by their own ends.
        """
        paragraphs, words = self._paragraphs, self._words
        above, below = paragraphs[end].lines[-CONTEXT:], paragraphs[start].lines[:CONTEXT]
        before, after = [line.text for line in above], [line.text for line in below]
        last, first = before[-1], after[0]
        merit = -2.6 + 2.5 * words.fit(last, first) + 2.7 * words.cohesion(before, after)
        merit += _balance(" ".join(before)[-2000:], " ".join(after)[:2000])
        if starts_small(first):
            merit += 3.4
        else:
            merit += 2.7 * self.opens_column(start) + 0.7 * words.leads_on(last)
            merit -= 2.9 * words.opens_sentence(first) + 0.7 * words.is_ordinary(first)
        opens_page = start > 0 and self._ranks[start] == 0
        if below[0].page > above[-1].page:
            closes_page = paragraphs[end + 1].lines[0].page > above[-1].page
            return merit + 2.7 * opens_page + 0.4 * closes_page
        if start > end:
            return merit + 1.4 + 1.9 * (start == end + 1)
        return merit + 2.9 - 2.2 * opens_page - 3 * (self._runs[start] == self._runs[end])


def _balance(before: str, after: str) -> float:
    """A gain where one passage closes what the other left open, and a loss where only one does."""
    merit = 0.0
    for pair in _PAIRS:
        left, right = pair.findall(before), pair.findall(after)
        is_open, closes = bool(left and left[-1]), bool(right and not right[0])
        merit += 1.6 * (is_open and closes) - 1.7 * (is_open != closes)
    return merit
