import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_sbd import ModelError, Splitter, bundled, papers
from spacy_sbd.model import PUNCTUATED, Model
from spacy_sbd.pipeline.corpus import make_example
from spacy_sbd.pipeline.gold import read_gold
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.synthesis import read_examples

NAME = "prior_pos_sbd"
TINY = Path(__file__).parents[1] / "data" / "format-1" / "model"
# A convention that no bundled model has: only "?" ends a sentence.
SENTENCES = ["It rained. We left. Did you stay?", "They ran. She hid. Was he there?", "No. Yes."]
DOCUMENT = Document.join(SENTENCES)


def make(settings=None, **config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, config=config)
    nlp.config["initialize"]["components"][NAME] = settings or {}
    return nlp


def train(nlp, document=DOCUMENT, steps=40, optimizer=None):
    examples = [make_example(nlp, document)]
    optimizer = nlp.initialize(lambda: examples, sgd=optimizer or Adam(0.003))
    return [nlp.update(examples, sgd=optimizer)[NAME] for _ in range(steps)]


def sentences(nlp, text=DOCUMENT.text):
    return [sentence.text for sentence in nlp(text).sents]


def model(nlp):
    return nlp.get_pipe(NAME).splitter.model


def example(nlp, words, starts, text=None):
    reference = Doc(nlp.vocab, words=words, sent_starts=starts)
    return Example(nlp.make_doc(text or reference.text), reference)


@pytest.mark.parametrize("scratch", [False, True])
def test_it_overfits_and_keeps_what_it_learned(scratch, tmp_path):
    nlp = make({"scratch": scratch})
    assert sentences(nlp) != SENTENCES
    losses = train(nlp)
    assert losses[-1] < losses[0] / 5
    nlp.to_disk(tmp_path)
    copies = (
        spacy.load(tmp_path),
        make().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    )
    assert [sentences(one) for one in (nlp, *copies)] == [SENTENCES] * 4
    assert sentences(make()) != SENTENCES  # the bundled model is as it was
    card = model(nlp).card["punctuated"]
    assert (len(card["data"]) == 1) == scratch and "scores" not in card


@pytest.mark.slow
def test_it_does_not_forget_ordinary_text():
    def errors(splitter):
        ordinary = read_examples("en")[1]
        return sum(len({end for _, end in splitter.spans(d.text)} ^ set(d.ends)) for d in ordinary)

    nlp = make()
    lesson = Document.join(["They met Boat. Smith at the pier.", "it rained.", "we left."])
    train(nlp, lesson, steps=100, optimizer=Adam(0.001))
    assert sentences(nlp, lesson.text) == lesson.sentences() != sentences(make(), lesson.text)
    assert errors(nlp.get_pipe(NAME).splitter) < 1.5 * errors(Splitter())


def test_training_goes_on_after_pickling():
    nlp = make()
    train(nlp, steps=1)
    nlp = pickle.loads(pickle.dumps(nlp))
    train(nlp)
    assert sentences(nlp) == SENTENCES


@pytest.mark.parametrize("scratch", [False, True])
def test_initializing_without_gold_keeps_the_weights(scratch):
    nlp = make({"scratch": scratch})
    nlp.initialize()
    assert model(nlp).files == bundled.load("en").files


def test_the_registered_architecture_sets_the_size():
    network = {"@architectures": "spacy_sbd.WindowNetwork.v1", "embedding": 8, "hidden": 16}
    nlp = make({"scratch": True, "network": network})
    train(nlp, steps=100, optimizer=Adam(0.01))
    assert sentences(nlp) == SENTENCES
    assert len(model(nlp).files[PUNCTUATED]) < len(bundled.load("en").files[PUNCTUATED]) / 4
    with pytest.raises(ValueError, match="needs scratch"):
        train(make({"network": network}))


def test_a_tagged_corpus_is_added_to_the_lexicon(tmp_path):
    (tmp_path / "tagged.txt").write_text("The/DT zorblax/NN fell/VBD ./.\n")
    nlp = make({"lexicon": str(tmp_path / "tagged.txt")})
    train(nlp, steps=1)
    assert model(nlp).lexicon.tags("zorblax") == {"noun": 1}
    assert len(model(nlp).lexicon) == len(bundled.load("en").lexicon) + 1


def test_averaged_weights_are_used_only_within_use_params():
    nlp, optimizer = make(), Adam(0.003, use_averages=True)
    train(nlp, steps=5, optimizer=optimizer)
    latest = model(nlp).files[PUNCTUATED]
    with nlp.use_params(optimizer.averages):
        assert model(nlp).files[PUNCTUATED] != latest
    assert model(nlp).files[PUNCTUATED] == latest


def test_the_weights_change_only_when_the_optimizer_steps():
    nlp = make()
    examples, before = [make_example(nlp, DOCUMENT)], model(nlp).files[PUNCTUATED]
    nlp.update(examples, sgd=False)
    assert model(nlp).files[PUNCTUATED] == before
    nlp.get_pipe(NAME).update(examples, sgd=Adam(0.01))
    assert model(nlp).files[PUNCTUATED] != before


def test_examples_without_gold_or_candidates_teach_nothing():
    nlp = make()
    examples = [Example.from_dict(nlp.make_doc(text), {}) for text in ("", "It fell. We left.")]
    examples.append(example(nlp, ["no", "mark"], [1, -1]))
    assert nlp.update(examples) == {NAME: 0}


def test_an_unknown_start_is_neither_taught_nor_scored():
    nlp = make()
    words = ["It", "rained", ".", "We", "left", "."]
    unknown, denied = (example(nlp, words, [1, -1, -1, value, -1, -1]) for value in (0, -1))
    only_starts = example(nlp, words, [1, 0, 0, 0, 1, 0])
    assert nlp.evaluate([unknown])["boundary_f"] == 1
    assert nlp.evaluate([denied])["boundary_f"] == 0
    assert nlp.update([unknown], sgd=False)[NAME] == 0
    assert nlp.update([denied], sgd=False)[NAME] > 1
    assert nlp.update([only_starts], sgd=False)[NAME] > 1


def test_gold_is_placed_by_character_whatever_the_tokens_and_whitespace():
    nlp = make()
    words = ["The", "end", ".", "\n", "next", "one", ".", "e-mail", "me"]
    starts = [1, -1, -1, 1, -1, -1, -1, 1, -1]
    gold = read_gold(example(nlp, words, starts, "The end.next one.  e-mail me"))
    assert gold.document.sentences() == ["The end.", "next one.", "e-mail me"]
    with pytest.raises(ValueError, match="same text"):
        read_gold(example(nlp, words, starts, "Another text."))


def test_scores():
    nlp = make()
    gold = Document.join(["It rained.", "We left", "they stayed.", "The day ended."])
    scores = nlp.evaluate([make_example(nlp, gold)])
    del scores["speed"]
    assert {name: value for name, value in scores.items() if "token" not in name} == pytest.approx(
        {"boundary_p": 1, "boundary_r": 2 / 3, "boundary_f": 0.8}
        | {"sents_p": 2 / 3, "sents_r": 0.5, "sents_f": 4 / 7}
    )
    assert nlp.evaluate([Example.from_dict(nlp.make_doc("a b"), {})])["boundary_f"] is None


def test_gold_whitespace_may_lie_on_either_side():
    nlp = make()
    reference = nlp.make_doc("It rained.\n\nWe left.")
    reference[3].is_sent_start = True
    assert nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])["sents_f"] == 1


def test_the_reader_keeps_a_start_inside_a_token():
    found = make_example(spacy.blank("en"), Document(" The end.next one\n", (9, 17)))
    assert found.reference.text == found.predicted.text
    assert [s.text for s in found.reference.sents] == [" The end.", "next one\n"]


SPOKEN = Document.join(["red green blue over", "green red over", "blue blue red green over"] * 8)


@pytest.mark.slow
def test_the_network_for_transcripts_is_updated_and_saved(tmp_path):
    nlp = make(mode="unpunctuated")
    assert sentences(nlp, SPOKEN.text) != SPOKEN.sentences()
    train(nlp, SPOKEN, steps=60, optimizer=Adam(0.001))
    nlp.to_disk(tmp_path)
    for one in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert one.evaluate([make_example(one, SPOKEN)])["boundary_f"] > 0.9
    assert model(nlp).files[PUNCTUATED] == bundled.load("en").files[PUNCTUATED]


def test_initializing_makes_a_network_for_transcripts_if_there_is_none():
    nlp = make(mode="unpunctuated", model=str(TINY))
    examples = [make_example(nlp, SPOKEN)]
    with pytest.raises(ModelError, match="no part for transcripts"):
        nlp.update(examples)
    train(nlp, SPOKEN, steps=2, optimizer=Adam(0.001))
    assert nlp.evaluate(examples)["boundary_f"] > 0.9


def test_a_paper_s_model_runs_and_saves_but_is_not_updated(tmp_path):
    document = Document.join(["The dog left.", "She met Dr. Lee on Monday."] * 20)
    trained = papers.train("palmer-hearst", [document], Model.load(TINY).lexicon)
    nlp = make()
    nlp.get_pipe(NAME).use_model(trained)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert model(loaded).files == trained.files
    assert sentences(loaded, document.text) == Splitter(model=trained).split(document.text)
    with pytest.raises(ModelError, match="frozen_components"):
        train(loaded)
