"""The lines of extracted text, and what each one looks like by itself."""

import re
from dataclasses import dataclass

from ...core.marks import MARKS, UNSPACED_SET
from ..prose import CODE, MATHEMATICS, PROSE, TABLE_ROW, Span

#: What stands for a hyphen at the end of a line. PDFium writes the last two, with no line break.
HYPHENS = "-\u2010\xad\ufffe\x02"
_SPACES = "".join(filter(str.isspace, map(chr, range(0x20, 0x3001)))) + "\t\v\ufeff"
_LINE = re.compile(r"[^\r\n\f\ufffe\x02]+[\ufffe\x02]?|\r\n?|[\n\f]")
_FINISHED = re.compile(
    rf"[{re.escape(MARKS)}][\"'”’»)\]」』]{{0,3}}(?:(?<!\d\.)\d{{1,2}}|\s?\[[\d, –-]{{1,20}}\])?\Z"
)
_WORD = re.compile(
    r"(?<!\S)[\"'“‘«(\[]{0,2}"
    r"(?:[^\W\d_](?:[^\s\d!-&(-,.-@\[-`{-~]){1,40}|[aAI])[\"'”’»)\].,;:!?—]{0,4}(?!\S)"
)
_UNSPACED = re.compile(f"[{UNSPACED_SET}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
_PROMPT = re.compile(
    r"(?:R?>|>>>|\$|#{1,2}|//) |#(?:include|define|!)|/\*|\[\d+,?\] +(?:[-\d\"]|TRUE|FALSE|NA\b)"
)
_CODE = re.compile(
    r"[{}]\Z|\);\Z|<-|\w::\w|\w\([^()]{0,80}=|\A[\w.]+\(.*[(),]\Z|[=+*&\]].*;\Z|= ?\""
)
_RELATION = re.compile(r"[=<>+^|\u0370-\u03ff\u2200-\u22ff\U0001d400-\U0001d7ff×±]")
_NUMBER = re.compile(r"(?<!\S)[-−(<]?\d[\d.,e%)+-]*(?!\S)")
_SENTENCE_GAP = re.compile(r"[a-z]\. [A-Z][a-z]+ [a-z]")
_TWO_WORDS = re.compile(r"[a-z]{2,} [a-z]{2,} ")
LEADERS = re.compile(r"(?: ?\.){6,}|(?: \.){1,5}(?= \d{1,3}\Z)")


@dataclass(slots=True)
class Line:
    """A line that is not blank, without the whitespace around it."""

    text: str
    start: int  #: in the source
    page: int  #: from 0
    apart: bool  #: whether a blank line or a page break precedes it
    #: Whether it ends inside a word, though the extractor has dropped the hyphen.
    cut: bool = False
    kind: str = PROSE
    is_note: bool = False  #: whether it opens a footnote
    unread: tuple[Span, ...] = ()  #: the numbers in it that refer to footnotes

    @property
    def finished(self) -> bool:
        """Whether it ends as a sentence does."""
        return bool(_FINISHED.search(self.text, max(len(self.text) - 30, 0)))

    @property
    def hyphenated(self) -> bool:
        """Whether its last word goes on in the next line."""
        text = self.text
        return self.cut or (text[-1] in HYPHENS and text[-2:-1].isalnum())


def read_lines(source: str) -> list[Line]:
    """The lines of a text whose pages are parted by form feeds."""
    lines, page, breaks = [], 0, 2
    for match in _LINE.finditer(source, source.startswith("\ufeff")):
        piece = match[0]
        if piece == "\f":
            page, breaks = page + 1, 2
        elif piece[0] in "\r\n":
            breaks += 1
        elif text := piece.strip(_SPACES):
            lines.append(Line(text, match.start() + piece.index(text[0]), page, breaks > 1))
            breaks = 0
    return lines


def count_words(text: str) -> int:
    """How many ordinary words a text has. Two characters of a script without spaces are one."""
    return len(_WORD.findall(text)) + (0 if text.isascii() else len(_UNSPACED.findall(text)) // 2)


def _is_code(text: str, words: int, tokens: int) -> bool:
    if _SENTENCE_GAP.search(text) and not any(sign in text for sign in '"#;/'):
        return False
    if '= "' in text:
        words = count_words(re.sub(r'"[^"]*"', "", text))
    return words < min(0.6 * tokens + 1, 6) and bool(_CODE.search(text))


def kind_of(text: str) -> str:
    """What a line would be taken for, if its neighbours were unknown."""
    if LEADERS.search(text[-200:]) and re.search(r"[.\d]\s*[\divxl]*\Z", text[-9:]):
        return TABLE_ROW
    words, tokens = count_words(text), len(text.split())
    if _PROMPT.match(text) or (_is_code(text[:200], words, tokens)):
        return CODE
    if len(text) == 1 and text.islower():  # raised or lowered
        return MATHEMATICS
    if words >= 0.5 * tokens or words >= 5 or _TWO_WORDS.match(text):
        return PROSE
    if _RELATION.search(text):
        return MATHEMATICS if words < 3 else PROSE
    return TABLE_ROW if words == 0 or 2 * len(_NUMBER.findall(text)) > tokens + 1 else PROSE
