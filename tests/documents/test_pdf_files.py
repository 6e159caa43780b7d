"""PDF files, which are read with their geometry."""

import json
import pickle
import sys
from itertools import chain, zip_longest
from textwrap import wrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.loss import compare
from benchmarks.pdf import by_pdfium, lost_lines, readable
from corpora import layouts
from spacy_sbd.documents import read_file
from spacy_sbd.documents.pdf.file import extract_text
from tests.documents.pdf_pages import IMAGE, at, lines, pdf, turned
from tests.sample_documents import pdf_file

pytest.importorskip("pypdfium2")

FORMAT = "pdf"
BODY = [
    f"The {place} was surveyed in the {season} by a team that had come up from the coast for it."
    for season in ("spring", "summer", "autumn")
    for place in ("river", "forest", "valley", "marsh", "island", "harbour", "meadow", "quarry")
]


def prose(start, stop, y=100):
    return lines(60, y, " ".join(BODY[start:stop]))


@pytest.fixture
def units(splitter):
    """The kind and text of everything in a file with these pages."""

    def units(*pages, **options):
        source = extract_text(pdf(*pages, **options), "a.pdf")
        return [(s.kind, s.text) for s in splitter.sentences(source, "pdf", furniture=True)]

    return units


def body(found):
    return [text for kind, text in found if kind != "furniture"]


def test_a_numbered_formula_is_part_of_the_sentence_that_leads_to_it(units):
    page = [prose(0, 3), [at(60, 136, "So we write the whole of it as")]]
    page += [[at(200, 160, "h(u) = f(y) + g(u). (5)")], prose(3, 6, 172)]
    found = body(units([part for some in page for part in some]))
    assert found[3:5] == ["So we write the whole of it as h(u) = f(y) + g(u). (5)", BODY[3]]


def test_a_mirrored_page_is_read_in_order(units):
    assert body(units(["1 0 0 -1 0 800 cm\n", *prose(0, 6)])) == BODY[:6]


def test_a_plot_s_settings_are_no_prose(units):
    found = units([*prose(0, 3), at(200, 300, "age = young"), at(200, 312, "school = none")])
    assert found[-1] == ("mathematics", "age = young school = none")


def test_heads_and_numbers_are_furniture_and_a_sentence_crosses_the_page(splitter):
    wrapped = wrap(" ".join(BODY), 100)
    pages = [
        [
            at(280, 770, str(n + 1)),
            *(at(60, 100 + 12 * row, line) for row, line in enumerate(wrapped[7 * n : 7 * n + 7])),
            at(60, 50, "Annual Survey"),
        ]
        for n in range(-(-len(wrapped) // 7))
    ]
    source = extract_text(pdf(*pages), "a.pdf")
    found = splitter.sentences(source, "pdf", furniture=True)
    assert [s.text for s in found if s.kind == "prose"] == BODY
    left_out = [(s.page, s.text) for s in found if s.kind == "furniture"]
    assert left_out == [(n, t) for n in range(1, len(pages) + 1) for t in ("Annual Survey", str(n))]
    for sentence in found:
        span = source[sentence.start : sentence.end].split()
        assert (span[0], span[-1]) == (sentence.text.split()[0], sentence.text.split()[-1])
        assert sentence.page == source.count("\f", 0, sentence.start) + 1


def test_the_text_is_a_plain_string_that_keeps_what_the_geometry_showed(read):
    source = extract_text(pdf([at(60, 70, "Rivers", 16), *prose(0, 2)], prose(2, 4)), "a.pdf")
    found = read(source)
    assert type(source) is str and source.split() == " ".join(["Rivers", *BODY[:4]]).split()
    assert [s.headings for s in found] == [(), *[("Rivers",)] * 4]
    for copy in (
        pickle.loads(pickle.dumps(source)),
        json.loads(json.dumps(source)),
        source.strip(),
    ):
        assert read(copy) == found
    assert read(source.split("\f")[0]) == found[:3]


@pytest.mark.parametrize("drawn", ["by column", "right first", "across"])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_columns_are_read_in_turn(units, drawn, degrees):
    wrapped = wrap(" ".join(BODY[:9]), 50)
    left = [at(60, 100 + 12 * n, line) for n, line in enumerate(wrapped[:10])]
    right = [at(310, 100 + 12 * n, line) for n, line in enumerate(wrapped[10:])]
    across = chain(*zip_longest(left, right, fillvalue=""))
    page = {"by column": left + right, "right first": right + left, "across": across}[drawn]
    assert body(units(turned("".join(page), degrees))) == BODY[:9]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_may_be_shown_turned(units, degrees):
    assert body(units(prose(0, 4), entries=f"/Rotate {degrees}")) == BODY[:4]


def test_headings_rank_by_size_and_the_file_s_own_title_is_not_trusted(read):
    page = [
        *(at(60, 120, "Methods", 14), *prose(0, 2, 140)),
        *(at(60, 190, "Sites", font="bold"), *prose(2, 4, 202)),
        *(at(60, 260, "Results", 14), *prose(4, 6, 280)),
        at(60, 70, "The Survey", 20),
    ]
    file = pdf(page, objects=["<< /Title (Microsoft Word - draft3.doc) >>"])
    found = read(extract_text(file.replace(b"/Root", b"/Info 3 0 R /Root"), "a.pdf"))
    above = [s.headings for s in found if s.kind == "prose"][::2]
    assert above == [("The Survey", *h) for h in (["Methods"], ["Methods", "Sites"], ["Results"])]


def test_a_footnote_s_marks_go_and_powers_stay(units):
    said = (
        "On Sept.1, 1946 the team found 10^6^ eels in 3 m^2^ of the river,^2^ and sent them to the"
    )
    first = [*prose(0, 3), at(60, 150, said), at(60, 740, "^2^Nobody has been there since.", 8)]
    found = units(first, [at(60, 100, "office in the capital city."), *prose(3, 5, 130)])
    whole = "On Sept.1, 1946 the team found 10⁶ eels in 3 m² of the river, and sent them to the"
    note = "Nobody has been there since."
    assert body(found) == [*BODY[:3], f"{whole} office in the capital city.", note, *BODY[3:5]]
    assert found.count(("furniture", "²")) == 2


@pytest.mark.parametrize("by_column", [False, True])
def test_an_empty_cell_keeps_its_place(units, by_column):
    rows = [["Item", "Debit", "Credit"], ["Rent", "900.00", ""], ["Refund", "", "45.10"]]
    cells = [(x, y, text) for y, row in enumerate(rows) for x, text in enumerate(row) if text]
    page = [
        at(60 + 150 * x, 100 + 14 * y, t) for x, y, t in (sorted(cells) if by_column else cells)
    ]
    texts = ["Item | Debit | Credit", "Rent | 900.00", "Refund | | 45.10"]
    assert units(page) == [("table row", text) for text in texts]


def test_a_cell_may_have_several_lines(units):
    page = [at(60, 100, "A1"), *lines(120, 100, "a pump with two valves and a hose", 20)]
    page += [at(300, 100, "12"), at(60, 130, "B2"), at(120, 130, "a tank"), at(300, 130, "7")]
    assert body(units(page)) == ["A1 | a pump with two valves and a hose | 12", "B2 | a tank | 7"]


def test_lists_and_code(units):
    page = [*prose(0, 2), at(60, 140, "•"), at(78, 140, "a map"), at(60, 152, "•")]
    page += [at(78, 152, "a boat"), at(60, 164, "1."), at(85, 164, "Row it. Rest.")]
    page += [at(60, 190, "load the map", font="fixed"), at(60, 202, "print it", font="fixed")]
    items = [("list item", text) for text in ("a map", "a boat", "1. Row it.", "Rest.")]
    assert units(page)[2:] == [*items, ("code", "load the map\nprint it")]


@pytest.mark.parametrize(
    "page",
    [
        lambda n: [(50, f"Article {n}", 10), (75, "The tenant pays.", 10)],
        lambda n: [(50, f"Invoice {1000 + n}", 10), (300, "Paid.", 10), (760, "Total 90.00", 10)],
        lambda n: [(50, "Results", 24), (200, "Sales rose", 18), (700, f"Target {n} met", 18)],
        lambda n: [(50, f"{n} {BODY[n].split()[1].title()}", 10), (75, BODY[n], 10)],
    ],
    ids=["law", "invoices", "slides", "sections"],
)
def test_what_comes_again_on_every_page_may_be_the_body(units, page):
    pages = [page(n) for n in range(1, 6)]
    found = units(*([at(60, *line) for line in some] for some in pages))
    assert body(found) == [text for some in pages for _, text, _ in some]


def test_a_head_with_a_number_of_its_own_is_kept_once(units):
    found = units(*([at(60, 50, "Contract 77-A"), *prose(n, n + 8)] for n in (0, 8, 16)))
    assert body(found) == ["Contract 77-A", *BODY]


@pytest.mark.parametrize("drawn", [False, True])
def test_what_is_typed_into_a_form_is_read(units, drawn):
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    field = "/Subtype /Widget /FT /Tx /T (a) /V (Ada Berg) /F 4 /Rect [150 696 300 711]"
    field += " /DA (/F 10 Tf)" + " /AP << /N 4 0 R >>" * drawn
    content = "BT /F 10 Tf 2 4 Td (Ada Berg) Tj ET"
    look = f"<< /Subtype /Form /BBox [0 0 150 15] /Resources {font} /Length {len(content)} >>"
    found = units(
        [at(60, 100, "Name:"), at(60, 130, "Town:")],
        entries="/Annots [3 0 R]",
        catalog=f"/AcroForm << /Fields [3 0 R] /DR {font} >>",
        objects=[f"<< /Type /Annot {field} >>", f"{look}\nstream\n{content}\nendstream"],
    )
    assert body(found) == ["Name: | Ada Berg", "Town:"]


def test_words_that_ghostscript_spaces_by_their_letters_come_out_whole(read):
    if missing := layouts.missing_programs():
        pytest.skip(f"needs {', '.join(missing)}")
    said = ["However, we have to take every negative review, even a new one, as a way to improve."]
    file = layouts.typeset([layouts.Block("paragraph", said * 9)])
    assert [s.text for s in read(extract_text(file, "a.pdf")) if s.kind == "prose"] == said * 9


WORDS = ["river", "The", "of", "Total", "Article", "1", "2", "1,250.00", "Sept.1,", "it.", "x = 3"]
PLACED = st.tuples(
    st.sampled_from([60, 75, 330]),
    st.sampled_from([40, 100, 112, 124, 136, 400, 748, 760]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join),
    st.sampled_from([8, 10, 10, 10, 12]),
    st.sampled_from(["roman", "roman", "bold", "fixed"]),
)
PAGES = st.lists(PLACED, min_size=1, max_size=10, unique_by=lambda it: (it[0] > 99, it[1]))


@settings(max_examples=max(settings().max_examples, 100))
@given(st.lists(PAGES, min_size=1, max_size=4), st.sampled_from([0, 0, 90, 180]))
def test_no_word_or_number_of_a_page_is_lost_or_changed(splitter, pages, degrees):
    file = pdf(*(turned("".join(at(*it) for it in page), degrees) for page in pages))
    found = splitter.sentences(extract_text(file, "a.pdf"), "pdf", furniture=True)
    loss = compare(" ".join(it[2] for page in pages for it in page), [s.text for s in found])
    assert not loss.missing and not loss.added
    margins = " ".join(it[2] for page in pages for it in page if it[1] != 400 or len(it[2]) < 3)
    assert not compare(margins, [s.text for s in found if s.kind == "furniture"]).added


@pytest.fixture
def path(tmp_path):
    return tmp_path / "paper.pdf"


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf\n", b"Processing pages 1 through 2.\n"])
def test_a_file_is_read(read, path, start):
    left, right = (
        "The results of the survey were then sent on to the",
        "office in the capital city.",
    )
    first, second = ("\n".join(wrap(" ".join(some), 52)) for some in (BODY[:2], BODY[2:3]))
    path.write_bytes(start + pdf_file(f"{first}\n{left}\n1", f"{right}\n{second}\n2"))
    found = [(s.text, s.page) for s in read(read_file(path))]
    assert found == [(BODY[0], 1), (BODY[1], 1), (f"{left} {right}", 1), (BODY[2], 2)]


@pytest.mark.parametrize(
    "content, cause",
    [
        (pdf_file("", ""), "scanned"),
        (pdf_file("It rained.", encrypted=True), "encrypted"),
        (pdf_file("It rained.")[:60], "damaged"),
        (b"<html>Not found</html>", "a web page"),
        (b"PK\x03\x04", "another kind"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_has_its_cause_named(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=f"paper.pdf: .*{cause}"):
        read_file(path)


def test_every_page_that_is_only_an_image_is_named_but_no_blank_one(path):
    text, stamped = at(60, 100, "It rained."), IMAGE + "\n" + at(60, 780, "Received")
    path.write_bytes(pdf(text, IMAGE, "", IMAGE, stamped, *[text] * 5))
    with pytest.warns(UserWarning, match="paper.pdf: pages 2, 4–5 have only an image"):
        assert read_file(path).count("\f") == 9


def test_a_page_that_its_font_garbles_is_named(path):
    path.write_bytes(pdf(prose(0, 4), [*prose(0, 4), at(60, 300, BODY[0][:40], font="dingbats")]))
    with pytest.warns(UserWarning, match="page 2 has text that is garbled"):
        read_file(path)


def test_without_the_extra(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    path.write_bytes(pdf_file("It rained."))
    with pytest.raises(ValueError, match=r"\[pdf\]"):
        read_file(path)


def test_a_listing_keeps_its_columns(units):
    rows = [at(60, 200, "Rent", font="fixed"), at(120, 200, "900.00", font="fixed")]
    rows += [at(60, 212, "Refund", font="fixed"), at(180, 212, "45.10", font="fixed")]
    assert units([*prose(0, 4), *rows])[-1] == ("code", f"Rent{'900.00':>12}\nRefund{'45.10':>19}")


def test_a_listing_keeps_its_indents(units):
    code = [(0, "for row in rows:"), (4, "if row:"), (8, "show(row)"), (0, "stop()")]
    page = [at(90 + 6 * x, 200 + 12 * y, text, font="fixed") for y, (x, text) in enumerate(code)]
    assert units([*prose(0, 4), *page])[-1] == ("code", "\n".join(" " * x + t for x, t in code))


def test_a_table_s_header_row_is_repeated_in_its_chunks(splitter):
    rows = [("Item", "Price"), *((f"Part {name}", "12.50") for name in "ABCDEF")]
    page = [at(60 + 150 * x, 100 + 14 * y, t) for y, r in enumerate(rows) for x, t in enumerate(r)]
    chunks = splitter.chunks(extract_text(pdf(page), "a.pdf"), 60, format="pdf")
    assert len(chunks) > 1 and all(chunk.text.startswith("Item | Price\n") for chunk in chunks)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*needs OCR")
def test_no_line_of_a_real_file_is_lost(read, real_documents):
    files = list(readable(real_documents))
    assert len(files) > 50
    for file in files:
        found = [sentence.text for sentence in read(extract_text(file, "a.pdf"))]
        assert lost_lines(by_pdfium(file), found) == []
