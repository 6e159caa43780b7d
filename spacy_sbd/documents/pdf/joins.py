"""Joins the parts of a sentence that a display, a float, a column or a page has parted."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import Any

from ..prose import CODE, HEADING, MATHEMATICS, PROSE, RUNNING
from .blocks import NEARLY_FULL, SECTION, Block
from .words import Words

#: A formula of up to so many characters, or code of so many lines, can be part of a sentence.
_LONGEST_FORMULA, _LONGEST_CODE = 400, 3
_REACH = 300  # blocks within which a paragraph goes on, past tables and the labels of plots
_RIVALS = 16  # starts on either side of an end, and matchings, that are considered
#: Quotation marks and brackets; the group holds one that opens.
_PAIRS = re.compile(r'((?<![^\s(])"|“)|["”]'), re.compile(r"(\()|\)")


def joined(blocks: list[Block], words: Words, in_order: bool) -> Iterator[Block]:
    """The blocks, each followed by its own rest, and only then by what interrupted it."""
    blocks = list(_with_displays(blocks))
    neighbours = enumerate(pairwise(blocks + blocks[-1:]))
    ends = [index for index, pair in neighbours if _is_cut_off(*pair, words)]
    # Where two ends want one start, the nearer has it, and body text comes before small print.
    nearest = sorted(ends, key=lambda end: (blocks[end].aside, -end))
    pairs = _ordered(blocks, nearest, words) if in_order else _best(_merits(blocks, ends, words))
    rests: dict[int, int] = {}
    taken: set[int] = set()
    heads: dict[int, int] = {}  # of each chain of blocks, by its tail
    tails: dict[int, int] = {}  # and the reverse
    for end, start in pairs:
        if end not in rests and start not in taken and heads.get(end, end) != start:
            rests[end] = start
            taken.add(start)
            head, tail = heads.pop(end, end), tails.pop(start, start)
            heads[tail], tails[head] = head, tail
    for index, block in enumerate(blocks):
        if index not in taken:
            while index in rests:
                index = rests[index]
                block.lines += blocks[index].lines
            yield block


def _is_cut_off(block: Block, following: Block, words: Words) -> bool:
    last = block.lines[-1]
    if block.kind not in RUNNING or last.text[-1] == ":":
        return False
    if last.hyphenated:
        return True
    is_open = block.full or (following.lines[0].page > last.page and following.is_rest)
    if not is_open and (following.aside or last.fill > NEARLY_FULL):
        is_open = last.text[-1] == "," or words.leads_on(last.text)
    return is_open and block.is_wordy and not (len(block.lines) == 1 and last.is_title_case)


def _may_go_on(end: Block, start: Block, words: Words) -> bool:
    """Whether a paragraph that stops at the margin may go on in one that opens with a capital."""
    last, first = end.lines[-1], start.lines[0]
    if last.finished:
        return words.may_be_abbreviation(last.text)
    if last.text[-1] == "," or last.hyphenated or words.leads_on(last.text):
        return True
    is_new = words.opens_sentence(first.text) or SECTION.match(first.text)
    return len(end.lines) > 1 and not is_new


def _ordered(blocks: list[Block], ends: list[int], words: Words) -> Iterator[tuple[int, int]]:
    """For each end, the next running text in the same type, if that reads as its rest."""
    for end in ends:
        block, skipped = blocks[end], 0
        for start in range(end + 1, min(end + _REACH, len(blocks))):
            other = blocks[start]
            if other.lines[0].page > block.lines[-1].page + 2 or skipped > 2:
                break
            if other.is_rest and (other.aside == block.aside or start == end + 1):
                if not block.lines[-1].finished or _may_go_on(block, other, words):
                    yield end, start
                break
            is_text = other.lines[-1].finished or (other.is_wordy and other.full)
            if is_text and other.kind in RUNNING and other.aside == block.aside:
                if other.kind == PROSE and not skipped and _may_go_on(block, other, words):
                    yield end, start
                    break
                skipped += 3 if block.aside else 1
            skipped += other.kind == HEADING


def _merits(blocks: list[Block], ends: list[int], words: Words) -> Iterator[tuple[int, int, float]]:
    """Each end, with the starts that may be its rest, and the evidence for them.

    Footnotes and figures are not told from the text, and pdftotext orders the paragraphs of two
    columns more by height than by column. So any start of the page, or of the next, may be the one.
    """
    starts: defaultdict[int, list[int]] = defaultdict(list)
    for index, block in enumerate(blocks):
        line = block.lines[0]
        is_rest = block.is_rest and (index or len(block.lines) > 1)  # a title may open small
        is_text = line.apart and index and (block.full or line.finished or len(block.lines) > 1)
        if block.kind == PROSE and not block.aside and (is_rest or is_text):
            starts[line.page].append(index)
    # Lines with no blank line between them are in order, so only the last goes on elsewhere.
    runs = list(accumulate(int(block.lines[0].apart) for block in blocks))
    for end in ends:
        block, last, before = blocks[end], blocks[end].lines[-1], blocks[end].text[-2000:]
        for page in (last.page, last.page + 1):
            skipped = max(bisect_left(starts[page], end) - _RIVALS, 0)
            for rank, start in enumerate(starts[page][skipped : skipped + 2 * _RIVALS], skipped):
                other, first = blocks[start], blocks[start].lines[0].text
                is_near = start == end + 1 or (rank < 2 and not last.finished)
                is_sure = other.is_rest and not last.finished
                is_after = start > end or runs[start] < runs[end]
                if is_after and (is_sure or (is_near and _may_go_on(block, other, words))):
                    # A sign of place or wording counts for up to one, and the first letter for two.
                    merit = words.fit(last.text, first) + words.cohesion(before, other.text)
                    merit += 2 if is_sure else -2 * words.opens_sentence(first)
                    merit += page == last.page and start <= end + 1  # columns' tops come first
                    merit += ((rank == 0) == (page > last.page)) + (rank < 2)
                    merit -= 2 * (start != end + 1 and runs[end + 1 : end + 2] == [runs[end]])
                    yield end, start, 0.1 if last.finished else merit + _pairing(before, other.text)


def _best(merits: Iterator[tuple[int, int, float]]) -> Iterator[tuple[int, int]]:
    """The pairs that have the most merit in all, by a beam search over linked lists."""
    beam: list[tuple[float, tuple[int, ...], Any]] = [(0, (), None)]
    for _, options in groupby(merits, itemgetter(0)):
        beam += [
            (total + merit, (*recent[-_RIVALS:], start), (end, start, pairs))
            for end, start, merit in options
            for total, recent, pairs in beam
            if start not in recent
        ]
        beam = nlargest(_RIVALS, beam, key=itemgetter(0))
    best = beam[0][2]
    while best:
        end, start, best = best
        yield end, start


def _pairing(before: str, after: str) -> int:
    """1 if one passage closes the quotation or bracket that the other left open, or -1."""
    merit = 0
    for pair in _PAIRS:
        left, right = pair.findall(before), pair.findall(after[:2000])
        is_open, closes = bool(left and left[-1]), bool(right and not right[0])
        merit += (is_open and closes) - (is_open != closes)
    return merit


def _with_displays(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with the short displays that their sentences run into or through."""
    index = 0
    while index < len(blocks):
        block, index = blocks[index], index + 1
        while index < len(blocks) and _is_inset(block, display := blocks[index]):
            after = blocks[min(index + 1, len(blocks) - 1)]
            goes_on = after.kind == PROSE and after.lines[0].starts_small
            if block.lines[-1].text[-1] == ":" and not goes_on:
                break
            for line in display.lines:
                line.inset = display.kind
            block.lines += display.lines + (after.lines if goes_on else [])
            block.full, index = goes_on and after.full, index + 1 + goes_on
            if not goes_on:
                break
        yield block


def _is_inset(block: Block, display: Block) -> bool:
    last = block.lines[-1]
    if display.kind not in (CODE, MATHEMATICS) or last.finished or last.hyphenated:
        return False
    if block.full and display.lines[0].page > last.page and display.kind != CODE:
        return False  # more likely a figure at the top of the page
    is_short = display.kind != CODE or len(display.lines) <= _LONGEST_CODE
    return is_short and block.is_wordy and len(display.text) <= _LONGEST_FORMULA
