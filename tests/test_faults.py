"""Kinds of fault that were met in real English documents. The inputs are model-written."""

import json
from collections import Counter
from pathlib import Path

import pytest

import spacy_sbd


def outcomes(name):
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").split("\n")[:-1]
    cases = [case for case in map(json.loads, lines) if case["lang"] == "en"]
    return [(case["kind"], spacy_sbd.split(case["text"]) == case["sentences"]) for case in cases]


@pytest.mark.parametrize("name", ["faults.jsonl", "more-faults.jsonl"])
def test_nine_in_ten_pass(name):
    found = outcomes(name)
    assert sum(passed for _, passed in found) >= 0.9 * len(found)


def test_no_kind_fails_altogether():
    passes = Counter()
    for kind, passed in outcomes("more-faults.jsonl"):
        passes[kind] += passed
    assert min(passes.values()) > 0, passes


SUBJECTS = ["She", "The clerk", "Nobody", "Our neighbour", "Okafor", "It"]
WORDS = ["harbour", "yesterday", "quickly", "agreed", "Lisbon", "blorvian"]


@pytest.mark.parametrize("mark", [".", "?", "!", '."', ".)"])
@pytest.mark.parametrize("gap", [" ", "  ", "\n"])
def test_a_mark_between_an_ordinary_word_and_a_common_opener_ends_a_sentence(mark, gap):
    opening = {'"': '"', ")": "("}.get(mark[-1], "")
    for word in WORDS:
        for subject in ["The clerk", "Our neighbour", "They"]:
            pair = [f"{opening}We wrote down {word}{mark}", f"{subject} kept the page."]
            assert spacy_sbd.split(gap.join(pair)) == pair


@pytest.mark.parametrize("subject", SUBJECTS)
def test_speech_that_ends_a_sentence_is_parted_from_the_next(subject):
    for cry in ["Run!", "Why?", "Not now!"]:
        pair = [f'Tomas shouted: "{cry}"', f"{subject} did not move."]
        assert spacy_sbd.split(" ".join(pair)) == pair


def test_no_line_break_between_small_letters_breaks_a_sentence():
    sentence = (
        "The second method fits a separate curve to each group of patients and then compares "
        "the areas under those curves with a test that needs no further assumption."
    )
    words = sentence.split()
    for first in range(4, len(words)):
        for second in range(first + 1, len(words)):
            lines = (words[:first], words[first:second], words[second:])
            text = "\n".join(map(" ".join, lines))
            assert spacy_sbd.split(text) == [text]
