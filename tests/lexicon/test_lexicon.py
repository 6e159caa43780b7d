import numpy as np
import pytest

from spacy_sbd.core.schema.categories import CATEGORIES, TAGS
from spacy_sbd.lexicon import abbreviations
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.lexicon.priors import look_up
from spacy_sbd.lexicon.tags import from_brown, from_penn, from_ud

GERUNDS = ["walking", "singing", "baking", "rowing", "mending", "hiding"]


@pytest.fixture(scope="module")
def lexicon():
    sentences = [[("The", "article"), ("adult", "noun"), (".", "end")]] * 24
    sentences += [[("An", "article"), ("adult", "adjective"), ("Rose", "proper")]] * 2
    sentences += [[("a", "article"), ("rose", "noun"), *((word, "gerund") for word in GERUNDS)]]
    return Lexicon.build(sentences)


def categories(lexicon, word, **settings):
    row = look_up(lexicon, [word], **settings).categories[0]
    return {name: float(value) for name, value in zip(CATEGORIES, row, strict=True) if value}


def test_there_are_the_papers_18_categories():
    assert len(CATEGORIES) == 18
    assert len(set(TAGS)) == len(TAGS)


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (from_penn("ran", "VBD"), "past"),
        (from_penn("was", "VBD"), "auxiliary"),
        (from_penn("The", "DT"), "article"),
        (from_penn("she", "PRP"), "subject"),
        (from_penn("'", "POS"), "possessive"),
        (from_penn(";", ":"), "comma"),
        (from_brown("Jury", "nn-tl"), "noun"),
        (from_brown("it's", "pps+bez"), "subject"),
        (from_brown("didn't", "dod*"), "auxiliary"),
        (from_ud("gesagt", "VERB", "VerbForm=Part"), "participle"),
        (from_ud("sagen", "VERB", "VerbForm=Inf"), "infinitive"),
        (from_ud("(", "PUNCT"), "left"),
        (from_ud("x", "NOSUCH"), "other"),
    ],
)
def test_tag_maps(found, expected):
    assert found == expected


def test_counts_become_probabilities(lexicon):
    assert lexicon.tags("ADULT") == {"noun": 24, "adjective": 2}
    assert categories(lexicon, "adult") == pytest.approx({"noun": 24 / 26, "modifier": 2 / 26})


def test_a_capitalised_known_word_is_half_a_name(lexicon):
    expected = {"noun": 12 / 26, "modifier": 1 / 26, "proper noun": 0.5}
    assert categories(lexicon, "Adult") == pytest.approx(expected)


def test_a_word_that_is_already_a_name_keeps_its_counts(lexicon):
    assert categories(lexicon, "Rose") == categories(lexicon, "rose")


def test_a_capitalised_unknown_word_is_nine_tenths_a_name(lexicon):
    found = categories(lexicon, "Quorvath")
    assert found.pop("proper noun") == pytest.approx(0.9)
    assert list(found.values()) == pytest.approx([0.1 / 17] * 17)


def test_a_capital_does_not_make_a_german_noun_a_name(lexicon):
    assert "proper noun" not in categories(lexicon, "Adult", capital_nouns=True)


@pytest.mark.parametrize(
    ("word", "category"),
    [
        ("J.R", "abbreviation"),
        ("Ph.D", "abbreviation"),
        ("3.14", "number"),
        (",", "comma or semicolon"),
        ("glarping", "verb"),
    ],
)
def test_heuristics_for_words_that_are_not_listed(lexicon, word, category):
    assert categories(lexicon, word) == {category: 1}


def test_compounds_and_clitics_are_looked_up_by_their_parts(lexicon):
    for word in ("young-adult", "adult’s"):
        assert categories(lexicon, word) == categories(lexicon, "adult")


def test_bytes_round_trip(lexicon):
    again = Lexicon.from_bytes(lexicon.to_bytes())
    assert again.words == lexicon.words
    assert np.array_equal(again.counts, lexicon.counts)
    assert again.to_bytes() == lexicon.to_bytes()


def test_adding_and_pruning(lexicon):
    more = lexicon + Lexicon.build([[("adult", "noun"), ("kiln", "noun")]])
    assert more.tags("adult")["noun"] == 25
    assert "kiln" in more
    assert "kiln" not in more.pruned(2)


def test_starters_are_words_that_are_capitalised_only_when_first(lexicon):
    assert lexicon.starters() == {"The"}


def test_a_script_without_spaces_is_counted_by_character():
    lexicon = Lexicon.build([[("北京", "proper"), ("OK", "other")]], spaced=False)
    assert lexicon.tags("京") == {"proper": 1}
    assert "ok" in lexicon


def test_abbreviation_lists():
    text = "Abt.\r\n\r\n[Title]  # before names\r\nDr. St.\r\n[place]\r\nST. \r\n"
    table = abbreviations.collect(abbreviations.entries(text))
    assert table == {"abt": ("custom",), "dr": ("title",), "st": ("title", "place")}
    with pytest.raises(ValueError, match=r"'tilte', the class of 'Dr\.'"):
        abbreviations.collect(abbreviations.entries("[tilte]\nDr."))
