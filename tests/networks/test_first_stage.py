"""The first stage: what it settles, and how labels change that."""

import numpy as np
import pytest

from corpora.pretraining import counted, train_network
from spacy_sbd import Splitter, bundled
from spacy_sbd.core.scan.recording import RecordingScanner
from spacy_sbd.core.schema.candidates import Kind
from spacy_sbd.core.schema.first_stage import AXES, SETTLED, SHAPE
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.model import PUNCTUATED
from spacy_sbd.networks.margins import plain_margins
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.punctuated import first_stage
from spacy_sbd.training.punctuated.examples import make_examples
from spacy_sbd.training.punctuated.fit import open_network, pack_network, predict
from spacy_sbd.training.synthesis import example_documents


def with_output(bias):
    """English with a network that says the same of every candidate."""
    network = open_network(None)
    output = network.get_ref("output")
    output.set_param("W", output.get_param("W") * 0)
    output.set_param("b", np.array([bias], np.float32))
    return bundled.load("en").replace({PUNCTUATED: pack_network(network)})


@pytest.fixture(scope="module")
def model():
    return with_output(0)


def examples_of(model, documents):
    return make_examples(documents, model.describer, scan_rules(model, Options()))


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("We went home. Then", ("period", "running", "cased", "word", "opener")),
        ("ask Mrs. Zqvark", ("period", "running", "careless", "title", "unknown capitalised")),
        ('"Why?" she', ("closed question", "early", "cased", "capitalised word", "lower")),
        ("we saw (all 12. 13", ("period", "bracketed", "no capitals", "small number", "numeral")),
        (
            "PRICES FALL IN THE\n- b",
            ("line break", "early, at a line's end", "shouted", "capitalised word", "marker"),
        ),
    ],
)
def test_cells(model, text, cell):
    (found,) = examples_of(model, [Document(text, ())]).cells[-1:]
    named = [
        values[at] for values, at in zip(AXES.values(), np.unravel_index(found, SHAPE), strict=True)
    ]
    assert tuple(named) == cell


def test_no_network_can_overrule_a_plain_end():
    sentences = ["The tide went out.", 'A boy shouted: "Look!"', "We walked on the sand.", "Why?"]
    assert Splitter(model=with_output(-100)).split(" ".join(sentences)) == sentences


def test_no_network_can_cut_what_plainly_goes_on():
    text = "Mr. Lee checked the misc. items that were kept\nin the U.S. office."
    assert Splitter(model=with_output(100)).split(text) == [text]


def test_a_cell_opens_when_enough_labels_contradict_it(model):
    text = "We went home. Then we slept."
    usual, unusual = Document(text, (13, 28)), Document(text, (28,))
    for contrary, stays in ((1, True), (20, False)):
        examples = examples_of(model, [usual] * 100 + [unusual] * contrary)
        for margins in (
            first_stage.opened(plain_margins(), examples),
            counted(examples),
        ):
            assert (margins.ravel()[examples.cells[0]] >= SETTLED) == stays


def test_training_and_both_ways_of_predicting_agree(model):
    documents = example_documents(model.language, 300, 0)
    examples = examples_of(model, documents)
    network = train_network(examples, epochs=6, batch_size=64)
    trained = model.replace({PUNCTUATED: pack_network(network)})
    predicted = predict(network, examples)
    assert np.mean((predicted > 0.5) == examples.labels) > 0.95
    text = "\n\n".join(document.text for document in documents[:40])
    _, probabilities, kinds = Splitter(model=trained, mode="punctuated").score(text)
    judged = [p for p, kind in zip(probabilities, kinds, strict=True) if kind != Kind.AT_STRUCTURE]
    assert judged == trained.scorer(
        RecordingScanner(scan_rules(trained, Options())).feed(text, True).keys
    )
    unlabelled = examples_of(trained, [Document(text, ())])
    assert predict(network, unlabelled) == pytest.approx(judged, abs=0.04)
