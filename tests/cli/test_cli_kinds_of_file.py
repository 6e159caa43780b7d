"""Each command reads a file as its extension says, or refuses it. None takes markup for text."""

import json
from pathlib import Path

import pytest

RECORD = '{"text": "It rained. We left."}\n'
PAGE = "<script>a = b. c</script><p>Ask <b>Dr. Lee</b>. She knows.</p>"
CUES = "1\n00:00:01,000 --> 00:00:03,000\nwhat time is it\n\n"
CUES += "2\n00:00:03,000 --> 00:00:05,000\ni have to go\n"


def test_json_is_read_and_written_as_json_lines(sbd):
    Path("in.JSON").write_text(RECORD)
    assert sbd("split", "in.JSON", "-f", "text").lines == ["It rained.", "We left."]
    assert sbd("split", "-o", "out.json", stdin="It rained.").lines == []
    assert json.loads(Path("out.json").read_text())["text"] == "It rained."
    assert sbd("evaluate", "out.json").status == 0
    Path("list.json").write_text(f"[{RECORD.strip()}]")
    assert "object on each line" in sbd("split", "list.json").error


def test_a_table_is_neither_read_nor_written_unasked(sbd):
    Path("in.csv").write_text("It rained. We left.\n")
    assert "is a table" in sbd("split", "in.csv").error
    assert len(sbd("split", "in.csv", "--input-format", "text").lines) == 2
    assert "no .csv table" in sbd("split", "-o", "out.csv", stdin="Yes, we left.").error
    assert sbd("split", "-o", "out.csv", "-f", "text", stdin="We left.").lines == []


def test_text_is_not_written_under_the_name_of_subtitles(sbd):
    assert "needs the times" in sbd("split", "-o", "out.srt", stdin="We left.").error
    assert not Path("out.srt").exists()


@pytest.mark.parametrize("name", ["in.jsonl", "in.csv"])
@pytest.mark.parametrize(
    "command", ["restore", "explain", "abbreviations", "uncertain -o a.review", "lexicon -o a.npz"]
)
def test_fields_are_not_running_text(sbd, command, name):
    Path(name).write_text(RECORD)
    assert "holds fields" in sbd(*command.split(), name).error


def test_restoring_subtitles_keeps_their_numbers_and_times(sbd):
    Path("in.srt").write_text(CUES)
    lines = sbd("restore", "in.srt").lines
    assert lines == sbd("split", "in.srt", "--restore", "-f", "srt").lines
    assert (
        lines[0] == "1" and lines[1].startswith("00:00:01,000 --> ") and lines[1].endswith(",000")
    )
    assert lines[2].startswith("What time is it")
    assert sbd("restore", "in.srt", "-o", "out.vtt").lines == []
    assert Path("out.vtt").read_text().startswith("WEBVTT")


def test_a_page_gives_its_clean_text(sbd):
    Path("in.html").write_text(PAGE)
    assert sbd("explain", "in.html").lines[0].startswith("Ask Dr. ‖ Lee. She knows.")
    assert sbd("uncertain", "in.html", "-o", "a.review").status == 0
    assert "| Ask Dr. Lee.‖ She knows.\n" in Path("a.review").read_text("utf-8")
    assert "plain text or subtitles" in sbd("restore", "in.html").error


def test_a_hyphen_is_standard_output_for_abbreviations_too(sbd):
    Path("in.txt").write_text("It rained.")
    assert sbd("abbreviations", "in.txt", "-o", "-").lines[0].startswith("# Proposed")
    assert not Path("-").exists()
