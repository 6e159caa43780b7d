"""`split` writes a corpus, which a user corrects and trains on."""

import json
import sys
from pathlib import Path

import pytest

from spacy_sbd import Splitter
from spacy_sbd.training.corpus import read_documents

TEXT = "Notes\n\nDr. Lee went to the\ncafé.  It was shut.\n\n- eggs\n- flour\n"
OUTPUTS = [["c.conllu"], ["c.spacy"], ["c.txt", "-f", "marked"], ["c.jsonl"], ["c.CoNLLU.gz"]]


def sentences(path):
    return [[" ".join(s.split()) for s in each.sentences()] for each in read_documents(path)]


@pytest.mark.parametrize("output", OUTPUTS, ids=lambda output: output[0])
@pytest.mark.parametrize("records", [False, True])
def test_evaluate_reads_what_split_writes(sbd, output, records):
    texts = [TEXT, "", "It rained. We left."]
    names = ["in.jsonl"] if records else ["a.txt", "empty.txt", "b.txt"]
    contents = ["\n".join(json.dumps({"text": text}) for text in texts)] if records else texts
    for name, content in zip(names, contents, strict=True):
        Path(name).write_text(content, "utf-8")
    assert sbd("split", *names, "-o", *output).lines == []
    expected = [[" ".join(s.split()) for s in Splitter().split(text)] for text in texts if text]
    assert sentences(output[0]) == expected
    (score,) = json.loads(sbd("evaluate", output[0], "--json").out)["scores"]
    assert score["precision"] == 1
    if records or output != ["c.jsonl"]:  # a line for each sentence lacks the whitespace between
        assert score["recall"] == 1


def test_marked_text_keeps_the_layout_whatever_the_processes(sbd):
    Path("a.txt").write_text(TEXT, "utf-8")
    outcome = sbd("split", "a.txt", "a.txt", "-f", "marked")
    assert outcome.out.replace("‖", "") == f"{TEXT}===\n{TEXT}"
    assert outcome == sbd("split", "a.txt", "a.txt", "-f", "marked", "-j", 2)


def test_text_that_marked_text_cannot_hold(sbd):
    Path("a.txt").write_text("The norm ‖x‖ is one.", "utf-8")
    Path("b.txt").write_text("Fine.")
    outcome = sbd("split", "a.txt", "b.txt", "-f", "marked", "--keep-going")
    assert "a.txt: marked text cannot hold" in outcome.error
    assert outcome.out == "Fine.‖\n"


def test_a_docbin_is_not_written_to_a_terminal(sbd, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "-o corpus.spacy" in sbd("split", "-f", "docbin", stdin="Fine.").error


def test_correct_and_retrain(sbd):
    drugs = ("aspirin", "codeine", "insulin", "heparin", "warfarin", "lithium")
    note = "Give {} at {} hours. Then rest. The patient sleeps well.\n\n"  # here, "Then" goes on
    Path("notes.txt").write_text("".join(note.format(d, n) for d in drugs for n in range(2, 12)))
    new = note.format("morphine", 14)
    assert len(sbd("split", stdin=new).lines) == 3
    assert sbd("split", "notes.txt", "-f", "marked", "-o", "gold.txt").lines == []
    gold = Path("gold.txt")
    gold.write_text(gold.read_text("utf-8").replace("‖ Then", " Then"), "utf-8")
    assert sbd("train", "gold.txt", "-o", "mine").status == 0
    assert sbd("split", "-m", "mine", stdin=new).lines == [
        "Give morphine at 14 hours. Then rest.",
        "The patient sleeps well.",
    ]
