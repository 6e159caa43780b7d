"""The text of a PDF file, through PDFium."""

import re
import threading
import warnings
from contextlib import closing
from itertools import groupby
from typing import Any

from ...errors import InputError

_NEEDS_EXTRA = (
    'reading a PDF needs pypdfium2: install spacy-sbd with its extra, as in pip install ".[pdf]", '
    "or extract the text with pdftotext and give it as the format pdf"
)
_OCR = "needs OCR first, as with ocrmypdf"
#: What extraction gives for the glyphs of a font that has no map to Unicode.
_NO_LETTER = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\u2700-\u27bf\ue000-\uf8ff\ufffd]")
_STAMP = 100  # characters; a scanned page may have so many printed on it, as its number or date
_LOCK = threading.Lock()  # PDFium is not safe in two threads at once
_WRONG_PASSWORD, _UNKNOWN_SECURITY = 4, 5  # PDFium's error codes


def is_pdf(data: bytes) -> bool:
    """Whether a file is a PDF. Its header may follow a program's messages, or a server's."""
    before, header, _ = data[:1024].partition(b"%PDF-")
    return bool(header) and (not before.strip(b"\xef\xbb\xbf \t\r\n") or b"%%EOF" in data[-32:])


def extract_text(data: bytes, source: object) -> str:
    """The text of a PDF in reading order, with a form feed between pages."""
    try:
        import pypdfium2
    except ImportError:
        raise InputError(_NEEDS_EXTRA, source) from None
    from .layout import lay_out
    from .lines import read_sheets
    from .tagged import write_page

    pages, scanned, garbled = [], [], []
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(data)) as document:
            document.init_forms()
            for index in range(len(document)):
                with closing(_page(document, index)) as page:
                    pages.append(read_sheets(page, index))
                    lines = [line.text for sheet in pages[-1] for line in sheet.lines]
                    scanned.append(_is_image(page, sum(map(len, lines))))
                    garbled.append(any(map(_is_garbled, filter(_NO_LETTER.search, lines))))
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (_WRONG_PASSWORD, _UNKNOWN_SECURITY):
            problem = (
                "the PDF is encrypted; save a copy without its password, as with qpdf --decrypt"
            )
            raise InputError(problem, source) from None
        raise InputError("the PDF is damaged or incomplete", source) from error
    if not any(pages):
        raise InputError(f"the PDF has no text: it seems to be scanned, and {_OCR}", source)
    for flags, problem in (
        (scanned, "only an image, whose text is not read"),
        (garbled, "text that is garbled, since its font does not say which letters it draws"),
    ):
        if any(flags):
            warnings.warn(f"{source}: {_named(flags)} {problem}; it {_OCR}", stacklevel=2)
    return "\f".join(map(write_page, lay_out(pages)))


def _page(document: Any, index: int) -> Any:
    """A page, with what is typed into its fields and text boxes made part of its content."""
    from pypdfium2 import raw

    page, kinds = document[index], set()
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation := raw.FPDFPage_GetAnnot(page, at)))
        raw.FPDFPage_CloseAnnot(annotation)
    if not kinds & {raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT}:
        return page
    with closing(page):
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return document[index]


def _is_image(page: Any, characters: int) -> bool:
    """Whether a page shows something but has no text, or only a stamp on a large image."""
    from pypdfium2 import raw

    if not characters:
        return bool(raw.FPDFPage_CountObjects(page) > 0)
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if characters < _STAMP else ()
    area = sum(abs(m.a * m.d - m.b * m.c) for m in (image.get_matrix() for image in images))
    return bool(2 * area > page.get_width() * page.get_height())


def _is_garbled(line: str) -> bool:
    unknown = _NO_LETTER.findall(line)
    return len(set(unknown)) > 4 and 3 * len(unknown) > len(line)


def _named(flags: list[bool]) -> str:
    """Such as `pages 2, 5–7 have`."""
    names = []
    for flag, group in groupby(enumerate(flags, 1), lambda pair: pair[1]):
        first, *others = (number for number, _ in group)
        names += [f"{first}–{others[-1]}" if others else str(first)] * flag
    return f"page {names[0]} has" if sum(flags) == 1 else f"pages {', '.join(names)} have"
