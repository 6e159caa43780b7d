"""Small inputs that each stand for a kind of fault. They are model-written and model-labelled."""

import json
from pathlib import Path

import pytest

from spacy_sbd import Splitter

LINES = Path(__file__).with_name("markup-faults.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_the_clean_text(case):
    found = Splitter(case["lang"]).sentences(case["text"], case["format"])
    assert [sentence.text for sentence in found] == case["sentences"]
