"""Files of kinds that we do not read. Each is refused with the program that converts it."""

import codecs
import re

from ..errors import InputError

_HEAD = 1 << 16  # the headers of a mail can be long
_PANDOC = "convert it with `pandoc FILE -t gfm`"
_OFFICE = "convert it with `libreoffice --headless --convert-to pdf FILE`"
_SIGNATURES = {
    rb"\s*%PDF-": "a PDF; read it with `--input-format pdf`, or with `read_file`",
    rb"PK\x03\x04.*(?:word/|opendocument\.text|epub\+zip)": f"a DOCX, ODT or EPUB file; {_PANDOC}",
    rb"PK\x03\x04": f"an office document or a zip archive; {_OFFICE}, or unpack it",
    rb"\xd0\xcf\x11\xe0": f"an office document; {_OFFICE}",
    rb"%!PS-": "PostScript; convert it with `ps2pdf FILE`",
    rb"\x1f\x8b\x08": "packed with gzip; unpack it, or give it a name that ends in .gz",
    rb"\xfd7zXZ\x00|BZh\d1AY&SY|\x28\xb5\x2f\xfd|7z\xbc\xaf": "a packed file; unpack it",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*": "an image; read it with `tesseract`",
}
_RTF = re.compile(r"\ufeff?\s*\{\\rtf")
_HEADERS = re.compile(r"\ufeff?\s*(?:From .*\n)?((?:[\w-]+:.*\n(?:[ \t]+\S.*\n)*){2,})")
_ENCODED = re.compile(
    r"^content-(?:type:\s*(?:multipart/|text/html|application/)"
    r"|transfer-encoding:\s*(?:base64|quoted-printable))",
    re.IGNORECASE | re.MULTILINE,
)


def refuse_other_kinds(data: bytes, name: object, encoding: str, advice: str) -> None:
    """Raise an InputError if a file's first bytes show that its text would be nonsense."""
    head = data[:_HEAD].removeprefix(b"\xef\xbb\xbf")
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"this is {kind}", name)
    refuse_encoded_text(head.decode("latin-1"), name)
    is_wide = codecs.lookup(encoding).name.startswith(("utf-16-", "utf-32"))
    even, odd = head[::2].count(0), head[1::2].count(0)
    if is_wide or head[:2] in (b"\xff\xfe", b"\xfe\xff") or even + odd <= max(1, len(head) / 50):
        return  # a stray NUL is still text
    if min(even, odd) * 10 > max(even, odd):
        raise InputError("this is binary data, full of NUL bytes", name)
    order = "BE" if even > odd else "LE"
    raise InputError(f"this is UTF-16{order} without a byte order mark; {advice}", name)


def refuse_encoded_text(text: str, name: object = None) -> None:
    """Raise an InputError for RTF, and for mail whose body is not plain text."""
    if _RTF.match(text):
        raise InputError(f"this is RTF; {_PANDOC}, with `-f rtf`", name)
    headers = _HEADERS.match(text, 0, _HEAD)
    if headers and _ENCODED.search(headers[1]):
        advice = "take out its text with `munpack -t FILE`, or with Python's `email` package"
        raise InputError(f"this is MIME mail or MHTML; {advice}", name)
