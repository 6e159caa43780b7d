import json

import numpy as np
import pytest

from benchmarks.scoring import score_sentences
from spacy_sbd.training.agreement import agreement, kappa, precision_recall_f
from spacy_sbd.training.corpus.document import Document

GOLD = ["Dr. Lee left early.", "She took the 5 p.m. train.", "It was late.", "Nobody minded."]
EVERY_MARK = ["Dr.", "Lee left early.", "She took the 5 p.m.", "train.", *GOLD[2:]]


def test_precision_recall_and_f_are_those_of_the_scorer():
    score = score_sentences([Document.join(GOLD)], [EVERY_MARK])
    assert precision_recall_f(GOLD, EVERY_MARK) == (score.precision, score.recall, score.f1)
    assert precision_recall_f(EVERY_MARK, GOLD) == (1, 0.6, 0.75)


def test_kappa_of_two_worked_out():
    # 14 gaps, disagreement on 2, and 8 of the 28 decisions are boundaries.
    chance = (8 / 28) ** 2 + (20 / 28) ** 2
    assert kappa([GOLD, EVERY_MARK]) == pytest.approx((12 / 14 - chance) / (1 - chance))


def test_kappa_of_many_follows_the_textbook_formula():
    votes = np.random.default_rng(0).random((4, 199)) < np.linspace(0, 1, 199) ** 4
    text = " ".join("w" * 200)
    documents = [Document.from_cuts(text, 2 * np.flatnonzero(row) + 1) for row in votes]
    table = np.stack([votes.sum(axis=0), 4 - votes.sum(axis=0)], axis=1)
    observed = (table * (table - 1)).sum(axis=1).mean() / (4 * 3)
    chance = ((table.sum(axis=0) / table.sum()) ** 2).sum()
    result = agreement(documents)
    assert result.kappa == pytest.approx((observed - chance) / (1 - chance))
    assert len(json.loads(json.dumps(result.as_dict()))["pairs"]) == 6


def test_easy_gaps_flatter_kappa():
    marks, words, characters = (
        kappa([GOLD, EVERY_MARK], gaps=gaps) for gaps in ("marks", "words", "characters")
    )
    assert marks < 0 < 0.6 < words < characters


def test_whitespace_may_differ():
    result = agreement([GOLD, [f"  {s.replace(' ', chr(10))}\r\n" for s in GOLD] + [""]])
    assert (result.kappa, result.f, result.boundaries) == (1, 1, (3, 3))


def test_a_transcript_compares_with_its_edited_text():
    spoken = ["DR LEE LEFT EARLY", "SHE TOOK THE 5 PM TRAIN IT WAS LATE", "NOBODY MINDED"]
    (pair,) = agreement([GOLD, spoken], words_only=True).pairs
    assert (pair.precision, pair.recall) == (1, pytest.approx(2 / 3))


def test_unspaced_scripts_have_a_gap_at_every_character():
    assert agreement([["今天下雨。", "明天晴。"], ["今天下雨。明天晴。"]]).gaps == 6


@pytest.mark.parametrize("sentences", [[], ["Yes."], ["No boundary here."], ["a", "b"]])
def test_equal_segmentations_agree_fully(sentences):
    result = agreement([sentences, sentences])
    assert (result.kappa, result.f) == (1, 1)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"a\.txt and b\.txt are not the same text.*nothing more"):
        agreement([GOLD, GOLD[:-1]], names=["a.txt", "b.txt"])
    with pytest.raises(ValueError, match="at least two"):
        agreement([GOLD])
    with pytest.raises(ValueError, match="gaps must be"):
        agreement([GOLD, GOLD], gaps="clauses")
    with pytest.raises(TypeError, match="not one string"):
        agreement(GOLD)
