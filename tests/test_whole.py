"""The quick way through a whole text gives what the detector gives."""

import pytest
import troublesome

from spacy_sbd import Splitter
from spacy_sbd.engine.detection import BLOCK
from spacy_sbd.engine.whole import WholeText

PROSE = "The ferry left at noon. Nobody waved.\n\n"
SPEECH = "so we drove up on friday and it rained the whole way then my sister called to ask why "


@pytest.mark.parametrize("options", [{}, {"t1": 0.99}, {"line_breaks": "always"}], ids=str)
def test_it_equals_the_detector(options):
    splitter = Splitter(**options)
    slow = WholeText(splitter.detector, splitter.options.t1)
    mixed = [
        PROSE + SPEECH * count + between + PROSE + "> " + SPEECH * 3
        for count in (1, 2, 5, 40)
        for between in ("\n\n", ". ", "\r\n", "\u200e\n\n```\na\n```\n")
    ]
    for text in [*mixed, *troublesome.texts(7, 200, runs=0.05)]:
        assert splitter.score(text) == slow.score(text), ascii(text)
        assert splitter.split(text) == slow.cut(text, False)
        assert splitter.split(text) == [text[start:end] for start, end in splitter.spans(text)]


@pytest.mark.parametrize("filler", ["a. ", "a\r\n", "a.A", "x "])
def test_a_transcript_is_found_after_much_that_is_none(filler):
    splitter, text = Splitter(), filler * 2000 + " " + SPEECH * 30
    assert splitter.score(text) == splitter.detector().feed(text, True)
    assert splitter.score(text) != Splitter(mode="punctuated").score(text)


def test_a_transcript_longer_than_a_block():
    splitter, text = Splitter(), PROSE + SPEECH * (BLOCK // len(SPEECH) + 5) + "\n\n" + PROSE
    assert len(splitter.split(text)) > 100
    assert splitter.score(text) == splitter.detector().feed(text, True)


def test_a_subclass_of_str_is_text_and_bytes_are_not():
    class Text(str):
        pass

    assert Splitter().split(Text(PROSE)) == ["The ferry left at noon.", "Nobody waved."]
    with pytest.raises(TypeError, match="not bytes"):
        Splitter().split(PROSE.encode())
