"""Joins what pages, columns, formulas and hyphens have parted, and writes the prose."""

import re
from collections.abc import Iterator

from ...errors import InputError
from ...lexicon.lexicon import Lexicon
from ..prose import CODE, MATHEMATICS, PROSE, RUNNING, TABLE_ROW, Prose
from ..writer import SPACE, WRAP, Writer
from .furniture import without_furniture
from .lines import HYPHENS, LEADERS, Line, count_words, read_lines
from .paragraphs import (
    BULLET,
    CAPTION,
    Measure,
    Paragraph,
    classify,
    find_paragraphs,
    mark_headings,
    starts_small,
)
from .words import LIGATURES, Words

#: A formula or code of up to so many characters is part of a sentence that goes on after it.
_LONGEST_INSET = 300
#: The rest of a sentence is looked for beyond so many paragraphs of footnotes, figures and tables.
_MOST_FLOATS = 40
_SPECIAL = re.compile(rf"[\ufb00-\ufb06]|[\ufffe\x02]|{LEADERS.pattern}")
_LEFT, _RIGHT = re.compile(r"(-?)([^\W_]+)\Z"), re.compile(r"([^\W_]+)(-?)")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*(?<=[/.:_=-])\Z")
_REST_OF_ADDRESS = re.compile(r"[^\s(]*\w[/.=_]\w|//|[a-z0-9-]+/")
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
    lines = classify(without_furniture(lines)) if lines else []
    measure = Measure(lines)
    paragraphs = list(_rejoined(find_paragraphs(lines, words, measure)))
    mark_headings(paragraphs)
    for paragraph in paragraphs:
        _write(out, paragraph, words, measure)
    prose = out.finish()
    prose.page_starts = [0, *(match.end() for match in re.finditer("\f", source))]
    return prose


def _rejoined(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """The paragraphs, each followed by its own rest, and only then by what interrupted it."""
    taken: set[int] = set()
    for index, paragraph in enumerate(paragraphs):
        at = index
        while index not in taken and (rest := _find_rest(paragraphs, paragraph, at, taken)):
            between = range(at + 1, rest)
            if _is_inset(paragraphs[at + 1 : rest]):
                paragraph.lines += (line for i in between for line in paragraphs[i].lines)
                taken.update(between)
            paragraph.lines += paragraphs[rest].lines
            paragraph.full, at = paragraphs[rest].full, rest
            taken.add(rest)
        if index not in taken:
            yield paragraph


def _is_inset(between: list[Paragraph]) -> bool:
    """Whether these are a short display, which is read as part of the sentence around it."""
    lines = [line for paragraph in between for line in paragraph.lines]
    return (
        sum(len(line.text) + 1 for line in lines) <= _LONGEST_INSET
        and not any(p.kind in RUNNING and _is_wordy(p) for p in between)
        and sum(line.kind == CODE for line in lines) <= 3
    )


def _is_wordy(paragraph: Paragraph) -> bool:
    return count_words(paragraph.lines[0].text) > 3


def _find_rest(paragraphs: list[Paragraph], paragraph: Paragraph, at: int, taken: set[int]) -> int:
    """The index of the paragraph that finishes this one's last sentence, or 0."""
    last = paragraph.lines[-1]
    if paragraph.kind not in RUNNING or last.finished or not _is_wordy(paragraph):
        return 0
    # Only what stops at the margin can have been cut off by the end of a column.
    cut_off = last.hyphenated or (paragraph.full and last.text[-1] != ":")
    for index in range(at + 1, min(at + _MOST_FLOATS, len(paragraphs))):
        other = paragraphs[index]
        first = other.lines[0]
        if index in taken or first.page > last.page + 2:
            return 0
        if (
            other.kind == PROSE
            and starts_small(first.text)
            and (_is_wordy(other) or first.finished)
        ):
            between = paragraphs[at + 1 : index]
            if _is_inset(between):
                return index if between or cut_off else 0
            return index if cut_off and (first.apart or first.page > last.page) else 0
        is_note = first.text[0].isdigit() or first.text[0] in "∗*†" or first.page == last.page
        is_float = is_note or CAPTION.match(first.text) or len(other.lines) < 3
        if other.kind in RUNNING and _is_wordy(other) and not (cut_off and is_float):
            return 0
    return 0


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
        _write_line(
            out, line, skipped, stop, words if len(line.text) > 1.3 * measure(line) else None
        )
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


def _write_line(out: Writer, line: Line, start: int, stop: int, words: Words | None) -> None:
    """Add part of a line. `words` is given for one that pdftotext has made of several."""
    text, base = line.text, line.start
    edits = [(*match.span(), match[0]) for match in _SPECIAL.finditer(text, start, stop)]
    for match in _LONG_WORD.finditer(text, start, stop) if words else ():
        if words and match[0].isascii() and (at := words.lost_hyphen(match[0])):
            edits.append((match.start() + at, match.start() + at, "-"))
    for first, last, found in sorted(edits):
        out.copy(base + start, base + first)
        plain = "-" if found in HYPHENS else found.translate(LIGATURES) if len(found) == 1 else " "
        out.replace(plain, base + first, base + last)
        start = last
    out.copy(base + start, base + stop)
