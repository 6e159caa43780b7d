"""PDF files with text at known places."""

import math
from textwrap import wrap

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "fixed": "Courier"}
IMAGE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def at(x, y, text, size=10, font="roman"):
    """Draws a text, `y` points from the top. What stands between two `^` is raised."""
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    parts = (
        f"/{font} {size * 0.7 if n % 2 else size} Tf {n % 2 * size * 0.35} Ts ({part}) Tj"
        for n, part in enumerate(escaped.split("^"))
    )
    return f"BT {x} {800 - y} Td {' '.join(parts)} ET\n"


def lines(x, y, text, width=100, size=10):
    """Draws a paragraph, a line at a time."""
    return [at(x, y + 1.2 * size * n, line, size) for n, line in enumerate(wrap(text, width))]


def turned(content, degrees):
    """The same drawing, turned about the middle of the page and made to fit."""
    cos, sin = (0.7 * round(f(math.radians(degrees))) for f in (math.cos, math.sin))
    return f"1 0 0 1 300 400 cm {cos} {sin} {-sin} {cos} 0 0 cm 1 0 0 1 -300 -400 cm\n{content}"


def pdf(*pages, entries="", catalog="", objects=()):
    """A file with a page for each drawing, or list of them. `objects` are numbered from 3."""
    fonts = "".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in FONTS.items()
    )
    fonts += "/dingbats << /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats >>"
    kids = " ".join(f"{3 + len(objects) + 2 * n} 0 R" for n in range(len(pages)))
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        *objects,
    ]
    for content in map("".join, pages):
        bodies += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(bodies) + 2} 0 R"
            f" /Resources << /Font << {fonts} >> >> {entries} >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    end = f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(file)}"
    return f"{file}{end}\n%%EOF".encode("cp1252")
