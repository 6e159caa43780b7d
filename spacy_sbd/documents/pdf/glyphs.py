"""The lines of a page with their places and fonts, from PDFium's characters.

A call into PDFium costs more than all else that is done for a character. So only the ends of each
phrase are measured, and the font is asked for where the baseline moves.
"""

import ctypes
import math
import re
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ..scripts import lowered, raised
from .blocks import UNSPACED, Line, Sheet, is_label, with_ligatures

#: Ever smaller pieces. One is divided if it is not drawn in one go, or is wider than its letters.
_PHRASE = re.compile(r"(?=\S)(?:[^\s\ufffe.,]+|[.,](?![A-Za-z])|(?<!\d) (?![\s\d]|\Z))*[.,\ufffe]?")
_WORD = re.compile(r"[-−+]?\d+|[^\s\d]+?(?=[-−+]?\d|\s|\Z)")
_GLYPH = re.compile(r"\S\ufffe?")
_SCRIPT = re.compile(r"[-−+]?\d*")
_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|(?:cm|sf|ec)s*bx|cmb10", re.IGNORECASE)
_FIXED = re.compile(rb"mono(?!type)|courier|consol|typewriter|(?:cm|sf|ec|tx)[a-z]{0,2}tt", re.I)
_SPACE, _WIDE = 0.17, 0.9  # ems: the least gap between words, and between cells
_WIDEST = 0.5  # ems: of the average character of a phrase without wide gaps
_Name = ctypes.c_char * 128


class _Font(NamedTuple):
    size: float
    angle: int  #: degrees
    bold: bool
    fixed: bool
    mirrored: bool = False


@dataclass(slots=True)
class _Piece:
    text: str
    at: int  #: among the page's characters
    left: float
    right: float
    base: float
    font: _Font
    gap: float  #: in ems, from the piece before it
    spaced: bool  #: whether PDFium has a space or a line break there
    moved: bool  #: whether the baseline has; if not, the font is that of an earlier piece


def read_sheets(page: Any, number: int) -> list[Sheet]:
    """A page's text by its direction, the commonest first."""
    with closing(page.get_textpage()) as characters:
        sheets = _sheets(page.get_bbox(), characters, number)
    if sheets and (angle := sheets[0].angle) % 90 == 0 and angle != page.get_rotation():
        page.set_rotation(angle)  # PDFium sorts a line's parts as the page is shown
        with closing(page.get_textpage()) as characters:
            return _sheets(page.get_bbox(), characters, number)
    return sheets


def _sheets(box: tuple[float, ...], characters: Any, number: int) -> list[Sheet]:
    handle, count = characters.raw, characters.count_chars()
    text = characters.get_text_range()
    if len(text) != count:  # it lacks control characters, or has surrogate pairs as one
        codes = (pdfium.FPDFText_GetUnicode(handle, at) for at in range(count))
        text = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", "\ufffe")
    rows: defaultdict[int, list[list[_Piece]]] = defaultdict(list)
    for row in _rows(_pieces(handle, with_ligatures(text), False)):
        rows[row[0].font.angle].append(row)
    sheets = []
    for angle in sorted(rows, key=lambda angle: -sum(len(p.text) for r in rows[angle] for p in r)):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        xs = [x * cos + y * sin for x in box[::2] for y in box[1::2]]
        ys = [x * sin - y * cos for x in box[::2] for y in box[1::2]]
        if _is_mirrored(rows[angle]):
            ys = [-y for y in ys]
            for piece in chain.from_iterable(rows[angle]):
                piece.base = -piece.base
        cells = (cell for row in rows[angle] for cell in _cells(row))
        lines = [_line(handle, cell, number, min(xs), min(ys)) for cell in cells]
        sheets.append(Sheet(lines, angle, max(xs) - min(xs), max(ys) - min(ys)))
    return sheets


def _is_mirrored(rows: list[list[_Piece]]) -> bool:
    """A bitmap font may undo the mirror of its text, so the lines must also run upwards."""
    steps = (a[0].font.mirrored and b[0].base < a[0].base for a, b in pairwise(rows))
    return 2 * sum(steps) >= len(rows)


@lru_cache(256)
def _style(size: float, a: float, b: float, c: float, d: float, name: bytes) -> _Font:
    angle = round(math.degrees(math.atan2(b * size, a * size)) / 15) * 15 % 360
    area = a * d - b * c
    size = abs(size * area) / (math.hypot(a, b) or 1)
    size = 10 if size < 2 and not name else max(size, 1)  # a bitmap font has its scale in itself
    return _Font(size, angle, bool(_BOLD.search(name)), bool(_FIXED.search(name)), area < 0)


def _font(handle: Any, at: int) -> _Font:
    m, name = pdfium.FS_MATRIX(), _Name()
    pdfium.FPDFText_GetMatrix(handle, at, m)
    pdfium.FPDFText_GetFontInfo(handle, at, name, len(name), None)
    return _style(pdfium.FPDFText_GetFontSize(handle, at), m.a, m.b, m.c, m.d, name.value)


def _pieces(handle: Any, text: str, by_glyph: bool) -> list[_Piece]:
    """The text, in pieces that have one baseline and no wide gap."""
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    font, cos, sin = _Font(1, 0, False, False), 1.0, 0.0
    found = [last := _Piece(" ", -1, 0, 0, math.inf, font, 0, False, False)]
    waiting, slips = [*(_GLYPH if by_glyph else _PHRASE).finditer(text)][::-1], 0
    while waiting:
        start, end = (match := waiting.pop()).span()
        is_phrase = match.re is _PHRASE
        may_part = end - start > 1 and (is_phrase or text[end - 1].isdecimal())  # as 10⁶ does
        if may_part and pdfium.FPDFText_CountRects(handle, start, end - start) > 1:
            waiting += [*(_WORD if is_phrase else _GLYPH).finditer(text, start, end)][::-1]
            continue
        pdfium.FPDFText_GetCharOrigin(handle, start, x, y)
        if moved := not abs(x.value * sin - y.value * cos - last.base) < 0.05 * font.size:
            font = _font(handle, start)
            cos, sin = math.cos(math.radians(font.angle)), math.sin(math.radians(font.angle))
        pdfium.FPDFText_GetLooseCharBox(handle, end - 1, box)
        left, right, base = x.value, box.right, x.value * sin - y.value * cos
        if font.angle:
            left = left * cos + y.value * sin
            right = max(box.left * cos, right * cos) + max(box.top * sin, box.bottom * sin)
        if right < left:  # it is written from right to left
            left, right = right - font.size / 2, left + font.size / 2
        widest = (_WIDEST + 0.11 * font.fixed) * font.size * (end - start)
        if is_phrase and right - left > widest and " " in match[0]:
            waiting += [*_WORD.finditer(text, start, end)][::-1]
            continue
        gap = max(left - last.right, last.left - right) / max(font.size, last.font.size)
        spaced, piece = text[start - 1].isspace(), match[0]
        twins = [p for p in found[-20:] if p.text == piece] if gap < -0.5 else ()
        if twins and any(abs(p.left - left) + abs(p.base - base) < 1 for p in twins):
            continue  # it is printed twice, to look bold
        # PDFium misplaces the spaces that are made by letter spacing, as Ghostscript's are.
        if not moved and -0.1 < gap < _WIDE and piece[0].isalpha():
            is_false = spaced and abs(gap) < 0.03 and last.text[-1] != "f"  # which overhangs
            slips += is_false or (gap > _SPACE and not spaced and last.text[-2:-1].islower())
            if slips > 1 + start / 1000 and not by_glyph:
                return _pieces(handle, text, True)
            if last.text[-1].isalpha() and (is_false and by_glyph if spaced else gap < _SPACE):
                last.text, last.right = last.text + piece, right
                continue
        found.append(last := _Piece(piece, start, left, right, base, font, gap, spaced, moved))
    return found[1:]


def _rows(pieces: list[_Piece]) -> list[list[_Piece]]:
    """The runs that keep to a baseline, but for what is raised or lowered."""
    if not pieces:
        return []
    rows = [[main := pieces[0]]]
    for last, piece in pairwise(pieces):
        if piece.font is main.font and piece.base == main.base and 0 <= piece.gap <= 3:
            rows[-1].append(piece)  # the common case
            continue
        size, larger = max(piece.font.size, main.font.size), piece.font.size / main.font.size
        reach = 0.85 if -1 < piece.gap < 1.5 and piece.left > last.left else 0.5
        is_level = (
            piece.font.angle == main.font.angle and abs(piece.base - main.base) < reach * size
        )
        if not is_level or last.left - piece.right > 3 * size:
            rows.append([])
        if not rows[-1] or 1.1 < larger < 2 or piece.gap > 3:
            main = piece
        rows[-1].append(piece)
    return rows


def _cells(row: list[_Piece]) -> list[list[_Piece]]:
    """A row, divided where a gap is wider than justification would make it."""
    spaces = [piece.gap for piece in row[1:] if piece.gap > _SPACE]
    if max(spaces, default=0) < _WIDE:
        return [row]
    is_spread = min(spaces) < 0.7 or 2 * sum(p.text.islower() for p in row) > len(spaces) > 1
    wide = min(max(_WIDE, 2.5 * min(spaces) * is_spread), 5 if min(spaces) > 2 else 3)
    cells = [row[:1]]
    for piece in row[1:]:
        may_be_item = len(cells) == 1 and piece.gap < 4 and not piece.text[0].isdigit()
        if piece.gap >= wide and not (may_be_item and is_label("".join(p.text for p in cells[0]))):
            cells.append([])
        cells[-1].append(piece)
    return cells


def _line(handle: Any, pieces: list[_Piece], page: int, x: float, y: float) -> Line:
    main = max(pieces, key=lambda piece: len(piece.text) * piece.font.size**4)
    font, text, last = main.font if main.moved else _font(handle, main.at), "", pieces[0]
    for piece in pieces:
        part, rise = piece.text, (main.base - piece.base) / font.size
        if not rise and piece.base == last.base and piece.spaced and piece.gap > _SPACE:
            text, last = f"{text} {part}", piece  # the common case
            continue
        # PDFium breaks the line at a raised number, and puts a space after a link.
        is_step = (
            abs(piece.base - last.base) > 0.1 * font.size and not (text[-1:] + part[0]).isalpha()
        )
        is_tight = piece.gap < 0.12 and (is_step or part[0] in ",;)]")
        is_open = piece.gap > _SPACE + 0.3 * part[0].isdigit() and not UNSPACED.match(part)
        text += " " * (not is_tight if piece.spaced else is_open)
        is_shifted = abs(rise) > (0.1 if piece.font.size < 0.9 * font.size else 0.3)
        if is_shifted and (_SCRIPT.fullmatch(part) or (text[-1:].isdecimal() and len(part) == 1)):
            part = raised(part) if rise > 0 else lowered(part)
        text, last = text + part, piece
    text = text.strip().replace("\ufffe", "-")
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    bold, fixed = font.bold, font.fixed
    if bold or fixed:
        for at in {pieces[0].at, pieces[len(pieces) // 2].at, last.at} - {main.at}:
            other = _font(handle, at)
            if not (other.bold or other.fixed):
                bold = fixed = False
                break
            bold, fixed = bold or other.bold, fixed and other.fixed
    left, right = min([p.left for p in pieces]) - x, max([p.right for p in pieces]) - x
    return Line(text, page, 0, left, right, main.base - y, font.size, bold, fixed)
