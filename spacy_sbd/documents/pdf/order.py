"""Reading order. That of drawing is kept, since it is mostly right, unless the page belies it."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from .blocks import Block, Line

_MOST_PARTS = 200  # of a page; one that has more is a plot or a map, and has no order
PITCH = 0.6  #: ems: the width of a character in a listing
_ASCENT = 0.7  # ems
_LEFTWARD = re.compile("[\u0590-\u08ff]")  # Hebrew, Arabic and their neighbours


@dataclass(slots=True, order=True)
class Box:
    """The bounds of some lines."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, lines: list[Line]) -> "Box":
        """From the top of the letters to the lowest baseline."""
        if len(lines) == 1:
            (line,) = lines
            return cls(line.left, line.base - _ASCENT * line.size, line.right, line.base)
        boxes = ((e.left, e.base - _ASCENT * e.size, e.right, e.base) for e in lines)
        lefts, tops, rights, bases = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bases))

    def is_left_of(self, other: "Box") -> bool:
        """Whether the two are side by side."""
        return self.right <= other.left and self.top < other.bottom and other.top < self.bottom

    def is_above(self, other: "Box") -> bool:
        """Whether the two are in one column."""
        shared = min(self.right, other.right) - max(self.left, other.left)
        narrower = min(self.right - self.left, other.right - other.left)
        return self.bottom <= other.top and 2 * shared > narrower


def with_gaps_closed(lines: list[Line]) -> list[Line]:
    """The lines, made whole where a gap is only a wide space, or a listing's."""
    found = lines[:1]
    for at, (last, line) in enumerate(pairwise(lines)):
        size, first = line.size, found[-1]
        is_level = abs(line.base - last.base) < 0.5 * size and last.right < line.left
        is_code, gap = last.fixed and line.fixed, (line.left - last.right) / size
        if is_level and not is_code:
            is_level = _is_space(last, line, lines[max(at - 20, 0) : at + 20])
        if is_level:
            longer = max(first, line, key=lambda part: len(part.text))
            space = " " * (min(max(round(gap / PITCH), 1), 99) if is_code else 1)
            text, bold = first.text + space + line.text, first.bold and line.bold
            found[-1] = replace(longer, text=text, left=first.left, right=line.right, bold=bold)
        else:
            found.append(line)
    return found


def _is_space(last: Line, line: Line, near: list[Line]) -> bool:
    """Whether a gap is made by justification, or is narrow and parts no columns."""
    is_numbers = last.text[-1].isdigit() and line.text.lstrip("-−")[:1].isdigit()
    if is_numbers or line.left - last.right >= 6 * line.size:
        return False
    others = [e for e in near if 0.5 < abs(e.base - line.base) / line.size < 4]
    if any(abs(e.left - line.left) < 0.5 for e in others):
        return False
    row = [e for e in near if abs(e.base - line.base) < 1] or [line]
    if any(e.left < last.right and abs(e.right - row[-1].right) < 0.5 for e in others):
        return True
    is_cell = len(row) > 2 or any(last.right < e.left < line.right for e in others)
    return line.left - last.right < 3 * line.size and not is_cell


def by_column(lines: list[Line]) -> list[Line]:
    """The lines, sorted where a file draws its columns of running text across the page."""
    seeds = [at for at, pair in enumerate(pairwise(lines), 1) if _are_columns(*pair)]
    lines, stop = list(lines), 0
    for seed in (seed for seed in seeds if seed >= stop):
        start, gutter = seed, lines[seed].left - 0.5 * lines[seed].size
        while start > stop and not lines[start - 1].left < gutter < lines[start - 1].right:
            start -= 1
        stop = seed
        while stop < len(lines) and not lines[stop].left < gutter < lines[stop].right:
            stop += 1
        left = [line for line in lines[start:stop] if line.left < gutter]
        right = [line for line in lines[start:stop] if line.left >= gutter]
        if left and right and sum(start <= other < stop for other in seeds) > 2:
            lines[start:stop] = by_column(left) + by_column(right)
    return lines


def _are_columns(left: Line, right: Line) -> bool:
    is_beside = left.right < right.left and abs(left.base - right.base) < 1.3 * left.size
    are_rests = is_beside and left.starts_small and right.starts_small
    return are_rests and left.is_wordy and right.is_wordy


def in_order(blocks: list[Block]) -> list[Block]:
    """The blocks, with each run that is drawn too late moved before what it stands over."""
    runs: list[list[Block]] = []
    for block in blocks:
        first = block.lines[0]
        if not runs or not -first.size < first.base - runs[-1][-1].lines[-1].base < 5 * first.size:
            runs.append([])
        runs[-1].append(block)
    if len(runs) > _MOST_PARTS:
        return blocks
    placed: list[tuple[Box, list[Block]]] = []
    for run in runs:
        box = Box.of([line for block in run for line in block.lines])
        is_rightward = not _LEFTWARD.search(run[0].text)
        later = (box.is_above(b) or (is_rightward and box.is_left_of(b)) for b, _ in placed)
        placed.insert(next((at for at, it in enumerate(later) if it), len(placed)), (box, run))
    return [block for _, run in placed for block in run]
