import copy
import json
import multiprocessing
import pickle
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from inspect import signature

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_sbd import ModelError, Splitter

NAME = "prior_pos_sbd"
SENTENCES = ["Dr. Lee came at noon.", "She paid $3.50 for it!", "Was that too much?", "We left."]
TEXT = " ".join(SENTENCES)


def make(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, config=config)
    return nlp


def sentences(doc):
    return [sentence.text for sentence in doc.sents]


def starts(doc):
    return [token.is_sent_start for token in doc]


def probabilities(doc):
    return [token._.sbd_probability for token in doc]


@pytest.fixture(scope="module")
def nlp():
    return make()


@pytest.fixture
def english():
    pytest.importorskip("en_core_web_sm")
    return spacy.load("en_core_web_sm")


def test_it_is_found_with_no_import_and_loads_nothing_early():
    program = f"""
import sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("{NAME}")
assert sys.modules["spacy_sbd.bundled"].read.cache_info().currsize == 0
assert len(list(nlp({TEXT!r}).sents)) == 4
assert not [name for name in sys.modules if name.startswith("spacy_sbd.training")]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_every_token_is_decided(nlp):
    doc = nlp(TEXT)
    assert sentences(doc) == SENTENCES
    assert None not in starts(doc)


def test_the_config_has_every_option_of_splitter_with_its_default(nlp):
    defaults = {name: p.default for name, p in signature(Splitter).parameters.items()}
    config = nlp.get_pipe_config(NAME)
    assert {name: config[name] for name in defaults} == {**defaults, "lang": None}


@pytest.mark.parametrize(
    ("config", "text"),
    [
        ({"line_breaks": "always"}, "We went to the\nshop and came back."),
        ({"keep_quotes": True}, 'He said, "It is late. We must go." Then he left.'),
        ({"keep_brackets": True}, "He left. (It was late. We stayed.) Then it rained."),
        ({"max_length": 30}, "We went to the shop, and then we all came back home."),
        ({"abbreviations": {"Boat.": "title"}}, "We met Boat. Smith at the pier."),
        ({"t0": "1", "t1": "1"}, TEXT),
        ({"marks": ";"}, "It rained; we left."),
    ],
)
def test_options_act_as_in_splitter(nlp, config, text):
    expected = Splitter(**config).split(text)
    assert expected != Splitter().split(text)
    assert [s.strip() for s in sentences(make(**config)(text))] == expected
    assert [s.strip() for s in sentences(nlp(text, component_cfg={NAME: config}))] == expected


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"t0": -0.1}, "t0 must be a number from 0 to 1"),
        ({"t1": "high"}, "t1 must be a number from 0 to 1"),
        ({"t1": True}, "t1 must be a number from 0 to 1"),
        ({"t0": 0.9, "t1": 0.1}, "must not exceed t1"),
        ({"mode": "spoken"}, "mode must be one of 'auto'"),
        ({"line_breaks": True}, "line_breaks must be one of"),
        ({"max_length": 0}, "max_length must be a whole number"),
        ({"abbreviations": "Dr."}, "abbreviations must be a list"),
        ({"overwrite": "maybe"}, "overwrite must be true or false"),
        ({"model": 3}, "model must be the path"),
        ({"scorer": "f1"}, "scorer must be"),
        ({"lang": "klingon"}, "lang must be a language code"),
        ({"threshold": 0.5}, "threshold"),
    ],
)
def test_wrong_options_are_refused_when_the_pipe_is_added(nlp, config, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nlp.add_pipe(NAME, "another", config=config)


def test_a_custom_language_needs_a_lang():
    class Custom(spacy.language.Language):
        lang = "custom_english"

    with pytest.raises(ModelError, match="custom_english"):
        Custom().add_pipe(NAME)
    nlp = Custom()
    nlp.add_pipe(NAME, config={"lang": "en"})
    assert sentences(nlp(TEXT)) == SENTENCES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" ", [" "]),
        ("\n\n \t", ["\n\n \t"]),
        ("Hello", ["Hello"]),
        ("Hello there", ["Hello there"]),
        ("\n\nIt rained.\n\nWe left.\n", ["\n\nIt rained.\n\n", "We left.\n"]),
        ('It rained.  "We left."', ["It rained.  ", '"We left."']),
    ],
)
def test_whitespace_stays_with_the_sentence_before(nlp, text, expected):
    assert sentences(nlp(text)) == expected


def test_a_doc_of_words_alone(nlp):
    doc = nlp(Doc(nlp.vocab, words=["The", "dog", "left", ".", "He", "came", "back", "."]))
    assert sentences(doc) == ["The dog left .", "He came back ."]


def test_tokens_that_hold_whitespace_or_a_boundary(nlp):
    words = ["It", " rained.", "\n", "\n", " We", " left. They", " stayed.", " ", " "]
    doc = nlp(Doc(nlp.vocab, words=words, spaces=[False] * len(words)))
    assert sentences(doc) == ["It rained.\n\n", " We left.", "They stayed.  "]


def test_starts_already_set_are_kept_unless_overwrite(nlp):
    def prepared():
        doc = nlp.make_doc("It rained all day. We left early. They stayed.")
        doc[2].is_sent_start, doc[5].is_sent_start = True, False
        return doc

    assert sentences(nlp(prepared())) == ["It rained", "all day. We left early.", "They stayed."]
    assert len(sentences(make(overwrite=True)(prepared()))[0]) == len("It rained all day.")


def test_no_opinion_is_left_for_a_later_component():
    nlp = make(t0=0, t1=1)
    doc = nlp("It rained. We left.\n\nThey stayed.")
    assert [t.text for t in doc if t.is_sent_start is None] == ["We"]
    assert sentences(doc) == ["It rained. We left.\n\n", "They stayed."]
    nlp.add_pipe("sentencizer")
    assert len(sentences(nlp(doc.text))) == 3


def test_sentences_can_be_read_when_every_token_has_no_opinion():
    assert sentences(make(t0=0, t1=1)("Mr. Smith")) == ["Mr. Smith"]


def test_predict_leaves_the_doc_alone(nlp):
    doc, pipe = nlp.make_doc(TEXT), nlp.get_pipe(NAME)
    before = doc.to_bytes()
    found = pipe.predict([doc])
    assert doc.to_bytes() == before
    pipe.set_annotations([doc], found)
    assert doc.to_bytes() == nlp(TEXT).to_bytes()


def test_the_probability_is_on_the_token_after_each_candidate(nlp):
    doc = nlp(TEXT)
    found = {t.idx - 1: t._.sbd_probability for t in doc if t._.sbd_probability is not None}
    assert found == {b.offset: b.probability for b in Splitter().boundaries(TEXT)[:-1]}


def test_the_probability_survives_copies(nlp):
    doc = nlp(TEXT)
    expected = probabilities(doc)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (copied,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert (starts(copied), probabilities(copied)) == (starts(doc), expected)
    assert probabilities(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == expected
    assert probabilities(doc[3:15].as_doc(copy_user_data=True)) == expected[3:15]
    assert probabilities(Doc.from_docs([doc, doc])) == expected * 2


def test_a_sentence_is_copied_without_a_key_for_each_candidate(nlp):
    doc = nlp("It rained. Dr. Lee left. " * 50)
    expected = probabilities(doc)
    for sentence in doc.sents:
        copy = sentence.as_doc(copy_user_data=True)
        assert len(copy.user_data) == 1
        assert probabilities(copy) == expected[sentence.start : sentence.end]


def test_the_probabilities_of_many_joined_docs(nlp):
    docs = list(nlp.pipe(f"It took {count} days. Dr. Lee left." for count in range(40)))
    joined = Doc.from_docs(docs)
    assert probabilities(joined) == [value for doc in docs for value in probabilities(doc)]
    assert probabilities(make(overwrite=True)(joined)) == probabilities(nlp(joined.text))


def test_a_probability_that_was_assigned_or_saved_under_the_tokens_key(nlp):
    saved = nlp.make_doc("It rained. We left.")
    saved.user_data["._.", "sbd_probability", 11, None] = 0.25
    saved = Doc(nlp.vocab).from_bytes(saved.to_bytes())
    assert probabilities(saved) == [None, None, None, 0.25, None, None]
    assert nlp(saved)[3]._.sbd_probability > 0.5
    saved[3]._.sbd_probability, saved[4]._.sbd_probability = None, 0.75
    assert probabilities(saved) == [None, None, None, None, 0.75, None]


def test_the_probability_survives_json(nlp):
    doc = nlp(TEXT)
    expected = [{"start": t.idx, "value": p} for t in doc if (p := t._.sbd_probability) is not None]
    data = json.loads(json.dumps(doc.to_json(underscore=["sbd_probability"])))
    assert data["underscore_token"]["sbd_probability"] == expected
    assert probabilities(Doc(nlp.vocab).from_json(data)) == probabilities(doc)


@pytest.mark.parametrize("options", [{}, {"t1": 0.9}])
def test_a_wrong_model_path_reaches_the_error_handler(tmp_path, options):
    nlp, errors = make(model=str(tmp_path / "typo")), []
    with pytest.raises(ValueError, match="typo is not a model"):
        list(nlp.pipe([TEXT]))
    nlp.set_error_handler(lambda name, pipe, docs, error: errors.append(str(error)))
    assert list(nlp.pipe([TEXT, TEXT], component_cfg={"prior_pos_sbd": options})) == []
    assert len(errors) == 2 and "typo is not a model" in errors[0]


def test_a_second_run_leaves_no_stale_probability(nlp):
    doc = make(line_breaks="always")("we went to the\nshop")
    doc.user_data["mine"] = 1
    assert doc[-1]._.sbd_probability == 1
    assert make(line_breaks="never")(doc).user_data == {"mine": 1}


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes(nlp, method, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    texts = [TEXT, "", "One more. And another.", " "] * 2
    found = make().pipe(texts, n_process=2, batch_size=2)
    for doc, expected in zip(found, map(nlp, texts), strict=True):
        assert (starts(doc), probabilities(doc)) == (starts(expected), probabilities(expected))


def test_threads(nlp):
    texts = [f"The item{n} is here. " * 30 for n in range(200)]
    docs = list(map(nlp.make_doc, texts))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(nlp.get_pipe(NAME), docs))
    assert list(map(probabilities, found)) == list(map(probabilities, nlp.pipe(texts)))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_pickle_and_deepcopy(duplicate):
    nlp = make(line_breaks="always")
    for _ in ("before the model is loaded", "after"):
        assert sentences(duplicate(nlp)("a b\nc")) == sentences(nlp("a b\nc")) == ["a b\n", "c"]


def test_memory_zone(nlp):
    if not hasattr(nlp, "memory_zone"):
        pytest.skip("this spaCy has no memory zones")
    text = "The zorblax fell over. The quuxling did not."
    for _ in range(2):
        with nlp.memory_zone():
            assert len(sentences(nlp(text))) == 2
        assert "zorblax" not in nlp.vocab.strings
    assert len(sentences(nlp(text))) == 2


def test_a_handler_loses_only_the_doc_that_failed(monkeypatch):
    failures = []
    nlp = spacy.blank("en")
    nlp.set_error_handler(lambda name, pipe, docs, error: failures.append(str(error)))
    splitter = nlp.add_pipe(NAME).splitter
    score = splitter.score
    monkeypatch.setattr(splitter, "score", lambda text: {}["bug"] if text == "bad" else score(text))
    assert [doc.text for doc in nlp.pipe(["a", "bad", "b"])] == ["a", "b"]
    assert nlp("bad").text == "bad"
    assert len(failures) == 2 and "bug" in failures[1]


def test_it_can_be_sourced_into_another_vocabulary(nlp):
    other = spacy.blank("en")
    other.add_pipe(NAME, source=nlp)
    assert len(sentences(other("The wombats left. The numbats stayed."))) == 2


def test_first_in_a_real_pipeline(english):
    english.add_pipe(NAME, first=True, config={"line_breaks": "always"})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        doc = english("Dr. Lee flew to Paris. She saw the big\nriver there.")
        english("")
    assert sentences(doc) == ["Dr. Lee flew to Paris.", "She saw the big\n", "river there."]
    assert [sum(t.dep_ == "ROOT" for t in sentence) for sentence in doc.sents] == [1, 1, 1]
    assert doc[2].pos_ == "VERB" and "Paris" in [entity.text for entity in doc.ents]


def test_the_parser_decides_where_there_is_no_opinion(english):
    english.add_pipe(NAME, first=True, config={"t0": 0, "t1": 1})
    assert sentences(english(TEXT)) == SENTENCES
