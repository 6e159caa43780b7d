"""`--lang-field`: a language for each record."""

import json

import pytest

GERMAN = "Er kam am 3. Oktober an. Sie blieb."
RECORDS = [
    {"lang": "de-AT", "text": GERMAN},
    {"lang": "jpn_Jpan", "text": "今日は雨です。傘を持っていきます。"},
    {"lang": None, "text": "We counted to 3. October came."},
]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.mark.parametrize("processes", [1, 2])
def test_each_record_is_split_in_its_language(sbd, processes):
    found = sbd("split", "--lang-field", "lang", "-l", "en", "-j", processes, stdin=LINES).lines
    assert [[each["text"] for each in json.loads(line)["sentences"]] for line in found] == [
        ["Er kam am 3. Oktober an.", "Sie blieb."],
        ["今日は雨です。", "傘を持っていきます。"],
        ["We counted to 3.", "October came."],
    ]


def test_chunks_and_the_other_options(sbd):
    line = json.dumps({"l": "de", "text": "Er kam; am 3. Oktober ging er."})
    (found,) = sbd(
        "chunk", "--lang-field", "l", "--marks", ";", "--max-chars", 25, stdin=line
    ).lines
    chunks = [chunk["text"] for chunk in json.loads(found)["chunks"]]
    assert chunks == ["Er kam;", "am 3. Oktober ging er."]


@pytest.mark.parametrize(
    ("lang", "cause"),
    [(None, "no language in the field"), ("klingon", "must be a language code"), (7, "a number")],
)
def test_a_record_without_a_language_is_named(sbd, lang, cause):
    line = json.dumps({"lang": lang, "text": GERMAN})
    error = sbd("split", "--lang-field", "lang", stdin=line).error
    assert "line 1" in error and cause in error


@pytest.mark.parametrize("flags", [["--model", "m"], ["-f", "docbin"], ["--input-format", "text"]])
def test_what_has_only_one_language_is_refused(sbd, flags):
    assert "--lang-field" in sbd("split", "--lang-field", "lang", *flags, stdin=LINES).error
