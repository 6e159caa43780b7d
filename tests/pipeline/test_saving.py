import shutil
from importlib.metadata import version

import pytest
import spacy

from spacy_sbd import ModelError, Splitter, bundled
from spacy_sbd.model import ABBREVIATIONS, MANIFEST

NAME = "prior_pos_sbd"
TEXT = "We met Boat. Smith at the pier. He was late."


def make(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, config=config)
    return nlp


def count(nlp):
    return len(list(nlp(TEXT).sents))


def files(nlp):
    return nlp.get_pipe(NAME).splitter.model.files


@pytest.fixture
def folder(tmp_path):
    """A model that differs from the bundled one: it knows "Boat." as a title."""
    model = bundled.load("en")
    listed = model.files[ABBREVIATIONS] + b"\n[title]\nBoat.\n"
    model.replace({ABBREVIATIONS: listed}).save(tmp_path / "my model")
    return tmp_path / "my model"


def test_an_unused_pipeline_saves_the_bundled_model_and_never_reads_it_again(tmp_path, monkeypatch):
    make().to_disk(tmp_path)
    expected = bundled.load("en").files
    monkeypatch.setattr(bundled, "load", None)
    assert files(spacy.load(tmp_path)) == Splitter.load(tmp_path).model.files == expected


def test_a_saved_pipeline_needs_no_model_folder(tmp_path, folder):
    nlp = make(model=str(folder))
    nlp.to_disk(tmp_path / "pipeline")
    data = nlp.to_bytes()
    shutil.rmtree(folder)
    restored = spacy.blank("en").from_config(nlp.config).from_bytes(data)
    for loaded in (spacy.load(tmp_path / "pipeline"), restored):
        assert files(loaded) == files(nlp)
        assert (count(loaded), count(make())) == (2, 3)


def test_a_pipeline_can_be_saved_over_itself(tmp_path, folder):
    make().to_disk(tmp_path / "pipeline")
    make(model=str(folder)).to_disk(tmp_path / "pipeline")
    spacy.load(tmp_path / "pipeline").to_disk(tmp_path / "pipeline")
    assert count(spacy.load(tmp_path / "pipeline")) == 2


def test_a_relative_path_is_read_from_where_the_pipe_was_added(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    nlp = make(model=folder.name)
    monkeypatch.chdir(folder)
    assert count(nlp) == 2


def test_a_missing_model_is_reported_by_call_and_pipe(tmp_path):
    nlp = make(model=str(tmp_path / "nowhere"))
    with pytest.raises(ModelError, match="nowhere is not a model"):
        nlp(TEXT)
    with pytest.raises(ModelError, match="nowhere is not a model"):
        list(nlp.pipe([TEXT]))


@pytest.mark.parametrize(
    "abbreviations", [{"Boat.": "title", "z. B.": "title"}, [["Boat.", "title"], "Abt."]], ids=str
)
def test_options_are_saved_and_can_be_overridden(tmp_path, abbreviations):
    nlp = make(abbreviations=abbreviations, t0=0.25)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe(NAME).options == nlp.get_pipe(NAME).options
    assert count(loaded) == 2
    assert count(spacy.load(tmp_path, config={"components": {NAME: {"t1": 1}}})) == 1


def test_a_damaged_pipeline_is_refused_when_loaded(tmp_path):
    make().to_disk(tmp_path)
    (tmp_path / NAME / MANIFEST).unlink()
    with pytest.raises(ModelError, match=MANIFEST):
        spacy.load(tmp_path)


def test_damaged_bytes_are_refused():
    pipe = make().get_pipe(NAME)
    for data in (pipe.to_bytes()[:-9], b"", b"\x01"):
        with pytest.raises(ModelError, match="cannot be read"):
            pipe.from_bytes(data)


def test_the_model_can_be_excluded(tmp_path, folder):
    pipe = make(model=str(folder)).get_pipe(NAME)
    other = make()
    other.get_pipe(NAME).from_bytes(pipe.to_bytes(exclude=["model"]))
    other.get_pipe(NAME).from_bytes(pipe.to_bytes(), exclude=["model"])
    other.get_pipe(NAME).from_disk(folder, exclude=["model"])
    assert count(other) == 3


@pytest.mark.skipif(version("confection") < "1", reason="it overwrites what follows any $")
@pytest.mark.parametrize("abbreviations", [["U$S.", "A$"], [["U$S.", "title"]], {"U$S.": "title"}])
def test_a_dollar_sign_is_saved_as_one(tmp_path, abbreviations):
    nlp = make(abbreviations=abbreviations, marks="$")
    options = nlp.get_pipe(NAME).options
    assert options == Splitter(abbreviations=abbreviations, marks="$").options
    for _ in range(3):
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
        assert nlp.get_pipe(NAME).options == Splitter.load(tmp_path).options == options
        assert "$$" not in (tmp_path / "config.cfg").read_text()
    assert nlp.from_config(nlp.config).get_pipe(NAME).options == options


def test_the_licence_and_credits_join_those_of_the_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, source=make())
    nlp.meta |= {"license": "MIT", "sources": [{"name": "Mine"}]}
    (tmp_path / "LICENSE").write_text("My own terms.")
    nlp.to_disk(tmp_path)
    names = ("meta.json", "LICENSE", "LICENSES_SOURCES")
    saved = [(tmp_path / name).read_text("utf-8") for name in names]
    loaded = spacy.load(tmp_path)
    assert loaded.meta["license"] == "MIT AND CC-BY-SA-4.0"
    mine, *others = loaded.meta["sources"]
    assert mine == {"name": "Mine"}
    assert [s["url"] for s in others] == [c["url"] for c in bundled.load("en").credits]
    assert saved[1].startswith("My own terms.\n") and "CC-BY-SA-4.0" in saved[1]
    loaded.to_disk(tmp_path)
    assert [(tmp_path / name).read_text("utf-8") for name in names] == saved


@pytest.mark.parametrize("meta", [None, "[1]", "no JSON", '{"components": ["other"]}'])
def test_a_component_that_is_saved_alone_writes_only_its_folder(tmp_path, meta):
    if meta:
        (tmp_path / "meta.json").write_text(meta)
    make().get_pipe(NAME).to_disk(tmp_path / "model")
    beside = {file.name: file.read_text() for file in tmp_path.iterdir() if file.is_file()}
    assert beside == ({"meta.json": meta} if meta else {})
