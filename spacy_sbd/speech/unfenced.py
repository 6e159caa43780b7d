"""Code without a fence, as a model writes it when it is told to use no Markdown.

To Markdown it is prose. Losing a sentence is worse than reading out a line of code, so a block
opens only at a line that no one would write as prose, and goes on only while there is evidence.
"""

import re

from ..core.schema.marks import CLOSING_QUOTES
from .tags import opens_with_tag

_NAME = r"[A-Za-z_][\w.]*"
_OPENS = re.compile(
    rf"""//\ |/\*[\s*]|\#!/|\#include\s*[<"]
    |import\ {_NAME}\ as\ \w+\Z|import\ \w+(?:\.\w+)*;?\Z|import\ .*\ from\ ['"]
    |from\ {_NAME}\ import\ (?:\*|\w+(?:,\ \w+)*)\Z
    |(?:use\ \w+::\S.*|using\ (?:namespace\ \w+|[A-Z][\w.]*)|package\ \w+\.{_NAME});\Z
    |(?:async\ )?def\ \w+\(|class\ [A-Z]\w*\(.*\):\Z
    |(?:public|private)\ (?:static\ |final\ )*(?:class\ [A-Z]|void\ \w+\()
    |(?:const|var)\ \w+\ =\ |{_NAME}\ =\ (?:(?:\w+\.[a-z_]\w+|[a-z]+_[a-z]\w+)\(|\[\Z)
    |[a-z.@][^\\]*[ )]\{{\Z""",
    re.VERBOSE,
)
_MAY_OPEN = re.compile(r"[a-z_]|/[/*]|#[!i]|[.@][a-z]")
_SIGN = re.compile(r"[={}]|\w[(\[]|::|->|\w[._]\w|\A(?:/[/*]|#|from \w+ import|import |public )")
_COMMENT = re.compile(r"#(?!#)|//|/\*|\*/|\"\"\"")
_STATEMENT = re.compile(
    r"(?:[a-z]\S*(?:(?: \S+){0,3}:|(?: \S+){0,2};)|(?:class|namespace) [A-Z]\S*|[\])}]+[;,]?)\Z"
)
_CALL_OR_ASSIGNMENT = re.compile(r"[{}]|\w[(\[]|\S ?= ?\S|\A@\w")
_SENTENCE_END = re.compile(rf"[^\W_][)*{CLOSING_QUOTES}]*[.!?。！？][)*{CLOSING_QUOTES}]*\s*\Z")
_WORDS = re.compile(r"[(\"“*]*(?![a-z])[^\W\d_][^\s=({]*(?:\s+[^\s=({]+){2}\s")
_ITEM = re.compile(r"[-–•]\s|\d+[.)]\s")
#: Signs that prose has no use for. Others are code's only in a line that starts in lower case.
_CODE = re.compile(
    r"[{}\\]|[=-]>|[=!]=|::|</|[\])];|\w[_.]\w+\("
    r"|\A(?:[$>] |#[ !a-z]|/[/*a-z]|<[?!a-z]|[\])]|~~)"
)
_LOWER_CODE = re.compile(r"[a-z_].*(?:=|\w[(\[]| --?[a-z])")
#: A code to read out, or words as a person writes them.
_WORDING = re.compile(
    r"(?=.*\d)[+(*#]?[A-Z\d][A-Z\d ()./*#-]{2,40}\Z|(?=.*\d)[A-Za-z\d@#!*-]{4,40}\Z"
    r"|[\w.+-]+@[\w.-]+\Z|https?://\S+\Z"
    r"|[\"“*]*(?![a-z]|[A-Z]+\b.*[a-z])(?:\d+ )?[^\W\d_][^=(){}\[\];$<>|_\\]*\Z"
)
#: So many words without a sign of code show that a line is prose.
_PLAIN = 4


class Unfenced:
    """Follows such a block from line to line. A line comes without its indent."""

    def __init__(self) -> None:
        self._indent: int | None = None  # of the line that opened the block

    def end(self) -> None:
        """Something else has begun."""
        self._indent = None

    def needs(self, line: str, indent: int) -> bool:
        """Whether more of a line must be seen, given what has arrived of it."""
        if self._is_within(line, indent):
            return True
        if _ends_sentence(line) and not _COMMENT.match(line):
            return False
        if self._indent is not None:
            return not _WORDS.match(line)
        words = line.split(None, _PLAIN)[:_PLAIN]
        signs = len(words) < _PLAIN or _SIGN.search(" ".join(words))
        return bool(_MAY_OPEN.match(line) and signs)

    def takes(self, line: str, indent: int) -> bool:
        """Whether a whole line, which is not blank, opens the block or belongs to it."""
        if self._is_within(line, indent):
            return True
        if _OPENS.match(line) or (self._indent is not None and _goes_on(line)):
            self._indent = indent
            return True
        self.end()
        return False

    def _is_within(self, line: str, indent: int) -> bool:
        if self._indent is None:
            return False
        deeper = indent - self._indent >= (4 if _ITEM.match(line) else 2)
        return deeper or bool(_COMMENT.match(line))


def has_code(line: str) -> bool:
    """Whether a line that is set apart as code, by an indent or a bare fence, surely is code."""
    if opens_with_tag(line):
        return False
    if _OPENS.match(line) or _CODE.search(line) or _STATEMENT.match(line):
        return True
    return bool(_LOWER_CODE.match(line) and not _ends_sentence(line))


def is_wording(line: str) -> bool:
    """Whether such a line surely is not code."""
    return bool(_WORDING.match(line)) and not has_code(line)


def _ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-12:]))


def _goes_on(line: str) -> bool:
    if _ends_sentence(line) or _ITEM.match(line) or _WORDS.match(line + " "):
        return False
    return bool(_STATEMENT.match(line) or _CALL_OR_ASSIGNMENT.search(line))
