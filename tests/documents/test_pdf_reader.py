"""The text of a PDF that was extracted elsewhere."""

from textwrap import fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.loss import compare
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
        ("very\n\x1crst", "very first"),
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
    for name in ("System.Console", "as.Date"):
        assert texts(f"Call {name} to print it.") == [f"Call {name} to print it."]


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
        "Anna Berg of the Northern Rivers Agency and Peter\nLund sent the report to the towns.",
        "The report on the river went to the towns on Sept.\n30.",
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


def test_a_stray_bullet_does_not_hide_the_rest_of_a_sentence(texts):
    items = "".join(f"•\n\n{lines(sentence)}\n" for sentence in BODY[:4])
    assert f"{LEFT} {RIGHT}" in texts(f"{items}{lines(BODY[4])}{LEFT}\n\f•\n\n{RIGHT}\n")


def test_no_sentence_goes_on_in_the_lines_above_it(texts):
    found = texts(f"{lines(BODY[0])}\f{RIGHT}\n{lines(BODY[1])}{LEFT}\n")
    assert found[-1] == LEFT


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


@pytest.mark.parametrize(
    "source, wanted",
    [
        (
            "1 Introduction\nThe pump moves water from the well.\f"
            "2 Safety\nWear gloves at all times.\f"
            "3 Repairs\nCall the dealer first.",
            [
                "1 Introduction",
                "The pump moves water from the well.",
                "2 Safety",
                "Wear gloves at all times.",
                "3 Repairs",
                "Call the dealer first.",
            ],
        ),
        (
            "(1) In the kitchen of each flat,\nreplace the smoke alarm.\f"
            "(2) In the kitchen of each flat,\ntest the gas valve.\f"
            "(3) In the kitchen of each flat,\nclean the fan.",
            [
                "(1) In the kitchen of each flat, replace the smoke alarm.",
                "(2) In the kitchen of each flat, test the gas valve.",
                "(3) In the kitchen of each flat, clean the fan.",
            ],
        ),
        (
            "The lease was signed on Sept.1, 1990, in the town hall.\n"
            "1 See the deed for all of the details.",
            [
                "The lease was signed on Sept.1, 1990, in the town hall.",
                "See the deed for all of the details.",
            ],
        ),
        (
            "Bring these:\n\uf0fc a warm coat;\n\uf0fc two pairs of boots;\n\uf0fc a torch.\n",
            ["Bring these:", "a warm coat;", "two pairs of boots;", "a torch."],
        ),
        (
            "We compute a Gr¨obner basis first. The rest is routine.",
            ["We compute a Gröbner basis first.", "The rest is routine."],
        ),
        (
            "Article 1\nThe tenant pays.\fArticle 2\nThe owner mends.",
            ["Article 1", "The tenant pays.", "Article 2", "The owner mends."],
        ),
        (
            "Erd˝os met Fran¸cois, na¨ıvely, at the caf´e.",
            ["Erdős met François, naïvely, at the café."],
        ),
        ("It´s O´Brien´s `apple` pie, isn´t it?", ["It´s O´Brien´s `apple` pie, isn´t it?"]),
    ],
)
def test_nothing_is_lost_or_changed(texts, source, wanted):
    assert texts(source) == wanted


@pytest.mark.parametrize(
    "head", ["Article {n}", "Invoice 100{n}", "Total 90.00", "CHAPTER {n}. SITES"]
)
def test_in_doubt_a_line_is_kept(texts, head):
    heads = [head.format(n=n) for n in range(1, 5)]
    found = texts(
        "\f".join(f"{h}\n\n{lines(*BODY[2 * n : 2 * n + 2])}" for n, h in enumerate(heads))
    )
    assert [text for text in found if text not in BODY] == heads


WORDS = [
    "the river ran by",
    "The",
    "Total",
    "Article",
    "1",
    "2",
    "1,250.00",
    "Sept.1,",
    "it.",
    "it.1",
]
LINES = st.lists(st.sampled_from([*WORDS, "•", "x = 3"]), max_size=5).map(" ".join)


@given(st.lists(st.lists(LINES, max_size=8).map("\n".join), max_size=5).map("\f".join))
def test_every_word_and_number_is_in_the_sentences_or_the_furniture(splitter, source):
    loss = compare(source, [s.text for s in splitter.sentences(source, "pdf", furniture=True)])
    assert not loss.missing and not loss.added
