"""What holds for all the readers, and for their chunks."""

import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sbd import Splitter
from spacy_sbd.documents import FORMATS, format_of
from tests.sample_documents import SAMPLES, STORY

CUE = "\n00:01.000 --> 00:02.000\n"
#: Markup that hides no text, however it is put together.
PIECES = {
    "text": "# |-|```|\ufeff",
    "markdown": "# |> |- |1. |    |\t|*|**|_|`|```\n|[|]|\\|&amp;|$|$$| <br> |---|: |\0",
    "html": "<p>|</p>|<b>|</b>|<li>|<h2>|</h1>|<pre>|</pre>|<tr>|<td>|<br>|&lt;|< |<!--\n-->|<code>"
    "|</code>|<q>|<math>|</math>|<script>\n</script>|<p\nid=x>",
    "pdf": "-\n|\f|\ufffe|• |1|2.1 |x = 1|> |. . . . . . .|\x15|\x1c|Figure 1: ",
    "subtitles": f"{CUE}|<i>|</i>|- |...|<00:01.500>|&amp;|♪|<v A>",
}


def sources(format):
    """Markup between words that all differ."""
    pieces = [*PIECES[format].split("|"), " ", "\n", "\n\n", "\r\n", ". ", "|", *["@"] * 6]

    def source(parts):
        words = (f" Zq{chr(97 + n % 26)}{chr(97 + n // 26)} " for n in range(len(parts)))
        text = "".join(next(words) if part == "@" else part for part in parts)
        return (CUE if format == "subtitles" else "") + text.replace("```\n", "\n```\n")

    return st.lists(st.sampled_from(pieces), max_size=40).map(source)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=max(settings().max_examples, 150))
@given(data=st.data())
def test_no_word_is_lost_and_each_lies_in_its_span(splitter, format, data):
    source = data.draw(sources(format))
    for parts in splitter.sentences(source, format), splitter.chunks(source, 30, format=format):
        found = []
        for part in parts:
            assert part.text.strip() and 0 <= part.start <= part.end <= len(source)
            found += (words := re.findall(r"Zq\w\w", part.text))
            assert all(word in source[part.start : part.end] for word in words)
        assert sorted(found) == sorted(re.findall(r"Zq\w\w", source))
    assert all(len(chunk.text) <= 30 for chunk in parts)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n"), ("\n\n", "\r")])
def test_a_source_as_it_may_be_saved(splitter, format, start, newline):
    source = start + SAMPLES[format].replace("\n", newline)
    found = splitter.sentences(source, format)
    assert [sentence.text for sentence in found] == STORY
    assert source[found[-1].start : found[-1].end] == STORY[-1]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("source", ["", " \r\n\f", "\ufeff"])
def test_an_empty_source(splitter, format, source):
    assert splitter.sentences(source, format) == splitter.chunks(source, format=format) == []


@pytest.mark.parametrize("format", FORMATS)
def test_the_splitter_s_options_hold(format):
    found = [s.text for s in Splitter(max_length=20).sentences(SAMPLES[format], format)]
    assert max(map(len, found)) <= 20 and " ".join(found) == " ".join(STORY)


def test_wrong_arguments(splitter):
    with pytest.raises(ValueError, match=r"markdown.*docx"):
        splitter.sentences("It rained.", "docx")
    with pytest.raises(TypeError, match="not bytes"):
        splitter.sentences(b"It rained.", "pdf")


def test_extensions():
    names = ["a.MD", "a.htm.gz", "a.pdf", "a.vtt", "a.txt", "md"]
    assert [*map(format_of, names)] == ["markdown", "html", "pdf", "subtitles", "text", "text"]


def test_chunks_keep_to_their_sections(splitter):
    source = (
        "# Pets\n\n## Cats\n\nThe *cat* was bored. She went to sleep.\n\n## Dogs\n\nHe barked.\n"
    )
    chunks = splitter.chunks(source, 35, format="markdown")
    assert [(c.text, c.headings, source[slice(*c)]) for c in chunks] == [
        ("Pets\n\nCats\n\nThe cat was bored.", ("Pets", "Cats"), source[:37]),
        ("She went to sleep.", ("Pets", "Cats"), "She went to sleep."),
        ("Dogs\n\nHe barked.", ("Pets", "Dogs"), "## Dogs\n\nHe barked."),
    ]
    assert repr(pickle.loads(pickle.dumps(chunks))) == repr(chunks)


def test_chunks_have_pages_and_times(splitter):
    (paper,), (talk,) = (splitter.chunks(SAMPLES[f], format=f) for f in ("pdf", "subtitles"))
    assert (paper.pages, paper.times, talk.pages, talk.times) == ((1, 2), None, (), (1, 7.5))


def test_a_run_of_short_lines_is_cut_at_lines(splitter):
    text = "a b:\n" * 1000
    chunks = [text[start:end] for start, end in splitter.chunks(text, 102)]
    assert "\n".join(chunks) + "\n" == text
    assert all(chunk.endswith(":") and len(chunk) <= 102 for chunk in chunks)


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("settings", [{"max_chars": 60}, {"max_chars": 60, "overlap": 15}])
def test_later_chunks_of_a_table_repeat_its_header(splitter, format, settings):
    rows = [f"Rent {n} | {n}00" for n in range(12)]
    source = "Item | Debit\n-|-\n" + "\n".join(rows) + "\n\n" + "It rained. " * 9
    if format == "html":
        cells = "".join(f"<tr><td>{row.replace(' | ', '<td>')}" for row in rows)
        source = f"<table><tr><th>Item<th>Debit{cells}</table>" + "It rained. " * 9
    texts = [chunk.text for chunk in splitter.chunks(source, format=format, **settings)]
    assert all(len(text) <= 60 for text in texts)
    assert all(text.startswith("Item | Debit\nRent") == ("Rent" in text) for text in texts)
    assert {line for text in texts for line in text.split("\n")} >= set(rows)


def test_no_row_is_cut_to_make_room_for_its_header(splitter):
    chunks = splitter.chunks("Item | Debit\n-|-\nRent for May | 900", 20, format="markdown")
    assert [chunk.text for chunk in chunks] == ["Item | Debit", "Rent for May | 900"]
