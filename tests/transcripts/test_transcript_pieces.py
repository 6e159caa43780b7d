"""However a text is cut into pieces, the detectors give the same candidates."""

import random

import numpy as np
import pytest

from spacy_sbd import Splitter
from spacy_sbd.engine.detection import Scored
from spacy_sbd.networks.word import ACTIVATION_SCALE
from spacy_sbd.transcripts.cuts import Lengths, count_lengths
from spacy_sbd.transcripts.network import word_model
from spacy_sbd.transcripts.reader import Transcript

JOINTS = [
    *(".", ". The ", ", ", "?", " Mr. ", " U.S. ", " The ", " I ", " - ", "，", "你好世界" * 9),
    *("\n", "\n\n", "\r\n", "\u2029", "\n```\n", "~~~", "\n| a | b |\n", "\xa0", " " * 3500),
    *('"', ' "', " (", ") ", " ‘", " `x y` ", " [a b](c d) ", "<a b=c d>", "😀", "\ufeff"),
    *("\ud800", "\0", " \u0307 ", "e\u0301" * 20, "y" * 3300, "a " * 160, "1 2 " * 100),
]


def in_pieces(detector, text, sizes):
    found, at = Scored([], [], []), 0
    while True:
        settled, size = detector.settled, next(sizes)
        new = detector.feed(text[at : at + size], at > len(text))
        assert all(offset >= settled for offset in new.offsets)
        found.extend(new)
        if at > len(text):
            return found
        assert settled <= detector.settled <= at + size
        at += size


@pytest.mark.parametrize("seed", range(80))
def test_any_pieces_give_the_same_candidates(seed, transcript):
    chance, words = random.Random(seed), transcript.split() * 3
    text = ""
    for _ in range(chance.randint(1, 8)):
        first, count = chance.randrange(100), chance.choice([0, 1, 3, 10, 35, 80, 200])
        text += " ".join(words[first : first + count]) + "".join(chance.choices(JOINTS, k=2))
    limit = chance.choice([None, None, None, 3, 20, 60, 400])
    splitter = Splitter(
        mode=chance.choice(["auto", "auto", "unpunctuated", "unpunctuated", "punctuated"]),
        t0=0,
        t1=chance.choice([0.5, 0.5, 0.2, 1]),
        keep_quotes=chance.random() < 0.3,
        keep_brackets=chance.random() < 0.3,
        line_breaks=chance.choice(["auto", "auto", "always", "never"]),
        max_length=limit,
    )
    whole = splitter.detector().feed(text, True)
    most = chance.choice([2, 8, 50, 900])
    assert in_pieces(splitter.detector(), text, iter(lambda: chance.randrange(most), -1)) == whole
    assert whole.offsets == sorted(set(whole.offsets))
    assert all(len(sentence) <= (limit or len(text)) for sentence in splitter.split(text))


def test_a_text_of_many_batches(unpunctuated, transcript):
    text = " ".join([transcript.title(), transcript, transcript] * 10)
    assert in_pieces(unpunctuated.detector(), text, iter(lambda: 700, 0)) == unpunctuated.score(
        text
    )


@pytest.mark.parametrize(
    ("options", "lag"),
    [
        ({"mode": "unpunctuated"}, 150),
        ({"mode": "auto"}, 450),
        ({"mode": "punctuated", "max_length": 100}, 400),
    ],
)
def test_settled_keeps_up_in_an_endless_transcript(options, lag, transcript):
    detector, fed = Splitter(**options).detector(), 0
    for word in transcript.split() * 6:
        detector.feed(word + " ", False)
        fed += len(word) + 1
        assert fed - detector.settled < lag


def cuts(scores):
    lengths = Lengths(count_lengths(np.random.default_rng(0).poisson(14, 50_000)), 0.5)
    probabilities, _ = lengths.decide([s * ACTIVATION_SCALE for s in scores], len(scores), 0)
    return np.flatnonzero(np.array(probabilities) >= 0.5).tolist()


def test_of_two_close_gaps_the_stronger_is_cut():
    assert cuts([-9] * 12 + [1, 2] + [-9] * 12) == [13]
    assert cuts([-9] * 12 + [2, 1] + [-9] * 12) == [12]
    assert cuts([-9] * 12 + [9, 9] + [-9] * 12) == [12, 13]


def test_a_long_sentence_is_cut_on_weaker_evidence():
    assert cuts([-9] * 5 + [-1]) == []
    assert cuts([-9] * 90 + [-1]) == [90]


def test_a_bias_moves_a_cut(unpunctuated):
    text = "we walked home then we had dinner"

    def cut(biases):
        reader = Transcript(word_model(unpunctuated.model), 0, "", biases)
        found = reader.feed(text, True, Scored([], [], []))
        return [text[:at] for at, p, _ in zip(*found, strict=True) if p >= 0.5]

    assert cut({14: 8.0}) == ["we walked home"]
    assert cut({14: -8.0, 19: 12.0}) == ["we walked home then"]
