"""Kinds of fault that were met in real documents. The inputs are model-written."""

import json
from collections import Counter
from pathlib import Path

import pytest

import spacy_sbd


def read(name):
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").split("\n")[:-1]
    return list(map(json.loads, lines))


def outcomes(name):
    cases = [case for case in read(name) if case["lang"] == "en"]
    return [(case["kind"], spacy_sbd.split(case["text"]) == case["sentences"]) for case in cases]


@pytest.mark.parametrize("name", ["faults.jsonl", "more-faults.jsonl"])
def test_nine_in_ten_pass(name):
    found = outcomes(name)
    assert sum(passed for _, passed in found) >= 0.9 * len(found)


def test_no_kind_fails_altogether():
    counts = Counter()
    for kind, passed in outcomes("more-faults.jsonl"):
        counts[kind] += passed
    assert min(counts.values()) > 0, counts


#: The lines of informal-faults.jsonl that the bundled models get wrong.
KNOWN_MISSES = {1, 2, 38, 44, 45, 46, 49, 51, 55, 69, 70, 71, 72, 73}


def informal(line, case):
    miss = pytest.mark.xfail(line in KNOWN_MISSES, reason="a known miss", strict=True)
    return pytest.param(case, id=f"{line}-{case['kind']}", marks=miss)


def passes(case):
    return spacy_sbd.split(case["text"], lang=case["lang"]) == case["sentences"]


@pytest.mark.parametrize(
    "case", [informal(*each) for each in enumerate(read("informal-faults.jsonl"), 1)]
)
def test_informal_and_specialised_text(case):
    assert passes(case)


def test_other_cases_of_those_kinds_pass_as_often():
    """Their misses are not listed, so that nobody tunes on them."""
    cases = read("more-informal-faults.jsonl")
    assert sum(map(passes, cases)) >= 0.8 * len(cases)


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


@pytest.mark.parametrize("lang", ["en", "de", "pt", "xx"])
@pytest.mark.parametrize("labels", [["7.", "8."], ["iv.", "v."], ["c.", "d."], ["(3).", "(4)."]])
@pytest.mark.parametrize("space", [" ", "\t"])
def test_a_marker_stays_with_its_item(lang, labels, space):
    items = [
        f"{label}{space}{words}" for label, words in zip(labels, ["Nails", "A saw"], strict=True)
    ]
    assert not set(labels) & set(spacy_sbd.split("\n".join(items), lang=lang))


def test_a_number_that_a_wrapped_sentence_ends_in_is_no_marker():
    pair = [
        "The terms of payment are set out in full in the second half of chapter\n4.",
        "They hold.",
    ]
    assert spacy_sbd.split(" ".join(pair)) == pair


@pytest.mark.parametrize("mark", ".!?")
def test_a_space_is_missing_after_a_closing_quote(mark):
    pair = [f'She answered "not today{mark}"', "Then she closed the door."]
    assert spacy_sbd.split("".join(pair)) == pair


def test_english_keeps_the_marks_of_a_script_that_it_quotes():
    sentences = ["The sign had two lines.", "入口は左です。", "靴を脱いでください。"]
    assert spacy_sbd.split("{} {}{}".format(*sentences)) == sentences
    assert spacy_sbd.split("".join(sentences[1:])) == sentences[1:]
