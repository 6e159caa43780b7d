import json
import re
import sys

import numpy as np
import pytest

from benchmarks import accuracy, calibration, growth, speed
from benchmarks.__main__ import main
from benchmarks.peers import PEERS, PRODUCT, System, by_paragraph, skip, with_time_limit
from benchmarks.report import Report, Target
from benchmarks.scoring import Scorer
from benchmarks.timing import run_python
from spacy_sbd.training.corpus.document import Document

DOCUMENTS = [Document.join(["Dr. Lee left.", "We stayed."])]


def at_periods(texts):
    return [re.split(r"(?<=\.) ", text) for text in texts]


def test_peers_get_a_paragraph_at_a_time():
    split = by_paragraph(at_periods)
    assert split(["A\r\n\r\nB. C\nD.", "", "E."]) == [["A", "B.", "C\nD."], [], ["E."]]


@pytest.mark.parametrize("name", PEERS)
def test_each_peer_splits_plain_text(name):
    split = PEERS[name].load()
    if split is None:
        pytest.skip(f"{name} or its model is not installed")
    (found,) = split(["The dog barked all night. We did not sleep."])
    assert [s.strip() for s in found] == ["The dog barked all night.", "We did not sleep."]


def test_a_missing_peer_is_skipped_with_advice(monkeypatch, capsys):
    skip.cache_clear()
    monkeypatch.setitem(sys.modules, "yasbd", None)
    assert Scorer().score_all([PEERS["yasbd"]], {"a": DOCUMENTS, "b": DOCUMENTS}) == {}
    assert capsys.readouterr().err.count("pip install yasbd-lib") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_a_peer_that_hangs_leaves_the_text_unsplit(capsys):
    def split(text):
        while "hang" in text:
            pass
        return text.split()

    assert with_time_limit("peer", split, 0.01)("a hang") == ["a hang"]
    assert "peer did not finish" in capsys.readouterr().err
    assert with_time_limit("peer", split)("a b") == ["a", "b"]


def test_only_peers_on_unchanged_text_are_cached(tmp_path):
    built = []
    peer = System("peer", lambda lang: built.append("peer") or at_periods, "numpy")
    ours = System("ours", lambda lang: built.append("ours") or at_periods)
    cache = tmp_path / "peers.json"
    cache.write_text("{damaged")
    first, second = (Scorer(cache).score_all([peer, ours], {"a": DOCUMENTS}) for _ in range(2))
    assert first == second and first["peer"]["a"]["false"] == 1
    assert built == ["peer", "ours", "ours"]
    assert Scorer(cache).score(peer, [Document.join(["A.", "B."])])["f1"] == 1


def test_cases(tmp_path):
    rows = [
        {"id": "a", "kind": "plain", "text": "Go. Stop.", "sentences": ["Go.", "Stop."]},
        {"id": "b", "kind": "title", "text": "Dr. Lee", "sentences": ["Dr. Lee"]},
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    report = accuracy.cases(Scorer(), [System(PRODUCT, lambda lang: at_periods)], tmp_path)
    assert report.results == {"cases.jsonl": {PRODUCT: {"passed": 1, "failed": ["b"]}}}
    assert "| title | 1 | 0 |" in report.markdown()
    assert [(target.measured, target.met) for target in report.targets] == [(50, False)]


def test_calibration():
    probabilities, truths = np.array([0.25] * 4 + [1, 0]), np.array([1, 0, 0, 0, 0, 1], bool)
    assert calibration.calibration_error(probabilities[:4], truths[:4]) == 0
    assert calibration.calibration_error(probabilities, truths) == pytest.approx(2 / 6)
    band = calibration.band(probabilities, truths, 0.2, 0.8)
    assert (band["no_opinion"], band["false"], band["missed"]) == (4 / 6, 1, 1)
    assert calibration.band(probabilities, truths, 0.25, 0.25)["false"] == 4


def test_speed_ratios_point_the_right_way():
    ours, theirs = {"cold": 10, "warm": 1}, {"cold": 4, "warm": 4}
    times = {PRODUCT: ours, "sentencex": theirs, "BlingFire": theirs}
    report = speed.summarize({"news": times, "mixed": times, "call": times})
    found = {target.what: (target.measured, target.met) for target in report.targets}
    assert found["mixed: throughput / sentencex, cold"] == (0.4, False)
    assert found["news: throughput / sentencex, warm"] == (4, True)
    assert found["call: time / BlingFire, warm"] == (0.25, True)
    assert found["component: time / sentencizer, warm"] == (None, None)


def test_growth_inputs_have_the_size_asked_for():
    assert {len(make(5000, 0)) for make in growth.inputs("A b.\n\n", "a b ").values()} == {5000}
    assert (
        len({word for seed in (0, 1) for word in growth.distinct_words(10**4, seed).split()}) > 1950
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs the resource module")
def test_peak_memory_is_the_commands_own():
    assert run_python("-c", "pass").peak_megabytes < 50
    assert run_python("-c", "x = b'x' * 80_000_000").peak_megabytes > 80


def test_reports_are_written(tmp_path):
    Report({"a": 1}, [], [Target("x|y", 3, 2, at_most=True)]).write(tmp_path, "part")
    assert json.loads((tmp_path / "part.json").read_text())["targets"][0]["met"] is False
    assert r"| x\|y | at most 2 | 3 | no |" in (tmp_path / "part.md").read_text("utf-8")


def test_a_mirror_without_the_corpora_is_one_line(tmp_path, capsys):
    assert main(["--mirror", str(tmp_path), "--output", str(tmp_path)]) == 1
    assert capsys.readouterr().err == f"error: The mirror {tmp_path} has no en/news.txt.gz.\n"
