"""The fuzzer's targets, on the inputs that it starts from. `.ci/sanitize` runs the search."""

import fuzzing
import pytest


@pytest.mark.parametrize("target", ["texts", "subtitles", "speech"])
def test_texts_keep_the_invariants(target):
    for data in fuzzing.seeds(target, 40):
        fuzzing.TARGETS[target](data)


def test_the_texts_have_every_width_and_what_is_no_character():
    assert fuzzing.decode(b"a\xe9\0", True) == "aé\0"
    assert fuzzing.decode("ж😀".encode() + b"\x80\xc0", False) == "ж😀\udc80\ud8c0"
    assert fuzzing.decode(b"xa \xff\x01\x01b", False) == "x" + "a " * 5 + "b"


def test_a_damaged_model_is_refused_or_keeps_the_text():
    assert set(map(fuzzing.models, fuzzing.seeds("models", 150))) == {True, False}
