"""The component after a parser, senter or sentencizer, and after a caller or a rule."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_sbd.pipeline.trees import fit_parse

NAME = "prior_pos_sbd"
#: None of spaCy's pipes cuts this as the component does with its `LINES`.
SENTENCES = ["We saw the big", "river in New", "York, cf. Fig. 3 of the book.", "She left."]
TEXT = "\n".join(SENTENCES)
LINES = {"line_breaks": "always"}
RULED = [*SENTENCES[:2], "York, cf. Fig. 3", "of the book.", "She left."]

VOCAB = spacy.blank("xx").vocab

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@Language.component("start_at_of")
def start_at_of(doc):
    for token in doc:
        if token.text == "of":
            token.is_sent_start = True
    return doc


@Language.component("cut_tree_at_of")
def cut_tree_at_of(doc):
    starts = [bool(token.is_sent_start) or token.text == "of" for token in doc]
    fit_parse(doc, np.array(starts))
    return doc


@Language.component("join_trees")
def join_trees(doc):
    fit_parse(doc, np.arange(len(doc)) == 0)
    return doc


def sentences(doc):
    return [sentence.text.strip() for sentence in doc.sents]


def assert_valid(doc):
    """Each sentence is one tree, whose edges are its own, here and in every copy."""
    for sentence in doc.sents:
        (root,) = (token for token in sentence if token.head == token)
        assert [token for token in sentence if token.dep_ == "ROOT"] == [root]
        assert sorted(root.subtree) == list(sentence)
        assert root.left_edge == sentence[0]
    stored = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes())
    for other in (*stored.get_docs(Vocab()), Doc(Vocab()).from_bytes(doc.to_bytes())):
        columns = ["SENT_START", "HEAD", "DEP", "ENT_IOB"]
        assert (other.to_array(columns) == doc.to_array(columns)).all()
        assert [(t.left_edge.i, t.right_edge.i) for t in other] == [
            (t.left_edge.i, t.right_edge.i) for t in doc
        ]


@pytest.fixture(scope="module")
def trained():
    return pytest.importorskip("en_core_web_sm").load(exclude=["lemmatizer", "attribute_ruler"])


@pytest.fixture
def english(trained):
    """The trained pipeline, to which a test may add pipes."""
    names = trained.component_names
    yield trained
    for name in set(trained.component_names) - set(names):
        trained.remove_pipe(name)


@pytest.fixture(params=["parser", "senter", "sentencizer"])
def nlp(request, english):
    """A pipeline whose sentences come from a pipe named `other`."""
    nlp = spacy.blank("en", vocab=english.vocab)
    if request.param == "sentencizer":
        nlp.add_pipe("sentencizer", "other")
    else:
        if request.param == "parser":
            nlp.add_pipe("tok2vec", source=english)
        nlp.add_pipe(request.param, "other", source=english)
    assert sentences(nlp(TEXT)) != SENTENCES
    yield nlp
    english._link_components()


def test_the_parse_is_fitted_and_all_else_is_kept(english):
    before = english(TEXT)
    english.add_pipe(NAME, config=LINES)
    for doc in (english(TEXT), *english.pipe([TEXT, TEXT])):
        assert sentences(doc) == SENTENCES
        assert_valid(doc)
        assert all(s.root.right_edge == s[-1] for s in doc.sents)
        columns = ["ORTH", "TAG", "ENT_IOB", "ENT_TYPE"]
        assert doc.ents and (doc.to_array(columns) == before.to_array(columns)).all()
        assert doc[-3]._.sbd_probability == 1
    assert [len(doc) for doc in english.pipe(["", " ", "left?Then"])] == [0, 1, 3]


def test_a_parse_that_agrees_is_not_changed(english):
    text = "Dr. Lee came at noon. She left early."
    before = english(text).to_bytes(exclude=["user_data"])
    english.add_pipe(NAME)
    assert english(text).to_bytes(exclude=["user_data"]) == before


@pytest.mark.parametrize("sourced", [False, True])
def test_it_wins(nlp, sourced):
    source = spacy.blank("en")
    source.add_pipe(NAME, config=LINES)
    nlp.add_pipe(NAME, **{"source": source} if sourced else {"config": LINES})
    assert sentences(nlp(TEXT)) == SENTENCES
    nlp.add_pipe("start_at_of", before="other")
    assert sentences(nlp(TEXT)) == RULED


def test_what_the_caller_set_is_kept(nlp):
    nlp.add_pipe(NAME, config=LINES)
    doc = start_at_of(nlp.make_doc(TEXT))
    doc[-3].is_sent_start = False
    assert sentences(nlp(doc)) == [*RULED[:3], "of the book.\nShe left."]


def test_a_given_start_is_kept_though_the_other_pipe_would_have_chosen_it(nlp):
    nlp.add_pipe(NAME, config={"keep_quotes": True})
    text = 'He said, "It is late. We must go now." Then he left.'
    assert len(sentences(nlp(text))) == 2
    doc = nlp.make_doc(text)
    doc[8].is_sent_start = True
    assert sentences(nlp(doc))[1] == 'We must go now."'


def test_a_rule_after_a_sentencizer():
    nlp = spacy.blank("en")
    for name in ("sentencizer", "start_at_of"):
        nlp.add_pipe(name)
    nlp.add_pipe(NAME, config=LINES)
    assert sentences(nlp(TEXT)) == RULED


def test_a_rule_that_edits_the_parser_s_trees(english):
    english.add_pipe("cut_tree_at_of")
    english.add_pipe(NAME, config=LINES)
    for doc in (english(TEXT), *english.pipe([TEXT, TEXT])):
        assert sentences(doc) == RULED
        assert_valid(doc)
    english.replace_pipe("cut_tree_at_of", "join_trees")
    assert len(sentences(english("It rained all day. We left early."))) == 1


@pytest.mark.parametrize("place", [{}, {"before": "parser"}])
def test_a_token_is_split_with_its_annotations(english, place):
    text = "Have they left?Then Mary Smith can't stay in New York!So we go."
    before = english(text)
    english.add_pipe(NAME, **place)
    doc = english(text)
    assert sentences(doc) == [
        "Have they left?",
        "Then Mary Smith can't stay in New York!",
        "So we go.",
    ]
    assert_valid(doc)
    assert len(doc.tensor) == len(doc) == len(before) + 4
    assert (doc.tensor[-1] == before.tensor[-1]).all()
    tags = {token.idx: token.tag_ for token in doc}
    assert all(tags[token.idx] == token.tag_ for token in before)
    if not place:
        assert [(e.text, e.label_) for e in doc.ents] == [(e.text, e.label_) for e in before.ents]
        arcs = {(token.idx, token.head.idx, token.dep_) for token in doc}
        inner = [t for t in before if t.text in ("they", "Mary", "Smith", "in", "we")]
        assert arcs >= {(token.idx, token.head.idx, token.dep_) for token in inner}
        assert (doc[3].tag_, doc[3].dep_) == ("", "punct")


def test_a_given_start_is_found_again_after_tokens_are_merged(english):
    english.add_pipe("start_at_of", first=True)
    english.add_pipe("merge_entities")
    english.add_pipe(NAME)
    doc = english("We saw New York City and much of the river. She left.")
    assert doc[2].text == "New York City"
    assert sentences(doc) == ["We saw New York City and much", "of the river.", "She left."]


def test_overwrite_decides_either_way(nlp):
    nlp.add_pipe("start_at_of", first=True)
    theirs = sentences(nlp(TEXT))
    nlp.add_pipe(NAME, config={**LINES, "overwrite": True})
    assert sentences(nlp(TEXT)) == SENTENCES
    nlp.replace_pipe(NAME, NAME, config={**LINES, "overwrite": False})
    if nlp.has_pipe("tok2vec"):
        with pytest.warns(UserWarning, match="overwrite is false"):
            nlp(TEXT)
    assert sentences(nlp(TEXT)) == theirs


def test_where_it_has_no_opinion_the_other_pipe_s_stands(nlp):
    text = "It rained all day. We left early."
    nlp.add_pipe(NAME, config={"t0": 0, "t1": 1})
    assert len(sentences(nlp(text))) == 2
    assert len(sentences(nlp("It rained. We left early"))) == 2


def test_with_the_other_pipe_disabled_or_removed_all_starts_are_the_caller_s(nlp):
    theirs = nlp(TEXT).to_array("SENT_START")
    nlp.add_pipe(NAME, config=LINES)

    def is_kept(**settings):
        doc = nlp(nlp.make_doc(TEXT).from_array(["SENT_START"], theirs), **settings)
        return (doc.to_array("SENT_START") == theirs).all()

    assert is_kept() and is_kept(disable=["other"])
    nlp.remove_pipe("other")
    assert is_kept() and sentences(nlp(TEXT)) == SENTENCES


def test_a_pipe_that_is_added_while_the_component_is_disabled():
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, config=LINES)
    with nlp.select_pipes(disable=[NAME]):
        nlp.add_pipe("sentencizer", first=True)
    assert sentences(nlp(TEXT)) == sentences(nlp(TEXT)) == SENTENCES


def test_the_caller_s_own_parse_is_kept_unless_overwrite(english):
    doc, nlp = english(TEXT).copy(), spacy.blank("en")
    theirs = sentences(doc)
    nlp.add_pipe(NAME, config=LINES)
    with pytest.warns(UserWarning, match="came with its parse") as caught:
        assert sentences(nlp(nlp(doc))) == theirs
    assert len(caught) == 1
    nlp.replace_pipe(NAME, NAME, config={**LINES, "overwrite": True})
    assert sentences(nlp(doc)) == SENTENCES


@pytest.mark.slow
def test_in_place_of_the_senter_and_after_loading(tmp_path):
    nlp = pytest.importorskip("en_core_web_sm").load()
    nlp.replace_pipe("senter", NAME, config=LINES)
    assert sentences(nlp(TEXT)) == SENTENCES
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, disable=["senter"])
    loaded.enable_pipe("senter")
    assert sentences(loaded(TEXT)) == SENTENCES


@pytest.mark.slow
@pytest.mark.parametrize("how", ["pickle", "deepcopy", "fork", "spawn"])
def test_copies_and_processes(nlp, how, monkeypatch):
    nlp.add_pipe("merge_entities")
    nlp.add_pipe(NAME, config=LINES)
    docs = [nlp.make_doc(TEXT), start_at_of(nlp.make_doc(TEXT))]
    if how in ("pickle", "deepcopy"):
        other = copy.deepcopy(nlp) if how == "deepcopy" else pickle.loads(pickle.dumps(nlp))
        found = other.pipe(docs)
    elif how in multiprocessing.get_all_start_methods():
        monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(how))
        found = nlp.pipe(docs, n_process=2, batch_size=1)
    else:
        pytest.skip(f"this system cannot {how}")
    assert list(map(sentences, found)) == [SENTENCES, RULED]


@st.composite
def forests(draw):
    """A parsed Doc whose arcs may cross in any way, and other sentence starts for it."""
    words = draw(st.lists(st.sampled_from(["word", "word", ".", "\n"]), min_size=1, max_size=25))
    order = draw(st.permutations(range(len(words))))
    heads = list(range(len(words)))
    for rank, token in enumerate(order):
        heads[token] = order[draw(st.integers(0, rank))]
    labels = ["ROOT" if head == token else "obj" for token, head in enumerate(heads)]
    starts = [True, *(draw(st.integers(0, 4)) == 0 for _ in words[1:])]
    return Doc(VOCAB, words, heads=heads, deps=labels), np.array(starts)


@given(forests())
def test_any_forest_is_fitted_to_any_sentences(case):
    doc, starts = case
    heads, sentence = [token.head.i for token in doc], starts.cumsum()
    fit_parse(doc, starts)
    assert [token.is_sent_start for token in doc] == starts.tolist()
    assert_valid(doc)
    for token, head in zip(doc, heads, strict=True):
        if head != token.i and sentence[head] == sentence[token.i]:
            assert (token.head.i, token.dep_) == (head, "obj")
