import tracemalloc
import unicodedata

import pytest

from spacy_sbd import Splitter, bundled
from spacy_sbd.model import Model
from tests.transcripts.conftest import SPOKEN

LONG = (
    "The committee met for most of a wet afternoon in March, and it decided that the bridge "
    "would stay closed until engineers had inspected every cable."
)


@pytest.mark.parametrize("mode", ["auto", "punctuated", "unpunctuated"])
@pytest.mark.parametrize("limit", [10, 11, 25, 60, 147])
def test_cuts_between_words_and_loses_nothing(mode, limit):
    parts = Splitter(mode=mode, max_length=limit).split(LONG)
    assert max(map(len, parts)) <= limit
    assert " ".join(parts) == LONG


def test_a_sentence_that_fits_is_left_alone():
    text = f"   {LONG}   \n\n{LONG} It fits."
    assert Splitter(max_length=len(LONG)).score(text) == Splitter().score(text)


def test_cuts_at_the_clause_with_probability_one():
    splitter = Splitter(max_length=100)
    assert splitter.split(LONG)[0].endswith("March,")
    assert [b.probability for b in splitter.boundaries(LONG)] == [1, 1]


def test_finds_the_clause_without_a_comma():
    assert Splitter(max_length=100).split(LONG.replace(",", ""))[0].endswith("March")


def test_only_a_word_that_is_too_long_is_cut():
    parts = Splitter(max_length=10).split("see " + "x" * 25 + " abcdefghij now")
    assert max(map(len, parts)) <= 10
    assert {"see", "abcdefghij"} <= {word for part in parts for word in part.split()}
    assert "".join(parts).count("x") == 25


def test_a_limit_of_one():
    assert Splitter(max_length=1).split("It is.  Go") == list("Itis.Go")


def test_an_address_is_cut_at_its_joints():
    parts = Splitter(max_length=30).split("https://example.com/reports/annual/summary/index.html")
    assert len(parts) == 2
    assert parts[0].endswith("/")


@pytest.mark.parametrize("unit", ["e\u0301\u0323", "👩\u200d🔬", "👍🏽", "🇫🇷", "क्षि"])
def test_combining_sequences_stay_whole(unit):
    parts = Splitter(max_length=7).split(unit * 20)
    assert "".join(parts) == unit * 20
    assert all(part == unit * (len(part) // len(unit)) for part in parts)
    assert all(len(part) <= 7 and not unicodedata.combining(part[0]) for part in parts)


def test_a_fence_is_cut_at_line_ends():
    lines = ["```", *(f"total = add(total, item{n}) and it goes on" for n in range(6)), "```"]
    parts = Splitter(max_length=100).split("\n".join(lines))
    assert len(parts) > 2
    assert [line for part in parts for line in part.split("\n")] == lines


def test_a_link_that_fits_stays_whole():
    link = "[the guide, which we wrote](guide.html)"
    parts = Splitter(max_length=50).split(f"You should first read {link} and then the rest of it.")
    assert any(link in part for part in parts)


@pytest.mark.parametrize(
    ("lang", "limit", "first", "second"),
    [
        (
            "de",
            50,
            "Der Rat hat am Dienstag beschlossen,",
            " dass die alte Brücke geschlossen bleibt.",
        ),
        ("de", 50, "Der Rat traf sich am Dienstag im Rathaus", " und er sprach über die Brücke."),
        ("zh", 18, "委员会经过长时间讨论后决定，", "大桥将继续关闭到明年春天。"),
        ("ja", 20, "委員会は長い議論の末、", "橋を閉鎖することを決定しました。"),
    ],
)
@pytest.mark.parametrize("network", [True, False])
def test_other_languages_with_and_without_a_word_network(lang, limit, first, second, network):
    model = bundled.load(lang)
    if not network:
        dropped = ("model.json", "unpunctuated.npz")
        model = Model.create({n: data for n, data in model.files.items() if n not in dropped})
    assert Splitter(model=model, max_length=limit).split(first + second) == [first, second.strip()]


def test_no_opinion_is_no_cut():
    splitter = Splitter(mode="unpunctuated", t0=0, t1=1, max_length=90)
    assert max(map(len, splitter.split(" ".join(SPOKEN)))) <= 90


def test_a_piece_of_an_endless_sentence_does_not_copy_what_is_held():
    stream = Splitter(mode="punctuated", max_length=10**7).stream()
    stream.feed("and so on, " * 50_000)
    tracemalloc.start()
    try:
        assert stream.feed("and so on, ") == []
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize("size", [5001, 7000, 9900, 26_000])
def test_a_large_limit_cuts_at_clauses_into_few_parts(size):
    text = ("and then we all went home together, " * 800)[:size].strip()
    splitter = Splitter(mode="punctuated", max_length=5000)
    parts = splitter.split(text)
    assert " ".join(parts) == text
    assert len(parts) <= 1.4 * -(-size // 5000)
    assert all(2000 < len(part) <= 5000 for part in parts)
    assert all(part.endswith(",") for part in parts[:-1])
    assert list(splitter.stream().split(text[at : at + 97] for at in range(0, size, 97))) == parts


@pytest.mark.parametrize("middle", ["x" * 4000, " " * 4000], ids=["word", "spaces"])
@pytest.mark.parametrize("before", [400, 700, 1100, 1240])
def test_a_large_limit_cuts_no_word_that_fits(middle, before):
    text = "and " * before + middle + " and" * 1500
    parts = Splitter(mode="punctuated", max_length=5000).split(text)
    assert max(map(len, parts)) <= 5000
    assert " ".join(parts).split() == text.split()
