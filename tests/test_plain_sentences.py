"""Short everyday sentences that no model has seen, which a regular expression gets right."""

import unicodedata
from functools import cache

import pytest

from benchmarks.languages import plain_documents
from spacy_sbd import Splitter, bundled

CODES = [code for code in bundled.languages() if code != bundled.GENERAL]


@cache
def wrong(code):
    splitter = Splitter(code)
    return [d.text for d in plain_documents(code) if splitter.split(d.text) != d.sentences()]


@pytest.mark.parametrize("code", CODES)
def test_at_most_one_pair_in_a_hundred_is_wrong(code):
    assert len(wrong(code)) <= len(plain_documents(code)) / 100, wrong(code)


def test_at_most_one_pair_in_a_thousand_is_wrong_over_all_languages():
    pairs = sum(len(plain_documents(code)) for code in CODES)
    assert sum(len(wrong(code)) for code in CODES) <= pairs / 1000


@pytest.mark.parametrize("code", CODES)
def test_no_model_has_seen_them(code):
    examples = (bundled.DATA / code / "examples").iterdir()
    seen = {line for path in examples for line in path.read_text("utf-8").splitlines()}
    assert seen.isdisjoint(document.sentences()[0] for document in plain_documents(code))


@pytest.mark.parametrize("code", ["cs", "el", "fr", "hi", "ja", "ko", "vi", "yo"])
def test_composed_and_decomposed_accents_give_the_same_sentences(code):
    splitter = Splitter(code)
    for document in plain_documents(code):
        found = splitter.split(unicodedata.normalize("NFD", document.text))
        assert found == [unicodedata.normalize("NFD", s) for s in splitter.split(document.text)]
