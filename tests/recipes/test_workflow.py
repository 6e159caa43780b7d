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
from recipes.run import unquoted
from spacy_sbd import bundled, train
from spacy_sbd.model import Model
from spacy_sbd.training.corpus import read_documents
from spacy_sbd.training.folds import hold_back
from spacy_sbd.training.labelled import read_labelled

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "assets" / "sample.txt"


def scripts(posix=True, **variables):
    """The arguments of each command of project.yml, with these variables."""
    config = load_project_config(ROOT, overrides={f"vars.{k}": v for k, v in variables.items()})
    commands = {c["name"]: shlex.split(c["script"][0], posix=posix) for c in config["commands"]}
    assert all(words[:3] == ["python", "-m", "recipes.run"] for words in commands.values())
    return {name: list(map(unquoted, words[3:])) for name, words in commands.items()}


def run_steps(*names, **variables):
    return [workflow.main(scripts(**variables)[name][1:]) for name in names]


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.slow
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
    variables = {"corpus": str(SAMPLE), "dev": str(SAMPLE), "lang": "gn", "scratch": True}
    variables |= {"tagged": "tagged text.txt", "tagset": "ud", "output": "my model", "epochs": 1}
    assert run_steps("convert", "lexicon", "fit", **variables) == [0, 0, 0]
    assert read_documents(workflow.TRAIN) == read_documents(SAMPLE)
    nlp = spacy.load("my model")
    model = nlp.get_pipe("prior_pos_sbd").splitter.model
    assert (nlp.lang, len(model.lexicon)) == ("xx", 3)
    assert model.card["adapted"][-1]["from_scratch"]


def test_windows_gives_each_command_the_same_arguments():
    variables = {"corpus": "C:/My texts/Ann's.txt", "mirror": "my mirror", "languages": "en de"}
    assert scripts(posix=False, **variables) == scripts(**variables)
    assert variables["corpus"] in scripts(posix=False, **variables)["convert"]


@pytest.mark.slow
def test_the_workflow_and_the_function_train_the_same_model(here):
    """Both count only the tags of the training part, and describe each fold by the others."""
    lines = [line for line in SAMPLE.read_text("utf-8").splitlines() if line][:100]
    row = "# text = {}\n1\t{}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    words = (["Zorblax"] * 40 + ["Quuxling"] * 10) * 2
    Path("a.conllu").write_text("".join(map(row.format, lines, words)), "utf-8")
    assert run_steps("convert", "lexicon", "fit", corpus="a.conllu", epochs=1) == [0, 0, 0]
    model = Model.load("training/model-best")
    assert model.lexicon.tags("zorblax") == {"noun": 80} and "quuxling" not in model.lexicon
    assert len(model.lexicon) == len(bundled.load("en").lexicon) + 1
    rest, dev = hold_back(read_labelled("a.conllu"))
    same = train(rest, None, dev=dev, epochs=1).model
    assert {**same.files, "model.json": b""} == {**model.files, "model.json": b""}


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
        module, *arguments = scripts(**variables)[name]
        main = import_module(module + ".__main__" * (name == "benchmark")).main
        with pytest.raises(SystemExit) as stop:
            main([*arguments, "--help"])
        assert stop.value.code == 0
        usage = capsys.readouterr().out
        assert all(flag in usage for flag in arguments if flag.startswith("--"))
