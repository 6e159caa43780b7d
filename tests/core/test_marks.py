"""The marks are those of Unicode, and a user's own."""

import unicodedata

import pytest

from spacy_sbd import Splitter
from spacy_sbd.core.schema import marks


def test_every_sentence_terminal_is_known():
    regex = pytest.importorskip("regex", reason="the standard library lacks the property")
    terminals = regex.findall(r"\p{Sentence_Terminal}", "".join(map(chr, range(0x20000))))
    assert len(terminals) > 150
    assert set(terminals) <= set(marks.MARKS + marks.DOUBTFUL_MARKS)


def test_each_bracket_has_its_other_half():
    pairs = list(zip(marks.OPENING_BRACKETS, marks.CLOSING_BRACKETS, strict=True))
    assert {("（", "）"), ("《", "》"), ("〔", "〕"), ("༺", "༻"), ("﹁", "﹂")} <= set(pairs)
    assert {tuple(map(unicodedata.category, pair)) for pair in pairs} == {("Ps", "Pe")}


@pytest.mark.parametrize("own", [";|", [";", "|"], "; | . !"])
def test_own_marks_end_sentences(own):
    sentences = ["it rained;", "we left at 9;10 |", "see a.org/b;c &amp; more.", "The end;"]
    assert Splitter(marks=own).split(" ".join(sentences)) == sentences


def test_own_marks_belong_to_one_splitter():
    text = "it rained ¦ we left"
    assert Splitter(marks="¦").split(text) == ["it rained ¦", "we left"]
    assert Splitter().split(text) == [text]


@pytest.mark.parametrize(
    ("own", "message"),
    [("a", "punctuation"), ("\n", "line_breaks"), (["::"], "one"), (3, "string")],
)
def test_what_cannot_be_a_mark_is_refused(own, message):
    with pytest.raises(ValueError, match=message):
        Splitter(marks=own)


def test_decomposed_accents_give_the_same_sentences():
    text = "Él llegó a pie.É cedo. Việt Nam đẹp. 비가 온다. 가자. ".replace(" ", "\n", 3) * 3
    splitter, decomposed = Splitter("xx"), unicodedata.normalize("NFD", text)
    assert splitter.score(decomposed).probabilities == splitter.score(text).probabilities
    expected = [unicodedata.normalize("NFD", each) for each in splitter.split(text)]
    assert splitter.split(decomposed) == expected
