"""Both systems behind the package's front ends."""

import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import troublesome
from plain_text import SENTENCES, TEXT
from spacy.cli.train import train as spacy_train

from spacy_sbd import Splitter, papers
from spacy_sbd.errors import ModelError
from spacy_sbd.model import Model
from spacy_sbd.training.corpus import write_documents

PH, SG = papers.SYSTEMS
both = pytest.mark.parametrize("system", papers.SYSTEMS)


@both
def test_it_splits_after_saving_and_pickling(models, system, tmp_path):
    models[system].save(tmp_path / "model")
    splitter = Splitter.load(tmp_path / "model")
    assert splitter.model.system == system
    assert splitter.split(TEXT) == pickle.loads(pickle.dumps(splitter)).split(TEXT) == SENTENCES


@both
def test_prediction_imports_neither_spacy_nor_training(models, system, tmp_path):
    models[system].save(tmp_path)
    code = (
        "import sys, spacy_sbd; spacy_sbd.Splitter.load(sys.argv[1]).split('It is. So it is.');"
        "assert not {'spacy', 'thinc', 'spacy_sbd.training'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


@both
def test_it_runs_as_a_component_that_saves_and_loads(models, system, tmp_path):
    models[system].save(tmp_path / "model")
    nlp = spacy.blank("en")
    nlp.add_pipe("prior_pos_sbd", config={"model": str(tmp_path / "model")})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "model").rename(tmp_path / "gone")
    assert [s.text for s in spacy.load(tmp_path / "pipeline")(TEXT).sents] == SENTENCES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "settings"),
    [(PH, {"hidden": 3, "max_epochs": 400}), (SG, {"case": True, "max_words": 4000})],
)
def test_a_spacy_config_chooses_and_trains_it(documents, system, settings, tmp_path):
    write_documents(documents, tmp_path / "train.jsonl")
    write_documents(documents[:1], tmp_path / "dev.jsonl")
    overrides = {
        "paths.train": str(tmp_path / "train.jsonl"),
        "paths.dev": str(tmp_path / "dev.jsonl"),
        "training.max_steps": 1,
        "initialize.components.prior_pos_sbd.system": system,
        "initialize.components.prior_pos_sbd.settings": settings,
    }
    config = Path(__file__).parents[2] / "configs/train.cfg"
    spacy_train(config, tmp_path / "out", overrides=overrides)
    nlp = spacy.load(tmp_path / "out/model-best")
    model = nlp.get_pipe("prior_pos_sbd").splitter.model
    assert model.system == system
    assert settings.items() <= model.config.items()
    assert [s.text for s in nlp(TEXT).sents] == SENTENCES


@both
@pytest.mark.parametrize("options", [{}, {"line_breaks": "always"}, {"max_length": 40}])
def test_pieces_change_nothing(models, system, options):
    splitter, rng = Splitter(model=models[system], **options), random.Random(0)
    for text in troublesome.texts(1, 40, size=25):
        whole, found, detector = splitter.score(text), [], splitter.detector()
        for piece in [*troublesome.pieces(rng, text), None]:
            settled = detector.settled
            scored = detector.feed(piece or "", piece is None)
            assert all(offset >= settled for offset in scored.offsets), text
            found += zip(*scored, strict=True)
        assert found == list(zip(*whole, strict=True)), text
        assert whole.offsets == sorted(set(whole.offsets)), text
        assert "".join("".join(splitter.split(text)).split()) == "".join(text.split())


@both
def test_layout(models, system):
    splitter = Splitter(model=models[system])
    assert splitter.split("") == splitter.split(" \n\n ") == []
    assert splitter.split("Results\r\n \r\nprices rose") == ["Results", "prices rose"]
    wrapped = "\ufeff" + TEXT.replace(" ", " \r\n")
    assert splitter.score(wrapped).probabilities == splitter.score(TEXT).probabilities
    assert Splitter(model=models[system], line_breaks="always").split("a\nb") == ["a", "b"]


@pytest.mark.parametrize(
    ("system", "option"),
    [
        (PH, {"mode": "unpunctuated"}),
        (PH, {"keep_quotes": True}),
        (SG, {"mode": "punctuated"}),
        (SG, {"keep_brackets": True}),
        (SG, {"abbreviations": ["Abt."]}),
    ],
)
def test_an_option_that_it_cannot_honour_is_refused(models, system, option):
    with pytest.raises(ValueError, match=f"{system} system .* cannot honour {next(iter(option))}"):
        Splitter(model=models[system], **option)


@pytest.mark.parametrize(
    ("system", "settings", "message"),
    [
        ("punkt", {}, "system must be"),
        (PH, {"hiden": 2}, "no setting 'hiden'; it has context"),
        (PH, {"context": 5}, "must be even"),
        (PH, {"left": 7}, "must not exceed"),
        (PH, {"rate": "fast"}, "rate must be a number"),
        (PH, {"extras": ["colour"]}, "extras must be one of"),
        (SG, {"case": "yes"}, "true or false"),
        (SG, {"lang": "klingon"}, "language code"),
        (PH, {}, "too few"),
        (SG, {}, "too few"),
    ],
)
def test_bad_settings_and_empty_corpora_are_named(lexicon, system, settings, message):
    with pytest.raises(ValueError, match=message):
        papers.train(system, [], lexicon, **settings)


@pytest.mark.parametrize(
    ("system", "change", "message"),
    [
        (PH, {"system": "riley"}, "system 'riley'"),
        (PH, {"config": {"hidden": 3}}, "network.npz cannot be read"),
        (PH, {"config": {"hidden": -1}}, "config in model.json is wrong"),
        (SG, {"config": {"case": False}}, "memory.npz cannot be read"),
    ],
)
def test_an_edited_manifest_is_a_model_error(models, system, change, message):
    manifest = json.dumps(models[system].manifest | change).encode()
    with pytest.raises(ModelError, match=message):
        Splitter(model=Model(models[system].files | {"model.json": manifest}))
