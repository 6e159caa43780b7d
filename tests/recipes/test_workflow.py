"""project.yml, run by spaCy in a copy of the project."""

import json
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import spacy
from weasel.cli.run import project_run
from weasel.util import load_project_config

from recipes import workflow
from spacy_sbd import bundled
from spacy_sbd.corpus.formats import read_documents
from spacy_sbd.training.lexicons import load_lexicon

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "assets" / "sample.txt"


def scripts(**variables):
    """The arguments of each command of project.yml, with these variables."""
    config = load_project_config(ROOT, overrides={f"vars.{k}": v for k, v in variables.items()})
    return {c["name"]: shlex.split(c["script"][0]) for c in config["commands"]}


def run_steps(*names, **variables):
    return [workflow.main(scripts(**variables)[name][3:]) for name in names]


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_train_leaves_a_pipeline_and_reruns_only_after_a_change(tmp_path, capfd):
    folder = tmp_path / "my project"
    for name in ("assets", "recipes"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "project.yml", folder)
    subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "train"], cwd=folder, check=True
    )
    assert "sents_f" in capfd.readouterr().out
    nlp = spacy.load(folder / "training" / "model-best")
    assert len(list(nlp("Dr. Lee came at noon. She left early.").sents)) == 2
    scores = json.loads((folder / "metrics" / "train.json").read_text())
    assert scores["held_back"]["after"]["f1"] > 0.9

    own = shutil.copy(SAMPLE, tmp_path / "Ann's corpus.txt")
    overrides = {"vars.corpus": str(own)}
    project_run(folder, "train", overrides=overrides)
    assert "Skipping 'fit'" in capfd.readouterr().out
    own.write_text("\n".join(SAMPLE.read_text("utf-8").splitlines()[:90]), "utf-8")
    project_run(folder, "train", overrides=overrides)
    assert "Trained on" in capfd.readouterr().out


def test_from_scratch_for_a_new_language_with_a_lexicon(here):
    (here / "tagged text.txt").write_text("Die/DET hond/NOUN blaf/VERB ./PUNCT\n")
    variables = {"corpus": str(SAMPLE), "dev": str(SAMPLE), "lang": "af", "scratch": True}
    variables |= {"tagged": "tagged text.txt", "tagset": "ud", "output": "my model", "epochs": 1}
    assert run_steps("convert", "lexicon", "fit", **variables) == [0, 0, 0]
    assert read_documents(workflow.TRAIN) == read_documents(SAMPLE)
    nlp = spacy.load("my model")
    model = nlp.get_pipe("prior_pos_sbd").splitter.model
    assert (nlp.lang, len(model.lexicon)) == ("af", 3)
    assert model.card["adapted"][-1]["from_scratch"]


def test_only_the_tags_of_the_training_part_are_counted(here):
    rows = (
        "1\t{0}\t_\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n2\t.\t_\tPUNCT\t_\t_\t1\tpunct\t_\t_\n"
    )
    words = (["Zorblax"] * 8 + ["Quuxling"] * 2) * 2
    Path("a.conllu").write_text("\n".join(("# text = {0}.\n" + rows).format(w) for w in words))
    assert run_steps("convert", "lexicon", corpus="a.conllu") == [0, 0]
    lexicon = load_lexicon(workflow.LEXICON)
    assert lexicon.tags("zorblax") == {"noun": 16} and "quuxling" not in lexicon
    assert len(lexicon) == len(bundled.load("en").lexicon) + 1


def test_a_transcript_model_is_scored_on_a_transcript(here):
    assert run_steps("convert", corpus=str(SAMPLE), mode="unpunctuated") == [0]
    assert not any("." in document.text for document in read_documents(workflow.DEV))


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"corpus": "nowhere.txt"}, "nowhere.txt"),
        ({"corpus": "short.txt"}, "too short"),
        ({"lang": "klingon"}, "lang must be"),
        ({"base": "no model"}, "is not a model"),
    ],
)
def test_bad_input_gets_one_line(here, capsys, variables, message):
    Path("short.txt").write_text("One.\nTwo.\n")
    assert run_steps("convert", **variables) == [1]
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("name", ["bundle", "benchmark"])
def test_the_other_commands_take_their_arguments(name, capsys):
    for variables in ({}, {"mirror": "my mirror", "languages": "en de", "parts": "speed"}):
        _, _, module, *arguments = scripts(**variables)[name]
        main = import_module(module + ".__main__" * (name == "benchmark")).main
        with pytest.raises(SystemExit) as stop:
            main([*arguments, "--help"])
        assert stop.value.code == 0
        usage = capsys.readouterr().out
        assert all(flag in usage for flag in arguments if flag.startswith("--"))
