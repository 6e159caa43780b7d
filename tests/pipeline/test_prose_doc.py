import pytest
import spacy
from spacy.tokens import DocBin

from spacy_sbd import Splitter
from spacy_sbd.pipeline import prose_doc, source_of
from tests.sample_documents import SAMPLES, STORY

SOURCE = "# Pets\n\nThe **cat** likes fish &amp; chips.\n\n    a = 1\n\n- She slept.\n"


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.mark.parametrize("format", SAMPLES)
def test_sentences_and_tokens_lead_back(nlp, format):
    source = SAMPLES[format]
    doc = prose_doc(nlp, source, format)
    assert [sentence.text.strip() for sentence in doc.sents] == STORY
    for token in (token for token in doc if not token.is_space):
        place = source_of(token)
        assert source[place.start : place.end] == token.text
    expected = Splitter().sentences(source, format)
    assert [source_of(s)[3:] for s in doc.sents] == [s[3:] for s in expected]


def test_kinds(nlp):
    doc = prose_doc(nlp, SOURCE, "markdown")
    assert doc.text == "Pets\n\nThe cat likes fish & chips.\n\nShe slept."
    place = source_of(doc[-3:])
    assert (SOURCE[place.start : place.end], *place[3:5]) == ("She slept.", "list item", ("Pets",))
    assert prose_doc(nlp, SOURCE, "markdown", kinds=["code"]).text == "a = 1"
    assert len(prose_doc(nlp, SOURCE, "markdown", kinds=["table row"])) == 0
    with pytest.raises(ValueError, match="table row"):
        prose_doc(nlp, SOURCE, "markdown", kinds=["table"])


def test_the_pipeline_s_splitter_is_used_and_keeps_the_sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("prior_pos_sbd", config={"keep_quotes": True})
    doc = nlp(prose_doc(nlp, '<p>She said "It rained. We left." twice.</p>', "html"))
    assert len(list(doc.sents)) == 1


def test_the_way_back_is_stored_with_the_user_data(nlp):
    doc = prose_doc(nlp, SOURCE, "markdown")
    kept, lost = (
        next(DocBin(store_user_data=True).from_bytes(stored.to_bytes()).get_docs(nlp.vocab))
        for stored in (DocBin(docs=[doc], store_user_data=flag) for flag in (True, False))
    )
    with pytest.raises(ValueError, match="store_user_data"):
        source_of(lost[3])
    assert source_of(kept[3]) == source_of(doc[3])


def test_the_parser_keeps_the_sentences():
    nlp = pytest.importorskip("en_core_web_sm").load(exclude=["ner", "lemmatizer"])
    doc = nlp(prose_doc(nlp, SOURCE, "markdown"))
    roots = [sentence.root.text for sentence in doc.sents]
    assert roots == ["Pets", "likes", "slept"]


def test_the_speaker(nlp):
    doc = prose_doc(nlp, "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>It rained.\n", "subtitles")
    assert source_of(doc[1]).speaker == "Ann"
