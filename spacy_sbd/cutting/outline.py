"""How good a place each sentence's end is for a larger cut, judged by headings and blank lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..core.marks import MARKS

#: Ranks, worst first. `LEADS_ON` is the end of a heading, or a colon before what it announces.
#: `HEADING` is before a line that looks like one; markup adds from 6 for `#` to 1 for `######`.
LEADS_ON, SENTENCE, LINE, PARAGRAPH, HEADING = -2, 0, 1, 2, 3

_LONGEST = 200  # the longest heading
_LONGEST_PLAIN = 80  # and the longest that has no markup
_BREAK = r"(?:\r\n|\r(?!\n)|[\n\x85\u2028\u2029])"
_BREAKS = re.compile(_BREAK)
_LINE = re.compile(rf"[^\r\n\x85\u2028\u2029]{{0,{_LONGEST}}}")
_MARKUP = re.compile(r"\ufeff?(?:(#{1,6})[ \t\xa0]|<[hH]([1-6])\b)")
_UNDERLINE = re.compile(rf"{_BREAK} {{0,3}}(?:(={{3,}})|-{{3,}})[ \t]*(?={_BREAK}|\Z)")
_FENCE = re.compile(r"\ufeff?(?:```|~~~)")
_NO_TITLE = re.compile(r"\ufeff?(?:[-*+•>]\s|[|`~])")


def is_fence(text: str, start: int) -> bool:
    """Whether the sentence that starts here is a fenced block of code."""
    return bool(_FENCE.match(text, start))


def gaps(text: str, sentences: Sequence[tuple[int, int]]) -> list[int]:
    """The rank of the whitespace before each sentence, and after the last."""
    spaces = (text[end:start] for (_, end), (start, _) in pairwise(sentences))
    return [PARAGRAPH, *map(_gap, spaces), PARAGRAPH]


def heading_ranks(text: str, sentences: Sequence[tuple[int, int]], gaps: list[int]) -> list[int]:
    """For each sentence: the rank of the heading that it opens, `LEADS_ON` inside one, or 0."""
    ranks, heading_end = [], 0
    for i, (start, end) in enumerate(sentences):
        rank = LEADS_ON if start < heading_end else 0
        if not rank and gaps[i] >= LINE:
            rank, heading_end = _heading(text, start)
            if not rank and gaps[i] == PARAGRAPH and gaps[i + 1] >= LINE:
                rank, heading_end = (HEADING, end) if _is_title(text, start, end) else (0, 0)
        ranks.append(rank)
    return ranks


def rank_ends(text: str, sentences: Sequence[tuple[int, int]]) -> list[int]:
    """The rank of the gap after each sentence."""
    spaces = gaps(text, sentences)
    ranks = spaces.copy()
    for i, heading in enumerate(heading_ranks(text, sentences, spaces)):
        if heading > 0 and ranks[i] != LEADS_ON:
            ranks[i] = heading
        if heading or (spaces[i + 1] >= LINE and text[sentences[i][1] - 1] in ":："):
            ranks[i + 1] = LEADS_ON
    return ranks[1 : len(sentences) + 1]


def _gap(space: str) -> int:
    if space == " ":
        return SENTENCE
    return PARAGRAPH if "\u2029" in space else min(len(_BREAKS.findall(space)), PARAGRAPH)


def _heading(text: str, start: int) -> tuple[int, int]:
    """The rank and end of the Markdown or HTML heading on the line at `start`, or zeros."""
    end = _LINE.match(text, start).end()  # type: ignore[union-attr]
    if markup := _MARKUP.match(text, start):
        if markup[2]:
            end = text.find("</", start, end) + 1 or end
        return HEADING + 7 - (len(markup[1]) if markup[1] else int(markup[2])), end
    if not is_fence(text, start) and (underline := _UNDERLINE.match(text, end)):
        return HEADING + (6 if underline[1] else 5), underline.end()
    return 0, 0


def _is_title(text: str, start: int, end: int) -> bool:
    """Whether a sentence on a line of its own is short and has no closing punctuation."""
    if end - start > _LONGEST_PLAIN or _NO_TITLE.match(text, start):
        return False
    line = text[start:end].rstrip("*_\"'”’»)]")
    return any(map(str.isalpha, line)) and line[-1] not in MARKS + ",;:" and "\n" not in line
