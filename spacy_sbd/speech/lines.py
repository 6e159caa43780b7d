"""What a line of Markdown is, judged before the lines after it have been written."""

import re
from typing import NamedTuple

from ..core.marks import BULLETS, EMOJI_SET, MARKS, char_set
from ..documents.markdown import read_markdown
from .settings import CODE, MATH, TABLE

_MARKER = re.compile(
    rf"[\s\ufeff]*(?:(?P<quote>>)|(?P<heading>#{{1,6}})\s|(?P<item>[-+*–]\s|{char_set(BULLETS[:-1])})"
    r"|(?P<number>\d{1,3})[.)]\s|(?P<task>\[[ xX]\]\s|\[![A-Za-z]{3,12}\]\s))"
)
_INDENT = re.compile(r"[\s\ufeff]*")
_EMOJI_BULLET = re.compile(f"[{EMOJI_SET}]")
#: What begins a line that cannot be judged until it has ended.
_DOUBTFUL = re.compile(
    r"```|~~~|\||\$\$|\\\[|\\begin\{|\[[^\]]*\]:|:::|\{[%{]|\[\[?_?TOC|<!--|!\["
    r"|<(?i:pre|table|script|style|svg|think|thinking|html|!doctype)[\s>]"
)
FENCE = re.compile(r"(`{3,}(?=[^`]*\Z)|~{3,})\s*([\w+#.-]*)")
_RULER = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?")
_STRUCTURE = re.compile(r"[-=*_#:|\s]+\Z|\$\$|\\\[|<!--|\|")
_ROW = re.compile(r"\|\s.*\||\|.*\|\Z|\|.*\s\|\s")
_ENVIRONMENT = re.compile(r"\\begin(\{[^{}]+\})")
_ELEMENT = re.compile(r"<!--|<(pre|table|script|style|svg|think|thinking)[\s>]", re.IGNORECASE)
_ELEMENT_KINDS = {"pre": CODE, "table": TABLE}
FORMULA_ENDS = {"$$": "$$", "\\[": "\\]"}
_MATHEMATICAL = re.compile(r"[=^_\\+]")
_SENTENCE = re.compile(rf"[^=(){{}}\[\];#$/<>\\]+{char_set(MARKS)}[\"'”’*_]*")


class Start(NamedTuple):
    """The markers that begin a line."""

    length: int  #: of the markers and the space around them
    indent: int  #: in columns
    quotes: int
    heading: bool
    item: bool
    number: int  #: of an item in a numbered list, or 0


class Skip(NamedTuple):
    """A block that is not read out."""

    kind: str  #: empty for one that is not announced either
    opener: int  #: the length of what opens it
    closer: str  #: what ends it; empty if the line does


def line_start(line: str, highest: int) -> Start:
    """Read the markers. A number marks an item only if it is at most one above the `highest` so
    far, because a sentence too can begin with a number and a period."""
    at, quotes, number, kinds = 0, 0, 0, set()
    while "heading" not in kinds and (marker := _MARKER.match(line, at)):
        if marker["number"]:
            if int(marker["number"]) > highest + 1 or not line[marker.end() :].strip():
                kinds.add("item")
                break
            number = int(marker["number"])
        kinds.add(marker.lastgroup)
        at, quotes = marker.end(), quotes + bool(marker["quote"])
    indent = len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))
    length = space.end() if (space := _INDENT.match(line, at)) else at
    item = bool(kinds - {"quote", "heading"} or _EMOJI_BULLET.match(line, length))
    return Start(length, indent, quotes, "heading" in kinds, item, number)


def is_doubtful(rest: str) -> bool:
    """Whether more of a line is needed, given what has arrived of it after its markers."""
    if any(map(str.isalpha, rest)):
        return bool(_DOUBTFUL.match(rest))
    return bool(_DOUBTFUL.match(rest)) or len(rest.split()) < 2 or not any(map(str.isalnum, rest))


def is_ruler(rest: str) -> bool:
    """Whether a line is the one under a table's header."""
    return "|" in rest and bool(_RULER.fullmatch(rest))


def is_ornament(rest: str) -> bool:
    """Whether a line has no words, and yet is a paragraph's to Markdown."""
    return not any(map(str.isalnum, rest)) and not _STRUCTURE.match(rest)


def is_sentence(rest: str) -> bool:
    """Whether an indented line is plainly prose, although Markdown would show it as code."""
    return bool(_SENTENCE.fullmatch(rest))


def skipped(rest: str, in_table: bool) -> Skip | None:
    """The block that a whole line begins or continues, if it is not read out. Fences apart."""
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
