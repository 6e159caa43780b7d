"""What the core does only to be quick must change no result."""

import io

import numpy as np
import pytest

from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.core.scan.recording import RecordingScanner
from spacy_sbd.core.schema.keys import SLOTS
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.model import PUNCTUATED, Model
from spacy_sbd.networks.word import Vocabulary
from spacy_sbd.options import Options


def test_an_own_mark_is_not_skipped_as_plain_text():
    words = "some plain words that go on and on"
    found = Splitter(marks=",").score(f"{words}, {words}")
    assert len(words) + 1 in found.offsets


@pytest.mark.parametrize("word", ["Dr", "Dr" + "o" * 200])
def test_windows_that_are_judged_together_get_their_own_answers(word):
    text = " ".join(f"{word}{number % 7}a. B. {number} p. {word} etc." for number in range(60))
    model = bundled.read("en")
    keys = RecordingScanner(scan_rules(model, Options())).feed(text, True).keys
    windows = [keys[at : at + len(SLOTS)] for at in range(0, len(keys), len(SLOTS))]
    alone = [model.scorer(window)[0] for window in windows]
    assert len(alone) > 200
    assert Splitter(mode="punctuated").score(text).probabilities[:-1] == alone


def test_every_character_can_become_two():
    for lead in range(3):
        text = "\u200b" * lead + "\u2029".join("a" * 50) + "\u2029" * 50 + "b"
        assert len(Splitter().split(text)) == 51


def test_a_phrase_is_described_as_in_training_but_for_format_2():
    thai = bundled.read("th")
    files = {name: thai.files[name] for name in ("language.json", "lexicon.npz", PUNCTUATED)}
    old, new = (Model.create(files, version=version) for version in (2, 3))
    keys = RecordingScanner(scan_rules(new, Options())).feed("วันนี้ฝนตก เราจึงอยู่บ้าน", True).keys

    def expected(rows):
        network = new.scorer.network
        own = network.decide(network.embed(rows).reshape(1, -1))[0]
        logit = np.log(own / (1 - own)) + new.scorer.margins(keys)[0] / 128
        return pytest.approx(1 / (1 + np.exp(-logit)), rel=1e-3)

    rows = new.describer(keys)
    assert new.scorer(keys) == [expected(rows)]
    rows[:, -2:] = rows[:, -2:] > 0
    assert old.scorer(keys) == [expected(rows)] != new.scorer(keys)


def test_a_vocabulary_is_a_mapping():
    words = ["the", "", "é😀", "x" * 50, *map(str, range(1000))]
    vocabulary = Vocabulary("".join(f"{word}\n" for word in words))
    assert dict(vocabulary) == {word: row for row, word in enumerate(words, 1)}
    assert vocabulary.rows(["é😀", "th", "x" * 51]).tolist() == [3, 0, 0]
    assert "th" not in vocabulary


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_arrays_are_read_as_numpy_reads_them(save):
    table = np.arange(6, dtype=np.int16).reshape(2, 3)
    given = {"a": table, "b": table.T, "c": table.astype(">i4"), "d": table[:0], "e": np.array(0.5)}
    save(file := io.BytesIO(), **given)
    for name, array in arrays.Stored(file.getvalue()).items():
        assert array.dtype == given[name].dtype and np.array_equal(array, given.pop(name))
    assert not given
