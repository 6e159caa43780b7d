"""Finds where a paragraph goes on after the foot of a column has cut it off.

Footnotes, figures and tables may lie between, and pdftotext often shuffles the paragraphs of two
columns. So a page's loose ends are matched with the loose starts of that page and the next.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest

from ..prose import CODE, LIST_ITEM, MATHEMATICS, PROSE, RUNNING
from .lines import Line
from .paragraphs import (
    CAPTION,
    SECTION,
    Measure,
    Paragraph,
    ends_in_name,
    is_title,
    is_title_case,
    starts_small,
)
from .shuffle import CONTEXT, WIDEST_COLUMN, Shuffle, is_shuffled
from .words import Words

_MOST_STARTS = 10  # of a page that are considered
_RIVALS, _BEAM, _MEMORY = 4, 12, 12  # starts for an end, matchings, and choices in each
_NAME = re.compile(r"[A-Z][a-z]{3,}\b")
_LEAST = 0.05  # the merit of a start that is taken only for want of a better one

#: A start for each end so far, as a linked list of (end, start, the earlier ones).
_Matching = tuple[int, int, "_Matching"] | None


def match_ends(paragraphs: list[Paragraph], words: Words, measure: Measure) -> dict[int, int]:
    """For each paragraph that is cut off, the index of the one that finishes it."""
    rests: dict[int, int] = {}
    heads: dict[int, int] = {}  # of each chain of paragraphs, by its tail
    tails: dict[int, int] = {}  # and the reverse
    taken: set[int] = set()
    matching = _best_matching(_choices(paragraphs, words, measure))
    while matching:
        end, start, matching = matching
        if start not in taken and heads.get(end, end) != start:  # which would close a circle
            rests[end] = start
            taken.add(start)
            head, tail = heads.pop(end, end), tails.pop(start, start)
            heads[tail], tails[head] = head, tail
    return rests


def _choices(
    paragraphs: list[Paragraph], words: Words, measure: Measure
) -> Iterator[tuple[int, list[tuple[float, int]]]]:
    """Each loose end, with the merit and index of the best starts for it."""
    ends = [index for index, paragraph in enumerate(paragraphs) if _is_cut_off(paragraph)]
    rests: defaultdict[int, list[int]] = defaultdict(list)
    names: defaultdict[int, list[int]] = defaultdict(list)
    possible = set()
    shuffle = Shuffle(paragraphs, words) if is_shuffled(paragraphs, measure) else None
    for index, paragraph in enumerate(paragraphs):
        first = paragraph.lines[0]
        if not index and not (shuffle and paragraph.is_rest and len(paragraph.lines) > 1):
            continue  # a title may open in lower case, but so may a right column that comes first
        if _may_go_on(paragraph, measure) and not _follows_display(paragraphs, index):
            possible.add(index)
            at_top = shuffle and shuffle.opens_column(index)
            if paragraph.is_rest or at_top or not words.is_ordinary(first.text):
                (rests if paragraph.is_rest else names)[first.page].append(index)
    for end in ends:
        page = paragraphs[end].lines[-1].page
        later = rests[page + 1] or (rests[page + 2] if not names[page + 1] else [])  # past a figure
        starts = {end + 1} & possible
        for some in (rests[page], names[page], later, names[page + 1][:2]):
            at = bisect_left(some, end)
            starts.update(some[max(at - _MOST_STARTS, 0) : at + _MOST_STARTS])
        is_wide = measure(paragraphs[end].lines[-1]) > WIDEST_COLUMN
        merits = (
            (_merit(paragraphs, end, start, words, is_wide, None if is_wide else shuffle), start)
            for start in starts
            if start > end or not is_wide
        )
        yield end, [choice for choice in nlargest(_RIVALS, merits) if choice[0] > 0]


def _best_matching(choices: Iterable[tuple[int, list[tuple[float, int]]]]) -> _Matching:
    """The ends' starts that have the most merit in all, by a beam search."""
    beam: list[tuple[float, tuple[int, ...], _Matching]] = [(0, (), None)]
    for end, starts in choices:
        grown = [
            (total + merit, (*recent[-_MEMORY:], start), (end, start, matching))
            for total, recent, matching in beam
            for merit, start in starts
            if start not in recent
        ]
        beam = nlargest(_BEAM, [*grown, *beam], key=lambda entry: entry[0])
    return beam[0][2]


def _is_cut_off(paragraph: Paragraph) -> bool:
    last = paragraph.lines[-1]
    if paragraph.kind not in RUNNING or last.finished or last.text[-1] == ":":
        return False
    return last.hyphenated or (paragraph.full and paragraph.is_wordy and last.kind == PROSE)


def _may_go_on(paragraph: Paragraph, measure: Measure) -> bool:
    """Whether a paragraph may be the rest of another. A column can also break before a name."""
    if paragraph.is_rest:
        return True
    first, second = paragraph.lines[0], next(iter(paragraph.lines[1:2]), None)
    is_new = first.is_note or CAPTION.match(first.text) or is_title(first, second, measure)
    return paragraph.kind == PROSE and first.apart and not is_new


def _follows_display(paragraphs: list[Paragraph], index: int) -> bool:
    """Whether a paragraph comes straight after code or a formula that a sentence led up to."""
    if index < 2 or paragraphs[index - 1].kind not in (CODE, MATHEMATICS):
        return False
    before = paragraphs[index - 2]
    return before.is_wordy and not before.lines[-1].finished and not before.full


def _leads_to_list(paragraphs: list[Paragraph], index: int) -> bool:
    """Whether running text stops just above two items, which may be what finishes it."""
    kinds = [paragraph.kind for paragraph in paragraphs[index : index + 3]]
    if kinds != [PROSE, LIST_ITEM, LIST_ITEM]:
        return False
    return paragraphs[index].lines[-1].page == paragraphs[index + 1].lines[0].page


def _may_stand_alone(before: list[Line], first: Line, words: Words) -> bool:
    """Whether an end may be a heading or a foot, or a start opens a section or a sentence."""
    if len(before) == 1 and (SECTION.match(before[0].text) or not words.leads_on(before[0].text)):
        return True
    section = SECTION.match(first.text)
    is_numbered = bool(section and "." in section[0])
    return is_numbered or (words.opens_sentence(first.text) and words.opens_clause(first.text))


def _merit(
    paragraphs: list[Paragraph],
    end: int,
    start: int,
    words: Words,
    is_wide: bool,
    shuffle: Shuffle | None,
) -> float:
    """How likely one paragraph is to go on in another. They are joined only above 0."""
    before, after = paragraphs[end].lines[-CONTEXT:], paragraphs[start].lines[:CONTEXT]
    last, first = before[-1], after[0]
    is_next = start == end + 1
    if start == end or not (first.apart or (start > end and first.page == last.page)):
        return 0
    if last.hyphenated and words.completes(last.text, first.text):
        return (12 if shuffle else 4) + is_next
    if len(before) == 1 and is_title_case(last.text, 1000):
        return 0
    if shuffle and not _may_stand_alone(before, first, words):
        merit = shuffle.merit(end, start) - 3 * _leads_to_list(paragraphs, end)
        return max(merit, _LEAST) if starts_small(first.text) else merit
    if starts_small(first.text):
        merit = 1.6 + (1.5 if is_wide else 0.2) * is_next - 1.5 * _leads_to_list(paragraphs, end)
    else:
        leads_on = last.text[-1] == "," or words.leads_on(last.text)
        is_name = ends_in_name(last) and _NAME.match(first.text)
        if not is_name and (
            words.opens_sentence(first.text) or (words.is_ordinary(first.text) and not is_next)
        ):
            return _LEAST * (is_next and leads_on)
        merit = (0.8 if is_next else -0.2) - 1.2 * (len(before) == 1 and not leads_on)
        merit -= 0.5 * (first.text[0].isdigit() or (words.is_ordinary(first.text) and not is_name))
    cohesion = words.cohesion([line.text for line in before], [line.text for line in after])
    return merit + words.fit(last.text, first.text) + 0.5 * cohesion
