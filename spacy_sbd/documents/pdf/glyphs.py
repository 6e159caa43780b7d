"""A page's characters as PDFium has them: their text, places and fonts."""

import ctypes
import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pypdfium2.raw as pdfium

_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|(?:cm|sf|ec)s*bx|cmb10", re.IGNORECASE)
_FIXED = re.compile(rb"mono(?!type)|courier|consol|typewriter|(?:cm|sf|ec|tx)[a-z]{0,2}tt", re.I)


def _unchecked(function: Any) -> Any:
    """A function of integers and pointers, without ctypes' checks, which triple a call's time."""
    return ctypes.cast(function, type(function))


_count_rects = _unchecked(pdfium.FPDFText_CountRects)
_get_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
_get_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_get_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
_get_font = _unchecked(pdfium.FPDFText_GetFontInfo)


@dataclass(frozen=True, slots=True)
class Font:
    """A font as it is drawn."""

    size: float
    angle: int = 0  #: degrees
    bold: bool = False
    fixed: bool = False
    mirrored: bool = False


class Characters:
    """Those of one text page, by their index in `text`."""

    def __init__(self, page: Any) -> None:
        self._handle, count = page.raw, page.count_chars()
        self.text: str = page.get_text_range()
        if len(self.text) != count:  # it lacks control characters, or has surrogate pairs as one
            codes = (pdfium.FPDFText_GetUnicode(page.raw, at) for at in range(count))
            self.text = "".join(chr(min(c, 0x10FFFF)) for c in codes).replace("\x02", "\ufffe")
        self._x, self._y = (ctypes.c_double * 1)(), (ctypes.c_double * 1)()
        self._box, self._matrix = (ctypes.c_float * 4)(), (ctypes.c_float * 6)()
        self._name = ctypes.create_string_buffer(128)

    def are_one_run(self, start: int, end: int) -> bool:
        """Whether some characters are drawn in one go."""
        return bool(_count_rects(self._handle, start, end - start) < 2)

    def place(self, start: int, end: int, angle: int) -> tuple[float, float, float]:
        """Where some characters start and end, and their baseline, in the direction of the text."""
        _get_origin(self._handle, start, self._x, self._y)
        _get_box(self._handle, end - 1, self._box)
        x, y = self._x[0], self._y[0]
        if not angle:
            return x, self._box[2], -y
        left, top, right, bottom = self._box
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        far = max(left * cos, right * cos) + max(top * sin, bottom * sin)
        return x * cos + y * sin, far, x * sin - y * cos

    def font(self, at: int) -> Font:
        """The font of a character."""
        self._name.value = b""  # PDFium writes nothing for a font without a name
        _get_font(self._handle, at, self._name, ctypes.c_ulong(len(self._name)), None)
        _get_matrix(self._handle, at, self._matrix)
        size = pdfium.FPDFText_GetFontSize(self._handle, at)
        return _font(self._name.value, size, *self._matrix[:4])


@lru_cache(256)
def _font(name: bytes, size: float, a: float, b: float, c: float, d: float) -> Font:
    angle = round(math.degrees(math.atan2(b * size, a * size)) / 15) * 15 % 360
    area = a * d - b * c
    size = abs(size * area) / (math.hypot(a, b) or 1)
    size = 10 if size < 2 and not name else max(size, 1)  # a bitmap font has its scale in itself
    return Font(size, angle, bool(_BOLD.search(name)), bool(_FIXED.search(name)), area < 0)
