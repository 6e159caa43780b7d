"""Joins what pages, columns, formulas and hyphens have parted, and writes the prose."""

import re

from ...errors import InputError
from ...lexicon.lexicon import Lexicon
from ..prose import CODE, MATHEMATICS, PROSE, RUNNING, TABLE_ROW, Prose
from ..writer import SPACE, WRAP, Writer
from .furniture import without_furniture
from .headings import with_headings
from .joins import joined
from .lines import HYPHENS, LEADERS, Line, read_lines
from .notes import with_notes
from .paragraphs import BULLET, Measure, Paragraph, classify, find_paragraphs
from .words import LIGATURES, Words

_TEX_LIGATURE = r"(?<=[a-zA-Z])[\x1b-\x1f]|[\x1b-\x1f](?=[a-z])"
_TEX_QUOTE = r"\x10(?= ?\w)|(?<=\S)\x11"
#: Some extractors lose the space after a sentence in justified text.
_GLUED = re.compile(r"(?<=[a-z]{2}[.?!])[\"”]?(?=([A-Z][a-z]*)[ ,])")
_ANY_GLUED = re.compile(
    r"(?<=[a-z]{2},)(?=[A-Za-z])"
    r"|(?<= [A-Z]\.)(?=[\"“]?[A-Z][a-z])|(?<=[a-z]{2}[.?!])(?=- )"
    r"|(?:(?<=[a-z]{2}[.?!])|(?<=[A-Z]{2}[.?!])|(?<=[ ,][A-Z][a-z]\.))"
    r"(?:”|\"(?!\w))?(?=[\"“]?[A-Z])"
)
#: What stands for a ligature, or for a quotation mark or dash in one of TeX's bitmap fonts.
_PLAIN = LIGATURES | str.maketrans("\x10\x11\x15\x16", "“”–—")
_SPECIAL = re.compile(
    rf"[\ufb00-\ufb06\ufffe\x02\x15\x16]|{_TEX_QUOTE}|{_TEX_LIGATURE}|{LEADERS.pattern}"
)
_LEFT, _RIGHT = re.compile(r"(-?)([^\W_]+)\Z"), re.compile(r"([^\W_]+)(-?)")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*(?<=[/.:_=-])\Z")
_REST_OF_ADDRESS = re.compile(r"[^\s(]*\w[/.=_]\w|//|[a-z0-9-]+/|[a-z0-9]+-[a-z0-9-]+\)")
_LONG_WORD = re.compile(r"(?<![\w-])[^\W\d_]{6,30}(?![\w-])")


def read_pdf(source: str, lexicon: Lexicon | None) -> Prose:
    """The prose of a PDF's text, whose pages are parted by form feeds."""
    if source.startswith("%PDF-"):
        raise InputError(
            "this is a PDF file's own content, but format='pdf' takes the text extracted from it: "
            "use spacy_sbd.documents.read_file(path), or pdftotext"
        )
    out, words = Writer(source), Words(source, lexicon)
    lines = read_lines(source)
    lines = classify(list(with_notes(without_furniture(lines), words))) if lines else []
    measure = Measure(lines)
    paragraphs = joined(find_paragraphs(lines, words, measure), words, measure)
    for paragraph in with_headings(paragraphs, words):
        _write(out, paragraph, words, measure)
    prose = out.finish()
    prose.page_starts = [0, *(match.end() for match in re.finditer("\f", source))]
    return prose


def _write(out: Writer, paragraph: Paragraph, words: Words, measure: Measure) -> None:
    lines = paragraph.lines
    out.begin(paragraph.kind, paragraph.level)
    bullet = BULLET.match(lines[0].text) if paragraph.kind in RUNNING else None
    skipped, inset = bullet.end() if bullet else 0, None
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if inset is None and paragraph.kind in RUNNING and line.kind != PROSE:
            inset = out.mark()
        stop, gap = len(line.text), WRAP
        if following and paragraph.kind not in (CODE, MATHEMATICS, TABLE_ROW):
            stop, gap = _joint(line, following, words)
        _write_line(out, line, skipped, stop, words, len(line.text) > 1.3 * measure(line))
        if inset is not None and (not following or following.kind == PROSE):
            out.literal(inset, CODE if line.kind == CODE else MATHEMATICS)
            inset = None
        if paragraph.kind == CODE:
            out.gap(SPACE, "\n")
        elif gap:
            out.gap(gap)
        skipped = 0


def _joint(line: Line, following: Line, words: Words) -> tuple[int, int]:
    """How much of a line is kept, and the gap after it, if any."""
    text, size = line.text, len(line.text)
    if _OPEN_ADDRESS.search(text[-200:]) and _REST_OF_ADDRESS.match(following.text[:200]):
        return size, 0
    if line.cut or (text[-1] in "—–" and text[-2:-1].isalnum()):
        return size, 0
    left, right = _LEFT.search(text[-60:-1]), _RIGHT.match(following.text)
    if not (line.hyphenated and left and right):
        return size, WRAP
    if words.is_coordinator(right[1]) and not words.is_word(left[2] + right[1]):
        return size, WRAP
    keeps = text[-1] != "\xad" and words.keeps_hyphen(left[2], right[1], bool(left[1] or right[2]))
    return size - (not keeps), 0


def _write_line(out: Writer, line: Line, start: int, stop: int, words: Words, long: bool) -> None:
    """Add part of a line. One that is `long` was made of several, by pdftotext."""
    text, base = line.text, line.start
    edits = [(*match.span(), _plain(match[0])) for match in _SPECIAL.finditer(text, start, stop)]
    edits += [(first, last, "") for first, last in line.unread]
    for match in _LONG_WORD.finditer(text, start, stop) if long else ():
        if match[0].isascii() and (at := words.lost_hyphen(match[0])):
            edits.append((match.start() + at, match.start() + at, "-"))
    glued = _ANY_GLUED if words.loses_spaces else _GLUED
    for match in glued.finditer(text, start, stop) if line.kind == PROSE else ():
        if words.loses_spaces or words.opens_sentence(match[1]):
            edits.append((match.end(), match.end(), " "))
    for first, last, plain in sorted(edits):
        out.copy(base + start, base + first)
        out.replace(plain, base + first, base + last)
        start = last
    out.copy(base + start, base + stop)


def _plain(special: str) -> str:
    return "-" if special in HYPHENS else special.translate(_PLAIN) if len(special) == 1 else " "
