"""The benchmark of streams."""

from benchmarks.streaming import delays, measure
from spacy_sbd import Splitter
from spacy_sbd.training.corpus.document import Document

SENTENCES = ["It rained all day.", "We stayed at home and read."]


def test_delays_count_the_words_after_a_sentence():
    splitter, text = Splitter(mode="punctuated"), " ".join(SENTENCES)
    assert list(delays(splitter.stream(), text)) == [3, 0]
    assert list(delays(splitter.stream(hasty=True), text)) == [1, 0]


def test_measure():
    result = measure(Splitter(mode="punctuated").stream(), [Document.join(SENTENCES)])
    assert (result["f1"], result["delay"]["worst"]) == (1, 3)
