from dataclasses import replace

import pytest

from corpora import datasets
from corpora.sources import Sources
from recipes import unpunctuated as recipe
from spacy_sbd import bundled
from spacy_sbd.transcripts import UNPUNCTUATED


def test_the_recipe_builds_a_credited_part_from_a_sample(mirror, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    sources, model = Sources(mirror), bundled.load("en")
    parts = recipe.gather(sources)
    assert not any("_NN" in s or " n't" in s for s in parts["MASC, spoken"].sentences)
    sample = {name: replace(part, sentences=part.sentences[:60]) for name, part in parts.items()}
    monkeypatch.setattr(recipe, "gather", lambda sources: sample)
    sets = {"gum-spoken-dev": datasets.TRANSCRIPTS["gum-spoken-dev"]}
    monkeypatch.setattr(datasets, "TRANSCRIPTS", sets)

    built = recipe.build(sources, model, epochs=3)

    card = built.card["unpunctuated"]
    assert built.files[UNPUNCTUATED] != model.files[UNPUNCTUATED]
    assert card["scores"]["gum-spoken-dev"] > 20
    *public, _parser, _examples = card["data"]
    names = [name for entry in public for name in entry["name"].split(", ")]
    assert {sources.row(name)["use"] for name in names} == {"ship"}
    assert card["data"] == model.card["unpunctuated"]["data"]
