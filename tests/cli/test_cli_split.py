"""`split`, in this process."""

import gzip
import json
import os
import sys
from pathlib import Path

import pytest

from spacy_sbd import Splitter
from spacy_sbd.cli import flags, reading, split

TEXT = "Dr. Lee went to the\ncafé on Monday. It was shut.\n\nWe went home."
SENTENCES = ["Dr. Lee went to the café on Monday.", "It was shut.", "We went home."]
RECORD = '{"id": 1, "text": "It rained. We left."}\n'


def test_standard_input_and_files(sbd):
    Path("a.txt").write_text(TEXT, "utf-8")
    Path("b.txt").write_text("No mark here")
    assert sbd("split", stdin=TEXT).lines == SENTENCES
    assert sbd("split", "b.txt", "-", "a.txt", stdin="and none").lines == [
        *["No mark here", "and none"],
        *SENTENCES,
    ]


def test_files_may_stand_between_flags(sbd):
    Path("a.txt").write_text("One.")
    Path("b.txt").write_text("Two.")
    assert sbd("split", "a.txt", "--lang", "en", "b.txt").lines == ["One.", "Two."]


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff"])
def test_no_text_gives_no_output(sbd, text):
    assert sbd("split", stdin=text).lines == []
    assert sbd("split", "--field", "text", stdin=text).lines == []


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "  \r\n", "\u2028"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_however_a_file_was_saved(sbd, monkeypatch, newline, encoding):
    monkeypatch.setattr(reading, "_PIECE", 3)  # pieces end inside characters and line ends
    text = TEXT.replace("\n", newline)
    Path("a.txt").write_bytes(text.encode(encoding))
    arguments = ["split", "a.txt", *(["--encoding", "UTF16"] if encoding == "utf-16" else [])]
    assert sbd(*arguments).lines == SENTENCES
    records = [json.loads(line) for line in sbd(*arguments, "-f", "jsonl").lines]
    assert [(each["start"], each["end"]) for each in records] == Splitter().spans(text)
    assert all(each["text"] == text[each["start"] : each["end"]] for each in records)


def test_probabilities_and_file_names(sbd):
    Path("a.txt").write_text(TEXT, "utf-8")
    records = [json.loads(line) for line in sbd("split", "a.txt", "-f", "jsonl").lines]
    expected = [b.probability for b in Splitter().boundaries(TEXT) if b.label == "boundary"]
    assert [each["probability"] for each in records] == pytest.approx(expected)
    assert {each["file"] for each in records} == {"a.txt"}


def test_a_wrong_encoding_names_the_line(sbd):
    Path("a.txt").write_bytes(f"Fine.\n\nGood.\n\n{TEXT}".encode("cp1252"))
    outcome = sbd("split", "a.txt")
    assert "a.txt, line 6: this is not UTF-8" in outcome.error
    assert outcome.out == "Fine.\nGood.\n"
    assert sbd("split", "a.txt", "--encoding", "cp1252").lines[2:] == SENTENCES
    assert "standard input, line 1" in sbd("split", stdin=b"caf\xc3").error


@pytest.mark.parametrize("name", ["missing.txt", "folder"])
def test_a_missing_file_is_found_first(sbd, name):
    Path("a.txt").write_text("Fine.")
    Path("folder").mkdir()
    outcome = sbd("split", "a.txt", name)
    assert name in outcome.error
    assert outcome.out == ""
    outcome = sbd("split", name, "a.txt", "--keep-going")
    assert name in outcome.error
    assert outcome.out == "Fine.\n"


def test_gzip(sbd):
    packed = gzip.compress(RECORD.encode())
    Path("a.JSONL.gz").write_bytes(packed)
    assert sbd("split", "a.JSONL.gz", "-o", "b.jsonl.gz").lines == []
    assert len(json.loads(gzip.decompress(Path("b.jsonl.gz").read_bytes()))["sentences"]) == 2
    for damaged in (packed[:-12], b"not packed"):
        Path("c.txt.gz").write_bytes(damaged)
        assert "c.txt.gz" in sbd("split", "c.txt.gz").error


def test_other_fields_are_kept_to_the_letter(sbd):
    start = f'{{"n":{"9" * 5000},"x":1.10, "e":"\\u00e9","body":"It rained.\\r\\nWe \\ud800 left." '
    (line,) = sbd("split", "--field", "body", stdin=f"\ufeff{start}}} \r\n\r\n").lines
    assert line.startswith(start)
    record = json.loads(line, parse_int=lambda digits: int(digits[:9]))
    assert [each["text"] for each in record["sentences"]] == ["It rained.", "We \ud800 left."]
    assert all(s["text"] == record["body"][s["start"] : s["end"]] for s in record["sentences"])


def test_formats_follow_the_names_of_files(sbd):
    Path("a.jsonl").write_text(RECORD + '{"text": ""}')
    Path("b.txt").write_text("Fine.")
    assert [len(json.loads(line)["sentences"]) for line in sbd("split", "a.jsonl").lines] == [2, 0]
    assert sbd("split", "a.jsonl", "-f", "text").lines == ["It rained.", "We left."]
    assert sbd("split", "a.jsonl", "--input-format", "text").out.startswith('{"id"')
    assert sbd("split", "b.txt", "-o", "c.jsonl").lines == []
    assert json.loads(Path("c.jsonl").read_text())["text"] == "Fine."
    assert "--input-format" in sbd("split", "a.jsonl", "b.txt").error


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('{"text": "cut', "not valid JSON"),
        ('["text"]', "object"),
        ('{"Text": "Hi."}', '"Text"'),
        ('{"text": null}', "null"),
        ('{"text": 3}', "a number"),
        ('{"text": "Hi.", "sentences": 4}', "--output-field"),
        pytest.param("[" * 200_000, "JSON", id="deep"),
    ],
)
def test_a_bad_line(sbd, line, named):
    Path("a.jsonl").write_text(f"{RECORD}\n{line}\n{RECORD}")
    for extra, written in [([], 1), (["--keep-going"], 2)]:
        outcome = sbd("split", "a.jsonl", *extra)
        assert "a.jsonl, line 3: " in outcome.error
        assert named in outcome.error
        assert outcome.out.count("\n") == written


def test_another_output_field(sbd):
    line = '{"text": "Hi.", "sentences": 4}'
    record = json.loads(sbd("split", "--field=text", "--output-field=parts", stdin=line).out)
    assert (record["sentences"], record["parts"][0]["text"]) == (4, "Hi.")


@pytest.mark.parametrize("output", ["a.txt", "./a.txt", "link.txt"])
def test_the_output_is_never_an_input(sbd, output):
    Path("a.txt").write_text(TEXT, "utf-8")
    os.link("a.txt", "link.txt")
    assert "a.txt is an input" in sbd("split", "a.txt", "-o", output).error
    assert Path("a.txt").read_text("utf-8") == TEXT


def test_an_output_file_is_replaced_only_when_complete(sbd):
    output = Path("out.txt")
    output.write_text("old")
    output.chmod(0o600)
    mode = output.stat().st_mode
    assert sbd("split", "-o", output, stdin=b"Fine.\n\nGood.\n\n\xff").error
    assert (os.listdir(), output.read_text()) == (["out.txt"], "old")
    assert sbd("split", "-o", output, stdin=TEXT).lines == []
    assert output.read_bytes().decode().split("\n") == [*SENTENCES, ""]
    assert (os.listdir(), output.stat().st_mode) == (["out.txt"], mode)
    assert "error: no/out.txt: " in sbd("split", "-o", "no/out.txt").error


def test_a_progress_bar_only_on_a_terminal(sbd, monkeypatch):
    Path("a.txt").write_text(TEXT, "utf-8")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(split, "PROGRESS_DELAY", 1000)
    assert sbd("split", "a.txt").lines == SENTENCES
    monkeypatch.setattr(split, "PROGRESS_DELAY", 0)
    assert "%|" in sbd("split", "a.txt").err
    assert sbd("split", "a.txt", "--no-progress").lines == SENTENCES
    monkeypatch.setattr(sys.stderr, "isatty", lambda: False)
    assert sbd("split", "a.txt").lines == SENTENCES


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("command", ["split", "explain"])
def test_utf16_without_a_byte_order_mark(sbd, command, encoding):
    outcome = sbd(command, stdin=TEXT.encode(encoding))
    assert "UTF-16" in outcome.error and outcome.out == ""
    assert sbd("split", "--encoding", encoding, stdin=TEXT.encode(encoding)).lines == SENTENCES


@pytest.mark.parametrize("command", ["split", "explain"])
def test_a_pdf_is_named_as_one(sbd, command):
    error = sbd(command, stdin=b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n").error
    assert "--input-format pdf" in error and "--encoding" not in error


@pytest.mark.parametrize(
    "listed", ["Abt.;Wharfg.", '"Abt.","Wharfg."', '["Abt.", "Wharfg."]', "Abt., Wharfg."]
)
def test_every_form_of_abbreviations(sbd, listed):
    Path("list.csv").write_text(listed)
    for value in (listed, "list.csv"):
        assert flags.read_abbreviations([value]) == [("Abt.", "custom"), ("Wharfg.", "custom")]
    assert "typo/list.csv" in sbd("split", "--abbreviations", "typo/list.csv").error
