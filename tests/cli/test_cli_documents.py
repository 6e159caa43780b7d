"""`split` and `chunk` on Markdown, HTML, PDF and subtitles."""

import gzip
import json
from pathlib import Path

import pytest

from tests.sample_documents import SAMPLES, STORY, pdf_file

NAMES = {"html": "a.HTML", "subtitles": "a.srt", "markdown": "a.md", "text": "a.txt"}


@pytest.fixture(autouse=True)
def samples(sbd):
    for format, name in NAMES.items():
        Path(name).write_text(SAMPLES[format], "utf-8")


def records(outcome):
    return [json.loads(line) for line in outcome.lines]


@pytest.mark.parametrize("format", SAMPLES)
def test_the_flag_chooses_the_reader(sbd, format):
    assert sbd("split", "--input-format", format, stdin=SAMPLES[format]).lines == STORY


def test_the_extension_chooses_it_but_markdown_is_split_as_text(sbd):
    assert sbd("split", "a.HTML", "a.srt", "a.txt").lines == STORY * 3
    assert sbd("split", "a.md").lines[0] == "It *rained* all day."
    assert "00:00:01,000" in sbd("split", "a.srt", "--input-format", "text").out


def test_json_lines_have_places_and_times(sbd):
    last = records(sbd("split", "a.srt", "-f", "jsonl"))[-1]
    assert SAMPLES["subtitles"][last.pop("start") : last.pop("end")] == last.pop("text")
    assert last == dict(kind="prose", headings=[], page=None, times=[6, 7.5], file="a.srt")  # noqa: C408


def test_documents_in_records(sbd):
    line = json.dumps({"id": 1, "body": SAMPLES["html"]})
    flags = ["--field", "body", "--input-format", "html"]
    (split,), (chunked,) = (records(sbd(name, *flags, stdin=line)) for name in ("split", "chunk"))
    assert [sentence["text"] for sentence in split["sentences"]] == STORY
    assert (chunked["id"], chunked["chunks"][0]["text"].split()) == (1, " ".join(STORY).split())


def test_pdf_files(sbd):
    pytest.importorskip("pypdfium2")
    content = pdf_file(*SAMPLES["pdf"].split("\f")[:2])
    Path("a.pdf.gz").write_bytes(gzip.compress(content))
    assert sbd("split", "a.pdf.gz").lines == STORY
    assert sbd("split", "--input-format", "pdf", stdin=content).lines == STORY
    assert records(sbd("chunk", "a.pdf.gz"))[0]["pages"] == [1, 2]
    assert "--input-format pdf" in sbd("split", stdin=content).error


def test_a_bad_document_is_named_and_the_rest_are_read(sbd):
    Path("b.srt").write_text("No times here.")
    status, out, err = sbd("split", "b.srt", "a.srt", "--keep-going")
    assert (status, out.splitlines()) == (1, STORY)
    assert "b.srt: these are not SRT" in err


def test_subtitles_are_written(sbd):
    assert sbd("split", "a.srt", "-o", "b.vtt").lines == []
    written = Path("b.vtt").read_text("utf-8")
    assert written.startswith("WEBVTT\n\n00:00:01.000 --> 00:00:02.000\nIt rained all day.\n\n")
    assert "needs the times" in sbd("split", "a.txt", "-f", "srt").error


def test_a_corpus_has_the_clean_text(sbd):
    assert sbd("split", "a.srt", "-f", "marked").out.strip() == "‖ ".join(STORY) + "‖"


def test_chunk(sbd):
    names = list(NAMES.values())
    found = records(sbd("chunk", *names, "--max-chars", 40))
    assert [(" ".join(c["text"].split()), c["file"]) for c in found] == [
        (text, name) for name in names for text in STORY
    ]
    assert "overlap" in sbd("chunk", "a.md", "--max-chars", 9, "--overlap", 9).error


def test_workers_give_the_same_chunks(sbd):
    assert sbd("chunk", *NAMES.values(), "-j", 2).lines == sbd("chunk", *NAMES.values()).lines
