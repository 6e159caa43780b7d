"""The mode "auto" leaves edited text as the mode "punctuated" has it, and finds transcripts."""

import pytest

from benchmarks import auto
from corpora import datasets, styles
from corpora.sources import Sources
from spacy_sbd import Splitter, bundled
from spacy_sbd.model import Model
from spacy_sbd.transcripts import UNPUNCTUATED, evidence, network
from spacy_sbd.transcripts.stretches import lacks_marks

CLAUSES = [
    "the tenant shall return the keys to the landlord within sixty days from the date on which the "
    "notice is delivered unless the parties have agreed in writing to a later date for the return",
    "a second valve arranged between the pump and the reservoir and configured to open when the "
    "pressure in the first chamber exceeds a value that is stored in the memory of the controller",
]
SENTENCE = (
    "The committee decided that the old bridge over the river would stay closed to heavy traffic "
    "until the engineers had finished their survey of the piers and the council had found the "
    "money to pay for the repairs that they recommend"
)
KEYWORDS = (
    "garden tools cheap seeds tomato plants organic compost greenhouse kits raised beds watering "
    "cans lawn care hedge trimmers fruit trees flower bulbs patio furniture bird feeders pest "
    "control soil testing pond pumps garden sheds fence panels outdoor lighting free delivery"
)
FORMS = ["{}", "{};", "{}; and", "{},", "- {}", "(b) {}", "Terms:\n\n1. {}\n2. Rent"]


@pytest.mark.parametrize("text", [*CLAUSES, SENTENCE, KEYWORDS, f"{KEYWORDS} " * 5])
def test_edited_text_is_left_alone_and_loads_no_word_network(text):
    model = Model(bundled.load("en").files)
    splitter, plain = Splitter(model=model), Splitter(mode="punctuated")
    for form in FORMS:
        for cased in (text, text.upper()):
            assert splitter.score(form.format(cased)) == plain.score(form.format(cased))
    assert model not in network._LOADED


@pytest.mark.parametrize("size", [1, 7, 200])
def test_a_stream_comes_to_the_same_verdicts(size, spoken, transcript):
    long = " and ".join(CLAUSES * 3)
    text = "\n\n".join([*CLAUSES, " ".join(spoken[:4]), f"{long};", SENTENCE, transcript, long])
    splitter = Splitter()
    stream = splitter.stream()
    found = [s for at in range(0, len(text), size) for s in stream.feed(text[at : at + size])]
    assert [*found, *stream.flush()] == splitter.split(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we left\n\nit was late", True),
        ("we met dr. lee", True),
        ('We left. "It was late."', False),
    ],
)
def test_speech_lacks_marks(text, expected):
    assert lacks_marks(text, Splitter(mode="punctuated").score(text), len(text.split())) is expected


def test_the_weights_fit_the_features():
    weights = evidence._weights()
    assert set(weights) == {*styles.LANGUAGES, evidence.SHARED}
    assert {rows.shape[1] for rows in weights.values()} == {len(evidence.FEATURES)}


def assert_few_are_cut(shares):
    assert shares.pop("sentences") >= 200
    assert max(shares.values()) <= auto.MOST_CHANGED, shares


@pytest.mark.slow
def test_contracts_and_patents(real_documents):
    assert_few_are_cut(auto.changed(auto.legal_documents(real_documents), "en"))


@pytest.mark.slow
def test_court_decisions(mirror):
    texts = [document.text for document in datasets.load(Sources(mirror), "scotus")]
    assert_few_are_cut(auto.changed(texts, "en"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "lang", [code for code in styles.LANGUAGES if (bundled.DATA / code / UNPUNCTUATED).exists()]
)
def test_each_language(mirror, lang):
    texts, speech = auto.held_back(Sources(mirror), lang)
    assert_few_are_cut(auto.changed(texts, lang))
    assert auto.found(speech, lang, auto.SHORT, 50)["lower case"] >= 0.85
    assert min(auto.found(speech, lang, auto.LONG, 10).values()) >= 0.9
