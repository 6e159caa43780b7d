"""Inline Markdown, a few words at a time: when a slice is whole, and what is said for it.

The Markdown reader reads each slice. What a page shows but a voice cannot say is removed here.
"""

import re

from ..core.marks import UNSPACED_SET
from ..documents.markdown import read_inline
from ..documents.prose import ADDRESS, CODE, MATHEMATICS
from . import latex
from .mapped import Mapped

#: A link, code span, tag or formula that is still open after so many characters is none.
LONGEST = 1000
_LONGEST_BRACKET = 200  # of a link's text, a tag or a `$` formula: these marks have other uses

_NOTABLE = re.compile(r"[\\`*_~\[\]<>&${}|#^【\ue200¹²³⁴-⁹]|://|www\.")
_OPENER = re.compile(r"\\[(\[]|\\.|`+|\$\$?|\[|<(?=[a-zA-Z/!])|[【\ue200]", re.DOTALL)
_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "<": ">", "【": "】", "\ue200": "\ue201"}
_ADDRESS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_DOLLAR = re.compile(r"(?:[^$\\]|\\.)*\$", re.DOTALL)
#: After a dollar sign that opens no formula: a word or the end of a clause, after any amount.
_PRICE = re.compile(
    rf"\s+(?:\d|[^\W\d_]{{2}})|[.,;:!?)*]+\s|\d[^\s$\\^=]*(?:(?<=[.,;:!?*)])\s|[{UNSPACED_SET}]|\s+[^\W\d_]{{2}})"
)

_BACKSLASHED = re.compile(r"\\\((.+?)\\\)|\\\[(\s.+?|.*?[=^_\\].*?)\\\]")
_SPACED_DOLLARS = re.compile(r"(?<![\w$])\$ ([^$`]*[=^_\\][^$`]*|[a-zA-Z]) \$(?![\w$])")
_NUMBERED_LINK = re.compile(rf"\[\[?\^?\d{{1,3}}\]?\]{_ADDRESS.pattern}")
_PRODUCT = re.compile(
    r"(?<=[0-9)])\*(?=[0-9a-zA-Z(])|(?<=[a-zA-Z])\*(?=[0-9(])|(?<=\b[a-zA-Z])\*(?=[a-zA-Z]\b)"
    r"|(?<=\s)\\?\*(?=\s)"
)
_POWER = re.compile(r"(?<=[0-9a-zA-Z)])\*\*(?=[0-9])")
_URL = re.compile(
    rf"\b[a-z][a-z+]{{1,9}}://(?:[^\s<>()\"{UNSPACED_SET}\u3001-\u303f\uff01-\uff60]|\([^\s()]*\))*"
    r"(?<![.,;:!?*_'”’\]])",
    re.ASCII,
)
_SITE = re.compile(r"[a-z+]+://(?:[^/@]*@)?(?:www\.)?([\w-]+(?:\.[\w-]+)*)")
_LEADS_ON = re.compile(rf"(?:[^\W\d_] |[{UNSPACED_SET}])[*_\"“]*\Z")
_WWW = re.compile(r"\bwww\.((?:[\w-]+\.)+\w+)(?:/[^\s<>()]*(?<![.,;:!?]))?", re.ASCII)
_CITATION = re.compile(
    r"(?<!\b[a-zA-Z])\[[1-9]\d{0,2}\]|\[\^[^\s\]]+\]:?|\[(?i:(?:oai)?cit(?:e|ation))\b[^\]]*\]"
    r"|【(?:[^】]*†[^】]*|[\d,: ]+)】|\ue200[^\ue201]*\ue201"
    r"|(?:(?<=[^\W\d_]{5})|(?<=[^\W\d_][.,]))[¹²³⁴-⁹][⁰¹²³⁴-⁹]*"
)
_REFERENCE = re.compile(r"(?<=\])\[[\w -]*\]")
_INDEXED = re.compile(r"\w\[")
_CITATIONS = re.compile(r"\[[1-9]\d{0,2}(?: ?[,–-] ?[1-9]\d{0,2})+\](?=([.,;。，]?))")
#: Several numbers in brackets are a list, unless they close a clause that is whole without them.
_CITED = re.compile(r"(?:[^\W\d_]{4} ?|[.。] ?)\Z")
_TAG = re.compile(r"</?([a-zA-Z][\w:./+-]*(?:[ ,][^<>]*)?)/?>")
_COMMAND = re.compile(r"(?<![\w:])(?:\\[a-zA-Z]{2,}(?:\{[^{}]*\})*)+")
#: Emphasis that opens in one slice and closes in another, or never.
_DELIMITER = re.compile(r"\*+|~~+|`+|(?<![^\W_])_+|_+(?![^\W_])|(?<![\w\]}])[\[{]|[\]}](?!\w)")
_SILENT = re.compile(r"[\\\[\]{}|]+|(?<![\w#])#+(?![\w#])|##+|\$\$+")


def is_whole(text: str) -> bool:
    """Whether no link, code span, tag or formula is open at the end of the text."""
    at = 0
    while opener := _OPENER.search(text, at):
        mark, at = opener[0], opener.end()
        end = _end(text, mark, at)
        doubtful = mark in "[<【" or (mark == "$" and "\\" not in text[at:])
        if end is None and len(text) - at < (_LONGEST_BRACKET if doubtful else LONGEST):
            return False
        if end == 0:
            return len(text) - at >= LONGEST
        at = end or at
    return True


def _end(text: str, mark: str, at: int) -> int | None:
    """Where what `mark` opens ends: None if it is open, and 0 if a link's address is."""
    if mark == "[":
        end = text.find("]", at) + 1
        if end and text[end : end + 1] == "(":
            return address.end() if (address := _ADDRESS.match(text, end)) else 0
        return end or None
    if mark == "$":
        formula = _DOLLAR.match(text, at)
        return formula.end() if formula else at if _PRICE.match(text, at) else None
    if closer := mark if mark[0] == "`" else _CLOSERS.get(mark):
        found = text.find(closer, at)
        return None if found < 0 else found + len(closer)
    return at


def spoken(text: str, start: int, before: str) -> Mapped:
    """What is said for a slice of a line at offset `start`, after the source text `before`."""
    if not _NOTABLE.search(text):
        return Mapped.copied(text, start)
    body = text.rstrip()
    lead = before[-1:] or "."
    said = _read(_prepared(lead + text)[1 : len(body) + 1], start, before)
    return said + Mapped.copied(text[len(body) :], start + len(body))


def _prepared(text: str) -> str:
    """A text of the same length, in which the habits of language models are plain Markdown."""
    text = _BACKSLASHED.sub(lambda match: f"$${match[0][2:-2].replace('$', '＄')}$$", text)
    text = _SPACED_DOLLARS.sub(r"$$\1$$", text)
    text = _NUMBERED_LINK.sub(lambda match: "\ufeff" * len(match[0]), text)
    return _PRODUCT.sub(_times, _POWER.sub("^\ufeff", text))


def _times(match: re.Match[str]) -> str:
    """In code, an asterisk between spaces may be a wildcard, so it stays what it is."""
    spaced = match.string[match.end()].isspace()
    in_code = match.string.count("`", 0, match.start()) % 2
    return ("∗" if spaced and in_code else "×").ljust(len(match[0]), "\ufeff")


def _read(text: str, start: int, before: str) -> Mapped:
    prose = read_inline(text)
    spans = [prose.source_span(at, at + 1) for at in range(len(prose.text))]
    read = Mapped(prose.text, [start + a for a, _ in spans], [start + b for _, b in spans])
    said, done = Mapped(), 0
    if text[:1] == "<" and _parts_words(text):
        said.extend(Mapped.replacing(" ", start, start))
    for first, last, kind in prose.literals:
        said.extend(_running(read[done:first], before + read.text[:done]))
        literal, done = read[first:last], last
        if kind == MATHEMATICS:
            plain = latex.plain(literal.text.replace("＄", "$"))
            said.extend(Mapped.replacing(plain, literal.starts[0], literal.ends[-1]))
        elif kind in (CODE, ADDRESS):
            said.extend(_without_signs(literal, before + read.text[:first]))
    said.extend(_running(read[done:], before + read.text[:done]))
    if text[-1:] == ">" and _parts_words(text):
        said.extend(Mapped.replacing(" ", start + len(text), start + len(text)))
    return said


def _parts_words(text: str) -> bool:
    """Whether a tag at the edge of a slice, such as `<br>`, stands between words."""
    return read_inline(f"a{text}a").text != f"a{read_inline(text).text}a"


def _running(text: Mapped, before: str) -> Mapped:
    def unless_a_list(match: re.Match[str]) -> str:
        lead = (before + match.string[: match.start()])[-8:]
        cited = _CITED.search(lead) and (match[1] or lead.rstrip()[-1] in ".。")
        return "" if cited else match[0]

    if not _INDEXED.search(text.text):  # `[text][label]` is a link, and `cell[row][column]` is not
        text = text.sub(_REFERENCE, "")
    text = text.sub(_CITATIONS, unless_a_list).sub(_CITATION, "")
    return _without_signs(text.sub(_COMMAND, lambda match: latex.plain(match[0])), before)


def _without_signs(text: Mapped, before: str) -> Mapped:
    def site(address: re.Match[str]) -> str:
        """A sentence such as "Go to https://nasa.gov/a." needs something in the address's place."""
        name = _SITE.match(address[0])
        needed = _LEADS_ON.search(before + address.string[: address.start()])
        return name[1] if name and needed else ""

    text = text.sub(_URL, site).sub(_WWW, lambda match: match[1])
    for _ in range(2):  # a type's parameters may have their own
        text = text.sub(_TAG, lambda match: f" {match[1].rstrip('/')} ")
    return text.sub(_DELIMITER, "").sub(_SILENT, " ")
