"""`split` and `chunk` on Markdown, HTML, PDF and subtitles."""

import gzip
import json
import re
from pathlib import Path

import pytest

from spacy_sbd import Splitter
from spacy_sbd.bundled import load
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import train_unpunctuated
from tests.sample_documents import SAMPLES, STORY, pdf_file

NAMES = {"html": "a.HTML", "subtitles": "a.srt", "markdown": "a.md", "text": "a.txt"}


@pytest.fixture(autouse=True)
def samples(sbd):
    for format, name in NAMES.items():
        Path(name).write_text(SAMPLES[format], "utf-8")


@pytest.fixture
def restoring_model(tmp_path):
    text = " ".join(STORY * 20)
    document = Document(text, tuple(end for _, end in Splitter().spans(text)))
    train_unpunctuated(load("en"), [document] * 4, epochs=3, from_scratch=True).save(tmp_path / "m")
    return tmp_path / "m"


def records(outcome):
    return [json.loads(line) for line in outcome.lines]


@pytest.mark.parametrize("format", SAMPLES)
def test_the_flag_chooses_the_reader(sbd, format):
    assert sbd("split", "--input-format", format, stdin=SAMPLES[format]).lines == STORY


def test_the_extension_chooses_it(sbd):
    assert sbd("split", "a.HTML", "a.srt", "a.txt").lines == STORY * 3
    assert sbd("split", "a.md").lines[0] == "It rained all day."
    assert sbd("split", "a.md", "--input-format", "text").lines[0] == "It *rained* all day."
    assert "00:00:01,000" in sbd("split", "a.srt", "--input-format", "text").out


def test_json_lines_have_places_and_times(sbd):
    last = records(sbd("split", "a.srt", "-f", "jsonl"))[-1]
    assert SAMPLES["subtitles"][last.pop("start") : last.pop("end")] == last.pop("text")
    assert last == {
        "kind": "prose",
        "headings": [],
        "page": None,
        "times": [6, 7.5],
        "file": "a.srt",
    }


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


def test_captions_are_restored(sbd, restoring_model):
    said = ["we lost the garden to the frost", "so what did we learn from that"]
    cues = (f"00:0{n}.000 --> 00:0{n + 1}.000\n<v V{n}>{text}\n\n" for n, text in enumerate(said))
    Path("b.vtt").write_text("WEBVTT\n\n" + "".join(cues))
    command = "split", "b.vtt", "--restore", "--model", restoring_model
    restored = sbd(*command).lines
    assert re.sub("[.,?]", "", " ".join(restored)).lower() == " ".join(said)
    assert all(text[0].isupper() and text[-1] in ".?" for text in restored)
    assert sbd(*command, "-o", "c.srt").lines == []
    cues = Path("c.srt").read_text("utf-8").strip().split("\n\n")
    assert [" ".join(cue.split("\n")[2:]) for cue in cues] == restored


def test_only_subtitles_are_restored(sbd):
    assert "spacy-sbd restore" in sbd("split", "a.txt", "--restore").error
    assert "changes the text" in sbd("split", "a.srt", "--restore", "-f", "marked").error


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
