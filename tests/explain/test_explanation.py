"""`Splitter.explain`: its evidence and its plain text."""

import json
import re
from pathlib import Path

import pytest

from spacy_sbd import Splitter, arrays, bundled, papers
from spacy_sbd.model import PUNCTUATED
from spacy_sbd.networks.margins import MARGINS, plain_margins
from spacy_sbd.options import MODES
from spacy_sbd.training.corpus import read_documents
from tests import troublesome

TEXT = "We gave the old map to Mr. Smith on the boat. He was very glad to have it."
SPOKEN = (
    "thank you all for coming today we had a good year and i am proud of the team "
    "we will now take your questions the first one is about our costs "
) * 4


def by_slot(candidate):
    return {each.slot: each for each in candidate.evidence}


@pytest.mark.parametrize("mode", MODES)
def test_the_candidates_are_the_boundaries(mode):
    splitter = Splitter(mode=mode, t0=0.1, t1=0.9, max_length=200)
    for text in ["", " ", TEXT, *troublesome.texts(1, 25, size=25)]:
        explanation = splitter.explain(text)
        found = [(each.offset, each.probability, each.label) for each in explanation]
        assert found == splitter.boundaries(text)
        json.dumps([each.as_dict() for each in explanation], allow_nan=False)
        assert (str(explanation) + explanation.to_html()).encode()  # no lone surrogate is left


def test_priors_and_weights():
    title, end, last = Splitter().explain(TEXT)
    assert " ".join(each.text for each in title.evidence[:8]) == "old map to Mr . Smith on the"
    assert (title.weightiest.text, title.weightiest.slot) == ("Mr", "before 1")
    assert title.weightiest.weight < -1
    assert "title" in title.weightiest.notes[0]
    following = by_slot(end)["after 1"]
    assert (following.text, next(iter(following.priors))) == ("He", "pronoun")
    assert following.weight > 0
    assert sum(following.priors.values()) == pytest.approx(1, abs=0.05)
    assert (by_slot(end)["mark"].weight, by_slot(end)["mark"].priors) == (0, {})
    assert (last.evidence, last.weightiest, last.probability) == ((), None, 1)


def test_a_users_abbreviation_is_evidence():
    text = "We gave the map to Qzt. Smith on the boat."
    before = by_slot(Splitter().explain(text)[0])["before 1"]
    after = by_slot(Splitter(abbreviations={"Qzt.": "title"}).explain(text)[0])["before 1"]
    assert before.notes == ("not in the lexicon",)
    assert after.notes[0] == "abbreviation (title)"
    assert after.weight < before.weight


def test_weights_do_not_depend_on_the_rest_of_the_text():
    explanation = Splitter().explain(f"{TEXT}\n\n" * 150)  # more than one batch
    assert [each.evidence for each in explanation] == [e.evidence for e in explanation[:3]] * 150


@pytest.mark.parametrize("mode", ["auto", "unpunctuated"])
def test_a_transcript_is_weighed_by_rescoring(mode):
    gaps = [each for each in Splitter(mode=mode).explain(SPOKEN) if each.evidence]
    cuts = [each for each in gaps if each.label == "boundary"]
    assert len(cuts) > 3
    assert sum(each.weightiest is not None for each in cuts) > len(cuts) / 2
    for gap in gaps:
        last = by_slot(gap)["before 1"]
        assert SPOKEN[: gap.offset].endswith(last.text)
        assert last.priors


def test_a_papers_system_is_weighed_by_rescoring():
    documents = read_documents(Path(__file__).parents[2] / "assets/sample.txt")[:12]
    model = papers.train("stevenson-gaizauskas", documents, bundled.load("en").lexicon)
    splitter = Splitter(model=model)
    text = re.sub(r"[^\w\s]", "", " ".join(documents[0].sentences()[:2])).lower()
    explanation = splitter.explain(text)
    assert [each.offset for each in explanation] == [b.offset for b in splitter.boundaries(text)]
    cut = next(each for each in explanation if each.label == "boundary")
    assert cut.weightiest.priors
    assert "weights are not available" in str(explanation)  # for the unlikely gaps


def test_a_cut_for_length_says_so():
    cuts = [each for each in Splitter(max_length=40).explain(TEXT) if each.label == "boundary"]
    assert ["max_length" in each.reason for each in cuts] == [True, False, False]


def test_plain_text():
    explanation = Splitter().explain(TEXT + "\x1b[2J")
    text = str(explanation)
    assert "to Mr. ‖ Smith on" in text
    assert "no boundary, probability 0." in text
    assert "weighed most: before 1, against a boundary" in text
    assert "\x1b" not in text
    assert repr(explanation).startswith(f"<Explanation of {len(explanation)} candidates")


def test_the_first_stage_is_named_and_weighed():
    english = bundled.load("en")
    weights = {**arrays.unpack(english.files[PUNCTUATED]), MARGINS: plain_margins()}
    splitter = Splitter(model=english.replace({PUNCTUATED: arrays.pack(weights)}), marks=";")
    title, end, own, doubtful, _ = splitter.explain(
        TEXT[:-1] + "; we met in the U.S. Then we left."
    )
    assert ["plain case" in each.reason for each in (title, end, own, doubtful)] == [1, 1, 1, 0]
    assert [each.weightiest.text for each in (title, end, own)] == ["Mr", "He", ";"]
    assert by_slot(title)["before 3"].weight == 0
