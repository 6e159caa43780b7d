"""The lines of a page with their places and fonts, from PDFium's characters.

A call into PDFium costs more than all else that is done for a character. So only the ends of each
phrase are measured, and the font is asked for where the baseline moves.
"""

import math
import re
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

from ..scripts import lowered, raised
from .blocks import UNSPACED, Line, Sheet, is_label, with_ligatures
from .glyphs import Characters, Font

#: Ever smaller pieces. One is divided if it is not drawn in one go, or is wider than its letters.
_PHRASE = re.compile(r"(?=\S)(?:[^\s\ufffe.,]+|[.,](?![A-Za-z])|(?<!\d) (?![\s\d]|\Z))*[.,\ufffe]?")
_WORD = re.compile(r"[-−+]?\d+|(?:[^\s\d−+-]+|[−+-](?!\d))+")
_GLYPH = re.compile(r"\S\ufffe?")
_SCRIPT = re.compile(r"[-−+]?\d*")
_SPACE, _WIDE = 0.17, 0.9  # ems: the least gap between words, and between cells
_WIDEST = 0.5, 0.61  # ems: of the average character of a phrase without wide gaps; in fixed pitch


@dataclass(slots=True)
class _Piece:
    text: str
    at: int  #: among the page's characters
    left: float
    right: float
    base: float
    font: Font
    gap: float  #: in ems, from the piece before it
    spaced: bool  #: whether PDFium has a space or a line break there
    moved: bool  #: whether the baseline has; if not, the font is that of an earlier piece


def read_sheets(page: Any, number: int) -> list[Sheet]:
    """A page's text by its direction, the commonest first."""
    sheets = _sheets(page, number)
    if sheets and (angle := sheets[0].angle) % 90 == 0 and angle != page.get_rotation():
        page.set_rotation(angle)  # PDFium sorts a line's parts as the page is shown
        return _sheets(page, number)
    return sheets


def _sheets(page: Any, number: int) -> list[Sheet]:
    with closing(page.get_textpage()) as text:
        characters, box = Characters(text), page.get_bbox()
        rows: defaultdict[int, list[list[_Piece]]] = defaultdict(list)
        for row in _rows(_pieces(characters, False)):
            rows[row[0].font.angle].append(row)
        sheets = [_sheet(characters, some, box, number) for some in rows.values()]
    return sorted(sheets, key=lambda sheet: -sum(len(line.text) for line in sheet.lines))


def _sheet(characters: Characters, rows: list[list[_Piece]], box: Any, number: int) -> Sheet:
    angle = rows[0][0].font.angle
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    xs = [x * cos + y * sin for x in box[::2] for y in box[1::2]]
    ys = [x * sin - y * cos for x in box[::2] for y in box[1::2]]
    if _is_mirrored(rows):
        ys = [-y for y in ys]
        for piece in chain.from_iterable(rows):
            piece.base = -piece.base
    left, top = min(xs), min(ys)
    lines = [_line(characters, cell, number, left, top) for row in rows for cell in _cells(row)]
    return Sheet(lines, angle, max(xs) - left, max(ys) - top)


def _is_mirrored(rows: list[list[_Piece]]) -> bool:
    """A bitmap font may undo the mirror of its text, so the lines must also run upwards."""
    steps = (a[0].font.mirrored and b[0].base < a[0].base for a, b in pairwise(rows))
    return 2 * sum(steps) >= len(rows)


def _pieces(characters: Characters, by_glyph: bool) -> list[_Piece]:
    """The text, in pieces that have one baseline and no wide gap."""
    text, font = with_ligatures(characters.text), Font(1)
    found = [last := _Piece(" ", -1, 0, 0, math.inf, font, 0, False, False)]
    waiting, slips = [*(_GLYPH if by_glyph else _PHRASE).finditer(text)][::-1], 0
    while waiting:
        start, end = (match := waiting.pop()).span()
        piece = match[0]
        is_phrase = match.re is _PHRASE
        may_part = end - start > 1 and (is_phrase or piece[-1].isdecimal())  # as 10⁶ does
        if may_part and not characters.are_one_run(start, end):
            waiting += [*(_WORD if is_phrase else _GLYPH).finditer(text, start, end)][::-1]
            continue
        left, right, base = characters.place(start, end, angle := font.angle)
        if moved := not abs(base - last.base) < 0.05 * font.size:
            font = characters.font(start)
            if font.angle != angle:
                left, right, base = characters.place(start, end, font.angle)
        if right < left:  # it is written from right to left
            left, right = right - font.size / 2, left + font.size / 2
        if " " in piece and right - left > _WIDEST[font.fixed] * font.size * (end - start):
            waiting += [*_WORD.finditer(text, start, end)][::-1]
            continue
        gap = left - last.right if left >= last.right else max(left - last.right, last.left - right)
        gap /= font.size if font is last.font else max(font.size, last.font.size)
        spaced = text[start - 1].isspace()
        if gap < -0.5 and any(
            p.text == piece and abs(p.left - left) + abs(p.base - base) < 1 for p in found[-20:]
        ):
            continue  # it is printed twice, to look bold
        if not (moved or spaced) and -0.1 < gap < _SPACE and (last.text + piece).isdecimal():
            last.text, last.right = last.text + piece, right  # a number drawn digit by digit
            continue
        # PDFium misplaces the spaces that are made by letter spacing, as Ghostscript's are.
        if not moved and -0.1 < gap < _WIDE and piece[0].isalpha():
            is_false = spaced and abs(gap) < 0.03 and last.text[-1] != "f"  # which overhangs
            slips += is_false or (gap > _SPACE and not spaced and last.text[-2:-1].islower())
            if slips > 1 + start / 1000 and not by_glyph:
                return _pieces(characters, True)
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


def _line(characters: Characters, pieces: list[_Piece], page: int, x: float, y: float) -> Line:
    first, last = pieces[0], pieces[-1]
    main, left, right, text = first, first.left, first.right, first.text
    if first is not last:
        main = max(pieces, key=lambda piece: len(piece.text) * piece.font.size**4)
        left, right = min([p.left for p in pieces]), max([p.right for p in pieces])
    font = main.font if main.moved else characters.font(main.at)
    bold, fixed = font.bold, font.fixed
    if first is not last:
        text = _text(pieces, main.base, font.size)
        if bold or fixed:  # which must hold of the ends and the middle too
            fonts = [characters.font(p.at) for p in (first, pieces[len(pieces) // 2], last)]
            bold = all(f.bold or f.fixed for f in fonts) and any(f.bold for f in (font, *fonts))
            fixed = fixed and all(f.fixed for f in fonts)
    if not text.isascii():
        units = text.replace("\ufffe", "-").encode("utf-16", "surrogatepass")
        text = units.decode("utf-16", "replace")
    return Line(text.strip(), page, 0, left - x, right - x, main.base - y, font.size, bold, fixed)


def _text(pieces: list[_Piece], base: float, size: float) -> str:
    """The text of a line, with its spaces and its raised and lowered numbers."""
    text, last = "", pieces[0]
    for piece in pieces:
        part, rise = piece.text, (base - piece.base) / size
        if not rise and piece.base == last.base and piece.spaced and piece.gap > _SPACE:
            text, last = f"{text} {part}", piece  # the common case
            continue
        # PDFium breaks the line at a raised number, and puts a space after a link.
        is_step = abs(piece.base - last.base) > 0.1 * size and not (text[-1:] + part[0]).isalpha()
        is_tight = piece.gap < 0.12 and (is_step or part[0] in ",;)]")
        is_open = piece.gap > _SPACE + 0.3 * part[0].isdigit() and not UNSPACED.match(part)
        text += " " * (not is_tight if piece.spaced else is_open)
        is_shifted = abs(rise) > (0.1 if piece.font.size < 0.9 * size else 0.3)
        if is_shifted and (_SCRIPT.fullmatch(part) or (text[-1:].isdecimal() and len(part) == 1)):
            part = raised(part) if rise > 0 else lowered(part)
        text, last = text + part, piece
    return text
