import subprocess
import sys
from importlib.metadata import version

import pytest

import spacy_sbd
from spacy_sbd import Splitter

TEXT = "  Dr. Okoro left at 5 p.m. on Friday. Nobody saw her go!\n\nThe end "


def test_split_spans_and_boundaries_tell_one_story():
    splitter = Splitter()
    sentences = ["Dr. Okoro left at 5 p.m. on Friday.", "Nobody saw her go!", "The end"]
    assert spacy_sbd.split(TEXT) == splitter.split(TEXT) == sentences
    spans = splitter.spans(TEXT)
    assert [TEXT[start:end] for start, end in spans] == sentences
    found = splitter.boundaries(TEXT)
    assert [b.offset for b in found if b.label == "boundary"] == [end for _, end in spans]
    assert [TEXT[: b.offset].split()[-1] for b in found if b.probability < 0.5] == ["Dr.", "p.m."]


@pytest.mark.parametrize("text", ["", " ", "\n\n\t"])
def test_blank_text_has_no_sentences(text):
    assert Splitter().split(text) == Splitter().spans(text) == Splitter().boundaries(text) == []


def test_no_opinion_is_not_cut_but_structure_is():
    splitter = Splitter(t0=0, t1=1)
    assert {b.label for b in splitter.boundaries(TEXT)} == {"no opinion", "boundary"}
    assert splitter.split(TEXT) == [TEXT.strip().split("\n")[0], "The end"]


@pytest.mark.parametrize(
    ("given", "both"), [({"t1": 0.2}, (0.2, 0.2)), ({"t0": 0.9}, (0.9, 0.9)), ({"t0": 0}, (0, 0.5))]
)
def test_a_threshold_that_is_not_given_gives_way(given, both):
    options = Splitter(**given).options
    assert (options.t0, options.t1) == both


@pytest.mark.parametrize("given", [["Cust."], ["CUST"], {"Cust.": "title"}])
def test_abbreviations_work_at_once(given):
    text = "Please write to Cust. Relations about the refund."
    assert len(spacy_sbd.split(text)) == 2
    assert spacy_sbd.split(text, abbreviations=given) == [text]
    assert len(spacy_sbd.split(text)) == 2


def test_an_added_abbreviation_can_still_end_a_sentence():
    text = "We wrote to Norvik Hldg. They never replied."
    assert len(spacy_sbd.split(text, abbreviations={"Hldg.": "company"})) == 2


@pytest.mark.parametrize(
    ("option", "whole"),
    [
        ("keep_quotes", '"It is late. We should go."'),
        ("keep_quotes", "‘It’s late. We should go.’"),
        ("keep_brackets", "(It is late. We should go.)"),
    ],
)
def test_keeping_a_pair_whole(option, whole):
    text = f"She stood up. {whole} Nobody moved."
    assert len(spacy_sbd.split(text)) == 4
    assert spacy_sbd.split(text, **{option: True}) == ["She stood up.", whole, "Nobody moved."]


def test_a_quotation_that_never_closes_is_still_split():
    assert len(spacy_sbd.split('"It is late. We should go. Nobody moved.', keep_quotes=True)) == 3


def test_line_breaks():
    text = "Shopping List\nWe need to buy a loaf of bread and a pint of\nmilk today."
    assert len(spacy_sbd.split(text)) == 2
    assert spacy_sbd.split(text, line_breaks="always") == text.splitlines()
    assert spacy_sbd.split(text, line_breaks="never") == [text]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "spoken"}, "mode must be one of 'auto'"),
        ({"t0": -0.1}, "t0 must be a number from 0 to 1"),
        ({"t1": float("nan")}, "t1 must be a number from 0 to 1"),
        ({"t0": 0.8, "t1": 0.2}, "must not exceed t1"),
        ({"abbreviations": "Abt."}, "abbreviations must be a list"),
        ({"abbreviations": {"Abt.": "noun"}}, "is not one of title"),
        ({"keep_quotes": "yes"}, "keep_quotes must be true or false"),
        ({"line_breaks": True}, "line_breaks must be one of"),
        ({"max_length": 0}, "max_length must be a whole number of at least 1"),
        ({"lang": "english"}, "lang must be a language code"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        Splitter(**options)


@pytest.mark.parametrize("text", [None, b"Bytes.", ["A list."]])
def test_text_must_be_a_string(text):
    with pytest.raises(TypeError, match="text must be a str"):
        spacy_sbd.split(text)


def test_splitting_imports_neither_spacy_nor_training():
    code = "import spacy_sbd, sys; spacy_sbd.split('Hi. Bye.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_sbd.splitter" in modules
    assert not {"spacy", "thinc", "spacy_sbd.training"} & set(modules)


def test_model_may_be_a_folder_as_in_the_component(tmp_path):
    Splitter("de").model.save(tmp_path)
    assert Splitter(model=tmp_path).lang == "de"
    assert len(spacy_sbd.split("Er kam spät. Sie blieb.", model=str(tmp_path))) == 2
    with pytest.raises(spacy_sbd.ModelError, match="no such folder"):
        Splitter(model=tmp_path / "nowhere")


def test_the_package_knows_its_version():
    assert spacy_sbd.__version__ == version("spacy-sbd")


def test_a_model_opens_from_the_home_folder_as_train_writes_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    Splitter("de").model.save(tmp_path / "mine")
    assert Splitter.load("~/mine").lang == "de"
