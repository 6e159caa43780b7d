"""The blocks of text that was extracted elsewhere, judged by the lengths and ends of its lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, groupby, pairwise

from ..prose import CODE, FURNITURE, LIST_ITEM, PROSE, RUNNING, TABLE_ROW
from .blocks import BULLET, CAPTION, LEADERS, NEARLY_FULL, Block, Line, is_label, kind_of
from .margins import Edge, find_furniture
from .words import Words

_LINE = re.compile(r"[^\r\n\f\ufffe\x02]+[\ufffe\x02]?|\r\n?|[\n\f]")
_SOLID = re.compile(r"[^\s\ufeff](?:.*\S)?", re.DOTALL)
_NOTE = re.compile(r"(\d{1,2})(?: ?(?=[A-Z][a-z]|[AI] [a-z]|https?:)|\Z)")
#: What may be a footnote's mark, which extractors set straight after its word.
REFERENCE = re.compile(r"(?<![\w./=-])([A-Za-z]{2,30})[)”\"]?[.,;:](\d{1,2})(?=[,;:)]?(?: |\Z))")
_GLOSS = re.compile(r"\((?:[A-Z]{2,8}|\d{4}[\d–-]{0,5})\)")  # of a name
_BRIM = 0.9
_FULL = 0.78  # of the measure: a line that is shorter, even with the next word, was ended early


def guess_blocks(source: str, words: Words) -> list[Block]:
    """The blocks of a text whose pages are parted by form feeds."""
    pages = [list(page) for _, page in groupby(_lines(source), lambda line: line.page)]
    furniture = {line.start: line for line in _furniture(pages)}
    lines = []
    for page in pages:
        for above, line in pairwise([page[0], *page]):
            line.apart |= above.start in furniture
        lines += [line for line in page if line.start not in furniture]
    return [*_paragraphs(lines, words), *(Block([e], FURNITURE) for e in furniture.values())]


def _lines(source: str) -> Iterator[Line]:
    page, breaks = 0, 2
    for match in _LINE.finditer(source):
        if match[0] == "\f":
            page, breaks = page + 1, 2
        elif match[0][0] in "\r\n":
            breaks += 1
        elif solid := _SOLID.search(match[0]):
            yield Line(solid[0], page, match.start() + solid.start(), apart=breaks > 1)
            breaks = 0


def _wraps(line: Line, below: Line) -> bool:
    return line.text.count(" ") >= 3 and below.starts_small and not line.finished


def _furniture(pages: list[list[Line]]) -> Iterator[Line]:
    """The heads and feet. An extractor may put them between the columns."""
    is_prose = sum(_wraps(*pair) for page in pages for pair in pairwise(page)) >= 2 * len(pages)
    lines, edges = [], []
    for page in pages:
        for at, (line, below) in enumerate(pairwise([*page, page[0]])):
            is_alone = line.apart and below.apart
            is_text = line.finished or line.text[-1] in ",:;" or not line.text[0].isalnum()
            is_outer = at in (0, len(page) - 1)
            is_text |= not is_alone and (
                line.starts_small or (line.text.isdigit() and not is_outer)
            )
            if is_outer or (is_prose and (at in (1, len(page) - 2) or is_alone)):
                lines.append((2 < at < len(page) - 3, re.sub(r"\d+", "0", line.text), line))
                edges.append(Edge(line.text, line.page, 0, is_prose and not is_text))
    found = list(compress(lines, find_furniture(edges, len(pages), is_prose)))
    # From inside a page, only what most pages have is taken, and only if its edges lack it.
    shapes = Counter(shape for _, shape, _ in found)
    taken = {(line.page, shape) for is_inner, shape, line in found if not is_inner}
    for is_inner, shape, line in found:
        is_usual = shapes[shape] >= max(0.7 * len(pages), 3)
        if not is_inner or (is_usual and (line.page, shape) not in taken):
            taken.add((line.page, shape))
            yield line


def _paragraphs(lines: list[Line], words: Words) -> list[Block]:
    sizes = sorted(len(line.text) for line, below in pairwise(lines) if _wraps(line, below))
    longest = max([40, *(len(line.text) for line in lines)])
    measure = sizes[len(sizes) * 2 // 5] if len(sizes) > 2 else longest
    # Among items that open with capitals, a bullet has only strayed before the rest of a sentence.
    items = [below.starts_small for line, below in pairwise(lines) if BULLET.fullmatch(line.text)]
    if 4 * sum(items) < len(items):
        pairs = pairwise([*lines, lines[-1]])
        lines = [e for e, below in pairs if not (BULLET.fullmatch(e.text) and below.starts_small)]
    found: list[Block] = []
    marks: set[tuple[int, str]] = set()
    for line, below in zip(lines, [*lines[1:], *lines[-1:]], strict=True):
        size = len(line.text)
        if size > 1.5 * measure and line.finished:  # pdftotext joins the lines around a hyphen
            size -= int(size / measure - 0.2) * (measure - 2)
        line.fill = size / measure
        is_full = size + 1 + len(below.text[:25].partition(" ")[0]) >= _FULL * measure
        kind = PROSE if is_label(line.text) and kind_of(below.text) == PROSE else kind_of(line.text)
        note = _NOTE.match(line.text)
        is_note = bool(note and (line.page, note[1]) in marks)
        marks.update((line.page, match[2]) for match in REFERENCE.finditer(line.text))
        last = found[-1] if found and not is_note else None
        if last and _goes_on(last, line, kind, is_full, below, words):
            last.lines.append(line)
        else:
            is_item = kind == PROSE and line.is_item
            is_aside = is_note or bool(CAPTION.match(line.text))
            found.append(Block([line], LIST_ITEM if is_item else kind, aside=is_aside))
        found[-1].full = is_full
    return found


def _goes_on(block: Block, line: Line, kind: str, is_full: bool, below: Line, words: Words) -> bool:
    last, text = block.lines[-1], line.text
    if block.kind not in RUNNING:
        return block.kind != TABLE_ROW and kind != PROSE
    if len(block.lines) == 1 and is_label(last.text):
        return kind == PROSE and last.page == line.page
    if line.apart:  # what stops at the margin is left to `joins`, which sees the whole page
        is_open = not (block.full or last.finished or last.is_title_case)
        return line.starts_small and is_open and last.page == line.page
    if last.hyphenated or (text[0] in ".,;" and not last.finished):
        return True
    if block.full and line.finished and is_label(text) and words.is_abbreviation(last.text):
        return True  # as in "Sept. 30."
    is_closed = last.finished or last.text[-1] in ":;"
    is_bullet = BULLET.match(text) and text[0] not in "-–"
    if is_bullet or (line.is_item and (is_closed or not block.full)) or LEADERS.search(text[-200:]):
        return False
    leads_on = last.text[-1] in ",(" or words.leads_on(last.text)
    if kind != PROSE:  # the end of a sentence may be a number, an address or a formula
        is_open = block.full or (line.finished and (leads_on or last.starts_small))
        return is_open and (line.finished or not (is_closed or (kind == CODE and not is_full)))
    if last.finished:
        is_title = not (line.finished or below.starts_small or line.starts_small)
        is_title &= not is_full or line.is_title_case
        return block.full and (not is_title or words.may_be_abbreviation(last.text))
    is_alone = len(block.lines) == 1 or block.lines[-2].finished
    if block.aside and is_alone and not (block.full or leads_on):
        return False
    ends_in_name = last.text.rpartition(" ")[2][:1].isupper()
    if line.starts_small or leads_on or (ends_in_name and _GLOSS.match(text)):
        return True
    if not block.full:  # some letters are wide, and a line may be spread into its single words
        is_near = last.fill > NEARLY_FULL and is_full and not words.opens_sentence(text)
        is_text = not is_alone or "," in last.text
        return not is_closed and ((is_near and is_text) or not (is_alone or " " in last.text))
    if not is_alone:
        return True
    if last.is_title_case:  # a line of names that wraps is one too, but it reaches the margin
        return last.fill > _BRIM and not words.opens_sentence(text) and is_full
    return ends_in_name or not words.opens_sentence(text)
