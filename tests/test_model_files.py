"""Saved models: those of earlier releases still open, and broken ones get a clear error."""

import io
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_sbd import ModelError, Splitter, arrays, bundled
from spacy_sbd.model import ABBREVIATIONS, FORMAT, LANGUAGE, LEXICON, MANIFEST, PUNCTUATED, Model
from spacy_sbd.model.saving import write_files

FIXTURES = Path(__file__).parent / "data" / "format-1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text())
TEXT = " ".join(EXPECTED["sentences"])


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FIXTURES / "model", tmp_path / "model"))


def refused(folder, message):
    with pytest.raises(ModelError, match=message) as caught:
        Splitter.load(folder).split(TEXT)
    assert str(folder) in str(caught.value)


def put(folder, name, content):
    """Replace a file and its checksum, so that the file itself is read."""
    write_files(Model.load(folder).replace({name: content}).files, folder)


def edit_manifest(folder, **fields):
    manifest = json.loads((folder / MANIFEST).read_text())
    (folder / MANIFEST).write_text(json.dumps({**manifest, **fields}))


@pytest.mark.parametrize("name", ["model", "pipeline"])
def test_format_1_gives_the_probabilities_that_it_gave(name):
    found = Splitter.load(FIXTURES / name).boundaries(TEXT)
    assert list(map(list, found)) == EXPECTED["boundaries"]


def test_format_2_gives_the_probabilities_that_it_gave():
    stored = FIXTURES.with_name("format-2")
    expected = json.loads((stored / "expected.json").read_text())
    found = Splitter.load(stored / "model").boundaries(expected["text"])
    assert list(map(list, found)) == expected["boundaries"]


@pytest.mark.filterwarnings("ignore:.*W095")  # saved by another release of spaCy
def test_a_format_1_pipeline_opens_in_spacy():
    nlp = spacy.load(FIXTURES / "pipeline")
    assert [sentence.text for sentence in nlp(TEXT).sents] == EXPECTED["sentences"]
    assert nlp.get_pipe("prior_pos_sbd").options.t1 == pytest.approx(0.6)


@pytest.mark.parametrize("name", [MANIFEST, LANGUAGE, LEXICON, PUNCTUATED])
@pytest.mark.parametrize("share", [0, 0.5, None])
def test_a_truncated_or_missing_file(folder, name, share):
    content = (folder / name).read_bytes()
    (folder / name).unlink()
    if share is not None:
        (folder / name).write_bytes(content[: int(len(content) * share)])
    refused(folder, name)


@pytest.mark.parametrize("name", [LEXICON, PUNCTUATED])
def test_a_file_from_another_model(folder, name):
    (folder / name).write_bytes(bundled.load("en").files[name])
    refused(folder, f"{name} is truncated, damaged or from another model")


def test_a_newer_format(folder):
    (folder / MANIFEST).write_text(json.dumps({"format": FORMAT + 1}))
    refused(folder, "newer than this release.*Upgrade spacy-sbd")


@pytest.mark.parametrize("field", ["format", "system", "config", "files", "card"])
def test_a_manifest_with_a_wrong_field(folder, field):
    edit_manifest(folder, **{field: ["wrong"]})
    refused(folder, f"'{field}' is missing or wrong")


def test_an_unknown_system(folder):
    edit_manifest(folder, system="from the future")
    refused(folder, "from the future")


@pytest.mark.parametrize(
    "change",
    [
        lambda weights: weights.update({"embed.W": weights["embed.W"][1:]}),
        lambda weights: weights.update({"hidden1.b": weights["hidden1.b"][1:]}),
        lambda weights: weights.update({"output.W": weights["output.W"].astype(str)}),
        lambda weights: weights.pop("hidden2.W"),
    ],
    ids=["other descriptors", "other width", "not numbers", "no layer"],
)
def test_weights_that_do_not_fit(folder, change):
    weights = arrays.unpack((folder / PUNCTUATED).read_bytes())
    change(weights)
    put(folder, PUNCTUATED, arrays.pack(weights))
    refused(folder, f"layer|{PUNCTUATED}")


@pytest.mark.parametrize("name", [LEXICON, PUNCTUATED])
def test_a_pickled_array_is_never_unpickled(folder, name, tmp_path):
    class Witness:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    buffer = io.BytesIO()
    np.savez(buffer, words=np.array([Witness()]))
    put(folder, name, buffer.getvalue())
    refused(folder, f"{name} cannot be read")
    assert not (tmp_path / "unpickled").exists()


def test_a_small_file_that_unpacks_to_too_much(folder, monkeypatch):
    put(folder, PUNCTUATED, arrays.pack({"embed.W": np.zeros(1 << 20, np.int16)}))
    monkeypatch.setattr(arrays, "MOST_BYTES", 1 << 20)
    refused(folder, "unpacks to more than 1 MiB")


def test_text_files_as_windows_saves_them(folder):
    for file in [*folder.glob("*.txt"), *folder.glob("*.json")]:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b" \r\n\r\n"))
    assert list(map(list, Splitter.load(folder).boundaries(TEXT))) == EXPECTED["boundaries"]


def test_what_is_not_a_model(tmp_path):
    refused(tmp_path, f"it has no {MANIFEST}")
    refused(tmp_path / "nowhere", "no such folder")


def test_saving_replaces_only_a_model_and_keeps_the_user_s_files(folder, tmp_path):
    model = Model.load(folder)
    (folder / "notes.txt").write_text("mine")
    model.save(folder)
    assert (folder / "notes.txt").read_text() == "mine"
    with pytest.raises(ModelError, match="exists and is not a model"):
        model.save(tmp_path)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
@pytest.mark.parametrize("name", [MANIFEST, LANGUAGE, LEXICON, PUNCTUATED, ABBREVIATIONS])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.mkdir, "is a folder"),
        (lambda path: path.symlink_to("gone"), "is a broken link"),
        (lambda path: path.write_text("version https://git-lfs.github.com/spec/v1\n"), "LFS"),
        (lambda path: path.write_bytes(bytes(200)), "cannot be read|damaged"),
    ],
    ids=["folder", "link", "pointer", "zeros"],
)
def test_something_else_in_place_of_a_file(folder, name, make, cause):
    (folder / name).unlink()
    make(folder / name)
    with pytest.raises(ModelError, match=rf"{name}.*({cause})"):
        Model.load(folder)


@pytest.mark.parametrize("name", [MANIFEST, LANGUAGE, ABBREVIATIONS])
def test_a_text_file_that_notepad_saved_as_utf_16(folder, name):
    (folder / name).write_text((folder / name).read_text("utf-8"), "utf-16", newline="\r\n")
    assert list(map(list, Splitter.load(folder).boundaries(TEXT))) == EXPECTED["boundaries"]
