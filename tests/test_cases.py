"""Hard English cases, model-written and model-labelled after public bug reports."""

import json
from pathlib import Path

import pytest

import spacy_sbd

#: The ids of cases that the bundled model gets wrong.
KNOWN_MISSES: set[str] = set()


def read(name):
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def split(case):
    options = {"mode": "unpunctuated"} if case["kind"] == "unpunctuated" else {}
    return spacy_sbd.split(case["text"], **options)


def parameter(case):
    miss = pytest.mark.xfail(case["id"] in KNOWN_MISSES, reason="a known miss", strict=True)
    return pytest.param(case, id=case["id"], marks=miss)


@pytest.mark.parametrize("case", [parameter(case) for case in read("cases.jsonl")])
def test_case(case):
    assert split(case) == case["sentences"]


def test_most_of_the_held_out_cases_pass():
    """Their misses are not listed, so that nobody tunes on them."""
    cases = read("more-cases.jsonl")
    assert sum(split(case) == case["sentences"] for case in cases) >= 0.93 * len(cases)
