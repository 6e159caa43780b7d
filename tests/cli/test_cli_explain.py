"""The `explain` command."""

import json
from pathlib import Path

from spacy_sbd import Splitter

TEXT = "We met Mr. Smith there. He was late."


def test_every_source_gives_the_librarys_explanation(sbd):
    Path("a.txt").write_text(TEXT, "utf-8-sig")
    expected = str(Splitter().explain(TEXT)).split("\n")
    assert sbd("explain", "a.txt").lines == expected
    assert sbd("explain", "--text", TEXT).lines == expected
    assert sbd("explain", stdin=TEXT).lines == expected
    assert sbd("explain").lines == []


def test_json(sbd):
    records = [json.loads(line) for line in sbd("explain", "--json", stdin=TEXT).lines]
    found = [(each["offset"], each["probability"], each["label"]) for each in records]
    assert found == Splitter().boundaries(TEXT)
    assert records[0]["weightiest"] == "before 1"
    assert records[-1]["weightiest"] is None


def test_unlikely_candidates_can_be_left_out(sbd):
    lines = sbd("explain", "--json", "--min-probability", 0.5, stdin=TEXT).lines
    assert [json.loads(line)["label"] for line in lines] == ["boundary"] * 2
    assert "'50'" in sbd("explain", "--min-probability", 50).error


def test_html(sbd):
    Path("a&b.txt").write_text(TEXT)
    assert sbd("explain", "a&b.txt", "--html", "page.html").lines == []
    page = Path("page.html").read_text("utf-8")
    assert "<title>Sentence boundaries in a&amp;b.txt</title>" in page
    assert sbd("explain", "a&b.txt", "--html", "-").out == page


def test_the_page_never_replaces_the_text(sbd):
    Path("a.txt").write_text(TEXT)
    assert "is an input" in sbd("explain", "a.txt", "--html", "a.txt").error
    assert "names the page" in sbd("explain", "--html", "a.txt").error
    assert Path("a.txt").read_text() == TEXT


def test_bad_input(sbd):
    assert "missing.txt" in sbd("explain", "missing.txt").error
    assert "line 2" in sbd("explain", stdin=b"Fine.\n\xff").error
    assert "--max-chars" in sbd("explain", stdin=TEXT * 10_000).error
    assert sbd("explain", "--max-chars", len(TEXT), stdin=TEXT).lines
