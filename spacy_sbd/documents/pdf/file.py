"""The text of a PDF file, through PDFium."""

import re
import threading
import warnings
from contextlib import closing

from ...errors import InputError

_NEEDS_EXTRA = (
    'reading a PDF needs pypdfium2: install spacy-sbd with its extra, as in pip install ".[pdf]", '
    "or extract the text with pdftotext and give it as the format pdf"
)
_SCANNED = "it seems to be scanned, and needs OCR first, as with ocrmypdf"
#: What extraction gives for the glyphs of a font that has no map to Unicode.
_NO_LETTER = re.compile("[\x01-\x08\x0e-\x1f\u2700-\u27bf\ue000-\uf8ff\ufffd]")
_LOCK = threading.Lock()  # PDFium is not safe in two threads at once
_WRONG_PASSWORD, _UNKNOWN_SECURITY = 4, 5  # PDFium's error codes


def is_pdf(data: bytes) -> bool:
    """Whether a file's first bytes are those of a PDF."""
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def extract_text(data: bytes, source: object) -> str:
    """The text of a PDF, with a form feed between pages."""
    try:
        import pypdfium2
    except ImportError:
        raise InputError(_NEEDS_EXTRA, source) from None
    pages = []
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(data)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    pages.append(text.get_text_range().replace("\f", " "))
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (_WRONG_PASSWORD, _UNKNOWN_SECURITY):
            problem = (
                "the PDF is encrypted; save a copy without its password, as with qpdf --decrypt"
            )
            raise InputError(problem, source) from None
        raise InputError("the PDF is damaged or incomplete", source) from error
    empty = [number for number, text in enumerate(pages, 1) if not text.strip()]
    if len(empty) == len(pages):
        raise InputError(f"the PDF has no text: {_SCANNED}", source)
    if 2 * len(empty) >= len(pages):
        problem = f"{source}: {len(empty)} of the PDF's {len(pages)} pages have no text"
        warnings.warn(f"{problem}: {_SCANNED}", stacklevel=2)
    whole = "\f".join(pages)
    if 3 * len(_NO_LETTER.findall(whole)) > len(whole):
        problem = "the PDF's fonts do not say which letters they draw, so its text is garbled"
        warnings.warn(f"{source}: {problem}; try pdftotext, or OCR", stacklevel=2)
    return whole
