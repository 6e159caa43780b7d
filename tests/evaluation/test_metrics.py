import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from benchmarks.scoring import score_sentences
from spacy_sbd.training.corpus import document_from_doc
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.evaluation.metrics import align, score_ends

GOLD = Document.join(["Dr. Lee paid 3.50 today.", '"Why?!"', "Nobody knows...", "It rained."])


def test_counts_and_errors_in_context():
    found = ["Dr.", "Lee paid 3.50 today.", '"Why?!" Nobody knows...', "It rained."]
    score = score_sentences([GOLD], [found])
    assert (score.correct, score.false, score.missed, score.candidates) == (2, 1, 1, 5)
    assert score.precision == score.recall == score.f1 == pytest.approx(2 / 3)
    assert (score.sents_f, score.error_rate) == (0.25, 40)
    false, missed = score.errors
    assert (false.kind, false.document, false.offset, false.before) == ("false", 0, 3, "Dr.")
    assert missed.kind == "missed" and missed.after.startswith(" Nobody")


def test_whitespace_and_the_end_of_the_text_are_free():
    document = Document("One.  Two. ", (4, 10))
    for ends in ([4], [5], [6, 11], [0, 4, 6, 10]):
        score = score_ends([document], [ends])
        assert (score.correct, score.errors, score.f1, score.sents_f) == (1, [], 1, 1)


def test_no_boundary_found_or_none_to_find():
    score = score_ends([GOLD], [[]])
    assert (score.precision, score.recall, score.f1) == (0, 0, 0)
    score = score_ends([Document.join(["no marks"]), Document("", ())], [[], []])
    assert (score.f1, score.error_rate) == (1, None)


def test_a_prediction_is_needed_for_each_document():
    with pytest.raises(ValueError):
        score_ends([GOLD, GOLD], [[]])


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=12))
def test_sents_f_is_spacys(starts):
    vocab = Vocab()
    gold, found = (
        Doc(vocab, ["w"] * (len(side) + 1), sent_starts=[True, *side])
        for side in zip(*starts, strict=True)
    )
    theirs = Scorer.score_spans([Example(found, gold)], "sents")["sents_f"]
    ours = score_ends([document_from_doc(gold)], [document_from_doc(found).ends])
    assert ours.sents_f == pytest.approx(theirs)


@pytest.mark.parametrize(
    "change",
    [
        lambda s: f" {s.replace(' ', '')}\n",
        lambda s: s.replace('"', "”"),
        lambda s: s.replace('"', "''"),
        lambda s: s.replace("...", "…"),
        lambda s: s.replace("paid", ""),
        lambda s: s.replace("Lee", "Lee and all of her friends"),
    ],
)
def test_altered_sentences_still_align(change):
    assert score_sentences([GOLD], [map(change, GOLD.sentences())]).errors == []


def test_a_dropped_sentence_costs_one_boundary():
    found = GOLD.sentences()
    del found[1]
    score = score_sentences([GOLD], [found])
    assert (score.correct, score.false, score.missed) == (2, 0, 1)


def test_alignment_recovers_after_a_long_stretch_that_differs():
    gold = Document.join(["a" * 30_000 + " is over.", "Next one.", "Last one."])
    assert align(gold.text, [s.replace("aa", "zz") for s in gold.sentences()]) == list(gold.ends)


@given(st.text("ab. "), st.lists(st.text("abc. ")))
def test_alignment_of_anything_is_ordered_and_inside_the_text(text, sentences):
    ends = align(text, sentences)
    assert ends == sorted(ends) and all(text[end - 1].strip() for end in ends)
