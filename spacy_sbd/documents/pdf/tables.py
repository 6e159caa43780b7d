"""Table rows, from the short blocks that stand side by side."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ..prose import PROSE, TABLE_ROW
from .blocks import Block
from .order import Box

_LONGEST_CELL, _LONGEST_SENTENCE = 300, 120  # characters
_Row = list[tuple[Box, Block]]


def with_rows(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with the cells of each row as one, in which an empty cell keeps its place."""
    cells = [(Box.of(block.lines), block) for block in blocks]
    columns = [box for box, block in cells if len(block.lines) > 2 and block.is_wordy][:50]
    rows: list[_Row] = []
    levels: dict[int, _Row] = {}  # the rows that open with a single line, by its height
    for box, block in cells:
        if rows and _is_next_cell(rows[-1], box, block):
            rows[-1].append((box, block))
            continue
        level = round(box.bottom / 2)
        is_single = len(block.lines) == 1 and block.kind in (PROSE, TABLE_ROW)
        row = levels.get(level) or levels.get(level - 1) or levels.get(level + 1)
        if is_single and row and _has_room(row, box, columns):
            row.append((box, block))  # a table may be drawn by columns, or a form before its values
        else:
            rows.append([(box, block)])
            if is_single:
                levels[level] = rows[-1]
    for is_table, group in groupby(rows, lambda row: len(row) > 1):
        some = list(group)
        yield from _table(some) if is_table else (row[0][1] for row in some)


def _is_next_cell(row: _Row, box: Box, block: Block) -> bool:
    (first, _), (before, last) = row[0], row[-1]
    is_level = (before.top < box.bottom or first.top < box.bottom) and box.top < before.bottom
    if before.right > box.left or not is_level:
        return False
    runs_on = last.full and len(last.lines) > 1 and last.is_wordy and block.lines[0].starts_small
    return not runs_on and _is_short(last) and _is_short(block)


def _is_short(block: Block) -> bool:
    """A longer cell is prose, and is divided into sentences."""
    size = len(block.text)
    return size <= _LONGEST_SENTENCE or (size <= _LONGEST_CELL and not block.lines[-1].finished)


def _has_room(row: _Row, box: Box, columns: list[Box]) -> bool:
    """Whether a cell fits into a row, without reaching into another column of running text."""
    left, right = sorted((row[0][0], box))
    if any(left.right < c.left < right.right or left.left < c.right < right.left for c in columns):
        return False
    return len(row) < 50 and all(box.is_left_of(b) or b.is_left_of(box) for b, _ in row)


def _table(rows: list[_Row]) -> Iterator[Block]:
    """Each cell goes under the nearest of those of the fullest row."""
    columns = sorted(box for box, _ in max(rows, key=len))
    figures = [any(block.text[0].isdigit() for _, block in row) for row in rows[:2]]
    bold = [all(block.lines[0].bold for _, block in row) for row in rows[:2]]
    has_header = len(rows[0]) >= len(columns) - 1 and (
        figures == [False, True] or bold == [True, False]
    )
    for row in rows:
        text, column, spare = "", -1, len(columns) - len(row)
        for box, block in sorted(row, key=lambda cell: cell[0].left):
            empty = 0
            if spare:
                free = columns[column + 1 : column + 2 + spare]
                gaps = [max(other.left - box.right, box.left - other.right) for other in free]
                empty = gaps.index(min(gaps))
            text += "\t" * (1 + empty) + "\n".join([line.text for line in block.lines])
            column, spare = column + 1 + empty, spare - empty
        line = replace(row[0][1].lines[0], text=text[1:], right=box.right)
        yield Block([line], TABLE_ROW, int(row is rows[0] and has_header))
