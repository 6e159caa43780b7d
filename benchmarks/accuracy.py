"""Accuracy on English and on unpunctuated text, beside the peers'."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.peers import PEERS, PRODUCT, System, memory_based, product
from benchmarks.report import Report, Target, number, table
from benchmarks.scoring import Results, Scorer
from corpora import datasets
from corpora.sources import Sources
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.evaluation.metrics import align

CASES = Path(__file__).parent.parent / "tests" / "data"
ENGLISH_TARGETS = {
    "news": 99.68,
    "news-lower": 99.5,
    "news-upper": 99.5,
    "ewt-test": 92.37,
    "gum-test": 98.35,
    "craft-dev": 95.87,
    "scotus": 93.6,
}
TRANSCRIPT_TARGETS = {
    "earnings21": 75,
    "gum-spoken-test": 68,
    "news-unpunctuated": 64,
    "news-unpunctuated-cased": 82,
}
_LAYOUTS = ("news-wrapped", "news-crlf", "news-curly", "news-nbsp")


def english(sources: Sources, scorer: Scorer, extra: Sequence[System] = ()) -> Report:
    """Score every system on the English test sets and on the cases."""
    sets = {name: datasets.load(sources, name) for name in datasets.ENGLISH}
    punctuated = product("punctuated")
    systems = [product(), punctuated, *extra, *PEERS.values()]
    results = scorer.score_all(systems, sets)
    targets = [
        Target(f"F1 on {name}", _f1(results, PRODUCT, name), limit)
        for name, limit in ENGLISH_TARGETS.items()
    ]
    errors = results.get(PRODUCT, {}).get("news", {}).get("error_rate")
    targets.append(Target("errors per hundred marks on news", errors, 0.3, at_most=True))
    for name in _LAYOUTS:
        lost = _gap(_f1(results, PRODUCT, "news"), _f1(results, PRODUCT, name))
        targets.append(Target(f"F1 lost from news to {name}", lost, 0.2, at_most=True))
    gaps = [_gap(_f1(results, punctuated.name, n), _f1(results, PRODUCT, n)) for n in sets]
    worst = max((gap for gap in gaps if gap is not None), default=None)
    targets.append(Target("most F1 lost from punctuated to auto mode", worst, 0.05, at_most=True))
    passed = cases(scorer, systems)
    tables = [
        _table("Boundary F1", results, sets),
        _table("Sentence F1 (sents_f)", results, sets, "sents_f"),
        _table("Errors per hundred candidate marks", results, sets, "error_rate"),
    ]
    return Report(
        {"sets": results, "cases": passed.results}, tables + passed.tables, targets + passed.targets
    )


def cases(scorer: Scorer, systems: Sequence[System], folder: Path = CASES) -> Report:
    """Count the cases in which a system has every boundary right, in all and by kind."""
    report = Report({})
    for path in sorted(folder.glob("*cases.jsonl")):
        with path.open(encoding="utf-8-sig") as file:
            rows = [json.loads(line) for line in file if line.strip()]
        documents = [Document.from_cuts(r["text"], align(r["text"], r["sentences"])) for r in rows]
        failed = {
            system.name: score["failed"]
            for system in systems
            if (score := scorer.score(system, documents))
        }
        kinds: dict[str, set[int]] = {"all": set(range(len(rows)))}
        for index, row in enumerate(rows):
            kinds.setdefault(row["kind"], set()).add(index)
        spoken = kinds.get("unpunctuated", set())  # too short for "auto": they name their mode
        if PRODUCT in failed and (score := scorer.score(product("unpunctuated"), documents)):
            failed[PRODUCT] = sorted(set(failed[PRODUCT]) - spoken | set(score["failed"]) & spoken)
        lines = [
            [kind, str(len(ids)), *(str(len(ids - set(wrong))) for wrong in failed.values())]
            for kind, ids in kinds.items()
        ]
        report.tables.append(table(f"Passed in {path.name}", ["kind", "cases", *failed], lines))
        report.results[path.name] = {
            name: {"passed": len(rows) - len(wrong), "failed": [rows[i]["id"] for i in wrong]}
            for name, wrong in failed.items()
        }
        share = 100 - 100 * len(failed[PRODUCT]) / len(rows) if PRODUCT in failed else None
        report.targets.append(Target(f"% passed in {path.name}", share, 95))
    return report


def transcripts(sources: Sources, scorer: Scorer, extra: Sequence[System] = ()) -> Report:
    """Score the systems that need no marks on unpunctuated text."""
    sets = {name: datasets.load(sources, name) for name in datasets.TRANSCRIPTS}
    ours = product("unpunctuated")
    results = scorer.score_all([ours, product(), *extra, PEERS["senter"], PEERS["parser"]], sets)
    for case in (False, True):  # one column: the learner is shown capitals where the text has them
        chosen = {name: found for name, found in sets.items() if name.endswith("cased") == case}
        for scores in scorer.score_all([memory_based(sources, case)], chosen).values():
            results.setdefault("memory-based", {}).update(scores)
    tables = [
        _table(f"{title} on unpunctuated text", results, sets, key)
        for title, key in (("Boundary F1", "f1"), ("Precision", "precision"), ("Recall", "recall"))
    ]
    targets = [
        Target(f"F1 on {name}", _f1(results, ours.name, name), limit)
        for name, limit in TRANSCRIPT_TARGETS.items()
    ]
    return Report({"sets": results}, tables, targets)


def _f1(results: Results, system: str, name: str) -> float | None:
    score = results.get(system, {}).get(name)
    return 100 * score["f1"] if score else None


def _gap(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else round(first - second, 3)


def _table(title: str, results: Results, names: Iterable[str], key: str = "f1") -> str:
    """Return a row for each set and a column for each system, with each row's best in bold."""
    scale, best_of = (1, min) if key == "error_rate" else (100, max)
    rows = []
    for name in names:
        values = [scores.get(name, {}).get(key) for scores in results.values()]
        best = best_of((value for value in values if value is not None), default=None)
        cells = [
            number(None)
            if v is None
            else f"**{scale * v:.2f}**"
            if v == best
            else number(scale * v)
            for v in values
        ]
        rows.append([name, *cells])
    return table(title, ["text", *results], rows)
