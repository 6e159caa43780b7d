from dataclasses import replace

import numpy as np
import pytest

from spacy_sbd import Splitter, papers
from spacy_sbd.core.schema.categories import CATEGORIES
from spacy_sbd.lexicon.descriptors import Describer
from spacy_sbd.lexicon.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.papers.palmer_hearst import training
from spacy_sbd.papers.palmer_hearst.descriptors import CATEGORISATIONS, Descriptors
from spacy_sbd.papers.palmer_hearst.detector import Network
from spacy_sbd.papers.palmer_hearst.settings import Settings
from spacy_sbd.papers.palmer_hearst.windows import TOKEN, Key, Windows
from spacy_sbd.papers.tokens import Tokenizer
from spacy_sbd.training.corpus.document import Document

WORDS = [("adult", "adjective")] * 2 + [("adult", "noun")] * 24 + [("Co.", "noun")]
KNOWN = Describer(Language("en"), Lexicon.build([WORDS]), {"mr": ("title",)}, {})


def described(key, **settings):
    (row,) = Descriptors(KNOWN, **settings)([key])
    names = [*CATEGORIES, "capital", "follows mark"]
    return {name: pytest.approx(value) for name, value in zip(names, row, strict=True) if value}


@pytest.fixture(scope="module")
def items(documents, models):
    describe = Descriptors(models["palmer-hearst"].describer)
    return training.make_items(documents, describe, Settings(), 400)[:400]


def test_tokens_are_those_of_section_2_1():
    tokens = Tokenizer(TOKEN).feed("J.R. Lee's Ph.D. cost $3.50, well-spent!", True)
    assert " ".join(t.text for t in tokens) == "J.R . Lee 's Ph.D . cost $ 3.50 , well - spent ! "


def test_a_window_has_half_its_tokens_on_each_side():
    text = 'He said "go." She went'
    found = Windows(3, 3).feed(text, True)
    assert [key.text for key in found.keys] == ["said", '"', "go", '"', "She", "went"]
    assert [text[:offset] for offset in found.offsets] == ['He said "go."', text]


def test_descriptors_follow_sections_2_1_and_2_3():
    assert described(Key("adult")) == {"noun": 24 / 26, "modifier": 2 / 26}
    half = {"noun": 12 / 26, "modifier": 1 / 26, "proper noun": 0.5}
    assert described(Key("Adult", False, True)) == {**half, "capital": 1, "follows mark": 1}
    unknown = dict.fromkeys(CATEGORIES, 0.1 / 17) | {"proper noun": 0.9, "capital": 1}
    assert described(Key("Zorg")) == unknown
    assert described(Key("'s")) == {"possessive": 1}
    assert described(Key()) == {}


@pytest.mark.parametrize(
    ("source", "expected"), [("list", "j.r mr j co"), ("lexicon", "j.r co"), ("none", "j.r")]
)
def test_sources_of_abbreviations(source, expected):
    words = ["j.r", "mr", "j", "co", "adult"]
    found = [w for w in words if "abbreviation" in described(Key(w, True), abbreviations=source)]
    assert found == expected.split()


@pytest.mark.parametrize("categories", CATEGORISATIONS)
def test_every_categorisation_is_a_distribution(categories):
    rows = Descriptors(KNOWN, categories)([Key(w) for w in ("adult", "Adult", "Zorg", ",", "7")])
    assert rows[:, :-2].sum(axis=1) == pytest.approx(1)


def test_only_the_last_mark_of_a_sentence_is_a_boundary():
    document = Document.join(['Mr. Lee said "no."', "Wait . . .", "Title", "Why?", "End"])
    labels = training.make_items([document], Descriptors(KNOWN), Settings()).labels
    assert labels.tolist() == [False, True, False, False, True, True]


def test_an_epoch_is_one_step_of_batch_back_propagation(items):
    start = training.export_weights(training.build_network(120, 2, np.random.default_rng(0)))
    run = training.descend(items, items, Settings(max_epochs=1), np.random.default_rng(0))
    hidden = 1 / (1 + np.exp(-items.rows @ start["hidden.W"].T - start["hidden.b"]))
    output = 1 / (1 + np.exp(-hidden @ start["output.W"].T - start["output.b"]))
    delta = (output - items.labels[:, None]) * output * (1 - output)
    inner = delta @ start["output.W"] * hidden * (1 - hidden)
    for name, gradient in {"output.W": delta.T @ hidden, "hidden.W": inner.T @ items.rows}.items():
        assert run.network.weights[name] == pytest.approx(start[name] - 0.08 * gradient, abs=1e-5)


def test_numpy_and_thinc_agree(items):
    network = training.build_network(120, 3, np.random.default_rng(1))
    ours = Network(training.export_weights(network), 120, 3)(items.rows)
    assert ours == pytest.approx(network.predict(items.rows)[:, 0], abs=1e-5)


def test_training_keeps_the_weights_of_the_least_cross_error(items):
    cross = items[300:]
    cross = replace(cross, labels=cross.labels ^ (np.arange(100) % 4 == 0))  # so that it rises soon
    runs = [
        training.descend(items[:300], cross, Settings(max_epochs=n), np.random.default_rng(0))
        for n in (3, 300)
    ]
    assert 3 < runs[1].epochs < 300
    error = np.square(runs[1].network(cross.rows) - cross.labels).sum() / 2
    assert runs[0].cross_error > runs[1].cross_error == pytest.approx(error, rel=1e-4)


def test_a_collapse_is_detected(items):
    blind = replace(items, inputs=items.inputs * 0)  # all it can learn is the commoner class
    with pytest.raises(training.CollapseError, match="nearly every mark one label"):
        training.fit(blind[:300], blind[300:], Settings(max_epochs=20))


def test_a_collapsed_run_is_started_again(documents, lexicon, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(training, "has_collapsed", lambda *_: next(verdicts))
    with pytest.warns(UserWarning, match="1 of 2 training runs collapsed"):
        model = papers.train("palmer-hearst", documents, lexicon, max_epochs=5)
    assert model.card["palmer-hearst"]["collapses"] == 1


def test_the_same_seed_gives_the_same_model(documents, lexicon, models):
    again = papers.train("palmer-hearst", documents, lexicon, max_epochs=400)
    assert again.files == models["palmer-hearst"].files


def test_variants_are_saved_with_the_model(documents, lexicon):
    settings = {"context": 3, "left": 1, "categories": "fine", "extras": ["abbreviation"]}
    model = papers.train("palmer-hearst", documents, lexicon, max_epochs=300, **settings)
    assert len(Splitter(model=model).split("We met Mr. Lee at home. He was well.")) == 2


def test_a_users_abbreviations_join_the_list(models):
    text, model = "They spoke with Zq. Anderson about the plan.", models["palmer-hearst"]
    assert len(Splitter(model=model).split(text)) == 2
    assert Splitter(model=model, abbreviations=["Zq."]).split(text) == [text]
