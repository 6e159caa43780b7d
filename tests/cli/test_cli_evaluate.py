"""`evaluate`."""

import json
from pathlib import Path

import pytest

GOLD = "It rained.\nWe left.\nThe bus was late.\nWe walked.\n"


def scores(outcome):
    return json.loads("\n".join(outcome.lines))["scores"]


def test_a_model(sbd):
    Path("gold.txt").write_text(GOLD)
    Path("odd.txt").write_text("It rained. We left.‖ The bus‖ was late.‖", "utf-8")
    good, odd = scores(sbd("evaluate", "gold.txt", "odd.txt", "--json"))
    assert (good["f1"], good["correct"], good["errors"]) == (1, 3, [])
    assert (odd["correct"], odd["false"], odd["missed"], odd["f1"]) == (1, 1, 1, 0.5)
    false, missed = odd["errors"]
    assert (false["kind"], false["before"], false["offset"]) == ("false", "It rained.", 10)
    assert false["probability"] > 0.5
    assert (missed["kind"], missed["probability"]) == ("missed", None)

    lines = sbd("evaluate", "odd.txt").lines
    assert lines[1].split()[:5] == ["odd.txt", "en", "50.00", "50.00", "50.00"]
    assert "It rained. ‖ We left." in lines[-2]
    assert "no candidate" in lines[-1]
    assert "the first 1 of 2" in sbd("evaluate", "odd.txt", "--errors", 1).out
    assert len(sbd("evaluate", "odd.txt", "--errors", 0).lines) == 2
    assert sbd("evaluate", "odd.txt", "--errors", "ALL").lines == lines


def test_options_reach_the_model(sbd):
    Path("gold.txt").write_text(GOLD)
    (score,) = scores(sbd("evaluate", "gold.txt", "--json", "--max-length", 10))
    assert score["false"] > 0


def test_other_segmentations_need_not_have_the_same_documents(sbd):
    Path("gold.txt").write_text(GOLD * 15 + "\n" + GOLD)
    Path("same.txt").write_bytes((GOLD * 16).replace("\n", " \r\n").encode("utf-8-sig"))
    Path("other.txt").write_text((GOLD * 16).replace(".\nWe left", ". We left"))
    same, other = scores(sbd("evaluate", "gold.txt", "-p", "same.txt", "-p", "other.txt", "--json"))
    assert (same["system"], same["f1"]) == ("same.txt", 1)
    assert (other["false"], other["missed"]) == (0, 16)


def test_a_split_file_scores_as_its_model_does(sbd):
    text = "It rained. We left.‖ The bus‖ was late.‖"
    Path("gold.txt").write_text(text, "utf-8")
    sbd("split", "-o", "found.txt", stdin=text.replace("‖", ""))
    (model,) = scores(sbd("evaluate", "gold.txt", "--json", "--errors", 0))
    (file,) = scores(sbd("evaluate", "gold.txt", "--json", "--errors", 0, "-p", "found.txt"))
    assert {**model, "system": "found.txt"} == file


@pytest.mark.filterwarnings("always")
def test_a_changed_text_is_aligned_and_another_refused(sbd):
    Path("gold.txt").write_text(GOLD * 3)
    Path("changed.txt").write_text(GOLD * 2 + GOLD.replace("bus", "“bus”"), "utf-8")
    Path("half.txt").write_text(GOLD)
    outcome = sbd("evaluate", "gold.txt", "-p", "changed.txt", "--json")
    assert json.loads(outcome.out)["scores"][0]["f1"] == 1
    assert outcome.err.startswith("spacy-sbd: warning: the text of changed.txt differs")
    assert "not the same text" in sbd("evaluate", "gold.txt", "-p", "half.txt").error


def test_agreement(sbd):
    Path("a.txt").write_text(GOLD)
    Path("b.txt").write_text(GOLD.replace(".\nWe left", ". We left"))
    Path("c.txt").write_text(GOLD.lower().replace(".", ""))
    result = json.loads(sbd("evaluate", "--agreement", "a.txt", "b.txt", "--json").out)
    assert (result["gaps"], result["boundaries"], result["f"]) == (9, [3, 2], 0.8)
    chance = (5 / 18) ** 2 + (13 / 18) ** 2
    assert result["kappa"] == pytest.approx((8 / 9 - chance) / (1 - chance))
    assert "over 3 gaps" in sbd("evaluate", "--agreement", "a.txt", "b.txt", "--gaps", "marks").out
    assert "a.txt and c.txt" in sbd("evaluate", "--agreement", "a.txt", "c.txt").error
    lines = sbd("evaluate", "--agreement", "a.txt", "b.txt", "c.txt", "--words-only").lines
    assert ["a.txt", "c.txt", "100.00", "100.00", "100.00", "1.000"] in map(str.split, lines)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("missing.txt", "missing.txt"),
        ("bad.jsonl", "bad.jsonl, line 2"),
        ("a.txt --agreement", "at least two"),
        ("a.txt --words-only", "--agreement"),
        ("a.txt a.txt -p a.txt", "one gold corpus"),
        ("a.txt --errors many", "'many'"),
    ],
)
def test_mistakes(sbd, arguments, named):
    Path("a.txt").write_text(GOLD)
    Path("bad.jsonl").write_text("\n{")
    assert named in sbd("evaluate", *arguments.split()).error
