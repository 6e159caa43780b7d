"""What was released keeps working: the interface, and the files that users saved."""

import json
import pickle
from importlib.metadata import distribution
from pathlib import Path

import interface
import pytest
import spacy

from spacy_sbd import Splitter

FIXTURES = Path(__file__).parent / "data" / "format-1"
RELEASED = FIXTURES / "released"
PROMISED = json.loads((RELEASED / "interface.json").read_text())
MODELS = json.loads((RELEASED / "expected.json").read_text())
TINY = json.loads((FIXTURES / "expected.json").read_text())
TEXT = " ".join(TINY["sentences"])


@pytest.fixture(scope="module")
def present():
    return interface.describe()


def test_every_call_that_worked_still_works(present):
    for path, promised in PROMISED["signatures"].items():
        assert path in present["signatures"]
        if promised is None:
            continue
        now = present["signatures"][path]
        positional = [p for p in promised if p[1] == "POSITIONAL_OR_KEYWORD"]
        assert now[: len(positional)] == positional, path
        assert all(parameter in now for parameter in promised), path
        added = [p for p in now if p not in promised and not p[1].startswith("VAR_")]
        assert all(default is not None for _, _, default in added), path


def test_every_flag_keeps_its_choices(present):
    for command, promised in PROMISED["flags"].items():
        for flag, choices in promised.items():
            assert set(choices) <= set(present["flags"][command][flag]), (command, flag)


@pytest.mark.parametrize("part", ["variables", "commands", "registry"])
def test_every_name_stays(present, part):
    assert set(PROMISED[part]) <= set(present[part])


def test_the_components_settings_keep_their_defaults(present):
    assert PROMISED["settings"].items() <= present["settings"].items()


def test_every_registered_name_resolves():
    assert all(callable(point.load()) for point in distribution("spacy-sbd").entry_points)


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_gives_the_probabilities_that_it_gave(name, tmp_path):
    text, mode, boundaries = MODELS[name].values()
    splitter = Splitter.load(RELEASED / name, mode=mode)
    assert list(map(list, splitter.boundaries(text))) == boundaries
    splitter.model.save(tmp_path)
    assert list(map(list, Splitter.load(tmp_path, mode=mode).boundaries(text))) == boundaries


def test_a_pickled_splitter_keeps_its_model_and_options():
    splitter = pickle.loads((RELEASED / "own-splitter.pickle").read_bytes())
    assert splitter.split(TEXT) == TINY["sentences"]
    assert (splitter.options.t1, splitter.options.max_length) == (0.6, 200)


def test_a_pickled_splitter_of_a_bundled_language():
    splitter = pickle.loads((RELEASED / "bundled-splitter.pickle").read_bytes())
    assert splitter.split("Am 3. Mai kam er. Sie blieb.") == ["Am 3. Mai kam er.", "Sie blieb."]
    assert splitter.options.abbreviations == (("Wharfg.", "custom"),)


@pytest.mark.filterwarnings("ignore:.*W095")  # saved by another release of spaCy
@pytest.mark.parametrize("whole", [False, True])
def test_saved_bytes_replace_the_bundled_model(whole):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("prior_pos_sbd")
    if whole:
        nlp.from_bytes((RELEASED / "pipeline.bytes").read_bytes(), exclude=["vocab"])
    else:
        component.from_bytes((RELEASED / "component.bytes").read_bytes())
    assert list(map(list, component.splitter.boundaries(TEXT))) == TINY["boundaries"]
