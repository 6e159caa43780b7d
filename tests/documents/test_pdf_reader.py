import sys
from textwrap import fill

import pytest

from spacy_sbd.documents import read_file
from tests.sample_documents import pdf_file

FORMAT = "pdf"
BODY = [
    f"The {place} was surveyed in the spring by a team that had come up from the coast for it."
    for place in ("river", "forest", "valley", "marsh", "island", "harbour", "meadow", "quarry")
]
LEFT, RIGHT = "The results of the survey were then sent on to the", "office in the capital city."


def lines(*sentences):
    return fill(" ".join(sentences), 52) + "\n"


@pytest.mark.parametrize(
    "head, foot",
    [
        ("", "\n{n}\n"),
        ("Annual Survey\n\n", "\n- {n} -\n"),
        ("{n} Annual Survey\n", ""),
        ("", "Annual Survey\nPage {n} of 4\n"),
        ("CHAPTER {c}. {name}\n", "{n}\n"),
    ],
)
def test_heads_and_feet_are_dropped_and_a_sentence_crosses_the_page(read, head, foot):
    bodies = [lines(*BODY[at : at + 2]) for at in range(0, 8, 2)]
    bodies[1:3] = bodies[1] + LEFT + "\n", RIGHT + "\n" + bodies[2]
    source = "\f".join(
        (head + body + foot).format(n=n, c=n * n, name=BODY[n].split()[1].upper())
        for n, body in enumerate(bodies, 1)
    )
    found = read(source)
    assert [s.text for s in found] == [*BODY[:4], f"{LEFT} {RIGHT}", *BODY[4:]]
    assert [s.page for s in found] == [1, 1, 2, 2, 2, 3, 3, 4, 4]
    crossing = source[found[4].start : found[4].end]
    assert crossing.startswith(LEFT) and crossing.endswith(RIGHT)


@pytest.mark.parametrize(
    "broken, joined",
    [
        ("govern-\nment", "government"),
        ("govern\ufffement", "government"),
        ("govern\xad\nment", "government"),
        ("well-\nknown", "well-known"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("1990-\n1995", "1990-1995"),
        ("o\ufb03cial\nnew", "official new"),
        ("\x10o\x1ecial\x11\n1990\x151995", "“official” 1990–1995"),
        ("https://example.org/\nnews/today.html", "https://example.org/news/today.html"),
    ],
)
def test_words_are_mended(texts, broken, joined):
    sentence = "The team then wrote at some length about the {} report on the matter."
    assert texts(lines(*BODY[:2]) + sentence.format(broken))[2:] == [sentence.format(joined)]


@pytest.mark.parametrize("number", ["1", "1 ", "1\n"])
def test_a_footnote_stands_apart_without_its_number(texts, number):
    note = "Nobody has been there since."
    first = lines(BODY[0], BODY[1] + "1") + f"{LEFT}\n{number}{note}\n"
    found = texts(f"{first}\f{RIGHT}\n{lines(BODY[2])}")
    assert found == [*BODY[:2], f"{LEFT} {RIGHT}", note, BODY[2]]


def test_spaces_that_the_extractor_often_drops_are_put_back(texts):
    sentences = [f"Kenya sent the {w}, but not to NATO." for w in ("map", "boat", "tent", "cook")]
    assert texts("".join(sentences).replace(", ", ",")) == sentences
    assert texts("Call System.Console to print it.") == ["Call System.Console to print it."]


def test_glued_sentences_alone_show_that_spaces_are_dropped(texts):
    sentences = [f"{name} sent the map and the boat." for name in ("Kenya", "Peru", "Chad", "Mali")]
    assert texts("".join(sentences)) == sentences


def test_a_sentence_goes_on_past_a_caption(texts):
    found = texts(f"{lines(*BODY[:2])}{LEFT}\n\fFigure 2: The map\n{RIGHT}\n{lines(BODY[2])}")
    assert found == [*BODY[:2], f"{LEFT} {RIGHT}", "Figure 2: The map", BODY[2]]


@pytest.mark.parametrize(
    "wrapped",
    [
        "The report on the river was written up by the White\nHouse and sent to all of the towns.",
        "The report on the river was written up by the team,\n"
        "and in the autumn it was printed in the magazine\nProblems and sent to all of the towns.",
        "The Northern Rivers and Forests Agency\n(NRFA) sent the report to all of the towns.",
        "The report on the river was written up by the team,\n"
        "said\nCommissioner\nAnna\nBerg, who sent it on to all of the towns on the coast.",
    ],
)
def test_a_line_may_break_at_a_name(texts, wrapped):
    assert texts(f"{lines(*BODY[:2])}\n{wrapped}\n")[2:] == [wrapped.replace("\n", " ")]


@pytest.mark.parametrize("feet_swapped", [False, True])
def test_shuffled_columns_are_sorted_out(texts, feet_swapped):
    ends = [
        'The guide who had come with them said: "We saw the',
        "The boats (of which there were six, all made by the",
    ]
    rests = [
        'birds that live there, and we saw them again later\nin the year."',
        "people who live there) were left behind at the end\nof the year.",
    ]
    feet = [lines(BODY[2]) + ends[0], lines(BODY[3]) + ends[1]][:: -1 if feet_swapped else 1]
    first = "\n\n".join([lines(*BODY[:2]), rests[0], *feet])
    found = texts(f"{first}\n\f{rests[1]}\n{lines(BODY[4])}")
    whole = [f"{end} {rest}".replace("\n", " ") for end, rest in zip(ends, rests, strict=True)]
    assert sorted(found) == sorted([*BODY[:5], *whole])


def test_a_right_column_may_come_first(texts):
    ends = [LEFT, "The boats (of which there were six, all made by the"]
    rests = [
        "office in the capital city, where they were read by\nthe clerks.",
        "people who live there) were left behind at the end\nof the year.",
    ]
    first = [rests[0], lines(*BODY[:2]), lines(BODY[2]) + ends[0], lines(BODY[3]) + ends[1]]
    found = texts("\n\n".join(first) + f"\n\f{lines(*BODY[4:6])}\n{rests[1]}\n")
    whole = [f"{end} {rest}".replace("\n", " ") for end, rest in zip(ends, rests, strict=True)]
    assert sorted(found) == sorted([*BODY[:6], *whole])


def test_a_title_is_not_the_rest_of_a_sentence(texts):
    title = "zoo: An Account of the Survey and of Its Methods"
    found = texts(f"{title}\n\n{lines(*BODY[:2])}{LEFT}\n\f{RIGHT}\n")
    assert found == [title, *BODY[:2], f"{LEFT} {RIGHT}"]


def test_headings_count_on_unlike_the_contents_and_a_plot_s_numbers(read):
    parts = [
        "1 Methods 3\n1.1 Sites . . . . . . . . 3\n2 Results 4\n2.1 Maps . . . . . . . . 4\n\f",
        *(
            "1 Methods",
            BODY[0],
            "1.1 Sites",
            BODY[1],
            "0.4 Survival",
            BODY[2],
            "35.1 Days",
            BODY[3],
        ),
        *("2 Results", BODY[4], "References", BODY[5]),
    ]
    found = read("\n".join(part if "\f" in part else lines(part) for part in parts))
    sites = ("1 Methods", "1.1 Sites")
    above = [("1 Methods",), sites, sites, sites, ("2 Results",), ("References",)]
    assert [s.headings for s in found if s.text in BODY] == above


def test_kinds(read):
    source = (
        f"{lines(*BODY[:2])}\n• Take a map\n• Take a boat\n\n> x <- f(1)\n> plot(x)\n\n"
        "[2] T. Fleming wrote about the river and the marsh in\nhis last book.\n"
    )
    assert [(s.kind, s.text) for s in read(source)[2:]] == [
        ("list item", "Take a map"),
        ("list item", "Take a boat"),
        ("code", "> x <- f(1)\n> plot(x)"),
        ("list item", "[2] T. Fleming wrote about the river and the marsh in his last book."),
    ]


def test_a_file_s_bytes_are_not_taken_for_its_text(read):
    with pytest.raises(ValueError, match="read_file"):
        read(pdf_file("It rained.").decode())


@pytest.fixture
def path(tmp_path):
    pytest.importorskip("pypdfium2")
    return tmp_path / "paper.pdf"


def test_a_file_is_read(read, path):
    path.write_bytes(pdf_file(lines(*BODY[:2]) + LEFT + "\n1", RIGHT + "\n" + lines(BODY[2]) + "2"))
    found = [(s.text, s.page) for s in read(read_file(path))]
    assert found == [(BODY[0], 1), (BODY[1], 1), (f"{LEFT} {RIGHT}", 1), (BODY[2], 2)]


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


def test_a_file_that_is_mostly_scanned_gets_a_warning(path):
    path.write_bytes(pdf_file("It rained.", "", ""))
    with pytest.warns(UserWarning, match="2 of the PDF's 3 pages have no text"):
        assert read_file(path) == "It rained.\f\f"


def test_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    (tmp_path / "a.pdf").write_bytes(pdf_file("It rained."))
    with pytest.raises(ValueError, match=r"\[pdf\]"):
        read_file(tmp_path / "a.pdf")
