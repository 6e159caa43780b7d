"""From a file's lines to its blocks, by position and size."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, groupby, islice, pairwise
from statistics import median

from ...core.schema.marks import SUPERSCRIPTS
from ..prose import CODE, FURNITURE, LIST_ITEM, MATHEMATICS, PROSE, RUNNING, TABLE_ROW
from .blocks import BULLET, CAPTION, LEADERS, UNSPACED, Block, Line, Sheet, kind_of
from .headings import mark_headings
from .margins import Edge, find_furniture
from .order import PITCH, by_column, in_order, with_gaps_closed
from .tables import with_rows

_MARGIN = 0.18  # of a page's height, at its top and at its foot
_SMALLER = 0.94  # the ratio of two sizes that are told apart
_DEEPEST_INDENT = 32  # characters; code that starts further in is in another column
_RELATION = re.compile("[=≤≥≈∼≡∝∈→]")
_FIGURE = re.compile(r"[\d.,-]{0,15}[\d%]")
_SETTING = re.compile(r"\S+ = \S+")  # as a plot names its panels
_NUMBERED = re.compile(r"\s\(\d{1,3}[a-z]?\)\Z")
#: What a piece of a formula lacks: words in a row, a long word, or cells that are numbers.
_NO_FORMULA = re.compile(
    r"[a-z]{4}[,:]? [a-z]{2}|[a-z]{2} [a-z]{4}|\b[A-Z]?[a-z]{5,}\b(?!\()"
    r"|\A(?!(?:sup|inf|lim|log|exp|(?:arg)?m(?:in|ax))\Z)[A-Z]?[a-z]{2,}[,:.]?\Z"
    r"|\t[\d.,]{3,}(?:\t|\Z)|" + UNSPACED.pattern
)
_Furniture = defaultdict[tuple[int, bool], list[Block]]  #: by page, and by whether it is a foot


def lay_out(pages: list[list[Sheet]]) -> list[list[Block]]:
    """The blocks of each page, in reading order."""
    lines = [line for sheets in pages for sheet in sheets for line in sheet.lines]
    body = _usual_size(lines)
    is_typed = sum(len(e.text) * e.fixed for e in lines) > 0.9 * sum(len(e.text) for e in lines)
    for line in lines if is_typed else ():
        line.fixed = False
    found, furniture = [], _take_furniture(pages, body)
    for page, sheets in enumerate(pages):
        blocks: list[Block] = []
        for sheet in sheets:
            paragraphs = list(_paragraphs(by_column(with_gaps_closed(sheet.lines)), sheet.width))
            for block in in_order(list(with_rows(paragraphs))):
                first = block.lines[0]
                is_small = first.size < _SMALLER * body or sheet is not sheets[0]
                block.aside = is_small or bool(CAPTION.match(first.text))
                blocks.append(block)
        found.append([*furniture[page, False], *_with_displays(blocks), *furniture[page, True]])
    mark_headings([block for page in found for block in page if block.kind != FURNITURE], body)
    return found


def _usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text) * (1 if line.fixed else 9)
    return max(sizes, key=sizes.__getitem__, default=0)


def _wraps(line: Line, below: Line) -> bool:
    """Whether a sentence plainly runs on from a line into the one below it."""
    first = below.text[0]
    if not (first.isalpha() and not first.isupper() and _is_below(line, below)):
        return False
    is_long = line.text.count(" ") > 3 or (len(line.text) > 15 and UNSPACED.match(line.text[-1]))
    return bool(is_long) and not (line.fixed or line.finished or below.is_item)


def _is_below(line: Line, other: Line) -> bool:
    is_near = 0.5 * other.size < other.base - line.base < 2.6 * max(line.size, other.size)
    return is_near and other.left < line.right and line.left < other.right + 4 * line.size


def _take_furniture(pages: list[list[Sheet]], body: float) -> _Furniture:
    """Remove the heads and feet from the lines."""
    sheets = [sheet for some in pages for sheet in some]
    wraps = (pair for sheet in sheets for pair in pairwise(sheet.lines) if _wraps(*pair))
    is_prose = any(islice(wraps, 4 * len(pages) - 1, None))
    rows, edges, places = [], [], [0]
    for sheet in sheets:
        for is_foot, rank, row, is_apart in _outer_rows(sheet):
            first, text = row[0], "\t".join(line.text for line in row)
            if max(line.size for line in row) > body * (1.4 if text.isdigit() else 1.12):
                continue
            depth = round(first.base - sheet.height * is_foot) if is_apart else 0
            place = next((other for other in places[:99] if abs(other - depth) <= 3), depth)
            places += [place] * (place not in places[:99])
            is_apart &= len(row) < 4 and (is_prose or first.size < body or not first.finished)
            edges.append(Edge(text, first.page, place, is_apart))
            rows.append((sheet, row, is_foot, rank))
    found: _Furniture = defaultdict(list)
    verdicts = find_furniture(edges, len(pages), is_prose)
    for (sheet, row, is_foot, rank), edge in compress(zip(rows, edges, strict=True), verdicts):
        if len(outer := found[edge.page, is_foot]) >= rank or edge.text.isdigit():
            outer.append(Block([Line(edge.text, edge.page)], FURNITURE))
            sheet.lines = [line for line in sheet.lines if all(line is not e for e in row)]
    return found


def _outer_rows(sheet: Sheet) -> Iterator[tuple[bool, int, list[Line], bool]]:
    """From each edge inwards: whether it is the foot, a rank, a row, and whether it is set off."""
    rows: list[list[Line]] = []
    for line in sorted(sheet.lines, key=lambda line: line.base):
        if not rows or line.base - rows[-1][0].base > 0.4 * line.size:
            rows.append([])
        rows[-1].append(line)
    half = (len(rows) + 1) // 2
    for is_foot, inwards, count in ((False, rows, half), (True, rows[::-1], len(rows) - half)):
        apart = 0  # rows that a gap parts from the body
        for rank, (row, inner) in enumerate(pairwise(inwards[: min(count, 3) + 1])):
            is_outer = abs(row[0].base / sheet.height - is_foot) < _MARGIN
            is_outer |= is_foot and not rank and row[0].text.isdigit()  # which may stand higher
            if is_outer and abs(row[0].base - inner[0].base) > 1.9 * row[0].size:
                apart = rank + 1
        for rank, row in enumerate(inwards[: min(count, max(apart, 1))]):
            yield is_foot, rank, sorted(row, key=lambda line: line.left), rank < apart


def _paragraphs(lines: list[Line], width: float) -> Iterator[Block]:
    """The runs of lines that wrap into one another."""
    wraps = [at for at, pair in enumerate(pairwise(lines)) if _wraps(*pair)]
    margin = min(width - min((line.left for line in lines), default=0), 0.85 * width)
    block, padded = None, lines + lines[-1:] * 2
    for at, (line, below, after) in enumerate(zip(lines, padded[1:], padded[2:], strict=False)):
        is_below, is_long = _is_below(line, below), line.right - line.left > 8 * line.size
        if not (block or is_below or line.fixed) and _FIGURE.fullmatch(line.text):
            yield Block([line], TABLE_ROW)  # the common case in tables
            continue
        block = block or Block([], CODE if line.fixed else LIST_ITEM if line.is_item else PROSE)
        block.lines.append(line)
        block.full, size = False, line.size
        if is_below or is_long:
            # The nearest lines that plainly wrap show the column's margin and its leading.
            index = bisect_left(wraps, at)
            near = [w for w in wraps[max(index - 3, 0) : index + 2] if _same_column(lines[w], line)]
            edge = median([lines[w].right for w in near]) if near else margin
            leading = median([lines[w + 1].base - lines[w].base for w in near] or [1.25 * size])
            word = below.text[:20].partition(" ")[0] if is_below else "word"
            room = 1 if UNSPACED.match(word) else 0.55 * len(word) + 1.3
            block.full = is_long and line.right + room * size >= edge
            is_cell = abs(after.base - below.base) < 1 and below.right < after.left < line.right
            if is_below and not is_cell and _goes_on(block, below, leading):
                continue
        yield _classified(block)
        block = None


def _same_column(line: Line, other: Line) -> bool:
    is_alike = _SMALLER < line.size / other.size < 1 / _SMALLER
    return is_alike and line.left < other.right + line.size and other.left < line.right


def _goes_on(block: Block, line: Line, leading: float) -> bool:
    """Whether a block goes on in the line below it."""
    last, text, size = block.lines[-1], line.text, line.size
    is_finished, is_close = last.finished, line.base - last.base < 1.35 * leading
    is_open = not is_finished and last.text[-1] not in ":;"
    is_close |= is_open and block.full and last.text.count(" ") > 7  # in double spacing
    if block.kind == CODE and (line.fixed or not (block.full and line.starts_small)):
        return line.fixed
    if last.text[-1] == ")" and _NUMBERED.search(last.text) and _is_formula(last.text):
        return False
    if line.is_item or text[0] in SUPERSCRIPTS:
        is_next = block.kind == LIST_ITEM and line.left < block.lines[0].left + size / 2
        if is_next or not (is_open and block.full) or (BULLET.match(text) and text[0] not in "-–*"):
            return False
    if not 0.8 < size / last.size < 1.25 or (text[-1].isdigit() and LEADERS.search(last.text)):
        return False
    if last.hyphenated or (is_open and line.starts_small and not line.fixed):
        return block.full or is_close
    if not (is_close and _same_column(last, line)):
        return False
    if last.bold != line.bold and (len(block.lines) == 1 or is_finished):
        return False
    if is_finished:
        is_indented = block.kind == PROSE and line.left > last.left + size
        return block.full and not (line.fixed or is_indented)
    indent = line.left - last.left
    is_centred = abs(last.right - line.right - indent) < size < abs(indent)
    is_title = is_centred and (last.bold or size > 13) and len(last.text) > 25
    return block.full or last.text[-1] == "," or is_title


def _is_formula(text: str) -> bool:
    has_sign = _RELATION.search(text) or (_NUMBERED.search(text) and not text.isascii())
    return bool(has_sign) and not _NO_FORMULA.search(text)


def _classified(block: Block) -> Block:
    last = block.lines[-1]
    if block.kind == CODE and not last.fixed:
        block.kind = PROSE
    if block.kind in RUNNING and last.text[-1].isdigit() and LEADERS.search(last.text):
        block.kind = TABLE_ROW
    elif block.kind == PROSE and all(_SETTING.fullmatch(line.text) for line in block.lines):
        block.kind = MATHEMATICS
    elif block.kind == PROSE and not (len(block.lines) > 1 and block.is_wordy):
        block.kind = kind_of(block.text)
    return block


def _with_displays(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with the pieces of each listing and of each formula as one."""

    def display(block: Block) -> str:
        if block.kind in (CODE, LIST_ITEM) and (block.lines[0].fixed or len(block.text) > 6):
            return block.kind
        return PROSE if _NO_FORMULA.search(block.text) else MATHEMATICS

    for kind, group in groupby(blocks, display):
        parts = list(group)
        lines = [line for part in parts for line in part.lines]
        if kind == CODE:
            margin = min(line.left for line in lines)
            for line in lines:
                indent = round((line.left - margin) / (PITCH * line.size))
                line.text = " " * indent * (line.fixed and indent <= _DEEPEST_INDENT) + line.text
        if kind == CODE or (kind == MATHEMATICS and any(_is_formula(e.text) for e in lines)):
            yield Block(lines, kind)
        else:
            yield from parts
