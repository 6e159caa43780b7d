"""One story in every format, and PDF files made on the spot."""

STORY = ["It rained all day.", "Dr. Lee stayed at home with the cat.", "Nobody came."]
SAMPLES = {
    "text": "It rained all day. Dr. Lee stayed at\nhome with the cat.\n\nNobody came.\n",
    "markdown": "It *rained* all day. Dr. Lee stayed at\n[home](a.html) with the cat.\n\n"
    "> Nobody came.\n",
    "html": "<!DOCTYPE html>\n<style>\np {}\n</style>\n<p>It <b>rained</b> all day. Dr.&nbsp;Lee\n"
    "stayed at home with the cat.\n<p>Nobody came.\n",
    "pdf": "It rained all day. Dr. Lee stayed at home with\n\n1\n\fthe cat. Nobody came.\n\n2\n\f",
    "subtitles": "1\n00:00:01,000 --> 00:00:03,000\nIt rained all day. Dr. Lee\nstayed at\n\n"
    "2\n00:00:03,000 --> 00:00:05,000\n<i>home</i> with the cat.\n\n"
    "3\n00:00:06,000 --> 00:00:07,500\nNobody came.\n",
}


def pdf_file(*pages, encrypted=False):
    """A PDF with a page for each text."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for page in pages:
        lines = " ".join(f"({line}) '" for line in page.splitlines())
        content = f"BT /F 10 Tf 12 TL 50 750 Td {lines} ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    key, size = f"<{'ab' * 32}>", len(objects) + 1
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /O {key} /U {key} /P -4 >>" * encrypted
    trailer = f"<< /Size {size} /Root 1 0 R /ID [{key} {key}] {lock} >>"
    return (
        f"{file}xref\n0 {size}\n{table}trailer\n{trailer}\nstartxref\n{len(file)}\n%%EOF".encode()
    )
