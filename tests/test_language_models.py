"""What holds for every bundled language: its card, its row in the docs and its scores."""

import json
import re
import zlib
from pathlib import Path

import pytest

from benchmarks.languages import FLOORS, PAGE, renewed
from corpora.sources import Sources
from recipes.languages import models
from spacy_sbd import Splitter, bundled

CODES = [code for code in bundled.languages() if code != "en"]


def card(code):
    return json.loads((bundled.DATA / code / "model.json").read_bytes())["card"]


def test_every_language_with_settings_has_a_model_and_there_are_over_a_hundred():
    assert set(CODES) == {*models.CODES, bundled.GENERAL}
    assert len(models.CODES) > 100


def test_a_card_credits_only_sources_marked_ship():
    sources = Sources()
    for code in bundled.languages():
        credits = [credit for part in card(code).values() for credit in part["data"]]
        assert all(credit["licence"] for credit in credits)
        names = {name for credit in credits for name in credit["name"].split(", ")}
        assert names.intersection(sources.names()) <= set(sources.names(use="ship"))


@pytest.mark.parametrize("code", sorted({*FLOORS, "am", "ar", "hy", "ko", "lo", "sw", "xx"}))
def test_the_card_is_true(mirror, code):
    found = models.scores(Sources(mirror), bundled.read(code))
    assert found == pytest.approx(card(code)["punctuated"]["scores"], abs=0.005)


def test_the_table_has_the_scores_of_the_cards():
    row = r"^\| .* `(\w+)` \|.*\| (\w+) [\d,]+ \| ([\d.]+) \|"
    rows = re.findall(row, PAGE.read_text("utf-8"), re.MULTILINE)
    assert {code for code, _, _ in rows} == set(CODES)
    for code, corpus, score in rows:
        assert card(code)["punctuated"]["scores"][corpus] == float(score)


def test_only_the_tables_of_the_page_are_renewed():
    page = "## One\n\nText.\n\n| a |\n| 1 |\n\nMore.\n\n### Two\n\n| b |\n"
    assert renewed(page, "## One\n\n| a |\n| 2 |\n") == page.replace("1", "2")


def test_nine_in_ten_of_the_known_faults_are_gone():
    lines = (Path(__file__).parent / "data" / "faults.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case.get("lang", "en") != "en"]
    wrong = [c["text"] for c in cases if Splitter(c["lang"]).split(c["text"]) != c["sentences"]]
    assert len(wrong) <= len(cases) / 10, wrong


@pytest.mark.slow
def test_the_data_leaves_the_wheel_under_35_mb():
    files = [path for path in bundled.DATA.rglob("*") if path.is_file()]
    assert sum(len(zlib.compress(path.read_bytes())) for path in files) < 32_000_000
