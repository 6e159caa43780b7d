"""spaCy's own commands, called as the functions behind them."""

import json
from importlib.metadata import distribution
from pathlib import Path

import pytest
import spacy
from spacy.cli._util import app
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_sbd import Splitter, bundled
from spacy_sbd.pipeline.corpus import make_example, make_reader
from spacy_sbd.training.corpus import read_documents

NAME = "prior_pos_sbd"
CONFIG = Path(__file__).parents[2] / "configs" / "train.cfg"
# A convention that no bundled model has: only "?" ends a sentence.
SENTENCES = ["It rained. We left. Did you stay?", "They ran. She hid. Was he there?", "No. Yes."]
TEXT = " ".join(SENTENCES)
QUICK = ["--training.max_steps", 40, "--training.eval_frequency", 20]
QUICK += ["--training.optimizer.learn_rate", 0.003]


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def train(config, corpus, output, *more):
    paths = ["--paths.train", corpus, "--paths.dev", corpus]
    run("train", config, "--output", output, *paths, *QUICK, *more)
    return spacy.load(output / "model-best")


def sentences(nlp):
    return [sentence.text for sentence in nlp(TEXT).sents]


def edited(path, **sections):
    spacy.util.load_config(CONFIG).merge(sections).to_disk(path, interpolate=False)
    return path


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "my corpus.txt"
    path.write_text("\n".join(SENTENCES) + "\n")
    return path


@pytest.fixture(scope="module")
def docbin(corpus):
    nlp = spacy.blank("en")
    docs = [make_example(nlp, document).reference for document in read_documents(corpus)]
    DocBin(docs=docs).to_disk(corpus.with_suffix(".spacy"))
    return corpus.with_suffix(".spacy")


@pytest.fixture(scope="module")
def trained(corpus):
    train(CONFIG, corpus, corpus.parent)
    return corpus.parent / "model-best"


def test_every_registered_name_resolves():
    points = [p for p in distribution("spacy-sbd").entry_points if p.group.startswith("spacy_")]
    assert len(points) >= 4
    for point in points:
        if point.group == "spacy_factories":
            assert spacy.blank("xx").has_factory(point.name)
        else:
            assert callable(spacy.registry.get(point.group.removeprefix("spacy_"), point.name))


def test_fine_tuning(trained):
    nlp = spacy.load(trained)
    assert sentences(nlp) == Splitter.load(trained).split(TEXT) == SENTENCES
    assert nlp.meta["performance"]["boundary_f"] == 1


def test_from_scratch(corpus, tmp_path):
    nlp = train(CONFIG, corpus, tmp_path, f"--initialize.components.{NAME}.scratch", "true")
    assert sentences(nlp) == SENTENCES
    assert len(nlp.get_pipe(NAME).splitter.model.card["punctuated"]["data"]) == 1


def test_frozen_beside_a_component_that_learns(corpus, tmp_path):
    config = edited(
        tmp_path / "frozen.cfg",
        nlp={"pipeline": [NAME, "senter"]},
        components={"senter": {"factory": "senter"}},
        training={"frozen_components": [NAME], "annotating_components": [NAME]},
    )
    nlp = train(config, corpus, tmp_path, "--training.max_steps", 2)
    assert nlp.get_pipe(NAME).splitter.model.files == bundled.load("en").files
    assert 0 < nlp.meta["performance"]["boundary_f"] < 1


def test_sourced(trained, tmp_path):
    config = spacy.util.load_config(CONFIG)
    config["components"][NAME] = {"source": str(trained)}
    config.to_disk(tmp_path / "sourced.cfg", interpolate=False)
    corpus = tmp_path / "other.txt"
    corpus.write_text("We ran. They sat. Did she?\nHe did.\n")
    train(tmp_path / "sourced.cfg", corpus, tmp_path, "--training.max_steps", 3)
    last = Splitter.load(tmp_path / "model-last")
    assert last.split(TEXT) == SENTENCES
    assert last.model.files != Splitter.load(trained).model.files


@pytest.mark.slow
def test_init_config_then_train(docbin, tmp_path):
    run("init", "config", tmp_path / "config.cfg", "--pipeline", NAME)
    assert sentences(train(tmp_path / "config.cfg", docbin, tmp_path)) == SENTENCES


def test_evaluate(trained, docbin, tmp_path):
    run("evaluate", trained, docbin, "--output", tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores["boundary_f"] == scores["sents_f"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("key", ["t0", "t1"])
def test_find_threshold(trained, docbin, key):
    output = run("find-threshold", trained, docbin, NAME, key, "boundary_f", "--n_trials", 4)
    assert "with boundary_f value of 1.0" in output


@pytest.mark.parametrize("lang", ["de", "zh"])
def test_the_config_takes_the_tokenizer_of_its_language(lang):
    config = spacy.util.load_config(CONFIG, overrides={"nlp.lang": lang})
    nlp, text = spacy.util.load_model_from_config(config, auto_fill=True), "z.B. 我们走了。"
    assert [t.text for t in nlp.make_doc(text)] == [t.text for t in spacy.blank(lang)(text)]


def test_debug_config():
    assert "Config is valid" in run("debug", "config", CONFIG)


def test_debug_data(tmp_path):
    for name in ("train", "dev"):
        documents = (f"It is {name} {number}.\nWe left.\n\n" for number in range(100))
        (tmp_path / f"{name}.txt").write_text("".join(documents))
    paths = ["--paths.train", tmp_path / "train.txt", "--paths.dev", tmp_path / "dev.txt"]
    assert "100 training docs" in run("debug", "data", CONFIG, *paths)


def test_debug_model_shows_the_network(corpus):
    output = run("debug", "model", CONFIG, NAME, "--paths.train", corpus, "-P2", "-PAR")
    assert "param W" in output and "looks good" in output


def test_assemble(trained, tmp_path):
    run("assemble", CONFIG, tmp_path / "bundled")
    assert Splitter.load(tmp_path / "bundled").model.files == bundled.load("en").files
    run("assemble", CONFIG, tmp_path / "own", "--paths.model", trained)
    assert sentences(spacy.load(tmp_path / "own")) == SENTENCES


def test_package(trained, tmp_path):
    run("package", trained, tmp_path, "--name", "mine", "--version", "1.0.0", "--build", "none")
    package = tmp_path / "en_mine-1.0.0"
    assert sentences(spacy.load(package / "en_mine" / "en_mine-1.0.0")) == SENTENCES
    meta = json.loads((package / "meta.json").read_text())
    assert meta["license"] == "CC-BY-SA-4.0"
    assert "UD_English-EWT" in (package / "README.md").read_text("utf-8")
    assert "CC-BY-SA-4.0" in (package / "LICENSE").read_text("utf-8")
    assert (package / "LICENSES_SOURCES").read_text("utf-8") == bundled.load("en").notice
    required = meta["requirements"]
    assert any(name.replace("_", "-").startswith("spacy-sbd>=") for name in required)


def test_the_reader_names_a_missing_path_and_takes_a_limit(tmp_path):
    with pytest.raises(ValueError, match=r"--paths\.train"):
        next(make_reader(None)(spacy.blank("en")))
    (tmp_path / "a.txt").write_text("One.\nTwo.\n\nThree.\nFour.\n")
    (found,) = make_reader(tmp_path, limit=1, spaced=False)(spacy.blank("en"))
    assert found.text == "One.Two."
