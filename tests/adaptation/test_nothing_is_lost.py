"""Over any sequence of commands, all that a user wrote into a model's folder stays there."""

import json
import pickle
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spacy_sbd import ModelError, train
from spacy_sbd.cli import main
from spacy_sbd.model import MANIFEST, Model
from spacy_sbd.model.folder import find_model
from spacy_sbd.training.punctuated.tuning import Tuning

DATA = Path(__file__).parents[1] / "data"
STARTS = [DATA / "format-1/model", DATA / "format-2/released/transcripts"]
CORPUS = "Dr. Lee came at noon.\nShe left at 5 p.m. on Friday.\nIt rained.\nWe stayed in.\n" * 5

FOLDERS = st.sampled_from("ab")
ADDED = ["mine.npz", "unpunctuated.npz", "words.txt", "notes/a.txt", "model.json.1.bak", ".hidden"]
EDITED = ["abbreviations.txt", "NOTICE.md", "../config.cfg", "../meta.json", "../LICENSE"]
NOTES = ["note", "card.note", "card.punctuated.note", "card.lexicon.note", "config.note"]
STEPS = st.one_of(
    st.tuples(st.just("add"), FOLDERS, st.sampled_from(ADDED)),
    st.tuples(st.just("edit"), FOLDERS, st.sampled_from(EDITED)),
    st.tuples(st.just("note"), FOLDERS, st.sampled_from(NOTES)),
    st.tuples(
        st.sampled_from(["train", "translate", "pipeline", "save", "write"]),
        FOLDERS,
        st.sampled_from(["a", "b", *STARTS]),
    ),
    st.tuples(st.just("lexicon"), FOLDERS, st.sampled_from(["mine.npz", "lexicon.npz"])),
)


@pytest.fixture(scope="module", autouse=True)
def no_descent():
    """What is learned does not matter here, only that the files change."""

    def run(tuning, labelled, progress):
        listed = tuning.start.files["abbreviations.txt"] if tuning.same_language else b""
        return tuning.start.replace({"abbreviations.txt": listed + b"\nLearned.\n"}), []

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Tuning, "run", run)
        patch.setattr("spacy_sbd.training.adapt._on_ordinary_text", lambda *_: None)
        yield


def write(kind, folder, name, mark):
    """Do what a user does, and say whether it could be done."""
    file = folder / name
    if kind == "note":
        manifest = place = json.loads((folder / MANIFEST).read_bytes())
        *path, key = name.split(".")
        for part in path:
            place = place.setdefault(part, {})
        place[key] = f"{place.get(key, '')} {mark}"
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1))
    elif file.exists() == (kind == "edit"):
        file.parent.mkdir(exist_ok=True)
        with file.open("a") as text:
            text.write(f"\n# {mark}\n")
    else:
        return False
    return True


def command(kind, root, output, other):
    if kind == "lexicon":
        main(["lexicon", str(root / "tagged.txt"), "-o", str(output / other)])
    elif kind in ("save", "write"):
        getattr(Model.load(root / other), kind)(output)
    else:
        lang = "de" if kind == "translate" else None
        train(root / "a.txt", output, base=root / other, lang=lang, pipeline=kind == "pipeline")


@pytest.mark.filterwarnings("ignore:.*may hold edits of yours")
@settings(max_examples=40)
@given(st.lists(STEPS, min_size=4, max_size=9))
@example([("add", "a", "mine.npz"), ("train", "a", "a"), ("train", "a", STARTS[0])])
@example([("note", "a", "card.note"), ("train", "a", "a"), ("save", "a", STARTS[1])])
@example([("pipeline", "b", "a"), ("edit", "b", "../config.cfg"), ("pipeline", "b", "b")])
def test_no_byte_of_the_users_is_lost(steps):
    with tempfile.TemporaryDirectory() as name:
        root, written = Path(name), []
        (root / "a.txt").write_text(CORPUS)
        (root / "tagged.txt").write_text("It/PRP rained/VBD ./.\n")
        Model.load(STARTS[0]).save(root / "a")
        for number, (kind, place, other) in enumerate(steps):
            mark = f"mine-{number}-{other if kind == 'add' else ''}"
            with suppress(ModelError):  # a refusal loses nothing either
                if kind not in ("add", "edit", "note"):
                    command(kind, root, root / place, other)
                elif write(kind, find_model(root / place), other, mark):
                    written.append((place, mark.encode()))
            for folder, mine in written:
                files = (file for file in (root / folder).rglob("*") if file.is_file())
                assert any(mine in file.read_bytes() for file in files), (mine, number)
        with suppress(ModelError):
            assert b"mine.npz" not in pickle.dumps(Model.load(root / "a"))
