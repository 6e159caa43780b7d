"""Sentences that end inside a token."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example

from spacy_sbd import Splitter
from spacy_sbd.pipeline import prose_doc, retokenizing
from spacy_sbd.pipeline.corpus import make_example
from spacy_sbd.training.corpus.document import Document

NAME = "prior_pos_sbd"
JAPANESE = ["今日は雨です。", "傘を持っていきます。"]
TEXT = "Who left?Then we can't stay in New York."


def make(lang="en", before=(), **config):
    nlp = spacy.blank(lang)
    for name in before:
        nlp.add_pipe(name)
    nlp.add_pipe(NAME, config=config)
    return nlp


def sentences(doc):
    return [sentence.text for sentence in doc.sents]


@pytest.mark.parametrize("before", [[], ["sentencizer"]])
def test_the_token_is_split(before):
    assert sentences(make("xx", before)("".join(JAPANESE))) == JAPANESE
    assert sentences(make("xx", before)("".join(JAPANESE)[:-1])) == [JAPANESE[0], JAPANESE[1][:-1]]
    doc = make("en", before)(TEXT)
    assert [token.text for token in doc[:4]] == ["Who", "left", "?", "Then"]
    assert sentences(doc) == Splitter().split(TEXT) and doc.text == TEXT
    assert doc[3]._.sbd_probability == Splitter().boundaries(TEXT)[0].probability


def test_predict_splits_nothing_and_set_annotations_does():
    nlp = make()
    doc, pipe = nlp.make_doc(TEXT), nlp.get_pipe(NAME)
    found = pipe.predict([doc])
    assert doc[1].text == "left?Then"
    pipe.set_annotations([doc], found)
    assert doc.to_bytes() == nlp(TEXT).to_bytes()


def test_all_else_in_the_doc_is_kept():
    nlp = make()
    doc = nlp.make_doc(TEXT)
    doc.ents = [Span(doc, 7, 9, "GPE", kb_id="Q60")]
    doc.spans["mine"] = SpanGroup(doc, attrs={"a": 1}, spans=[Span(doc, 1, 3, "X", span_id="i")])
    doc[5].tag_, doc[6].is_sent_start, doc.cats["rain"] = "VB", True, 1
    doc.user_data["._.", "mine", doc[7].idx, None] = 7
    doc.user_hooks["vector"], old, data = len, doc[5], doc.user_data
    assert nlp(doc) is doc and doc.user_data is data and old.text == "stay"
    assert sentences(doc) == ["Who left?", "Then we can't stay", "in New York."]
    assert [(e.text, e.label_, e.kb_id_) for e in doc.ents] == [("New York", "GPE", "Q60")]
    (span,) = group = doc.spans["mine"]
    assert (span.text, span.label_, span.id_, group.attrs) == ("left?Then we", "X", "i", {"a": 1})
    assert (doc[7].tag_, doc[6].norm_, doc[3].norm_) == ("VB", "not", "then")
    assert (doc.cats, doc.vector, data["._.", "mine", doc[9].idx, None]) == ({"rain": 1}, 12, 7)


@pytest.mark.parametrize("annotation", ["tag", "entity", "extension", "starts", "vectors"])
def test_a_token_that_the_caller_annotated_stays_whole(annotation):
    nlp = make()
    doc = nlp.make_doc(TEXT)
    if annotation == "tag":
        doc[1].tag_ = "VBD"
    elif annotation == "entity":
        doc.ents = [Span(doc, 1, 2, "ORG")]
    elif annotation == "extension":
        doc.user_data["._.", "mine", doc[1].idx, None] = 7
    elif annotation == "vectors":
        doc.tensor = np.ones((len(doc), 2), "f")
    elif annotation == "starts":
        doc = Doc(doc.vocab, [t.text for t in doc], sent_starts=[not t.i for t in doc])
    assert nlp(doc)[1].text == "left?Then"


def test_the_pieces_share_what_a_pipe_gave_the_token():
    nlp = make(before=["entity_ruler", "attribute_ruler"])
    nlp.get_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": "left?Then we"}])
    given = {"POS": "VERB", "LEMMA": "leave", "MORPH": "Tense=Past"}
    nlp.get_pipe("attribute_ruler").add([[{"ORTH": "left?Then"}]], given)
    doc = nlp(TEXT)
    assert [(t.lemma_, t.pos_, str(t.morph), t.ent_iob_) for t in doc[1:4]] == [
        ("left", "VERB", "Tense=Past", "B"),
        ("?", "PUNCT", "", "I"),
        ("Then", "VERB", "Tense=Past", "I"),
    ]
    assert [entity.text for entity in doc.ents] == ["left?Then we"]
    nlp.add_pipe("merge_entities", before=NAME)
    assert nlp(TEXT)[1].text == "left?Then we"


def test_the_doc_is_filled_once_however_many_tokens_are_split(monkeypatch):
    calls, refill = [], retokenizing._refill
    monkeypatch.setattr(retokenizing, "_refill", lambda *given: calls.append(refill(*given)))
    doc = make("xx")(("".join(JAPANESE) + " ") * 300)
    assert sentences(doc) == JAPANESE * 300 and len(calls) == 1


def test_a_prose_doc():
    assert sentences(prose_doc(spacy.blank("xx"), "".join(JAPANESE))) == JAPANESE


def test_scores_see_the_sentences():
    nlp = make("xx")
    scores = nlp.evaluate([make_example(nlp, Document("".join(JAPANESE), (7, 17)))])
    assert scores["boundary_f"] == scores["sents_f"] == scores["token_f"] == 1


@pytest.mark.parametrize("annotates", [[NAME], ["tok2vec", NAME]])
@pytest.mark.parametrize("first", [False, True])
def test_a_tagger_that_listens_is_trained_after_it(first, annotates):
    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec")
    nlp.add_pipe(NAME, first=first or None)
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 96}
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    nlp.add_pipe("tagger", config={"model": model})
    words, spaces = ["Who", "left", "?", "Then", "we"], [True, False, False, True, False]
    reference = Doc(nlp.vocab, words, spaces, tags=list("ABCDE"))
    examples = [Example(nlp.make_doc(reference.text), reference)]
    nlp.initialize(lambda: examples)
    for _ in range(15):
        nlp.update(examples, annotates=annotates)
    doc = nlp(reference.text)
    assert len(doc) == (5 if first else 3)
    assert not first or [token.tag_ for token in doc] == list("ABCDE")
