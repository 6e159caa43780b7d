"""A saved pipeline's options are used wherever its folder is opened."""

import pickle
import shutil
from pathlib import Path

import pytest

from spacy_sbd import ModelError, Splitter
from spacy_sbd.cli import main
from spacy_sbd.training.destination import save_pipeline

RELEASED = Path(__file__).parent / "data" / "format-2" / "pipeline"
SETTINGS = {"t0": 0.375, "t1": 0.625, "marks": ";", "abbreviations": ["Abt."], "keep_quotes": True}


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pipeline")
    save_pipeline(Splitter().model, folder, SETTINGS)
    return folder


def test_they_are_used(pipeline):
    expected = Splitter(**SETTINGS).options
    assert Splitter.load(pipeline).options == Splitter(model=str(pipeline)).options == expected
    assert pickle.loads(pickle.dumps(Splitter.load(pipeline))).options == expected


def test_those_of_a_released_pipeline():
    options = Splitter.load(RELEASED).options
    assert (options.t1, options.abbreviations) == (pytest.approx(0.6), (("Wharfg.", "custom"),))


@pytest.mark.parametrize(
    ("named", "thresholds"),
    [({"t1": 0.5}, (0.375, 0.5)), ({"t1": 0.3}, (0.3, 0.3)), ({"t0": 0.9}, (0.9, 0.9))],
)
def test_what_the_caller_names_wins_even_if_it_is_the_default(pipeline, named, thresholds):
    options = Splitter("en", "punctuated", model=pipeline, keep_quotes=False, **named).options
    assert (options.t0, options.t1) == thresholds
    assert (options.mode, options.keep_quotes, options.marks) == ("punctuated", False, ";")


@pytest.mark.parametrize(
    ("flags", "lines"), [([], 2), (["--no-keep-quotes"], 3), (["--marks", ""], 1)]
)
def test_the_command_line(pipeline, tmp_path, capsys, flags, lines):
    (tmp_path / "a.txt").write_text('We rose; she said, "It is late. We should go."')
    assert main(["split", str(tmp_path / "a.txt"), "--model", str(pipeline), *flags]) == 0
    assert len(capsys.readouterr().out.splitlines()) == lines


def test_a_damaged_config_is_named(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "p")
    (tmp_path / "p" / "config.cfg").write_text("t1 = 0.6")
    with pytest.raises(ModelError, match=r"config\.cfg: the settings"):
        Splitter.load(tmp_path / "p")
