"""Inline Markdown, a few words at a time: when a slice is whole, and what is said for it.

The Markdown reader reads each slice. What a page shows but a voice cannot say is removed here.
"""

import re
import unicodedata

from ..core.schema.marks import UNSPACED_SET
from ..documents.markdown import read_inline
from ..documents.prose import ADDRESS, CODE, MATHEMATICS
from ..documents.writer import WIDE_SET
from ..offsets import Mapped
from . import latex, tags
from .citations import Citations
from .signs import VERDICT, Signs
from .tags import HIDE, KEY_NEXT, PAD, SHOW, STAND_INS, Tags

#: A link, code span, tag or formula that is still open after so many characters is none.
LONGEST = 1000
_LONGEST_BRACKET = 200  # of a link's text, a tag or a `$` formula: these marks have other uses
_LONGEST_DIAL = 40  # after `*72`, in which a closing asterisk shows that this one is emphasis
_CONTEXT = 60

_RESERVED = re.compile(f"[\ufdd0-\ufdef{STAND_INS}]")
_NOTABLE = re.compile(r"[\\`*_~\[\]<>&${}|#^【\ue200¹²³⁰-⁹]|://|www\.|spell\(")
_OPENER = re.compile(
    r"\\[(\[]|\\.|`+|\$\$?|\[|<(?=[a-zA-Z/?!])|[【\ue200]|(?<![\w~])~~(?=\S)|(?<![\w*])\*(?=#?\d)",
    re.DOTALL,
)
_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "【": "】", "\ue200": "\ue201", "~~": "~~"}
_TAG_END = re.compile(r"""(?:[^<>=]|="[^"]*"|='[^']*'|=(?!["']))*(?:>|(?=<))""")
_IN_TAG = re.compile(r"""<[a-z][\w:-]*(?:\s+[\w:-]+=(?:"[^"\n]*"?|'[^'\n]*'?))+\s*\Z""")
_DIAL_END = re.compile(r"(?=\*)|[.!?]\s")
_ENDS_IN_VERDICT = re.compile(rf"{VERDICT.pattern} +\Z")  # what is said depends on what follows
_ADDRESS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_DOLLAR = re.compile(r"(?:[^$\\]|\\.)*\$", re.DOTALL)
#: After a dollar sign that opens no formula: a word or the end of a clause, after any amount.
_PRICE = re.compile(
    rf"\s+(?:\d|[^\W\d_]{{2}})|[.,;:!?)*]+\s|\d[^\s$\\^=]*"
    rf"(?:(?<=[.,;:!?*)>])\s|[{UNSPACED_SET}]|\s+(?:\[+|<+/?)?[^\W\d_]{{2}})"
)

_BACKSLASHED = re.compile(r"\\\((.+?)\\\)|\\\[(\s.+?|.*?[=^_\\].*?)\\\]")
_SPACED_DOLLARS = re.compile(r"(?<![\w$])\$ ([^$`]*[=^_\\][^$`]*|[a-zA-Z]) \$(?![\w$])")
_NUMBERED_LINK = re.compile(rf"\[\[?\^?\d{{1,3}}\]?\](?!\((?:tel|sms):){_ADDRESS.pattern}")
#: Asterisks that are not emphasis: in a number to dial, as a key, in A*, and between operands.
_STAR = re.compile(
    r"""(?P<key>(?<![\w*\\])\*\#?\d(?:\*?[\d\#])*(?![\d\#])(?![^*]*(?<![\s(])\*(?![\d\#*]))
      |(?<=\*\*)\*\d+(?=\*\*(?!\*))|\#\d+(?:\*\d+)+|(?<=["“'(\[`按])\*(?=["”')\]`键号])
      |\*(?=\ufe0f?\u20e3)|(?<=\s)\*(?=[.,;:!?)]|\Z)|(?<![^\W\d]|\s)(?<!\\\*)\\\*(?![^\W\d]|\\)
      |(?<=\s)\\\*(?=[\d\#.,;:!?]))
    |(?P<grade>(?<=\b[AB])\*(?![\w*(]))
    |(?P<spaced>(?<=\s)\\?\*(?=\s))
    |(?<=[0-9)])\*(?=[0-9a-zA-Z(])|(?<=[a-zA-Z])\*(?=[0-9(])|(?<=\b[a-zA-Z])\*(?=[a-zA-Z]\b)""",
    re.VERBOSE,
)
#: Said sign for sign: a path of Windows, and a word with one asterisk inside that has capitals, as
#: a password has, or no operands.
_VERBATIM = re.compile(
    r"\b[A-Z]:\\[\w\\]+"
    r"|(?<![^\s`])(?=[^\s*]*[A-Z]|[a-z_]{2,}\*[a-z])[\w@#$%!-]+\*[\w@#$%!-]{2,}(?![^\s`]*\*)",
    re.ASCII,
)
_IN_EMPHASIS = re.compile(r"(?<![\w*])\*[^\s*][^*]*\Z")
_OPERAND = re.compile(r"(?:[\d)%²³]|\b[b-zB-Z]|=.*) \Z")
_POWER = re.compile(r"(?<=[0-9a-zA-Z)])\*\*(?=[0-9])")
_URL = re.compile(
    r"(?:\b[a-z][a-z+]{1,9}://|\bwww\.(?=\w))"
    rf"(?:[^\s<>()\"{WIDE_SET}{STAND_INS}]|\([^\s()]*\))*"
    r"(?<![.,;:!?*_'”’\]])",
    re.ASCII,
)
#: A site, and a path that a listener could write down.
_SITE = re.compile(
    r"(?:[a-z+]+://)?(?:[^/@]*@)?(?:www\.)?([\w-]+(?:\.[\w-]+)*(?::\d+)?(?:(?:/[\w-]{1,20}){1,2}(?=/?\Z))?)"
)
#: A synthesiser may flatten these, and 10⁶ must not become 106.
_EXPONENT = re.compile(r"(?<=\d)(?![²³](?![⁰¹²³⁴-⁹]))[⁻⁺]?[⁰¹²³⁴-⁹]+")
_REFERENCE = re.compile(r"(?<=[^\W\d]\])\[[\w -]*\]")
_INDEXED = re.compile(r"\w\[")
_TAG = re.compile(r"</?([a-zA-Z][\w:./+-]*(?:[ ,][^<>]*)?)/?>")
_COMMAND = re.compile(r"(?<![\w:])(?:\\[a-zA-Z]{2,}(?:\{[^{}]*\})*)+")
#: Emphasis that opens in one slice and closes in another, or never.
_DELIMITER = re.compile(r"\*+|~~+|`+|(?<![^\W_])_+|_+(?![^\W_])|(?<![\w\]}])[\[{]|[\]}](?!\w)")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)(?:~~+|`+)(?=\d)")
_SILENT = re.compile(r"[\\\[\]{}|]+|##+(?![\d#])|\$\$+")


def is_whole(text: str, patient: bool = True) -> bool:
    """Whether no link, code span, tag or formula is open at the end of the text. Unless `patient`,
    what is seldom markup does not count as open."""
    at, in_tag = 0, is_in_tag(text)
    while opener := _OPENER.search(text, at):
        mark, at = opener[0], opener.end()
        end = _end(text, mark, at)
        if mark == "*":
            longest = _LONGEST_DIAL * patient
        elif mark == "<" and not in_tag:
            longest = _LONGEST_BRACKET * patient
        elif mark in ("[", "【", "~~") or (mark == "$" and "\\" not in text[at:]):
            longest = _LONGEST_BRACKET
        else:
            longest = LONGEST
        if end is None and len(text) - at < longest:
            return False
        if end == 0:
            return len(text) - at >= LONGEST
        at = end or at
    if not patient or len(text) >= _LONGEST_BRACKET:
        return True
    return not (tags.is_unfinished(text) or _ENDS_IN_VERDICT.search(text))


def is_in_tag(text: str) -> bool:
    """Whether the text ends among the attributes of a tag, which may run over several lines."""
    return "=" in text and bool(_IN_TAG.search(text))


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
    if mark in "<*":
        close = _TAG_END.match(text, at) if mark == "<" else _DIAL_END.search(text, at)
        return close.end() if close else None
    if closer := mark if mark[0] == "`" else _CLOSERS.get(mark):
        found = text.find(closer, at)
        return None if found < 0 else found + len(closer)
    return at


class Inline:
    """Reads the slices of one text. `before` is the end of the line's source so far."""

    def __init__(self, voice_tags: Tags, citations: Citations, signs: Signs) -> None:
        self._tags, self.citations, self._signs = voice_tags, citations, signs
        self.before = ""

    def spoken(self, text: str, start: int) -> Mapped:
        """What is said for a slice at offset `start`."""
        text = _RESERVED.sub(PAD, text)
        said = self._unmarked(text, start) if _NOTABLE.search(text) else Mapped.of(text, start)
        return said if text.isascii() else self._signs.worded(said, self.before)

    def passed(self, text: str) -> None:
        """Note a slice that has been read."""
        self.citations.note(self.before + text)
        self.before = (self.before + text)[-_CONTEXT:]

    def _unmarked(self, text: str, start: int) -> Mapped:
        size = len(text.rstrip())
        lifted = self._tags.lift(text, start, self.before)
        prepared = _prepared((self.before or ".") + lifted, len(self.before) or 1)[:size]
        said = self._read(prepared, text[size:])
        said.text = said.text.translate(SHOW)
        said.sources = [(start + first, start + last) for first, last in said.sources]
        return said + Mapped.of(text[size:], start + size)

    def _read(self, text: str, after: str) -> Mapped:
        read, done = read_inline(text), 0
        said = Mapped.of(" " * _parts_words(text, text.lstrip(PAD)[:1]), 0, 0)
        for first, last, kind in read.literals:
            said.extend(self._running(read[done:first], self.before + read.text[:done], ""))
            literal, done = read[first:last], last
            if kind == MATHEMATICS:
                plain = latex.plain(literal.text.replace("＄", "$"))
                said.extend(Mapped.of(plain, read.source_start(first), read.source_end(last)))
            elif kind in (CODE, ADDRESS):
                said.extend(_without_signs(literal, self.before + read.text[:first]))
        said.extend(self._running(read[done:], self.before + read.text[:done], after))
        return said + Mapped.of(
            " " * _parts_words(text, text.rstrip(PAD)[-1:]), len(text), len(text)
        )

    def _running(self, text: Mapped, before: str, after: str) -> Mapped:
        if not _INDEXED.search(text.text):  # `[text][label]` is a link; `cell[row][column]` is not
            text = text.sub(_REFERENCE, "")
        text = self.citations.removed(text, before, after)
        text = text.sub(_EXPONENT, lambda match: "^" + unicodedata.normalize("NFKC", match[0]))
        return _without_signs(text.sub(_COMMAND, lambda match: latex.plain(match[0])), before)


def _prepared(text: str, at: int) -> str:
    """The text from `at` on, just as long, with the habits of language models as plain Markdown."""
    before, text = text[:at], text[at:]
    text = _BACKSLASHED.sub(lambda match: f"$${match[0][2:-2].replace('$', '＄')}$$", text)
    text = _SPACED_DOLLARS.sub(r"$$\1$$", text)
    if not KEY_NEXT.search(before):
        text = _NUMBERED_LINK.sub(lambda match: PAD * len(match[0]), text)

    def star(match: re.Match[str]) -> str:
        lead = before[:-1] + match.string[: match.start()]
        sign = "×"
        if match["grade"]:
            sign = "*" if _IN_EMPHASIS.search(lead) else "*".translate(HIDE)
        elif match["spaced"] and match.string.count("`", 1, match.start()) % 2:
            sign = "∗"  # in code it may be a wildcard
        elif (
            match["key"] or KEY_NEXT.search(lead) or (match["spaced"] and not _OPERAND.search(lead))
        ):
            sign = match[0].lstrip("\\").translate(HIDE)
        return sign.ljust(len(match[0]), PAD)

    text = _VERBATIM.sub(
        lambda match: match[0].translate(HIDE), before[-1] + _POWER.sub("^" + PAD, text)
    )
    return _STAR.sub(star, text)[1:]


def _parts_words(text: str, edge: str) -> bool:
    """Whether the character at an edge of a slice is a space, or of a tag such as `<br>`."""
    if edge in ("<", ">"):
        return read_inline(f"a{text}a").text != f"a{read_inline(text).text}a"
    return edge == " "


def _without_signs(text: Mapped, before: str) -> Mapped:
    def site(address: re.Match[str]) -> str:
        """An address in brackets that is too long to be said whole is a citation."""
        name = _SITE.match(address[0])
        bracketed = (before + address.string[: address.start()]).endswith(("(", "（"))
        if not name or (bracketed and address[0][name.end() :].strip("/")):
            return ""
        return name[1].translate(HIDE)

    text = text.sub(_URL, site)
    for _ in range(2):  # a type's parameters may have their own
        text = text.sub(_TAG, lambda match: f" {match[1].rstrip('/')} ")
    return text.sub(_BETWEEN_DIGITS, " ").sub(_DELIMITER, "").sub(_SILENT, " ")
