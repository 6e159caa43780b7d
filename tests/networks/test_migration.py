"""The models that were bundled in format 1 still open, split as they did, and can be trained."""

import json
import lzma
import subprocess
from itertools import accumulate
from pathlib import Path

import pytest

from spacy_sbd import Splitter, arrays
from spacy_sbd.core.schema.descriptor import COLUMNS, FORMAT_1
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.model import PUNCTUATED, Model
from spacy_sbd.networks.margins import MARGINS
from spacy_sbd.networks.migration import migrated
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.punctuated.examples import make_examples
from spacy_sbd.training.punctuated.fit import fit, open_cells, open_network, pack_network

TESTS = Path(__file__).parents[1]
COMMIT = "d745a08"
#: For each corpus, the model's code and the lengths of the sentences that release 0.2.0 gave.
RELEASED = json.loads((TESTS / "data/migration/lengths.json").read_text("utf-8"))
HEAD = 200_000


def git(*arguments):
    try:
        return subprocess.run(
            ["git", *arguments], cwd=TESTS.parent, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs the repository's history, with commit {COMMIT}")


def old_model(code, folder):
    """The model, and the files that it was loaded from."""
    listed = git("ls-tree", f"{COMMIT}:spacy_sbd/data/{code}").decode().splitlines()
    files = {}
    for _, kind, blob, name in map(str.split, listed):
        if kind == "blob":
            files[name] = git("cat-file", "blob", blob)
            (folder / name).write_bytes(files[name])
    return Model.load(folder), files


def test_an_old_network_gets_zeros_and_a_first_stage():
    old = arrays.unpack(Model.load(TESTS / "data/format-1/model").files[PUNCTUATED])
    new = migrated(old)
    assert len(new["embed.W"]) == len(COLUMNS)
    assert (new["embed.W"][: len(FORMAT_1)] == old["embed.W"]).all()
    assert not new["embed.W"][len(FORMAT_1) :].any()
    assert MARGINS not in old
    assert all((values == new[name]).all() for name, values in migrated(new).items())


def test_marks_that_it_never_saw_end_no_sentence():
    splitter = Splitter.load(TESTS / "data/format-1/model", marks="¦")
    assert splitter.split("It rained\u104a We left ¦ so") == ["It rained\u104a We left ¦", "so"]


@pytest.mark.parametrize("code", ["en", "de", "xx"])
def test_an_old_model_opens_whole_and_can_be_fine_tuned(code, tmp_path):
    model, files = old_model(code, tmp_path)
    # The templates were for the recipes, and no part of a model.
    assert all(
        model.files[name] == files[name] for name in files.keys() - {"model.json", "templates.txt"}
    )
    text = "It rained. We left."
    assert len(Splitter(model=model).split(text)) == 2
    examples = make_examples(
        [Document(text, (len(text),))] * 64, model.describer, scan_rules(model, Options())
    )
    network = open_network(model.files[PUNCTUATED], 0)
    open_cells(network, examples)
    fit(network, examples, epochs=30, rate=0.004, batch_size=64, seed=0)
    model.replace({PUNCTUATED: pack_network(network)}).save(tmp_path / "tuned")
    assert Splitter.load(tmp_path / "tuned").split(text) == [text]


@pytest.mark.parametrize("corpus", RELEASED)
def test_few_ends_move_on_real_text(corpus, mirror, tmp_path):
    code, lengths = RELEASED[corpus]
    with lzma.open(mirror / corpus, "rt", encoding="utf-8") as file:
        text = file.read(HEAD)
    splitter = Splitter(model=old_model(code, tmp_path)[0], mode="punctuated")
    then, now = set(accumulate(lengths)), {end for _, end in splitter.spans(text)}
    assert len(then) > 1000
    assert len(then ^ now) < 0.005 * len(then), f"{len(then ^ now)} of {len(then)}"
