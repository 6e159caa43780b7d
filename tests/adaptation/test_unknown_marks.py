from spacy_sbd import Splitter, bundled, train
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.labelled import Labelled
from spacy_sbd.training.marks import unknown_marks


def test_a_mark_must_end_many_sentences_and_be_new():
    plain = ["The tide, the wind, the rain and more came."] * 40
    sentences = [*plain, *["the gate is open ¶"] * 8, *["so it went,"] * 6, "one went ~", "and so."]
    assert unknown_marks(Labelled([Document.join(sentences)]), bundled.read("en")) == "¶"


def test_a_rare_end_counts_only_if_the_mark_has_no_other_use():
    sentences = [*["It rained."] * 200, *["we saw this:", "Note: it is wet.", "open ¶"] * 6, "Go."]
    assert unknown_marks(Labelled([Document.join(sentences)]), bundled.read("en")) == "¶"


def test_a_known_mark_is_not_learned_again():
    document = Document.join(["it rained.", "we left."] * 20, "")
    assert unknown_marks(Labelled([document]), bundled.read("en")) == ""


def test_a_mark_that_ends_every_sentence_is_learned_and_saved(tmp_path):
    sentences = [f"{who} saw {n} ships ¶" for n in range(2, 22) for who in ("we", "Ann", "they")]
    report = train(Document.join(sentences), tmp_path, epochs=8)
    assert (report.marks, report.as_dict()["marks"]) == ("¶", "¶")
    assert "New sentence marks: ¶" in report.summary()
    assert all("held-back text is short" in warning for warning in report.warnings)
    expected = ["the gate is open ¶", "nobody came ¶", "Dr. Lee left.", "It was late."]
    assert Splitter.load(tmp_path).split(" ".join(expected)) == expected


def test_a_mark_that_ends_only_some_is_left_to_the_network():
    goods = ["pears", "plums", "nails", "boards", "ropes", "sails", "lamps", "maps"]
    sentences = [f"They sold {a}; {b}; and more {a};" for a in goods for b in goods]
    model = train(Document.join(sentences), None, dev=Document.join(sentences[:9]), epochs=8).model
    expected = ["We bought bread; milk; and some eggs;", "He paid for them."]
    assert Splitter(model=model).split(" ".join(expected)) == expected
