import math

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_sbd.pipeline.gold import read_gold

NLP = spacy.blank("en")
PIPE = NLP.add_pipe("prior_pos_sbd")


def example(words, starts, change=str):
    reference = Doc(NLP.vocab, words, sent_starts=starts)
    return Example(NLP.make_doc(change(reference.text)), reference)


@pytest.mark.parametrize(
    "change", [str.lower, str.upper, str.casefold, lambda text: text.replace("İ", "i").lower()]
)
def test_a_change_of_case_may_change_the_length(change):
    sentences = ["İstanbul ALİ", "Straße ﬁn.", "İyi."]
    found = example(" ".join(sentences).split(), [True, False, True, False, True], change)
    assert read_gold(found).document.sentences() == list(map(change, sentences))
    if change is str.lower:
        assert NLP.evaluate([found])["boundary_f"] is not None


def test_another_text_is_refused():
    with pytest.raises(ValueError, match="the same text"):
        read_gold(example(["Go.", "Stay."], [True, True], lambda text: text + "x"))


def test_get_loss_is_the_cross_entropy_of_the_labelled_candidates():
    words = ["It", "rained.", "We", "left.", "They", "came.", "She", "ran."]
    starts = [True, False, True, False, False, False, None, False]
    examples = [example(words, starts), example(words, None), example([], None)]
    scores = PIPE.predict([each.predicted for each in examples])
    right, wrong, _ = scores[0].probabilities
    loss, gradients = PIPE.get_loss(examples, scores)
    assert loss == pytest.approx(-(math.log(right) + math.log(max(1 - wrong, 1e-6))) / 2)
    assert gradients[0] == pytest.approx([(right - 1) / 2, wrong / 2, 0], abs=1e-6)
    assert [gradient.tolist() for gradient in gradients[1:]] == [[0, 0, 0], []]
