"""From lines to paragraphs and displays, judged by the lines' lengths and ends."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median

from ...core.marks import BULLETS
from ..prose import CODE, LIST_ITEM, MATHEMATICS, PROSE, RUNNING, TABLE_ROW
from .lines import LEADERS, Line, count_words, kind_of
from .words import Words

BULLET = re.compile(rf"[{BULLETS}∙·\x88\uf0b7\uf0a7]\s*|[-–*]\s+")
_NUMBERED = re.compile(
    r"(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\)|\d{1,2}\.|[a-z]\.(?! \d)|\[\d{1,3}\])\s"
)
SECTION = re.compile(r"((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2}){0,4})(\.?)(?:\s+|\Z)")
CAPTION = re.compile(r"[A-Z][a-z]{2,9}\.? ?\d{1,2}(?:\.\d{1,2})?[:.] +[A-Z]")
_BEGUN = re.compile(r"[a-z]{3}[.?!][\"”]? [A-Z][a-z]+[,:]?(?: [a-z]+)?\Z")
_GLOSS = re.compile(r"\((?![IVX]+\))(?:[A-Z]{2,8}|\d{4}[\d–-]{0,5})\)[,.]?(?: |\Z)")  # of a name
_OPENERS = "\"'“‘«(["
_FULL = 0.78  # of the measure: a line that is shorter, even with the next word, was ended early
_NEARLY_FULL = 0.65


@dataclass
class Paragraph:
    """Lines that belong together."""

    lines: list[Line]
    kind: str
    level: int = 0
    full: bool = False  #: whether its last line runs to the margin

    @property
    def is_wordy(self) -> bool:
        """Whether it is running text, and more than a label."""
        return self.kind in RUNNING and any(count_words(line.text) > 3 for line in self.lines[:3])

    @property
    def is_rest(self) -> bool:
        """Whether it opens in the middle of a sentence."""
        first = self.lines[0]
        if self.kind != PROSE or not starts_small(first.text):
            return False
        return self.is_wordy or self.full or (first.finished and count_words(first.text) > 0)


def starts_small(text: str) -> bool:
    """Whether a line opens in lower case, as the rest of a sentence does."""
    return text.lstrip(_OPENERS)[:1].islower() and not _NUMBERED.match(text)


class Measure:
    """How many characters fill a line, on each page."""

    def __init__(self, lines: list[Line]) -> None:
        sizes: defaultdict[int, list[int]] = defaultdict(list)
        for line, following in pairwise(lines):
            if line.kind == PROSE and not line.finished and starts_small(following.text):  # noqa: SIM102
                if line.text.count(" ") >= 3:
                    sizes[line.page].append(len(line.text))
        every = sorted(size for some in sizes.values() for size in some)
        if len(every) < 3:
            every = sorted(len(line.text) for line in lines)[len(lines) // 2 :]
        self._usual = every[len(every) * 2 // 5] if every else 0
        self._pages = {p: sorted(s)[len(s) * 2 // 5] for p, s in sizes.items() if len(s) >= 12}

    def __call__(self, line: Line) -> int:
        return self._pages.get(line.page, self._usual)

    def is_full(self, line: Line, following: Line | None, share: float = _FULL) -> bool:
        """Whether the line ended because the next word had no room."""
        measure, size = self(line), len(line.text)
        if size > 1.5 * measure > 0:  # pdftotext joins the lines around a hyphen
            size -= int(size / measure - 0.2) * (measure - 2)
        word = len(following.text[:25].partition(" ")[0]) if following else 5
        return size + 1 + word >= share * measure


def find_paragraphs(lines: list[Line], words: Words, measure: Measure) -> list[Paragraph]:
    """The paragraphs, as far as one line after another shows them."""
    found: list[Paragraph] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        last = found[-1] if found else None
        if last and _continues(last, line, following, words, measure):
            if last.kind in RUNNING:
                line.kind = PROSE
            elif CODE in (last.kind, line.kind):
                last.kind = CODE
            elif line.kind == MATHEMATICS:
                last.kind = MATHEMATICS
            last.lines.append(line)
        else:
            is_item = line.kind == PROSE and (BULLET.match(line.text) or _NUMBERED.match(line.text))
            found.append(Paragraph([line], LIST_ITEM if is_item else line.kind))
        found[-1].full = measure.is_full(line, following)
    return list(_with_labels(found, measure))


def _with_labels(paragraphs: list[Paragraph], measure: Measure) -> Iterator[Paragraph]:
    """The paragraphs, of which a column of single words is part of a table or a figure."""
    last = None
    for paragraph in paragraphs:
        lines = paragraph.lines
        if paragraph.kind == PROSE and len(lines) > 2 and not lines[-1].finished:  # noqa: SIM102
            if median(len(line.text) for line in lines) < min(0.3 * measure(lines[0]), 15):
                paragraph.kind = TABLE_ROW
        if last and paragraph.kind not in RUNNING and not lines[0].apart:
            last.lines += lines
            continue
        last = paragraph if paragraph.kind == TABLE_ROW and lines[0].kind == PROSE else None
        yield paragraph


def classify(lines: list[Line]) -> list[Line]:
    """The lines with their kinds. A lone bullet or section number is part of the next line."""
    for line in lines:
        line.kind = PROSE if line.text[0] in "•\x88" else kind_of(line.text)
    for line, following in pairwise(lines):
        goes_on = line.text[-1] in ",(" or following.text.startswith("+ ")
        if (
            line.kind == CODE
            and goes_on
            and not following.apart
            and count_words(following.text) < 7
        ):
            following.kind = CODE
        elif _is_wrapped_entry(line, following):
            line.kind = TABLE_ROW
        elif following.kind == PROSE and _is_label(line) and not _is_figure(line, following):
            line.kind = PROSE
    return lines


def _is_wrapped_entry(line: Line, following: Line) -> bool:
    """Whether two lines are one entry in a table of contents."""
    if line.kind != PROSE or following.kind != TABLE_ROW or following.apart:
        return False
    opens = SECTION.match(line.text) and not line.text[-1].isdigit()
    return bool(opens and following.text[0].isalpha() and LEADERS.search(following.text[-200:]))


def _is_figure(line: Line, following: Line) -> bool:
    """Whether a bare number ends a table or a plot, for what follows it is no title."""
    text = following.text
    return line.text[-1].isdigit() and bool(len(text) > 80 or CAPTION.match(text))


def _is_label(line: Line) -> bool:
    text = line.text
    return len(text) < 12 and any(p.fullmatch(text + " ") for p in (BULLET, _NUMBERED, SECTION))


def _continues(
    paragraph: Paragraph, line: Line, following: Line | None, words: Words, measure: Measure
) -> bool:
    last, text = paragraph.lines[-1], line.text
    if line.is_note:
        return False
    if paragraph.kind not in RUNNING:
        return _continues_display(paragraph, line, following, words)
    if len(paragraph.lines) == 1 and _is_label(last) and line.kind == PROSE:
        return last.page == line.page
    if last.hyphenated and not line.apart:
        return True
    if LEADERS.search(text[-200:]) and line.kind == TABLE_ROW:
        return False
    leads_on = last.text[-1] in ",(" or words.leads_on(last.text)
    if BULLET.match(text) and (text[0] not in "-–" or not paragraph.full or last.text[-1] in ":.;"):
        return False
    if _NUMBERED.match(text) and (last.finished or last.text[-1] in ":;" or not paragraph.full):
        return False
    if not paragraph.full and _is_short_title(line, measure):
        return False
    if len(paragraph.lines) == 1 and not leads_on and _is_short_title(last, measure):
        return False
    if line.kind != PROSE:  # the end of a sentence may be a number, an address or a formula
        if line.kind == CODE and not line.finished and not measure.is_full(line, following):
            return False
        ends = line.finished or not last.finished
        is_open = paragraph.full or (leads_on and line.finished)
        return is_open and not line.apart and last.text[-1] != ":" and ends
    if last.finished:
        return _continues_after_mark(paragraph, line, following, words, measure)
    if line.apart:  # what stops at the margin is left to `joins`, which sees the whole page
        is_open = leads_on or count_words(last.text) > 3 or _is_stray_word(last, line)
        return starts_small(text) and is_open and not paragraph.full
    if len(paragraph.lines) == 1 and CAPTION.match(last.text) and not (paragraph.full or leads_on):
        line.apart = True  # the text that a figure interrupted may go on here
        return False
    if starts_small(text) or leads_on or _has_just_begun(paragraph, words):
        return True
    if (ends_in_name(last) and _GLOSS.match(text)) or _is_spread(paragraph, line, measure):
        return True
    alone = len(paragraph.lines) == 1 or paragraph.lines[-2].finished
    if not paragraph.full:  # a first line is indented, and some letters are wider than others
        is_near = measure.is_full(last, line, _NEARLY_FULL) and measure.is_full(line, following)
        is_fresh = text[0].isupper() and not (_stops_in_name(last, words) and "," in last.text)
        if not is_near or (alone and is_fresh) or last.text[-1] == ":":
            return text[0] in ",.;:)"
    if alone and (is_numbered_title(last) or is_title_case(last.text, measure(last))):
        return False
    if not words.opens_sentence(text) or (not alone and ends_in_name(last)):
        return True
    # A noun or adjective with a capital is more often part of a name than the start of a paragraph.
    is_open = paragraph.full and not words.opens_clause(text)
    is_open &= not alone or "," in last.text
    return is_open or (paragraph.full and _stops_in_name(last, words))


def _stops_in_name(line: Line, words: Words) -> bool:
    """Whether a line of running text ends in a capital, as few headings in sentence case do."""
    return ends_in_name(line) and line.text[-1].isalpha() and words.has_grammar(line.text[:200])


def _has_just_begun(paragraph: Paragraph, words: Words) -> bool:
    """Whether the last line stops a word or two into a sentence, as no paragraph does."""
    text = paragraph.lines[-1].text
    if " " not in text:
        return len(text) > 1 and words.leads_on(text.lower())
    begun = _BEGUN.search(text[-40:])
    return bool(begun and (paragraph.full or len(paragraph.lines) > 1))


def _is_spread(paragraph: Paragraph, line: Line, measure: Measure) -> bool:
    """Whether the last lines are the words of one, which justification had spread too wide."""
    single = list(takewhile(lambda word: " " not in word.text, paragraph.lines[:-9:-1]))
    if not single or not paragraph.is_wordy or single[0].text[-1] == ":":
        return False
    size = sum(len(word.text) + 1 for word in single)
    return size < measure(line) and (len(single) > 1 or " " not in line.text)


def _is_stray_word(line: Line, following: Line) -> bool:
    """Whether a line is a word that pdftotext set apart for the wide space before it."""
    return line.text.isalpha() and line.text.islower() and count_words(following.text) > 6


def _continues_after_mark(
    paragraph: Paragraph, line: Line, following: Line | None, words: Words, measure: Measure
) -> bool:
    """Where the mark may be an abbreviation's, the lines are joined, and the engine decides."""
    last, text = paragraph.lines[-1], line.text
    in_doubt = words.may_be_abbreviation(last.text)
    if starts_small(text):
        is_near = paragraph.full or measure.is_full(line, following)
        return (in_doubt and paragraph.full) if line.apart else is_near
    if line.apart or not paragraph.full or SECTION.match(text):
        return paragraph.full and in_doubt and not is_title(line, following, measure)
    return in_doubt or not is_title(line, following, measure)


def ends_in_name(line: Line) -> bool:
    """Whether the last word has a capital, so that a capital after it may be the same name's."""
    return line.text[-30:].rpartition(" ")[2].lstrip(_OPENERS)[:1].isupper()


def is_title(line: Line, following: Line | None, measure: Measure) -> bool:
    """Whether a line may be a heading."""
    if line.finished or (following and starts_small(following.text)):
        return False
    return not measure.is_full(line, following) or is_title_case(line.text, measure(line))


def is_title_case(text: str, measure: int) -> bool:
    """Whether a line has a heading's capitals, and could have held a little more."""
    if len(text) > 0.93 * measure or "," in text or "." in text:
        return False
    return all(not word.islower() or len(word) < 4 for word in text.split())


def is_numbered_title(line: Line) -> bool:
    section = SECTION.match(line.text)
    return bool(section and "." in section[1] and line.text[section.end() :][:1].isupper())


def _is_short_title(line: Line, measure: Measure) -> bool:
    return is_numbered_title(line) and not line.finished and len(line.text) < 0.6 * measure(line)


def _continues_display(
    paragraph: Paragraph, line: Line, following: Line | None, words: Words
) -> bool:
    last = paragraph.lines[-1]
    if LEADERS.search(last.text[-200:]) or LEADERS.search(line.text[-200:]):
        is_rest = not LEADERS.search(last.text[-200:]) and line.text[0].isalpha() and not line.apart
        return (is_rest and bool(SECTION.match(last.text))) or not any(map(str.isalpha, line.text))
    if line.kind == PROSE and _is_cells(line, words):
        return True
    if line.kind == PROSE:  # a few words may be a label, a cell or a statement
        if count_words(line.text) > 3 or not following or SECTION.match(line.text + " ") or (
            line.finished or BULLET.match(line.text)
        ):  # fmt: skip
            return False
        is_inside = following.kind != PROSE or count_words(following.text) <= 2
        return is_inside or (paragraph.kind == CODE and not line.apart and starts_small(line.text))
    is_row = line.kind == last.kind == paragraph.kind == TABLE_ROW and line.text.count(" ") > 1
    return not (is_row and last.text.count(" ") > 1)


def _is_cells(line: Line, words: Words) -> bool:
    """Whether a line beside a display is names and numbers: no capital, mark or little word."""
    text = line.text
    return text[0].islower() and not line.finished and not words.has_grammar(text[:200])
