import random

import numpy as np
import pytest

from benchmarks.scoring import score_sentences
from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.networks.word import ACTIVATION_SCALE, OUTPUTS
from spacy_sbd.training.corpus.document import CorpusError, Document
from spacy_sbd.training.transcripts import train_unpunctuated
from spacy_sbd.training.transcripts.examples import Examples, Source
from spacy_sbd.training.transcripts.network import Inputs, build_word_network, import_weights
from spacy_sbd.training.transcripts.spelling import as_transcript
from spacy_sbd.transcripts import UNPUNCTUATED, features
from spacy_sbd.transcripts.affixes import ENDING, Affixes
from spacy_sbd.transcripts.gaps import Gaps
from spacy_sbd.transcripts.network import word_model


def radio(count, seed):
    """Calls on a radio, where "over" ends a sentence."""
    chance = random.Random(seed)
    places = ["the bridge", "the north gate", "sector four", "the old mill", "base"]
    verbs = ["moving to", "holding at", "no sign of them at", "need fuel at"]
    return Document.join(
        f"{chance.choice(['the patrol', 'a truck', 'the boat'])} {chance.choice(verbs)} "
        f"{chance.choice(places)} over"
        for _ in range(count)
    )


def f1(model, document):
    found = Splitter(model=model, mode="unpunctuated").split(document.text)
    return score_sentences([document], [found]).f1


def calls(count, seed):
    """The same in a script without spaces."""
    chance = random.Random(seed)
    parts = ["巡逻队", "卡车", "3号船"], ["前往", "停在", "需要在"], ["大桥", "北门", "GPS基地"]
    return Document.join(("".join(map(chance.choice, parts)) + "完毕。" for _ in range(count)), "")


def assert_agrees_with_thinc(model, text):
    reader = word_model(model)
    words, _ = reader.units(0).feed(text, True)
    vocabulary, affixes = reader.network.vocabulary, reader.affixes
    rows, described, shapes, parts = features.describe(model.lexicon, vocabulary, words, affixes)
    if reader.characters:
        parts[:, ENDING] = affixes.of_run(list(map(features.composed_entry, words)))
    stored = arrays.unpack(model.files[UNPUNCTUATED])
    trained = import_weights(stored, len(vocabulary), np.random.default_rng(0))
    present = np.ones((len(words), 1), "f")
    logits = trained.predict(Inputs(rows, described, features.cases(shapes), present, parts))
    scores = Gaps(reader, OUTPUTS).feed(words, True) / ACTIVATION_SCALE
    assert np.abs(scores - logits).max() < 0.25
    assert np.abs(scores - logits).mean() < 0.05


def test_the_integer_network_agrees_with_thinc(transcript):
    assert_agrees_with_thinc(bundled.load("en"), f"{transcript} The Zyxw NATO 3.5 It ended")


@pytest.mark.parametrize("code", ["yue", pytest.param("xx", marks=pytest.mark.slow)])
def test_a_script_without_spaces_is_trained_by_its_characters(code):
    trained = train_unpunctuated(bundled.load(code), [calls(100, 0)])
    bare = as_transcript(calls(50, 1))
    assert " " not in bare.text
    assert f1(trained, bare) > 0.95
    assert_agrees_with_thinc(trained, f"{bare.text[:40]} {bare.text[40:80]}，鱼")


def test_gradients_match_differences(spoken):
    chance = np.random.default_rng(0)
    examples = Examples([Source(spoken)])
    entries = examples.entries(1)
    affixes = Affixes(["th", "gard"], ["e", "ing"], False)
    examples.describe(bundled.load("en").lexicon, entries, affixes=affixes)
    network = build_word_network(
        len(entries), chance, width=8, hidden=8, dropout=0, affixes=affixes
    )
    inputs, _, weights, _ = examples.batch(150, chance)
    network.begin_update(inputs)[1](weights)
    for layer in network.layers:
        for name in layer.param_names:
            values, gradient = layer.get_param(name), layer.get_grad(name)
            step = 0.002 * gradient / np.linalg.norm(gradient)
            sums = []
            for sign in (1, -1):
                layer.set_param(name, values + sign * step)
                sums.append((network.predict(inputs) * weights).sum(dtype=float))
            layer.set_param(name, values)
            assert sums[0] - sums[1] == pytest.approx(2 * (step * gradient).sum(), rel=0.05)


def test_fine_tuning_learns_and_does_not_forget(spoken):
    model, steps = bundled.load("en"), []
    tuned = train_unpunctuated(model, [radio(200, 0)], progress=lambda *step: steps.append(step))
    assert f1(model, radio(50, 1)) < 0.7 < 0.95 < f1(tuned, radio(50, 1))
    assert f1(tuned, Document.join(spoken)) >= f1(model, Document.join(spoken)) - 0.15
    assert [done for done, _, _ in steps] == list(range(1, steps[0][1] + 1))
    assert tuned.files["punctuated.npz"] == model.files["punctuated.npz"]
    assert tuned.card["unpunctuated"]["data"][:-1] == model.card["unpunctuated"]["data"]
    assert "scores" not in tuned.card["unpunctuated"]


def test_a_language_without_the_part_learns_from_punctuated_text():
    punctuated = Document.join(s.capitalize() + "." for s in radio(150, 0).sentences())
    trained = train_unpunctuated(bundled.load("fi"), [punctuated])
    assert f1(trained, radio(50, 1)) > 0.95


def test_the_seed_decides_the_weights():
    def train(seed):
        documents = [radio(60, 0)]
        model = train_unpunctuated(
            bundled.load("en"), documents, epochs=2, seed=seed, from_scratch=True
        )
        assert len(model.card["unpunctuated"]["data"]) == 1
        return model.files[UNPUNCTUATED]

    assert train(0) == train(0) != train(1)


def test_what_cannot_be_trained_is_refused():
    english = bundled.load("en")
    with pytest.raises(CorpusError, match="two sentences"):
        train_unpunctuated(english, [Document.join(["Hello.", "..."])])
    with pytest.raises(ValueError, match="epochs"):
        train_unpunctuated(english, [radio(5, 0)], epochs=0)
