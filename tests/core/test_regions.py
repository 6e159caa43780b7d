"""Paragraphs, list items, headings, code fences and table rows."""

import random
from itertools import pairwise

import pytest
import troublesome

from spacy_sbd import Splitter
from spacy_sbd.core.scan.fences import fence_line, is_table_row
from spacy_sbd.core.scan.lists import list_marker_end
from spacy_sbd.core.scan.regions import RegionScanner, regions
from spacy_sbd.core.schema.limits import FENCE_LIMIT
from spacy_sbd.core.schema.regions import RegionKind

TEXT, ITEM, HEADING, FENCE, ROW = RegionKind


def streamed(text, step):
    scanner = RegionScanner()
    pieces = (text[start : start + step] for start in range(0, len(text), step))
    return [found for piece in pieces for found in scanner.feed(piece, False)] + scanner.feed(
        "", True
    )


def shown(text, steps=(1, 3)):
    found = regions(text)
    assert all(streamed(text, step) == found for step in steps)
    return [(region.kind, text[region.start : region.end]) for region in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \n ", []),
        ("a\nb\n\nc\n \t\n\n  d", [(TEXT, "a\nb"), (TEXT, "c"), (TEXT, "d")]),
        ("a\n```py\nb\n\nc\n```\nd", [(TEXT, "a"), (FENCE, "```py\nb\n\nc\n```"), (TEXT, "d")]),
        ("````\n```\na\n```\n````\nb", [(FENCE, "````\n```\na\n```\n````"), (TEXT, "b")]),
        ("  ~~~\na\n```\n  ~~~  \nb", [(FENCE, "~~~\na\n```\n  ~~~"), (TEXT, "b")]),
        ("```a``` is inline\n\nb", [(TEXT, "```a``` is inline"), (TEXT, "b")]),
        ("a\n\n~~~\n\nb", [(TEXT, "a"), (TEXT, "~~~"), (TEXT, "b")]),
        ("a\n\n~~~ \n \nb", [(TEXT, "a"), (TEXT, "~~~"), (TEXT, "b")]),
        ("Title\n~~~~~\ntext", [(HEADING, "Title\n~~~~~"), (TEXT, "text")]),
        ("a\n## B\nc\n#d", [(TEXT, "a"), (HEADING, "## B"), (TEXT, "c\n#d")]),
        ("a\n| b | c |\n|---|---|", [(TEXT, "a"), (ROW, "| b | c |"), (ROW, "|---|---|")]),
        ("1. ```\n   a\n   ```\nb", [(FENCE, "1. ```\n   a\n   ```"), (TEXT, "b")]),
        ("● ```\n  a\n  ```", [(FENCE, "● ```\n  a\n  ```")]),
        ("- a\n  ```\n  b\n  ```", [(ITEM, "- a"), (FENCE, "```\n  b\n  ```")]),
        ("> ```\n> a\n> ```", [(FENCE, "```\n> a\n> ```")]),
        ("~~~~~~~~ c\na\n~~~\n~~~~~~~~", [(FENCE, "~~~~~~~~ c\na\n~~~\n~~~~~~~~")]),
        ("Run it:\n~~~~\na\n\n~~~~", [(TEXT, "Run it:"), (FENCE, "~~~~\na\n\n~~~~")]),
        ("```````\na\n\nb\n```````", [(FENCE, "```````\na\n\nb\n```````")]),
        ("~~~~~~~~\nAnn\n\nb", [(TEXT, "~~~~~~~~\nAnn"), (TEXT, "b")]),
        ("a\n| no row\nb", [(TEXT, "a\n| no row\nb")]),
        ("Buy\n● a\n  b\n(iv) c", [(TEXT, "Buy"), (ITEM, "● a\n  b"), (ITEM, "(iv) c")]),
        ("see page\n12. Then go", [(TEXT, "see page\n12. Then go")]),
        ("Steps:\n2. Go\n3. Stop", [(TEXT, "Steps:"), (ITEM, "2. Go"), (ITEM, "3. Stop")]),
        ("\ufeff- a\r\n- b\r\n", [(ITEM, "- a"), (ITEM, "- b")]),
    ],
)
def test_regions(text, expected):
    assert shown(text) == expected


def test_markers_and_quoting_are_reported():
    text = "a\n> b\n> c\n> > (a)  d\n\n### E"
    assert [(text[r.start : r.body], text[r.body : r.end], r.quoting) for r in regions(text)] == [
        ("", "a", 0),
        ("", "b\n> c", 1),
        ("(a)  ", "d", 2),
        ("### ", "E", 0),
    ]


@pytest.mark.parametrize(
    ("text", "fences"),
    [
        ("```\nnever\n\nclosed", []),
        ("- ```\n  never\n\nclosed\n\nat all", []),
        ("> ```\n> never\nclosed", []),
        ("```\nStray.\n\n```py\na\n```\nb", ["```py\na\n```"]),
        ("```py\nStray.\n\n```\na\n```\nb", ["```\na\n```"]),
        ("```\nStray. Run this:\n```\na\n```\nb", ["```\na\n```"]),
        ("```\nStray.\n\n~~~\na\n~~~", ["~~~\na\n~~~"]),
        ("```\na\n\n```\nb", ["```\na\n\n```"]),
        ("```\nHi!\n```\nRun:\n```\nb\n```", ["```\nHi!\n```", "```\nb\n```"]),
        ("```\na\n\n```\nb\n```c\nd\n```", ["```\na\n\n```", "```c\nd\n```"]),
    ],
)
def test_a_fence_that_is_never_closed_is_no_fence(text, fences):
    assert [part for kind, part in shown(text) if kind == FENCE] == fences


def test_a_stray_fence_changes_no_sentence_after_it():
    prose = "It rained. Dr. Lee\nstayed in.\n\nWe left. " * 3
    split = Splitter().split
    assert split(f"Run it.\n```\n{prose}") == ["Run it.", "```", *split(prose)]


@pytest.mark.parametrize(("size", "kind"), [(FENCE_LIMIT - 20, FENCE), (FENCE_LIMIT, TEXT)])
def test_a_fence_must_close_within_the_limit(size, kind):
    assert shown("```\n" + "a" * size + "\n```", [7001])[0][0] == kind


def test_the_next_fence_ends_the_wait_for_a_stray_one():
    scanner = RegionScanner()
    assert len(scanner.feed("```a\nOne.\n\n" * 50, False)) == 2 * 49


def test_a_blank_line_closes_a_paragraph_at_once():
    assert [region.end for region in RegionScanner().feed("one\n\n", False)] == [3]


def test_pieces_do_not_change_regions():
    rng = random.Random(0)
    parts = ["```", "```py", "~~~", "````", "- ", "(iv) ", "12. ", "# ", "> ", "|", "===", "a", ":"]
    parts += [" ", " " * 210, "word " * 90, ".", *["\n"] * 9, "\r\n"]
    texts = ["".join(rng.choices(parts, k=size)) for size in [25] * 200 + [900] * 3]
    for text in [*texts, *troublesome.texts(0, 100)]:
        found = regions(text)
        assert streamed(text, rng.randint(1, 9)) == found, ascii(text)
        assert all(each.start <= each.body <= each.end for each in found)
        assert all(one.end <= other.start for one, other in pairwise(found))


@pytest.mark.parametrize(
    "marker", [*"•●○■‣▪►◆-*+\uf0b7", "1.", "12)", "1.2.", "b)", "(b)", "(iv)", "xii.", "IV.", "[3]"]
)
def test_list_markers(marker):
    assert list_marker_end(f"x\n{marker}  Milk", 2) == len(marker) + 4


@pytest.mark.parametrize(
    "line", ["", "-", "-5 is", "1999. Then", "J. Smith", "e.g. this", "... and", "— Yes", "# A"]
)
def test_what_is_no_list_marker(line):
    assert list_marker_end(line) == 0


def test_single_lines():
    assert fence_line("> 1. ````py title\r\n") == ("````", "py title")
    assert fence_line("  ~~~") == ("~~~", "")
    assert not any(map(fence_line, ["", "``", "```a```", "so ```"]))
    assert is_table_row(" | a | b |\n")
    assert not any(map(is_table_row, ["", "|", "| so we left", "| a |\n| b |", "```"]))
