import pickle
import textwrap

import pytest

from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.errors import ModelError
from spacy_sbd.model import Model
from spacy_sbd.transcripts import UNPUNCTUATED, network


def words_of(sentences):
    return [len(sentence.split()) for sentence in sentences]


def test_finds_most_sentences(unpunctuated, spoken, transcript):
    assert len(set(unpunctuated.split(transcript)) & set(spoken)) >= 5


def test_scores_every_gap(unpunctuated, transcript):
    found = unpunctuated.boundaries(transcript)
    assert [b.offset for b in found[:-1]] == [i for i, c in enumerate(transcript) if c == " "]
    assert all(0 < b.probability < 1 for b in found[:-1])
    assert found[-1].probability == 1


def test_a_lower_threshold_only_adds_cuts(transcript):
    cuts = [
        {end for _, end in Splitter(mode="unpunctuated", t0=t, t1=t).spans(transcript)}
        for t in (0.97, 0.5, 0.03)
    ]
    assert cuts[0] < cuts[1] < cuts[2]


def test_upper_case_is_read_as_lower_case(unpunctuated, transcript):
    assert unpunctuated.score(transcript.upper()) == unpunctuated.score(transcript)


def test_capitals_are_used_where_the_text_has_them(unpunctuated, spoken):
    cased = [s.capitalize().replace("sarah", "Sarah").replace(" i ", " I ") for s in spoken]
    assert len(set(unpunctuated.split(" ".join(cased))) & set(cased)) >= 8
    first, second = "We left the house It was cold We walked to the end", "Of course we did"
    assert unpunctuated.split(f"{first} {second}")[-1] == second


def test_capitalised_names_alone_do_not_hide_boundaries(unpunctuated, spoken, transcript):
    found = unpunctuated.split(transcript.replace("sarah", "Sarah").replace(" i ", " I "))
    assert len({sentence.lower() for sentence in found} & set(spoken)) >= 5


@pytest.mark.parametrize("mode", ["auto", "unpunctuated"])
def test_stray_commas_and_wrapping_change_little(mode, unpunctuated, transcript):
    splitter, expected = Splitter(mode=mode), words_of(unpunctuated.split(transcript))
    commas = " ".join(w + "," * (i % 11 == 3) for i, w in enumerate(transcript.split()))
    assert words_of(splitter.split(commas)) == expected
    wrapped = textwrap.fill(transcript, 72)
    assert abs(len(splitter.split(wrapped)) - len(expected)) <= 1
    saved = "\ufeff" + wrapped.replace("\n", " \r\n") + "\r\n"
    assert words_of(splitter.split(saved)) == words_of(splitter.split(wrapped))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" \n", []),
        ("hello", ["hello"]),
        ("please put the box on the table", ["please put the box on the table"]),
        ("what time is it i have to go", ["what time is it", "i have to go"]),
        ("we went to the\n\nshop on the corner", ["we went to the", "shop on the corner"]),
        ("Is it in the box? Or under it?", ["Is it in the box?", "Or under it?"]),
    ],
)
def test_short_texts(unpunctuated, text, expected):
    assert unpunctuated.split(text) == expected


def test_line_breaks_option():
    text = "we walked down to the\nriver in the morning"
    assert len(Splitter(mode="unpunctuated", line_breaks="always").split(text)) == 2
    never = Splitter(mode="unpunctuated", line_breaks="never")
    assert never.score(text) == never.score(text.replace("\n", " "))


@pytest.mark.parametrize("mode", ["auto", "unpunctuated"])
@pytest.mark.parametrize("unit", ["```\n{}\n```", "- ```\n  {}\n  ```", "| {} |"])
def test_fences_and_table_rows_stay_whole(mode, unit, transcript):
    text = unit.format(transcript)
    assert Splitter(mode=mode).split(f"{text}\n\n{transcript}")[0] == text


@pytest.mark.parametrize("mode", ["auto", "unpunctuated"])
@pytest.mark.parametrize("opening", ["| ", "```\n", "~~~ "])
def test_what_only_opens_like_a_fence_or_a_row_is_none(mode, opening, transcript):
    splitter, text = Splitter(mode=mode), opening + transcript
    assert len(splitter.split(text)) > 5
    assert list(splitter.stream().split(text)) == splitter.split(text)


@pytest.mark.parametrize(
    ("form", "options"),
    [
        ("`{}`", {}),
        ("[{}](a.html)", {}),
        ('"{}"', {"keep_quotes": True}),
        ("({})", {"keep_brackets": True}),
    ],
)
def test_enclosures_stay_whole(form, options, transcript):
    inside = form.format("what time is it i have to go")
    found = Splitter(mode="unpunctuated", **options).split(f"{transcript} {inside} {transcript}")
    assert any(inside in sentence for sentence in found)


def test_auto_reads_a_transcript_between_ordinary_paragraphs(unpunctuated, transcript):
    found = Splitter().split(f"Minutes\n\nDr. Lee spoke. We listened.\n\n{transcript}\n\nIt ended.")
    assert found[:3] == ["Minutes", "Dr. Lee spoke.", "We listened."]
    assert found[3:] == [*unpunctuated.split(transcript), "It ended."]


def test_auto_reads_a_short_transcript_unless_its_paragraph_is_punctuated(spoken):
    short = " ".join(spoken[:3])
    assert len(Splitter().split(short)) > 1
    assert Splitter().split(f"We met. It went well! {short.capitalize()}")[2:] == [
        short.capitalize()
    ]


@pytest.mark.parametrize("mode", ["auto", "unpunctuated"])
def test_a_paragraph_is_split_as_if_it_stood_alone(mode, spoken, transcript):
    short, split = " ".join(spoken[:4]), Splitter(mode=mode).split
    paragraphs = ["Thanks. See you then.", short, transcript.title(), short, "1, 2; " * 200, short]
    assert split("\n\n".join(paragraphs)) == [s for text in paragraphs for s in split(text)]


@pytest.mark.parametrize("before", ["", "We met. "])
@pytest.mark.parametrize("clauses", [8, 20, 40])
def test_auto_leaves_a_long_sentence_with_commas_alone(before, clauses, spoken):
    long = ", and ".join((spoken * 4)[:clauses]).capitalize() + "."
    assert Splitter().split(f"{before}{long} We left.")[-2:] == [long, "We left."]


def test_auto_leaves_a_long_sentence_between_marks_alone(spoken):
    long = " ".join(spoken[:8]).capitalize()
    assert Splitter().split(f"We met.\n\n{long}.") == ["We met.", f"{long}."]
    assert len(Splitter().split(f"We met.\n\n{long}")) > 4


def test_auto_reads_a_long_transcript_that_ends_in_a_period(transcript):
    assert len(Splitter().split(transcript + ".")) > 5


@pytest.mark.parametrize(
    "text",
    [
        "what time is it i have to go",
        "How To Grow Tomatoes In A Cold Climate Without A Greenhouse",
        "We told them that we would come when the rain had stopped and the roads were dry enough "
        "for the old truck that my uncle had left to us when he moved away to the coast last year.",
        "It held, " + "among other things, that the claim was late; " * 30 + "and so it failed.",
        " ".join(map(str, range(500))),
    ],
)
def test_auto_leaves_ordinary_text_alone_and_loads_nothing(text):
    model = Model(bundled.load("en").files)
    assert Splitter(model=model).score(text) == Splitter(mode="punctuated").score(text)
    assert model not in network._LOADED


def test_a_model_without_the_part(transcript):
    files = dict(bundled.load("en").files)
    del files[UNPUNCTUATED]
    model = Model.create(files)
    assert Splitter(model=model).split(transcript) == [transcript]
    with pytest.raises(ModelError, match="train --mode unpunctuated"):
        Splitter(model=model, mode="unpunctuated")


@pytest.mark.parametrize("name", ["block0.W", "embed.words", "lengths", "vocabulary", "reaches"])
def test_a_mismatched_part_is_named(name, transcript):
    model = bundled.load("en")
    stored = arrays.unpack(model.files[UNPUNCTUATED])
    stored[name] = stored[name][:0]
    with pytest.raises(ModelError, match=UNPUNCTUATED):
        Splitter(model=model.replace({UNPUNCTUATED: arrays.pack(stored)})).split(transcript)


def test_pickles_small_after_use(unpunctuated, transcript):
    expected = unpunctuated.split(transcript)
    data = pickle.dumps(unpunctuated)
    assert len(data) < 1000
    assert pickle.loads(data).split(transcript) == expected


def test_the_table_of_words_is_bounded(monkeypatch, transcript):
    monkeypatch.setattr(network, "_CACHE_LIMIT", 100)
    model = Model(bundled.load("en").files)
    splitter = Splitter(model=model, mode="unpunctuated")
    expected = splitter.score(transcript)
    for start in range(0, 1000, 100):
        splitter.split(" ".join(f"w{number}" for number in range(start, start + 100)))
    assert len(network.word_model(model)._table) <= 200
    assert splitter.score(transcript) == expected
