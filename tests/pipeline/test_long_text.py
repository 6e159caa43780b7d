import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_sbd import Splitter
from spacy_sbd.pipeline import pipe_long_text

BLANK = spacy.blank("en")
SENTENCES = ["Dr. Lee came at noon.", "She paid $3.50 for it!", "We left."] * 20
TEXT = " ".join(SENTENCES) + "\n"


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("prior_pos_sbd")
    nlp.max_length = 200
    return nlp


def test_pieces_end_at_sentences_and_give_offsets(nlp):
    with pytest.raises(ValueError, match="E088"):
        nlp(TEXT)
    pieces = list(pipe_long_text(nlp, TEXT))
    assert "".join(doc.text for doc, _ in pieces) == TEXT
    found = [TEXT[at + s.start_char : at + s.end_char] for doc, at in pieces for s in doc.sents]
    assert list(map(str.strip, found)) == SENTENCES


@given(
    st.lists(
        st.sampled_from(["We left.", "word", " ", " " * 25, "\n", "\n\n", "x" * 30, "\ufeff"])
    ),
    st.integers(1, 40),
)
def test_no_character_is_lost_and_no_piece_is_too_long(parts, limit):
    text, seen = "".join(parts), ""
    for doc, offset in pipe_long_text(BLANK, text, limit):
        assert offset == len(seen) and 0 < len(doc.text) <= limit
        seen += doc.text
    assert seen == text


def test_the_pipeline_s_own_options_decide_where_to_cut():
    nlp = spacy.blank("en")
    nlp.add_pipe("prior_pos_sbd", config={"line_breaks": "always"})
    text = "we\nwent to the shop"
    assert [doc.text for doc, _ in pipe_long_text(nlp, text, 17)] == ["we\n", "went to the shop"]
    never = Splitter(line_breaks="never")
    assert next(pipe_long_text(nlp, text, 17, splitter=never))[0].text.startswith("we\nwent")


@pytest.mark.parametrize("limit", [0, 201, "many"])
def test_a_wrong_limit_is_refused_at_once(nlp, limit):
    with pytest.raises(ValueError, match="max_chars"):
        pipe_long_text(nlp, TEXT, limit)


@pytest.mark.parametrize("limit", [None, 50_000])
def test_a_japanese_piece_is_short_enough_for_sudachi(limit):
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}})
    text = "今日は朝から雨が降っていました。\n" * 1500 + "𠮷𠮷𠮷 " * 5000
    pieces = [doc.text for doc, _ in pipe_long_text(nlp, text, limit)]
    assert "".join(pieces) == text and pieces[0].endswith("。\n")
    assert max(len(piece.encode()) for piece in pieces) <= 49_149
