"""`spacy-sbd chunk` on plain text, which it reads a piece at a time."""

import json
from pathlib import Path

import pytest

from spacy_sbd import Splitter

TEXT = "".join(f"# Day {n}\n\n" + "It rained all day. " * (n % 40) + "\n\n" for n in range(800))


@pytest.mark.parametrize("flags", [(), pytest.param(("-j", 2), marks=pytest.mark.slow)])
def test_a_long_file_has_the_chunks_of_the_whole_text(sbd, flags):
    Path("a.txt").write_text(TEXT)
    found = sbd("chunk", "a.txt", "--max-chars", 300, "--overlap", 40, *flags).lines
    chunks = Splitter().chunks(TEXT, 300, overlap=40, format="text")
    assert found == [json.dumps(chunk._asdict() | {"file": "a.txt"}) for chunk in chunks]


def test_chunks_are_written_before_the_end_of_the_input_is_read(sbd):
    outcome = sbd("chunk", stdin=TEXT.encode() + b"\xff")
    assert "not UTF-8" in outcome.error
    assert json.loads(outcome.out.splitlines()[-1])["end"] > len(TEXT) / 2
