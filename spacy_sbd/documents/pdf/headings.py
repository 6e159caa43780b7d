"""Headings and their levels: by size and weight where those are known, or by their numbers."""

import re
from bisect import bisect
from itertools import compress

from ..prose import HEADING, PROSE, RUNNING
from .blocks import BULLET, SECTION, UNSPACED, Block, count_words
from .tagged import DEEPEST

_LONGEST = 150
_STEP = 3  # by how much a number may exceed the last, for a heading may have been missed
_LARGER = 1.1
_PART = re.compile(r"[^\W\d_]{4,10} (?:\d{1,3}|[A-Z]|[IVX]{2,5})(?:\Z|[.:] )")
_LETTERS = re.compile(rf"[^\W\d_]{{3}}|{UNSPACED.pattern}")
_NO_TITLE = re.compile(rf"[=<>@|{{}}\u2200-\u22ff]|[,;]\Z|\A(?:{BULLET.pattern})")


def mark_headings(blocks: list[Block], body: float = 0) -> None:
    """Give the headings their kind and level. `body` is the size of the running text, if known."""
    ranks: dict[int, tuple[int, int]] = {}
    last: list[int] = []
    titles = [*map(_is_title, blocks)]
    texts = [at for at, block in enumerate(blocks) if not titles[at] and block.is_wordy]
    for index in compress(range(len(blocks) - 1), titles):
        block, following = blocks[index : index + 2]
        first, text = block.lines[0], block.text
        section = SECTION.match(text)
        number = [int(p) if p.isdigit() else 1 for p in section[1].split(".")] if section else []
        near = texts[bisect(texts, index) : bisect(texts, index + 5)]
        below = blocks[near[0]] if near else following
        stands_out = first.size > _LARGER * below.lines[0].size or first.bold or not index
        is_large = first.size > _LARGER * body > 0 and stands_out
        if is_large or (first.bold and not below.lines[0].bold):
            leads = is_large or below.is_wordy or below.lines[-1].finished
            is_heading = bool(number) or (leads and text[-1] != ".")
        elif number:
            is_heading = _counts_on(last, number) and _heads(block, following, True)
            is_heading &= not _is_item(number, blocks[max(index - 1, 0)], following)
        else:
            is_marked = not body or text.isupper() or bool(_PART.match(text))
            is_heading = is_marked and _heads(block, following, False)
        if is_heading:
            last = number or last
            is_back_matter = last and not body and (text.isupper() or " " not in text)
            depth = len(number) or (1 if is_back_matter or is_large else 9 - text.isupper())
            ranks[index] = -round(first.size), depth
    order = sorted(set(ranks.values()))
    for index, rank in ranks.items():  # a title page's many sizes must not use up the levels
        level = order.index(rank) + 1
        blocks[index].level = max(level - max(len(order) - DEEPEST, 0), min(level, 2))
        blocks[index].kind = HEADING


def _is_title(block: Block) -> bool:
    """Whether a block has a heading's shape."""
    if block.kind not in RUNNING or block.aside or len(block.lines) > 3:
        return False
    text = block.text
    return len(text) <= _LONGEST and bool(_LETTERS.search(text)) and not _NO_TITLE.search(text)


def _heads(block: Block, following: Block, is_numbered: bool) -> bool:
    """Whether a short block, in the type of the text, reads as the title of the next."""
    text, first = block.text, following.lines[0]
    if block.lines[-1].finished or text[-1] == ":" or block.lines[0].starts_small:
        return False
    if following.kind not in RUNNING or first.starts_small or following.aside:
        return False
    if is_numbered:
        return following.is_wordy or first.finished or bool(SECTION.match(first.text))
    is_words = _PART.match(text) or 3 * count_words(text) >= 2 * len(text.split())
    is_text = first.finished or (len(following.lines) > 1 and following.is_wordy)
    return (
        block.kind == PROSE and text[0].isalpha() and bool(is_words) and is_text and len(text) < 80
    )


def _counts_on(last: list[int], number: list[int]) -> bool:
    """Whether a section's number may follow another's, as those in tables and plots seldom do."""
    for at, (old, new) in enumerate(zip(last + [0] * len(number), number, strict=False)):
        if new != old:
            is_next = 0 < new - old <= _STEP or (at, new) == (0, 1)
            return is_next and all(part < 2 for part in number[at + 1 :])
    return number == [1]


def _is_item(number: list[int], *neighbours: Block) -> bool:
    labels = tuple(f"{number[0] + step}{end}" for step in (-1, 1) for end in (". ", " "))
    return len(number) == 1 and any(b.lines[0].text.startswith(labels) for b in neighbours)
