"""Saving a model loses nothing of the user's, and its card stays true."""

import json
import os
import shutil
from pathlib import Path

import pytest

from spacy_sbd import ModelError, bundled
from spacy_sbd.model import ABBREVIATIONS, LEXICON, PUNCTUATED, Model
from spacy_sbd.model.manifest import FORMAT
from spacy_sbd.model.saving import check_destination
from spacy_sbd.training.cards import with_lexicon, with_network
from spacy_sbd.training.destination import FACTORY, save_pipeline

RELEASED = Path(__file__).parent / "data" / "format-1" / "model"
CREDIT = {"name": "a treebank", "source": "https://example.org", "licence": "CC BY 4.0"}
CARD = {
    "lexicon": {"data": [CREDIT], "words": 1},
    "punctuated": {"data": [CREDIT], "scores": {"web": 92.47}},
    "unpunctuated": {"data": [CREDIT], "scores": {"calls": 70.0}},
}
OLD = Model.load(RELEASED).replace({"unpunctuated.npz": b"old"}, CARD)
NEW = Model.load(RELEASED).replace({ABBREVIATIONS: b"Neu.\n", PUNCTUATED: b"new"})

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def folder(tmp_path):
    OLD.save(tmp_path / "m")
    return tmp_path / "m"


def content(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_model_replaces_all_of_an_unedited_one(folder):
    NEW.save(folder)
    assert content(folder) == NEW.saved_files()


@pytest.mark.parametrize(
    "manifest", [{"format": "layers-model", "modelTopology": {}}, {"format": FORMAT + 1}, []]
)
def test_another_program_s_model_or_a_newer_one_is_not_replaced(tmp_path, manifest):
    (tmp_path / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(ModelError, match=r"another program's|newer than"):
        NEW.save(tmp_path)
    assert content(tmp_path) == {"model.json": json.dumps(manifest).encode()}


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_the_folder_its_links_and_its_open_files_stay(folder, tmp_path, monkeypatch):
    """A folder that is never moved may also be a mount point."""
    shutil.move(folder / LEXICON, tmp_path / LEXICON)
    links = {LEXICON: tmp_path / LEXICON, "corpus": tmp_path, "broken": tmp_path / "gone"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    monkeypatch.chdir(folder)
    with open("report.json", "w") as report:
        NEW.save(".")
        report.write("{}")
    assert Path.cwd().samefile(folder) and (folder / "report.json").read_text() == "{}"
    assert all((folder / name).is_symlink() for name in links)
    assert Model.load(".").files == NEW.files


def test_a_new_disk_or_a_redirection_leaves_a_folder_empty_enough(tmp_path):
    (tmp_path / "lost+found").mkdir()
    (tmp_path / "report.json").touch()
    NEW.save(tmp_path)
    assert Model.load(tmp_path).files == NEW.files


@pytest.mark.parametrize("edited", [b"Wharfg.\n", b"Neu.\nWharfg.\n"])
def test_edits_are_kept_with_a_warning_even_after_training_on_them(folder, edited):
    for number in (1, 2):
        (folder / ABBREVIATIONS).write_bytes(edited)
        Model.load(folder).replace({ABBREVIATIONS: edited + b"Learned.\n"}).save(folder)
        with pytest.warns(UserWarning, match=f"kept as {ABBREVIATIONS}.{number}.bak"):
            NEW.save(folder)
        assert (folder / f"{ABBREVIATIONS}.{number}.bak").read_bytes().startswith(edited)


def test_edits_to_a_pipeline_are_kept(tmp_path):
    save_pipeline(OLD, tmp_path, {})
    save_pipeline(OLD, tmp_path, {})
    for file in (tmp_path / "config.cfg", tmp_path / FACTORY / ABBREVIATIONS):
        file.write_bytes(file.read_bytes() + b"\n# mine\n")
    with pytest.warns(UserWarning, match="may hold edits of yours"):
        save_pipeline(Model.load(RELEASED), tmp_path, {})
    assert [b"# mine" in copy.read_bytes() for copy in tmp_path.rglob("*.bak")] == [True, True]
    assert Model.load(tmp_path).files == Model.load(RELEASED).files


@pytest.mark.parametrize("moves", range(7))
def test_a_failure_at_any_move_leaves_the_old_model(folder, monkeypatch, moves):
    replace, done = Path.replace, []

    def move(source, target):
        done.append(source)
        if len(done) == moves + 1:
            raise OSError(28, "No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", move)
    with pytest.raises(ModelError, match="cannot be written: No space left"):
        NEW.save(folder)
    assert content(folder) == OLD.saved_files()


@pytest.mark.parametrize("name", ["file", "file/m", "x" * 300, "x" * 300 + "/m"], ids=range(4))
def test_a_place_that_cannot_work_is_refused_at_once(tmp_path, name):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(ModelError, match=r"a file|cannot be written"):
        check_destination(tmp_path / name)


def test_scores_go_with_the_files_that_they_were_measured_on():
    def scored(files):
        return [part for part, entry in OLD.replace(files).card.items() if "scores" in entry]

    assert scored({PUNCTUATED: OLD.files[PUNCTUATED]}) == ["punctuated", "unpunctuated"]
    assert scored({PUNCTUATED: b"new"}) == ["unpunctuated"]
    assert scored({LEXICON: b"new"}) == scored({ABBREVIATIONS: b"new"}) == []


@pytest.mark.parametrize("scratch", [False, True])
def test_credits_stay_unless_training_began_from_scratch(scratch):
    model = with_network(OLD, "punctuated", b"new", "58 sentences", scratch=scratch)
    model = with_lexicon(model, OLD.lexicon, "58 sentences", scratch=scratch)
    data = [*[CREDIT] * (not scratch), {"name": "58 sentences"}]
    assert model.card["punctuated"] == {"data": data}
    assert model.card["lexicon"] == {"data": data, "words": len(OLD.lexicon)}


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_licence_and_the_credits_go_with_the_weights(tmp_path, lang):
    bundled.load(lang).save(tmp_path)
    notice, model = (tmp_path / "NOTICE.md").read_text("utf-8"), Model.load(tmp_path)
    assert "CC BY-SA 4.0" in notice and model.licence == "CC-BY-SA-4.0"
    sources = [each["url"] for each in model.credits if "github.com" in each["url"]]
    assert sources and all(url.rpartition("/")[2] in notice for url in sources)
    NEW.save(tmp_path)  # no copy is kept of what nobody has edited
    assert content(tmp_path) == NEW.saved_files()


def test_weights_that_are_all_the_users_own_get_no_licence_of_ours():
    model = with_network(NEW, "punctuated", b"mine", "58 sentences", scratch=True)
    assert model.licence == "CC-BY-SA-4.0"
    model = with_lexicon(model, OLD.lexicon, "58 sentences", scratch=True)
    assert (model.licence, model.saved_files()) == ("", model.files)


def test_a_users_file_that_an_older_release_listed_is_not_deleted(tmp_path):
    OLD.replace({"mine.npz": b"mine"}).save(tmp_path)
    NEW.save(tmp_path)
    assert (tmp_path / "mine.npz").read_bytes() == b"mine"
    assert "mine.npz" not in Model.load(tmp_path).files
