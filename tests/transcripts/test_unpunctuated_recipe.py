import re

import numpy as np
import pytest

from benchmarks import restoring as report
from corpora import podcasts
from corpora.sources import Sources
from recipes.unpunctuated import text
from recipes.unpunctuated.languages import text as languages
from spacy_sbd import bundled
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import examples
from spacy_sbd.training.transcripts.examples import Examples, Source
from spacy_sbd.training.transcripts.network import Inputs, import_weights, rounded
from spacy_sbd.training.transcripts.spelling import PARTED, spell
from spacy_sbd.transcripts.affixes import Affixes


def test_edited_text_is_cut_by_a_pattern():
    said = "MR. LEE:  Dr. J. Smith left the U.S. It 's true... Is it?  (Laughter.)  So... yes."
    expected = ["Dr. J. Smith left the U.S.", "It's true...", "Is it?", "So... yes."]
    assert list(podcasts.sentences_of(said)) == expected


def test_the_bundled_card_credits_what_the_recipe_reads():
    sources = Sources()
    used = {name for part in text.PARTS.values() for name in text.names(sources, part)}
    *public, teacher = bundled.load("en").card["unpunctuated"]["data"]
    assert {name for entry in public for name in entry["name"].split(", ")} == used
    assert {sources.row(name)["use"] for name in used} == {"ship"}
    assert teacher["licence"] == "Apache-2.0"


def test_held_back_episodes_are_not_trained_on():
    class Episodes(Sources):
        def text(self, name):
            return "\n\n".join(f"This is episode {number}." for number in range(70))

    sources = Episodes()
    held = {
        d.text
        for which in (podcasts.TEST, podcasts.DEV)
        for d in podcasts.held_back(sources, which)
    }
    trained = set(text._read(sources, "en/raw-podcast-talk.txt.xz", True))
    assert (len(held), len(trained), len(held | trained)) == (5, 65, 70)


def test_the_report_scores_each_kind():
    gold = Document.join(["Well, I saw Ann, Bo and Cy.", "Did you?", "No."])
    found = report.reading(["Well, I saw Ann bo and cy.", "Did you.", "No."])
    assert report.restoring_scores([gold], lambda text: found) == {
        "ends": 100,
        "commas": 66.7,
        "question marks": 0,
        "capitalised words": 80,
        "names": 50,
    }


@pytest.mark.slow
def test_a_stopped_student_goes_on_to_the_same_weights(spoken, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch", reason="the recipe needs PyTorch")
    pytest.importorskip("transformers", reason="the recipe needs transformers")
    from recipes.unpunctuated import labels, steps, student

    monkeypatch.setattr(steps, "_EVERY", -1)
    monkeypatch.setattr(student, "BATCH", 128)
    supply, random = Examples([Source(spoken)]), np.random.default_rng(0)
    entries = supply.entries(1)
    supply.describe(bundled.load("en").lexicon, entries)
    taught = random.integers(-30, 30, (50, len(labels.SCALES)), np.int8)
    known = random.standard_normal((len(entries) + 1, 8), np.float32)
    known[0] = 0

    def distil(name):
        return student.distil(supply, taught, known, steps.Budget(4), 0, tmp_path / name)

    whole, rate = distil("whole.pt"), student.rate
    monkeypatch.setattr(student, "rate", lambda share: rate(share) / (share != 0.5))
    with pytest.raises(ZeroDivisionError):
        distil("parts.pt")
    monkeypatch.setattr(student, "rate", lambda share: rate(share) / (share >= 0.5))
    weights = distil("parts.pt").weights()
    assert all(np.array_equal(weights[name], values) for name, values in whole.weights().items())

    inputs: Inputs = supply.batch(128, random).inputs
    stored = rounded(weights, student.REACHES, len(entries), [])
    logits = import_weights(stored, len(entries), random).predict(inputs)
    with torch.no_grad():
        assert np.abs(whole(inputs).numpy()[:, : logits.shape[1]] - logits).max() < 0.1


def test_old_books_get_todays_spelling():
    types = {}
    old = spell(["Daß er muß, sagt Maß."] * 9, PARTED, types)
    new = spell(["Dass er das Maß halten muss."] * 9, PARTED, types)
    spelt = {"raw-plays": old, "raw-bundestag": new}
    languages.respell(types, spelt)
    found = [list(types)[word] for word in spelt["raw-plays"].words[:5]]
    assert found == ["Dass", "er", "muss", "sagt", "Maß"]


def test_no_language_learns_from_what_it_is_measured_on():
    sources = Sources()
    for code in languages.SHARES:
        names = languages.names(sources, code)
        assert {sources.row(name)["use"] for name in names} == {"ship"}
        assert not re.search("ntrex|guide|news.txt.gz|coser|diabla|zh_hk", " ".join(names))


@pytest.mark.slow
@pytest.mark.parametrize("characters", [False, True])
def test_a_shared_network_is_written_as_it_was_trained(characters, spoken, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch", reason="the recipe needs PyTorch")
    from recipes.unpunctuated.languages import network, tables
    from recipes.unpunctuated.steps import Budget

    monkeypatch.setattr(network, "BATCH", 800)
    sentences = ["我们明天去北京大学。", "你们去北京吗？"] if characters else spoken
    endings = ["北京", "去北京"] if characters else ["g", "ng", "ing", "ning", "e"]
    affixes = Affixes([] if characters else ["th", "gard"], endings, characters)
    supply, random = Examples([Source(sentences)], characters), np.random.default_rng(0)
    entries = supply.entries(1, composed=True)[:20]
    supply.describe(bundled.load("en").lexicon, entries, 0.001, affixes)
    known = 8 * random.standard_normal((2, len(entries) + 1 + affixes.size, 8), np.float32)
    shared = network.Shared([tables.Table(entries, affixes, own) for own in known])
    both = [(0, supply, 1), (1, supply, 1)]
    network.train(shared, network.SHARED, lambda _: both, Budget(4), 0, tmp_path / "a.pt")
    complete = 0 if characters else len(entries)
    stored = rounded(shared.alone(1).weights(), network.REACHES, complete, []) | affixes.stored()
    monkeypatch.setattr(examples, "_STEMLESS", 0)
    inputs = supply.batch(200, random).inputs
    logits = import_weights(stored, len(entries), random).predict(inputs)
    with torch.no_grad():
        assert np.abs(shared([(1, inputs)]).numpy()[:, : logits.shape[1]] - logits).max() < 0.1
        assert np.abs(shared([(0, inputs)]).numpy()[:, : logits.shape[1]] - logits).max() > 0.1
