"""What all the commands share, and `info`."""

import json
from importlib.metadata import version
from pathlib import Path

import pytest

from spacy_sbd import Splitter, bundled
from spacy_sbd.cli import COMMANDS, build_parser, flags, info

CARD = {
    "punctuated": {
        "data": [{"name": "Some Treebank", "source": "a shelf", "licence": "CC BY 4.0"}],
        "scores": {"dev": {"f1": 0.987}},
        "seeds": [1, 2],
    }
}


def test_version(sbd):
    assert sbd("--version").lines == [f"spacy-sbd {version('spacy-sbd')}"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help(sbd, command):
    assert command in sbd("--help").out
    assert sbd(command, "--help").lines[0].startswith(f"usage: spacy-sbd {command}")


def test_no_command_shows_the_help(sbd):
    outcome = sbd()
    assert outcome.status == 2
    assert "usage:" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--t0 0.9 --t1 0.1", "t0"),
        ("--t1 high", "'high'"),
        ("--mode spoken", "'spoken'"),
        ("--max-length 0", "max_length"),
        ("--lang klingon", "'klingon'"),
        ("--model nowhere", "nowhere"),
        ("--lang en --model nowhere", "not both"),
        ("--encoding hex", "'hex'"),
        ("--abbreviations missing.txt", "missing.txt"),
        ("-j -1", "'-1'"),
        ("--colour", "--colour"),
        ("--field a --input-format text", "--field"),
    ],
)
def test_a_bad_option_is_one_line(sbd, arguments, named):
    assert named in sbd("split", *arguments.split()).error


def test_flags_are_the_splitters_options():
    arguments = (
        "--mode Punctuated --t0 .2 --t1 .8 --keep-quotes --keep-brackets --line-breaks never"
    )
    args = build_parser().parse_args(
        ["split", *arguments.split(), "--max-length", "50", "--marks=|;"]
    )
    expected = Splitter(
        "en",
        "punctuated",
        0.2,
        0.8,
        keep_quotes=True,
        keep_brackets=True,
        line_breaks="never",
        max_length=50,
        marks=";|",
    )
    assert flags.make_splitter(args).options == expected.options


@pytest.mark.parametrize("flag", [["--line_breaks", "always"], ["--line_breaks=always"]])
def test_underscores(sbd, flag):
    assert sbd("split", *flag, stdin="We went to\nthe shop.").lines == ["We went to", "the shop."]


def test_abbreviations_from_lists_and_files(tmp_path):
    file = tmp_path / "mine"
    file.write_bytes(b"\xef\xbb\xbfAbt. \r\n\r\n# ranks\r\n[Title]\r\nHptm., Oblt.\r\n")
    assert flags.read_abbreviations(["z. B., Kto.,", str(file)]) == [
        *[("z. B.", "custom"), ("Kto.", "custom"), ("Abt.", "custom")],
        *[("Hptm.", "title"), ("Oblt.", "title")],
    ]


@pytest.mark.parametrize(("content", "named"), [(b"[ranks]\nHptm.", "ranks"), (b"\xe9.", "UTF-8")])
def test_a_bad_file_of_abbreviations(sbd, content, named):
    Path("mine.txt").write_bytes(content)
    error = sbd("split", "--abbreviations", "mine.txt").error
    assert "mine.txt" in error
    assert named in error


@pytest.mark.filterwarnings("always")
def test_a_warning_is_one_line(sbd):
    bundled._announce_general.cache_clear()
    outcome = sbd("split", "--lang", "qu", stdin="Parachkan.")
    assert (outcome.status, outcome.out) == (0, "Parachkan.\n")
    assert outcome.err.startswith("spacy-sbd: warning: ")
    assert outcome.err.count("\n") == 1


def test_info_lists_every_model(sbd):
    assert [line.split()[0] for line in sbd("info").lines[1:-3]] == bundled.languages()
    assert [each["lang"] for each in json.loads(sbd("info", "--json").out)] == bundled.languages()
    assert "name: English" in sbd("info", "EN").lines


@pytest.mark.parametrize("compiled", [True, False])
def test_info_says_which_core_is_in_use(sbd, monkeypatch, compiled):
    monkeypatch.setattr(info, "COMPILED", compiled)
    monkeypatch.setattr(bundled, "languages", lambda: ["en"])
    core = "compiled" if compiled else "interpreted"
    assert sbd("info").lines[-1].startswith(f"The core is {core},")
    assert json.loads(sbd("info", "en", "--json").out)["core"] == core


@pytest.mark.parametrize("arguments", [["mine"], ["--model", "mine"]])
def test_info_shows_a_card(sbd, arguments):
    bundled.load("en").replace({}, CARD).save("mine")
    lines = [line.strip() for line in sbd("info", *arguments).lines]
    assert {"- name: Some Treebank", "licence: CC BY 4.0", "f1: 0.987", "seeds: 1, 2"} <= {*lines}
    card = json.loads(sbd("info", *arguments, "--json").out)["card"]
    assert card["punctuated"] == CARD["punctuated"]


def test_a_damaged_model(sbd):
    bundled.load("en").save("mine")
    assert sbd("split", "-m", "mine", stdin="It rained. We left.").lines == [
        "It rained.",
        "We left.",
    ]
    Path("mine/lexicon.npz").write_bytes(b"PK")
    assert "lexicon.npz" in sbd("info", "mine").error
    assert "no such folder" in sbd("info", "models/none").error


@pytest.mark.parametrize("name", ["my-model", "my_data", "en-legal"])
def test_a_missing_folder_is_not_taken_for_a_language(sbd, name):
    problem = f"{name} is not a model: there is no such folder"
    assert problem in sbd("info", name).error
    assert problem in sbd("train", "corpus.txt", "--base", name, "-o", "new").error
    assert problem in sbd("lexicon", "tagged.txt", "--extend", name, "-o", "new.npz").error


def test_a_language_may_have_a_script_and_a_region(sbd):
    assert "lang: zh" in sbd("info", "zh-Hant-TW").lines
    assert (bundled.resolve("sr_Latn"), bundled.resolve("my-MM")) == ("sr", "my")
    assert bundled.resolve("qu-PE") == bundled.GENERAL
    assert "lang must be a language code" in sbd("split", "--lang", "my-model").error


def test_a_file_in_place_of_a_model_or_a_lexicon_is_named(sbd, tmp_path):
    (tmp_path / "tagged.txt").write_text("Dogs/NNS barked/VBD\n")
    assert "it is a file, and a model is a folder" in sbd("split", "-m", "tagged.txt").error
    corpus = "".join(f"Mr. Lee sold {n} pears.\n" for n in range(30))
    (tmp_path / "corpus.txt").write_text(corpus)
    outcome = sbd("train", "corpus.txt", "--lexicon", "tagged.txt", "-o", "new")
    assert "tagged.txt: this is not a lexicon made by `spacy-sbd lexicon`" in outcome.error
