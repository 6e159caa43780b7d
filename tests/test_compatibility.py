"""What was released keeps working: the interface, and the files that users saved."""

import json
import pickle
from importlib.metadata import distribution
from pathlib import Path

import interface
import pytest
import spacy

from spacy_sbd import Splitter

#: What each release wrote, with its own code. These files are never written again.
DATA = Path(__file__).parent / "data"
MODELS = ["palmer-hearst", "stevenson-gaizauskas", "transcripts", "german"]
#: CHANGELOG.md gives the upgrade step for each.
CHANGED_DEFAULTS = {"overwrite": None}


@pytest.fixture(params=["format-1", "format-2"])
def released(request):
    return DATA / request.param / "released"


@pytest.fixture
def promised(released):
    return json.loads((released / "interface.json").read_text())


@pytest.fixture
def tiny(released):
    """A text, and the candidates that the release's tiny model found in it."""
    expected = json.loads((released.parent / "expected.json").read_text())
    return expected.get("text") or " ".join(expected["sentences"]), expected["boundaries"]


@pytest.fixture(scope="module")
def present():
    return interface.describe()


def test_every_call_that_worked_still_works(present, promised):
    for path, then in promised["signatures"].items():
        assert path in present["signatures"]
        if then is None or path.endswith(":Prose"):  # the manual never showed how to make one
            continue
        then = [
            [n, k, repr(CHANGED_DEFAULTS[n]) if n in CHANGED_DEFAULTS else d] for n, k, d in then
        ]
        now = present["signatures"][path]
        positional = [p for p in then if p[1] == "POSITIONAL_OR_KEYWORD"]
        assert now[: len(positional)] == positional, path
        assert all(parameter in now for parameter in then), path
        added = [p for p in now if p not in then and not p[1].startswith("VAR_")]
        assert all(default is not None for _, _, default in added), path


def test_every_flag_keeps_its_choices(present, promised):
    for command, flags in promised["flags"].items():
        for flag, choices in flags.items():
            assert set(choices) <= set(present["flags"][command][flag]), (command, flag)


@pytest.mark.parametrize("part", ["variables", "commands", "registry"])
def test_every_name_stays(present, promised, part):
    assert set(promised[part]) <= set(present[part])


def test_the_components_settings_keep_their_defaults(present, promised):
    assert (promised["settings"] | CHANGED_DEFAULTS).items() <= present["settings"].items()


def test_every_registered_name_resolves():
    assert all(callable(point.load()) for point in distribution("spacy-sbd").entry_points)


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_gives_the_probabilities_that_it_gave(released, name, tmp_path):
    text, mode, boundaries = json.loads((released / "expected.json").read_text())[name].values()
    splitter = Splitter.load(released / name, mode=mode)
    assert list(map(list, splitter.boundaries(text))) == boundaries
    splitter.model.save(tmp_path)
    assert list(map(list, Splitter.load(tmp_path, mode=mode).boundaries(text))) == boundaries


def test_a_pickled_splitter_keeps_its_model_and_options(released, tiny):
    splitter = pickle.loads((released / "own-splitter.pickle").read_bytes())
    text, boundaries = tiny
    assert [end for _, end in splitter.spans(text)] == [at for at, p, _ in boundaries if p >= 0.6]
    assert (splitter.options.t1, splitter.options.max_length) == (0.6, 200)


def test_a_pickled_splitter_of_a_bundled_language(released):
    splitter = pickle.loads((released / "bundled-splitter.pickle").read_bytes())
    assert splitter.split("Am 3. Mai kam er. Sie blieb.") == ["Am 3. Mai kam er.", "Sie blieb."]
    assert splitter.options.abbreviations == (("Wharfg.", "custom"),)


@pytest.mark.filterwarnings("ignore:.*W095")  # saved by another release of spaCy
@pytest.mark.parametrize("whole", [False, True])
def test_saved_bytes_replace_the_bundled_model(released, tiny, whole):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("prior_pos_sbd")
    if whole:
        nlp.from_bytes((released / "pipeline.bytes").read_bytes(), exclude=["vocab"])
    else:
        component.from_bytes((released / "component.bytes").read_bytes())
    text, boundaries = tiny
    assert list(map(list, component.splitter.boundaries(text))) == boundaries


@pytest.mark.filterwarnings("ignore:.*W095")
def test_a_saved_pipeline_keeps_its_model_and_settings(released, tiny):
    component = spacy.load(released.parent / "pipeline").get_pipe("prior_pos_sbd")
    text, boundaries = tiny
    assert [list(b[:2]) for b in component.splitter.boundaries(text)] == [b[:2] for b in boundaries]
    assert (component.options.t1, component.overwrite) == (pytest.approx(0.6), False)
