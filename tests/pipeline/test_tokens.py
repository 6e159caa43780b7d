import pytest
import spacy
import troublesome
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_sbd import Splitter
from spacy_sbd.core.text.spacy_tokens import Speller
from spacy_sbd.pipeline import tokens

NLP = spacy.blank("en")
PIPE = NLP.create_pipe("prior_pos_sbd")
# spaCy cannot store a lone surrogate.
TEXTS = [text.encode(errors="replace").decode() for text in troublesome.texts(1, 150, runs=0)]


def assert_agrees(doc, splitter):
    """The Doc's starts are the splitter's."""
    text = doc.text
    solid = {t.idx + len(t) - len(t.text.lstrip()): t for t in doc if t.text.strip()}
    expected = {solid[start].i for start, _ in splitter.spans(text)[1:]}
    assert {t.i for t in doc[1:] if t.is_sent_start} == expected
    assert all(t.is_sent_start is not None for t in doc)


@pytest.mark.parametrize(
    "options",
    [{}, {"mode": "punctuated", "max_length": 12}, {"mode": "unpunctuated"}],
    ids=str,
)
def test_the_component_agrees_with_splitter(options):
    pipe = NLP.create_pipe("prior_pos_sbd", config=options)
    splitter = Splitter(**options)
    for doc in pipe.pipe(map(NLP.make_doc, TEXTS)):
        assert_agrees(doc, splitter)


WORDS = st.sampled_from(troublesome.WORDS + troublesome.FRAGMENTS).filter(
    lambda word: word not in "\ud800\udfff"
)


@given(st.lists(st.tuples(WORDS | st.text(min_size=1, max_size=4), st.booleans()), max_size=30))
def test_it_agrees_however_the_text_is_tokenized(pairs):
    doc = Doc(NLP.vocab, [word for word, _ in pairs], [space for _, space in pairs])
    assert tokens.read_tokens(doc)[0] == doc.text
    text = doc.text
    assert_agrees(PIPE(doc), Splitter())
    assert doc.text == text


def test_the_text_is_right_when_tokens_compete_for_slots(monkeypatch):
    monkeypatch.setattr(tokens, "_IDLE_SPELLERS", [Speller(3)])
    # These words are symbols of spaCy's, whose ids are small neighbouring numbers.
    for text in [*TEXTS, "X SYM VERB root number agent mark X", "SYM X", "y" * 500 + " z"]:
        assert tokens.read_tokens(NLP.make_doc(text))[0] == text


def test_the_text_is_right_while_another_thread_has_the_table(monkeypatch):
    monkeypatch.setattr(tokens, "_IDLE_SPELLERS", [])
    assert tokens.read_tokens(NLP.make_doc("It isn't  so.\n"))[0] == "It isn't  so.\n"
