"""Runs the shell commands of docs/adapting.md, in order, on small files of the names it uses."""

import re
import shlex
from pathlib import Path

import pytest

from spacy_sbd import Splitter
from spacy_sbd.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "adapting.md"
BLOCKS = re.findall(r"```sh\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def run(block):
    for line in block.replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "spacy-sbd"
        assert main(arguments) == 0, line
        for review in Path().glob("*.review"):  # stand in for the person who answers
            text = re.sub(r"(?m)^\[\?\](?=.*(Wharfg|Bollrd)\. ‖)", "[n]", review.read_text("utf-8"))
            review.write_text(text.replace("\n[?]", "\n[y]"), "utf-8")


@pytest.fixture(autouse=True)
def files(brief, labelled, raw, treebank, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_the_commands_run(harbour, capsys):
    for block in BLOCKS:
        if "--tagger" not in block:
            run(block)
    assert "Bollrd." in Path("abbreviations.txt").read_text("utf-8")
    assert "held-back text" in capsys.readouterr().out
    sentences = harbour(20, seed=7)
    assert Splitter.load("my-model").split(" ".join(sentences)) == sentences
    assert Splitter.load("kashubian").lang == "csb"


@pytest.mark.slow
def test_the_tagger_commands_run():
    pytest.importorskip("en_core_web_sm")
    (block,) = (block for block in BLOCKS if "--tagger" in block)
    run(block)
    assert Splitter.load("my-model").model.lexicon.tags("winch")
