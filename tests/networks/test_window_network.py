import numpy as np
import pytest
from thinc.api import fix_random_seed

from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.core.scan.recording import RecordingScanner
from spacy_sbd.core.schema.keys import SLOTS
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.model import PUNCTUATED
from spacy_sbd.networks import window
from spacy_sbd.networks.architectures import build_window_network, export_weights, import_weights
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.punctuated.examples import make_examples
from spacy_sbd.training.punctuated.fit import fit, predict
from spacy_sbd.training.synthesis import read_examples


@pytest.fixture(scope="module")
def model():
    return bundled.load("en")


@pytest.fixture(scope="module")
def rules(model):
    return scan_rules(model, Options())


@pytest.fixture(scope="module")
def document():
    return Document.join(read_examples("en", "sentences-news")[0][:200])


def test_thinc_and_numpy_agree(model, rules, document):
    examples = make_examples([document], model.describer, rules)
    network = import_weights(arrays.unpack(model.files[PUNCTUATED]))
    in_numpy = model.scorer(RecordingScanner(rules).feed(document.text, True).keys)
    assert len(in_numpy) > 300
    assert predict(network, examples) == pytest.approx(in_numpy, abs=0.04)


def test_weights_survive_import_and_export(model):
    weights = arrays.unpack(model.files[PUNCTUATED])
    assert arrays.pack(export_weights(import_weights(weights))) == model.files[PUNCTUATED]


def test_a_probability_does_not_depend_on_its_batch(model, rules, document):
    keys = RecordingScanner(rules).feed(document.text, True).keys
    alone = window.WindowScorer(model.describer, model.scorer.network)
    singly = [alone(keys[at : at + len(SLOTS)])[0] for at in range(0, len(keys), len(SLOTS))]
    assert singly == window.WindowScorer(model.describer, model.scorer.network)(keys)


def test_the_table_of_embeddings_is_bounded(model, rules, monkeypatch):
    monkeypatch.setattr(window, "_CACHE_LIMIT", 100)
    scorer = window.WindowScorer(model.describer, model.scorer.network)
    for number in range(200):
        scorer(RecordingScanner(rules).feed(f"a{number} b{number}. C{number} d{number}", True).keys)
    assert scorer.borrow().known_keys <= 100 + len(SLOTS)


def test_a_new_network_learns_its_examples(model, rules, document):
    fix_random_seed(0)
    examples = make_examples([document], model.describer, rules)
    network = build_window_network()
    fit(network, examples, epochs=30, batch_size=64)
    assert np.mean((predict(network, examples) > 0.5) == examples.labels) > 0.97
    trained = model.replace({PUNCTUATED: arrays.pack(export_weights(network))})
    found = Splitter(model=trained).split(document.text)
    assert len(set(found) & set(document.sentences())) > 180
