"""What a line of Markdown is, judged before the lines after it have been written.

List markers, fences and rows are the core's. The patterns here cover what language models write
beyond them.
"""

import re
from typing import NamedTuple

from ..core.scan.fences import fence_line, is_table_row
from ..core.scan.lists import list_marker_end
from ..core.schema.marks import EMOJI_SET, MARKS
from ..documents.markdown import FORMULA_ENDS, LABELS, read_markdown
from .settings import CODE, MATH, TABLE
from .signs import EMPTY_BOX, TICKS, has_words
from .tags import PAD, THOUGHT

#: Markers that are no list's: of a quotation or a heading. A dash may be a bullet.
_LEADER = re.compile(r"(?P<quote>>(?!=|\d+[^\d.)]))|(?P<heading>#{1,6}\s)|–\s|・")
_TASK, _ALERT = LABELS.values()
_NUMBER = re.compile(r"(\d{1,3})[.)]\s+(?=\S)")
_GERMAN_MONTH = re.compile(
    r"(?:Januar|Jänner|Februar|März|April|Mai|Ju[nl]i|August|Oktober|(?:Sept|Nov|Dez)ember)\b"
)
_ELEMENTS = f"pre|table|script|style|svg|tool_call|{THOUGHT.pattern}"
_INDENT = re.compile(r"[\s\ufeff]*")
_EMOJI_BULLET = re.compile(f"[{EMOJI_SET}]")
#: What begins a line that cannot be judged until it has ended.
_DOUBTFUL = re.compile(
    r"```|~~~|\||\$\$|\\\[|\\begin\{|\[[^\]]*\]:(?!\s*[^\s/.#]+(?:\s|\Z))|:::|\{[%{]"
    rf"|\[\[?_?TOC|<!--|!\[|<(?i:{_ELEMENTS}|html|!doctype)[\s>]"
)
#: Prose that begins as a block does: a title after an ornament, or "<table> holds rows".
_MENTION = re.compile(
    r"~~~+(?:[^~].*~|\s+[A-Z])|<(?:pre|table|script|style|svg)> [A-Z]?[a-z]+ (?!.*</)"
    r"|<\w+> (?:tag|block|token)s?\b"
    r"|\\begin\{(?:quot|item|enum|descr|center|abstract|theorem|lemma|defin|proof)"
)
_STRUCTURE = re.compile(r"[-=*_#:|\s]+\Z|\$\$|\\\[|<!--|\|")
_RULER = re.compile(r"(?=.*\|)\|?(?:\s*:?-+:?\s*(?:\||\Z))+")
_ENVIRONMENT = re.compile(r"\\begin(\{[^{}]+\})")
_ELEMENT = re.compile(rf"<!--|<({_ELEMENTS})[\s>]", re.IGNORECASE)
_THOUGHT = re.compile(rf"<({THOUGHT.pattern})>")
_SECOND_PARAGRAPH = re.compile(r"\n\s*\n\s*\S")
_ELEMENT_KINDS = {"pre": CODE, "table": TABLE}
_MATHEMATICAL = re.compile(r"[=^_\\+]")


class Start(NamedTuple):
    """The markers that begin a line."""

    length: int  #: of the markers and the space around them
    indent: int  #: in columns
    quotes: int
    heading: bool
    item: bool
    number: int  #: of an item in a numbered list, or 0
    box: str  #: a task's, as a sign that is padded to its length


class Fence(NamedTuple):
    """The line that opens a fenced block."""

    kind: str
    marker: str
    language: str


class Skip(NamedTuple):
    """A block that is not read out."""

    kind: str = ""  #: empty for one that is not announced either
    opener: int = 0  #: the length of what opens it
    closer: str = ""  #: what ends it; empty if the line does


def line_start(line: str, highest: int, ordinals: bool) -> Start:
    """Read the markers. A number marks an item only if it is at most one above the `highest` so
    far, because a sentence too can begin with a number and a period. Where `ordinals` have a
    period, it must not go on with a small letter or a month either."""
    at, quotes, number, heading, item, box = 0, 0, 0, False, False, ""
    while not heading:
        at = space.end() if (space := _INDENT.match(line, at)) else at
        if leader := _LEADER.match(line, at):
            heading, quotes = bool(leader["heading"]), quotes + bool(leader["quote"])
            at, item = leader.end(), item or not leader.lastgroup
        elif item and (task := _TASK.match(line, at)):
            at = task.end()
            box = (TICKS[0] if "x" in task[0].lower() else EMPTY_BOX).ljust(len(task[0]) - 1, PAD)
            box += " "
            break
        elif quotes and (alert := _ALERT.match(line, at)):
            at = alert.end()
        elif end := list_marker_end(line, at):
            item, label = True, _NUMBER.match(line, at)
            goes_on = line[end:].lstrip()
            is_ordinal = ordinals and (goes_on[:1].islower() or _GERMAN_MONTH.match(goes_on))
            if label and int(label[1]) <= highest + 1 and not is_ordinal:
                number = int(label[1])
            elif has_words(line[at:end]):
                break  # such as "(b)" or "[1]", by which the item may be named
            at = end
        else:
            break
    indent = len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))
    length = len(line) - len(line[at:].lstrip())
    item = item or bool(_EMOJI_BULLET.match(line, length))
    return Start(length, indent, quotes, heading, item, number, box)


def fence(rest: str) -> Fence | None:
    """The fence that a whole line opens."""
    found = None if _MENTION.match(rest) or rest[:1] not in "`~" else fence_line(rest)
    if found is None:
        return None
    language = "".join(found[1].lower().split()[:1])
    return Fence(MATH if language == "math" else CODE, found[0], language)


def is_doubtful(rest: str) -> bool:
    """Whether more of a line is needed, given what has arrived of it after its markers."""
    if _DOUBTFUL.match(rest) or not has_words(rest):
        return True
    return len(rest.split()) < 2 and not any(map(str.isalpha, rest))


def is_ruler(rest: str) -> bool:
    """Whether a line is the one under a table's header."""
    return bool(_RULER.fullmatch(rest))


def is_ornament(rest: str) -> bool:
    """Whether a line has no words, and yet is a paragraph's to Markdown."""
    return not has_words(rest) and not _STRUCTURE.match(rest)


def skipped(rest: str, in_table: bool) -> Skip | None:
    """The block that a whole line begins or continues, if it is not read out. Fences apart."""
    if _MENTION.match(rest):
        return None
    if is_ruler(rest) or (is_table_row(rest) and rest.count("|") > 2) or (in_table and "|" in rest):
        return Skip(TABLE)
    if closer := FORMULA_ENDS.get(rest[:2]):
        inner, closed, after = rest[2:].partition(closer)
        plain = inner and not _MATHEMATICAL.search(inner) and not (closed and inner[0] in " \t")
        if has_words(after) or (plain and not (closed and closer == "$$")):
            return None
        return Skip(MATH, 2, closer)
    if environment := _ENVIRONMENT.match(rest):
        kind = TABLE if "tab" in environment[1] else MATH
        return Skip(kind, environment.end(), "\\end" + environment[1])
    if element := _ELEMENT.match(rest):
        name = (element[1] or "").lower()
        return Skip(_ELEMENT_KINDS.get(name, ""), element.end(), f"</{name}>" if name else "-->")
    if not has_words(rest) or (_DOUBTFUL.match(rest) and not read_markdown(rest).text):
        return Skip()  # a rule, the definition of a link, or a site generator's line
    return None


def thought(text: str, before: str) -> tuple[int, Skip] | None:
    """A model's reasoning that opens after a sentence on its line, and its place in the text."""
    tag = _THOUGHT.search(text)
    if tag and (before + text[: tag.start()]).rstrip().endswith(tuple(MARKS)):
        return tag.start(), Skip("", len(tag[0]), f"</{tag[1]}>")
    return None


def may_be_answer(closer: str, content: str) -> bool:
    """Whether a block that was never closed is reasoning with no second paragraph to answer in."""
    return bool(THOUGHT.fullmatch(closer[2:-1])) and not _SECOND_PARAGRAPH.search(content)
