"""What a line of Markdown is, judged before the lines after it have been written.

The Markdown reader needs a whole text, so it is shown the line, or its first word, in the least
text that settles the question. The patterns here choose what to ask, or cover what language models
write beyond Markdown.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ..core.marks import BULLETS, EMOJI_SET, char_set
from ..documents import prose
from ..documents.markdown import read_markdown
from .settings import CODE, MATH, TABLE

#: A bullet that Markdown does not know, or what may be one of its markers.
_LEADER = re.compile(
    rf"[\s\ufeff]*(?:(?P<bullet>–\s|{char_set(BULLETS[:-1])})|(?P<quote>>)"
    r"|(?P<word>(?P<number>\d{1,3})[^\w\s]|[^\w\s<]{1,6}|\[[^\]]{1,13}\])\s)"
)
_INDENT = re.compile(r"[\s\ufeff]*")
_EMOJI_BULLET = re.compile(f"[{EMOJI_SET}]")
#: What begins a line that cannot be judged until it has ended.
_DOUBTFUL = re.compile(
    r"```|~~~|\||\$\$|\\\[|\\begin\{|\[[^\]]*\]:(?!\s*[^\s/.#]+(?:\s|\Z))|:::|\{[%{]"
    r"|\[\[?_?TOC|<!--|!\[|<(?i:pre|table|script|style|svg|think|thinking|html|!doctype)[\s>]"
)
_FENCE = re.compile(r"(([^\w\s])\2{2,})\s*(\S*)")
#: Prose that begins as a block does: a title after an ornament, or "<table> holds rows".
_MENTION = re.compile(r"~~~+(?:[^~].*~|\s+[A-Z])|<(?:pre|table|script|style|svg)> [a-z]+ (?!.*</)")
_FENCED = {prose.CODE: CODE, prose.MATHEMATICS: MATH}
_STRUCTURE = re.compile(r"[-=*_#:|\s]+\Z|\$\$|\\\[|<!--|\|")
_BARRED = re.compile(r"(?=.*\|)[-:|\s]+")
_ROW = re.compile(r"\|\s.*\||\|.*\|\Z|\|.*\s\|\s")
_ENVIRONMENT = re.compile(r"\\begin(\{[^{}]+\})")
_ELEMENT = re.compile(r"<!--|<(pre|table|script|style|svg|think|thinking)[\s>]", re.IGNORECASE)
_ELEMENT_KINDS = {"pre": CODE, "table": TABLE}
FORMULA_ENDS = {"$$": "$$", "\\[": "\\]"}
_MATHEMATICAL = re.compile(r"[=^_\\+]")


class Start(NamedTuple):
    """The markers that begin a line."""

    length: int  #: of the markers and the space around them
    indent: int  #: in columns
    quotes: int
    heading: bool
    item: bool
    number: int  #: of an item in a numbered list, or 0


class Fence(NamedTuple):
    """The line that opens a fenced block."""

    kind: str
    marker: str
    language: str


class Skip(NamedTuple):
    """A block that is not read out."""

    kind: str  #: empty for one that is not announced either
    opener: int  #: the length of what opens it
    closer: str  #: what ends it; empty if the line does


def _kind(text: str) -> str:
    """The kind of the one block that the reader finds in a text, if that holds nothing but "x"."""
    read = read_markdown(text)
    return read.blocks[0].kind if read.text == "x" else ""


@lru_cache(maxsize=256)
def _marked_by(word: str) -> str:
    """The kind of block that this word is the marker of, if it is one."""
    return _kind(f"{'- ' * word.startswith('[')}{word} x")


def line_start(line: str, highest: int) -> Start:
    """Read the markers. A number marks an item only if it is at most one above the `highest` so
    far, because a sentence too can begin with a number and a period."""
    at, quotes, number, heading, item = 0, 0, 0, False, False
    while not heading and (leader := _LEADER.match(line, at)):
        kind = _marked_by(leader["word"]) if leader["word"] else prose.LIST_ITEM
        if not kind:
            break
        heading = kind == prose.HEADING
        item = item or not (heading or leader["quote"])
        if leader["number"]:
            if int(leader["number"]) > highest + 1 or not line[leader.end() :].strip():
                break
            number = int(leader["number"])
        at, quotes = leader.end(), quotes + bool(leader["quote"])
    indent = len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))
    length = space.end() if (space := _INDENT.match(line, at)) else at
    item = item or bool(_EMOJI_BULLET.match(line, length))
    return Start(length, indent, quotes, heading, item, number)


def fence(rest: str) -> Fence | None:
    """The fence that a whole line opens."""
    if (run := _FENCE.match(rest)) and not rest.startswith(">") and not _MENTION.match(rest):
        kind = _FENCED.get(_kind(f"{rest}\nx"))
        return Fence(kind, run[1], run[3].lower()) if kind else None
    return None


def is_doubtful(rest: str) -> bool:
    """Whether more of a line is needed, given what has arrived of it after its markers."""
    if any(map(str.isalpha, rest)):
        return bool(_DOUBTFUL.match(rest))
    return bool(_DOUBTFUL.match(rest)) or len(rest.split()) < 2 or not any(map(str.isalnum, rest))


def is_ruler(rest: str) -> bool:
    """Whether a line is the one under a table's header."""
    if not _BARRED.fullmatch(rest):
        return False
    blocks = read_markdown(f"{rest.replace('-', 'x')}\n{rest}").blocks
    return [block.kind for block in blocks] == [prose.TABLE_ROW]


def is_ornament(rest: str) -> bool:
    """Whether a line has no words, and yet is a paragraph's to Markdown."""
    return not any(map(str.isalnum, rest)) and not _STRUCTURE.match(rest)


def skipped(rest: str, in_table: bool) -> Skip | None:
    """The block that a whole line begins or continues, if it is not read out. Fences apart."""
    if _MENTION.match(rest):
        return None
    if is_ruler(rest) or _ROW.match(rest) or (in_table and "|" in rest):
        return Skip(TABLE, 0, "")
    if closer := FORMULA_ENDS.get(rest[:2]):
        inner, closed, after = rest[2:].partition(closer)
        plain = inner and not _MATHEMATICAL.search(inner) and not (closed and inner[0] in " \t")
        if any(map(str.isalnum, after)) or (plain and not (closed and closer == "$$")):
            return None
        return Skip(MATH, 2, closer)
    if environment := _ENVIRONMENT.match(rest):
        kind = TABLE if "tab" in environment[1] else MATH
        return Skip(kind, environment.end(), "\\end" + environment[1])
    if element := _ELEMENT.match(rest):
        name = (element[1] or "").lower()
        return Skip(_ELEMENT_KINDS.get(name, ""), element.end(), f"</{name}>" if name else "-->")
    if not any(map(str.isalnum, rest)) or (_DOUBTFUL.match(rest) and not read_markdown(rest).text):
        return Skip("", 0, "")  # a rule, the definition of a link, or a site generator's line
    return None
