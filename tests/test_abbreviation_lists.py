"""A user's list of abbreviations works in every usual form, or is refused."""

from pathlib import Path

import pytest

from spacy_sbd.lexicon.abbreviation_lists import as_pairs, read_argument

BOTH = (("Abt.", "custom"), ("Wharfg.", "custom"))


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["a.txt", "a.CSV", "list", None])
@pytest.mark.parametrize(
    "text",
    [
        "Abt., Wharfg.",
        "Abt.;Wharfg.;",
        '"Abt.","Wharfg."',
        '["Abt.", "Wharfg."]',
        "Abt.\n\nWharfg.",
    ],
)
def test_the_same_list_in_every_form(name, text):
    if name is not None:
        Path(name).write_bytes(f"\ufeff{text}\n".replace("\n", " \r\n").encode())
        assert as_pairs(Path(name)) == BOTH
    assert read_argument(name or text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "abbreviation\nAbt.\nWharfg.",
        'Our list;\n\nshort;meaning\nAbt.;Abteilung\nWharfg.;"A fee, paid at a wharf."',
        "1\tAbt.\n2\tWharfg.",
    ],
)
def test_titles_and_other_columns_are_not_abbreviations(text):
    Path("a.csv").write_text(text)
    assert read_argument("a.csv") == BOTH


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "entry,class\nAbt.,Title"), ("a.json", '{"Abt.": "title"}'), ("a", "[title]\nAbt.")],
)
def test_classes(name, text):
    Path(name).write_text(text)
    assert read_argument(name) == (("Abt.", "title"),)


@pytest.mark.parametrize("value", ["c/o", "km/h.", "z. B.", "Mfr", "Dipl./Ing."])
def test_what_only_looks_like_a_path(value):
    assert read_argument(value) == ((value, "custom"),)


@pytest.mark.parametrize("value", ["typo/list.csv", "list.json", "typo/list", "./a", "C:\\list"])
def test_a_missing_file_is_refused(value):
    with pytest.raises(ValueError, match="No such file"):
        read_argument(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("['Abt.']", "not valid JSON"),
        ('{"abbreviations": ["Abt."]}', "must be a list of strings"),
        ("[noble]\nAbt.", "is not one of"),
        ("\0" * 40, "NUL bytes"),
        ("[title] Abt.", "on a line of its own"),
    ],
)
def test_a_bad_file_is_named(text, message):
    Path("a.txt").write_text(text)
    with pytest.raises(ValueError, match=rf"a\.txt: .*{message}"):
        read_argument("a.txt")


def test_a_table_that_leaves_doubt_says_so():
    for text, message in [
        ("Abt,Abteilung\nMfr,Manufacturer", "no column has periods"),
        ("Abt.\nMfr\nWharfg.", "no column has periods in all"),
        ("Mfr\nAbt.\nWharfg.", "'Mfr' may be a title or an abbreviation"),
        ("Wharfg,title\nAbt.,title", "'Wharfg' may be a title"),
        ("Abt.,title\nSr.,title\nMfr.,titel", "'titel'.* is not one of"),
    ]:
        Path("a.csv").write_text(text)
        with pytest.raises(ValueError, match=message):
            read_argument("a.csv")
