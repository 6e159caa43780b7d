"""Speed on newswire, as ratios to the peers in the same run.

Each repeat of a comparison has a new process. There the systems are loaded and take turns at a
first (cold) pass, then at further (warm) passes. The least processor time of all repeats counts.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple

from benchmarks.peers import PEERS, PRODUCT, Unavailable, product, skip, spacy_pipeline
from benchmarks.report import Report, Target, number, table
from benchmarks.timing import run_python, seconds
from corpora import datasets
from corpora.sources import Sources

#: For each system, for "cold" and "warm": seconds a megabyte, a call or a process.
Times = dict[str, dict[str, float]]

_PASSES = ("cold", "warm", "warm")
_GREETING = "Hello there. How are you?"
_SLOW_SHARE = 8  # the parser and pySBD are timed on every eighth text
_SHORT_DOCS = 500


class Job(NamedTuple):
    """Work to time, on input that `prepare` makes outside the clock, of `size` units."""

    prepare: Callable[[], Any]
    work: Callable[[Any], object]
    size: float


class Goal(NamedTuple):
    """A limit on our time as a multiple of a peer's, or on our throughput if `faster`."""

    comparison: str
    what: str
    peer: str
    limit: float
    faster: bool = False
    required: bool = True


GOALS = (
    Goal("split", "split: throughput", "Punkt", 3, faster=True),
    Goal("split", "split: throughput", "nupunkt", 1, faster=True, required=False),
    Goal("component", "component: time", "sentencizer", 2.5),
    Goal("component", "component: time", "sentencizer", 1, required=False),
    Goal("component", "component: time", "senter", 1 / 3),
    Goal("short", "20-word Doc: time", "senter", 0.25),
    Goal("short", "20-word Doc: time", "senter", 0.1, required=False),
    Goal("start", "import and first split: time", "import spacy", 0.5),
    Goal("start", "import and first split: time", "import spacy", 0.2, required=False),
    Goal("unpunctuated", "unpunctuated: throughput", "parser", 10, faster=True),
    Goal("unpunctuated", "unpunctuated: throughput", "senter", 1, faster=True, required=False),
)
_TITLES = {
    "split": "Splitting texts of a few KB (MB/s)",
    "component": "The component's own time in nlp.pipe (MB/s)",
    "short": "One call on a 20-word Doc (microseconds)",
    "start": "Import and first split, whole process (milliseconds)",
    "unpunctuated": "Unpunctuated text (MB/s)",
}


def _megabytes(texts: Sequence[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def _splitter_jobs(texts: list[str], mode: str, peers: Sequence[str]) -> dict[str, Job]:
    jobs = {}
    for name, system in {PRODUCT: product(mode), **{p: PEERS[p] for p in peers}}.items():
        if split := system.load():
            split([_GREETING])  # some load their model on first use
            share = texts[::_SLOW_SHARE] if system.slow else texts
            jobs[name] = Job(share.copy, split, _megabytes(share))
    return jobs


def _component_job(component: str, texts: list[str], one_by_one: bool) -> Job:
    nlp = spacy_pipeline(component)
    nlp(_GREETING)
    pipe: Any = nlp.get_pipe(component)

    def work(docs: list[Any]) -> object:
        return list(map(pipe, docs) if one_by_one else pipe.pipe(docs, batch_size=nlp.batch_size))

    size = len(texts) if one_by_one else _megabytes(texts)
    return Job(lambda: list(map(nlp.make_doc, texts)), work, size)


def _jobs(comparison: str, texts: list[str]) -> dict[str, Job]:
    if comparison == "split":
        return _splitter_jobs(texts, "auto", list(PEERS))
    if comparison == "unpunctuated":
        return _splitter_jobs(texts, "unpunctuated", ["senter", "parser"])
    if comparison == "short":
        words = " ".join(texts).split()
        texts = [" ".join(words[i : i + 20]) for i in range(0, len(words), 20)][:_SHORT_DOCS]
    jobs = {PRODUCT: _component_job("prior_pos_sbd", texts, comparison == "short")}
    for name in ("sentencizer", "senter"):
        try:
            jobs[name] = _component_job(name, texts, comparison == "short")
        except Unavailable as error:
            skip(name, str(error))
    return jobs


def _keep_best(times: Times, name: str, state: str, value: float) -> None:
    best = times.setdefault(name, {})
    best[state] = min(value, best.get(state, value))


def _repeat(comparison: str, texts: list[str], times: Times) -> Times:
    jobs = _jobs(comparison, texts)
    for state in _PASSES:
        for name, job in jobs.items():
            _keep_best(times, name, state, seconds(job.work, job.prepare()) / job.size)
    return times


def compare(comparison: str, texts: list[str], repeats: int) -> Times:
    """Time the systems of one comparison."""
    times: Times = {}
    for _ in range(repeats):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            times = process.submit(_repeat, comparison, texts, times).result()
    return times


def start_up(repeats: int) -> Times:
    """Time whole processes. Cold is the first run; later ones may find more files in memory."""
    programs = {
        PRODUCT: f"import spacy_sbd; spacy_sbd.split({_GREETING!r})",
        "import spacy": "import spacy",
    }
    times: Times = {}
    for state in ["cold", *["warm"] * repeats]:
        for name, program in programs.items():
            _keep_best(times, name, state, run_python("-c", program).seconds)
    return times


def summarize(results: dict[str, Times]) -> Report:
    """Turn times into tables, and into ratios beside their targets and aims."""
    report = Report(dict(results))
    for comparison, times in results.items():
        scale = {"short": 1e6, "start": 1e3}.get(comparison)
        rows = [
            [name, *(f"{t * scale:.0f}" if scale else number(1 / t) for t in best.values())]
            for name, best in times.items()
        ]
        report.tables.append(table(_TITLES[comparison], ["system", "cold", "warm"], rows))
    for goal in GOALS:
        ours, theirs = (results.get(goal.comparison, {}).get(n) for n in (PRODUCT, goal.peer))
        for state in ("cold", "warm"):
            ratio = None
            if ours and theirs:
                ratio = round((ours[state] / theirs[state]) ** (-1 if goal.faster else 1), 3)
            what = f"{goal.what} / {goal.peer}, {state}" + ("" if goal.required else " (aim)")
            report.targets.append(Target(what, ratio, goal.limit, at_most=not goal.faster))
    return report


def run(sources: Sources, repeats: int = 3) -> Report:
    """Run every comparison."""
    results = {}
    for comparison, title in _TITLES.items():
        print(f"Timing: {title}", file=sys.stderr)
        if comparison == "start":
            results[comparison] = start_up(repeats)
        else:
            name = "news-unpunctuated" if comparison == "unpunctuated" else "news"
            texts = [document.text for document in datasets.load(sources, name)]
            results[comparison] = compare(comparison, texts, repeats)
    return summarize(results)
