"""The model of pauses, its recipe and its benchmark."""

import json

import numpy as np
import pytest

from benchmarks import pauses as benchmark
from corpora import timed
from corpora.timed import Call
from recipes import pauses as recipe
from spacy_sbd import Splitter, bundled
from spacy_sbd.transcripts.timings.pauses import CARD, Timing, pause_model, quietness
from tests.transcripts.conftest import SPOKEN


def spoken(sentences, pause=0.8, pace=1.0, seed=0):
    """A call in which words last as long as their letters say, and sentences end in a pause."""
    random = np.random.default_rng(seed)
    words = " ".join(sentences).split()
    stops = np.isin(np.arange(len(words)) + 1, np.cumsum([len(s.split()) for s in sentences]))
    lengths = np.array([0.04 + 0.06 * len(word) for word in words])
    lengths *= pace * random.uniform(0.85, 1.15, len(words)) * (1 + 0.3 * stops)
    steps = lengths + pause * stops
    starts = np.cumsum(steps) - steps
    return Call(words, starts, starts + lengths, stops, np.zeros(len(words), int))


def timing(call):
    return Timing(call.starts, call.ends, np.array(list(map(len, call.words))), call.speakers)


def test_the_same_silence_says_more_in_fast_speech():
    fast, slow = (spoken(SPOKEN, 0.3, pace) for pace in (0.6, 1.6))
    logits = [pause_model().logits(timing(call))[call.stops][:-1] for call in (fast, slow)]
    assert (logits[0] > logits[1]).all()


def test_each_speaker_is_judged_by_their_own_pace():
    first = spoken(SPOKEN[:3], 0.3)

    def quiet(pace, speaker):
        """For the first speaker's words, when speech of this pace follows."""
        starts, ends, sizes, speakers = timing(spoken(SPOKEN, 0.3, pace))
        second = starts + first.ends[-1] + 1, ends + first.ends[-1] + 1, sizes, speakers + speaker
        both = Timing(*map(np.concatenate, zip(timing(first), second, strict=True)))
        return quietness(both)[: len(first.words) - 1]

    assert quiet(0.6, 1) == pytest.approx(quiet(1.6, 1), abs=0.01)
    assert quiet(0.6, 0) != pytest.approx(quiet(1.6, 0), abs=0.05)


def test_pauses_count_only_as_far_as_they_go_with_the_text():
    call = spoken(SPOKEN * 10)
    agreeing, unrelated = (np.roll(call.stops, by) * 0.7 + 0.02 for by in (0, 3))
    assert pause_model().evidence(timing(call), agreeing)[call.stops][:-1].min() > 1
    assert np.abs(pause_model().evidence(timing(call), unrelated)).max() < 0.1


@pytest.mark.parametrize("share", [None, 0, 1], ids=["gaps", "in the next word", "in the last"])
def test_pauses_settle_what_the_words_leave_open(share):
    sentences = [*SPOKEN[:5], "we stayed at home", "all day it rained", *SPOKEN[5:]]
    call, splitter = spoken(sentences), Splitter()
    wrong = (benchmark.stops(splitter, timed.untimed(call)) != call.stops).sum()
    call = call if share is None else timed.abutting(call, share)
    found = benchmark.stops(splitter, call)
    assert not (found & ~call.stops).any()
    assert (found != call.stops).sum() < wrong


def test_times_alone_cut_a_language_without_a_word_network():
    sentences = ["wir waren den ganzen tag im haus", "es hat sehr lange geregnet", "dann kam sie"]
    found = Splitter("xx").split_timed(spoken(sentences).result())
    assert [sentence.text for sentence in found] == sentences


def test_the_recipe_learns_what_a_pause_means():
    calls = [spoken(SPOKEN * 2, seed=seed) for seed in range(5)]
    pauses = recipe.train(calls[1:], bundled.load("en"))
    assert timed.f1(calls[:1], [pauses.logits(timing(calls[0])) > 0]) > 95


def test_the_regression_finds_the_weights_that_made_the_labels():
    random = np.random.default_rng(0)
    rows = random.normal(size=(5000, 2))
    labels = random.logistic(size=5000) < rows @ [1.5, -0.5]
    assert recipe.regression(rows, labels) == pytest.approx([1.5, -0.5], abs=0.15)


def test_the_card_credits_the_corpus():
    card = json.loads(CARD.read_text("utf-8"))
    assert [(s["name"], s["licence"]) for s in card["sources"]] == [(timed.ALIGNED, "CC BY-SA 4.0")]


def test_ends_are_carried_over_to_misheard_words():
    places = timed.counterparts(list("abcdexyzhijkln"), list("abcdefghijklmn"))
    assert places.tolist() == [0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 12, 13]


def test_an_interview_is_read_without_its_notes():
    spans = [
        ("Mm", 1),
        ("-hmm. (", None),
        ("laughs", 2),
        (") I... ", None),
        ("left", 3),
        ("?", None),
    ]
    spans = [{"value": text} | ({"ts": at, "endTs": at + 1} if at else {}) for text, at in spans]
    call = timed._interview(json.dumps({"monologues": [{"speaker": 0, "spans": spans}]}))
    assert (call.words, call.stops.tolist()) == (["mm-hmm", "i", "left"], [True, False, True])
    assert timed.only_timed(call).words == ["left"]


def test_the_benchmark_reports_the_gain():
    call = spoken([*SPOKEN, "we stayed at home", "all day it rained"])
    report = benchmark.measure({benchmark.EARNINGS: [call]})
    with_times, without = (report.results[benchmark.EARNINGS][row] for row in ("as given", "none"))
    assert report.targets[0].measured == with_times - without > 0
