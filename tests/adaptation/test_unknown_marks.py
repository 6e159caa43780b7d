from spacy_sbd import bundled
from spacy_sbd.corpus.document import Document
from spacy_sbd.corpus.labelled import Labelled
from spacy_sbd.training.marks import unknown_marks


def test_a_mark_must_end_many_sentences_and_be_new():
    plain = ["The tide, the wind, the rain and more came."] * 40
    sentences = [*plain, *["the gate is open ¶"] * 8, *["so it went,"] * 6, "one went ~", "and so."]
    assert unknown_marks(Labelled([Document.join(sentences)]), bundled.read("en")) == "¶"
