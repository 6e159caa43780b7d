"""Lines and blocks, and what their text alone says of them."""

import re
from dataclasses import dataclass

from ...core.scan.lists import list_marker_end
from ...core.schema.marks import BULLETS, CLOSING_QUOTES, MARKS, SUPERSCRIPTS, UNSPACED_SET
from ..prose import CODE, MATHEMATICS, PROSE, RUNNING, TABLE_ROW

#: What stands for a hyphen at the end of a line. PDFium writes the last two, with no line break.
HYPHENS = "-\u2010\xad\ufffe\x02"
#: Word takes its bullets from Symbol and Wingdings, whose glyphs are given private-use codes.
BULLET = re.compile(
    rf"[{BULLETS}∙·❖◆✓✔☞\x88]\s*|[\uf021-\uf0ff](?:\s+|\Z|(?=\w\w))|[-–*](?:\s+|\Z)"
)
SECTION = re.compile(r"((?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,2}){0,4})\.?(?:\s+|\Z)")
CAPTION = re.compile(r"(?i:fig|tab|abb|рис|таб|list|chart)\w{0,5}\.? ?\d[\d.]{0,5}[:.] +[^\sa-z]")
LEADERS = re.compile(r"(?: ?\.){6,}|(?: \.){2,5}(?= \d{1,3}\Z)")
UNSPACED = re.compile(f"[{UNSPACED_SET}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
NEARLY_FULL = 0.6  #: of the measure
_FINISHED = re.compile(
    rf"[{re.escape(MARKS)}][{CLOSING_QUOTES})\]]{{0,3}}"
    rf"(?:(?<!\d\.)\d{{1,2}}|[{SUPERSCRIPTS}]+|\s?\[[\d, –-]{{1,20}}\])?\Z"
)
_WORD = re.compile(
    r"(?<!\S)[\"'“‘«(\[]{0,2}"
    r"(?:[^\W\d_](?:[^\s\d!-&(-,.-@\[-`{-~]){1,40}|[aAI])[\"'”’»)\].,;:!?—]{0,4}(?!\S)"
)
_PLAIN_WORDS = re.compile(r"(?: [a-z]{2,40}){4} ")  # the common case, which needs no count
_PROMPT = re.compile(r"(?:R?>|>>>|\$|#{1,2}|//) \D|#(?:include|define|!)|/\*|\[\d+,?\] +[-\d\"]")
_CODE = re.compile(r"[{}]\Z|\);\Z|<-|\w::\w|\w\([^()]{0,80}=|\A[\w.]+\(.*[(),]\Z|= ?\"")
_RELATION = re.compile(r"[=<>+^|\u0370-\u03ff\u2200-\u22ff\U0001d400-\U0001d7ff×±]")
_TEX_LIGATURE = re.compile(r"[\x1b-\x1f](?:(?=[a-z])|(?<=[a-zA-Z].))")
_UNFINISHED = re.compile(r""" (?:[a-z]{1,3}|A|The)\Z|(?:\A| )["“(][^"”)]*\Z""")
_NUMBER = re.compile(r"(?<!\S)[-−(<]?\d[\d.,e%)+-]*(?!\S)")


@dataclass(slots=True)
class Line:
    """Text on one baseline. Where the geometry is known, a wide gap ends it."""

    text: str
    page: int  #: from 0
    start: int = 0  #: in the source
    #: In points, in the direction of the text: rightwards, and down from the top of the page.
    left: float = 0
    right: float = 0
    base: float = 0
    size: float = 0
    bold: bool = False
    fixed: bool = False  #: whether its font has a fixed pitch
    apart: bool = False  #: whether a blank line or a page break precedes it in the source
    fill: float = 0  #: without geometry: its length, as a share of the measure
    inset: str = ""  #: the kind of the display that it belongs to, inside a sentence

    @property
    def finished(self) -> bool:
        """Whether it ends as a sentence does."""
        return not self.text[-1].isalpha() and bool(_FINISHED.search(self.text[-30:]))

    @property
    def is_wordy(self) -> bool:
        """Whether it has more words than a label."""
        return bool(_PLAIN_WORDS.search(self.text)) or count_words(self.text) > 3

    @property
    def is_item(self) -> bool:
        """Whether it opens with a bullet or a list's number."""
        return not self.text[:6].isalpha() and bool(_marker_end(self.text))

    @property
    def starts_small(self) -> bool:
        """Whether it opens in lower case, as the rest of a sentence does."""
        return self.text.lstrip("\"'“‘«([")[:1].islower() and not self.is_item

    @property
    def is_title_case(self) -> bool:
        """Whether it has a heading's capitals, and does not stop in a phrase or a quotation."""
        if _UNFINISHED.search(self.text[-200:]):
            return False
        is_capitals = all(not word.islower() or len(word) < 4 for word in self.text.split())
        return is_capitals and "," not in self.text and "." not in self.text.lstrip("0123456789.")

    @property
    def hyphenated(self) -> bool:
        """Whether its last word goes on in the next line."""
        return self.text[-1] in HYPHENS and self.text[-2:-1].isalnum()


@dataclass(slots=True)
class Block:
    """Lines that belong together. A table row has tabs between its cells."""

    lines: list[Line]
    kind: str = PROSE
    level: int = 0  #: of a heading; 1 for the header row of a table
    full: bool = False  #: whether its last line runs to the margin
    aside: bool = False  #: whether it is a footnote, a caption or other small print

    @property
    def text(self) -> str:
        """Its lines, as one."""
        lines = self.lines
        return lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])

    @property
    def is_wordy(self) -> bool:
        """Whether it is running text, and more than a label."""
        return self.kind in RUNNING and any(line.is_wordy for line in self.lines[:3])

    @property
    def is_rest(self) -> bool:
        """Whether it opens in the middle of a sentence."""
        if self.kind != PROSE or not self.lines[0].starts_small:
            return False
        is_closed = self.lines[0].text[-1] in ",;:" or self.lines[-1].finished
        return self.full or is_closed or self.is_wordy


@dataclass
class Sheet:
    """The lines of a page that run in one direction, in the order in which they are drawn."""

    lines: list[Line]
    angle: int  #: degrees
    width: float
    height: float


def with_ligatures(text: str) -> str:
    """TeX's bitmap fonts have their ligatures among the control characters."""
    return _TEX_LIGATURE.sub(lambda match: chr(0xFB00 + ord(match[0]) - 0x1B), text)


def _marker_end(text: str) -> int:
    if bullet := BULLET.match(text):
        return bullet.end()
    return 0 if text[0] == "+" else list_marker_end(text[:12] + " x")  # a formula may go on so


def is_label(text: str) -> bool:
    """Whether a text is only a bullet, or the number of an item or a section."""
    return len(text) < 12 and (_marker_end(text) >= len(text) or bool(SECTION.fullmatch(text)))


def count_words(text: str) -> int:
    """How many ordinary words a text has. Two characters of a script without spaces are one."""
    return len(_WORD.findall(text)) + (0 if text.isascii() else len(UNSPACED.findall(text)) // 2)


def kind_of(text: str) -> str:
    """What a line would be taken for, if its font and its neighbours were unknown."""
    text = text[:300]
    if LEADERS.search(text) and re.search(r"[.\d]\s*[\divxl]*\Z", text[-9:]):
        return TABLE_ROW
    words, tokens = count_words(text), len(text.split())
    if _PROMPT.match(text) or (words < min(0.6 * tokens + 1, 6) and _CODE.search(text)):
        return CODE
    if words >= min(0.5 * tokens, 5):
        return PROSE
    if _RELATION.search(text) or (len(text) == 1 and text.islower()):
        return MATHEMATICS if words < 3 else PROSE
    return TABLE_ROW if words == 0 or 2 * len(_NUMBER.findall(text)) > tokens + 1 else PROSE
