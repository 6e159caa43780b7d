import unicodedata

import numpy as np
import pytest

from spacy_sbd import bundled
from spacy_sbd.core.schema.keys import Feature, KeyKind
from spacy_sbd.lexicon.descriptors import COLUMNS, take_apart


def flags(key, lang="en"):
    row = bundled.read(lang).describer([key])[0]
    return {name for name, value in zip(COLUMNS, row, strict=True) if value == 1}


@pytest.mark.parametrize(
    ("token", "parts"),
    [
        ('("Well,', ('("', "Well", ",")),
        ("U.S.", ("", "U.S", ".")),
        ("end.[3]", ("", "end", ".[3]")),
        ("patients.12,13", ("", "patients", ".12,13")),
        ("3.14", ("", "3.14", "")),
        ("<p>Hello</p>", ("<p>", "Hello", "</p>")),
        ("--", ("--", "", "--")),
        ("है।", ("", "है", "।")),
    ],
)
def test_take_apart(token, parts):
    assert take_apart(token) == parts


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("Mr.", {"capital", "abbreviation: title", "suffix: period"}),
        ("ex-Gov", {"abbreviation: title", "shape: hyphenated"}),
        ("1984", {"shape: year", "category: number"}),
        ("asked", {"word: speech", "shape: lower"}),
        (Feature(KeyKind.MARK, '?"'), {"suffix: question", "last: double quote"}),
        (Feature(KeyKind.MARK, " . . ."), {"suffix: ellipsis", "space before mark"}),
        (Feature(KeyKind.MARK, "! 🎉"), {"suffix: exclamation", "suffix: emoji"}),
    ],
)
def test_flags(key, expected):
    assert expected <= flags(key)


def test_an_ending_can_be_an_abbreviation():
    assert "abbreviation: place" in flags("Amselstr", "de")


def test_quote_style_and_unicode_form_do_not_matter():
    describe = bundled.read("fr").describer
    rows = describe(['"Été', "“Été", unicodedata.normalize("NFD", "«Été")])
    assert np.array_equal(rows[0], rows[1])
    assert np.array_equal(rows[0], rows[2])
