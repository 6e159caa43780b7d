import pytest

from benchmarks import disagreements, trust
from spacy_sbd.errors import InputError


def test_a_sentence_is_whole_whatever_its_layout_but_only_alone():
    known = ["One two.", "Three.", "Four.", "One two."]
    assert trust.whole(known, ["> One\n> two.", "Three. Four."]) == 25


def test_only_long_sentences_cut_between_small_letters_are_broken():
    long = "one two three four five six"
    assert (
        trust.broken([long, "seven", f"{long}.", "eight", long, "Nine", f"{long},", "ten"]) == 500
    )


def test_disagreements_are_found_and_scored():
    text = 'Dr. Vane left "early." Title\nBody'

    def ours(texts):
        return [['Dr. Vane left "early."', "Title", "Body"]]

    def peer(texts):
        return [["Dr.", 'Vane left "early.', '" Title\nBody']]

    places = list(disagreements.disagreements([text], ours, peer))
    assert [(p.ours, p.context.split("‖")[1][:5]) for p in places] == [
        (False, " Vane"),
        (True, "⏎Body"),
    ]
    lines = [f"n{places[0]}", f"N{places[1]}", "", f"?{places[1]}"]
    assert disagreements.score(lines) == {"spacy-sbd": 1, "peer": 1, "either": 1}
    with pytest.raises(InputError, match="line 1 must be y, n or"):
        disagreements.score([str(places[0])])
