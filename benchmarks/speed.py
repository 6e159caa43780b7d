"""Speed, as ratios to the peers in the same run, with threads as the environment leaves them.

Each repeat of a comparison has a new process. There the systems are built and take turns at a
first (cold) pass, then at further (warm) passes. Nothing is split before the first pass, so it
pays for all that a system loads on first use. The least processor time of all repeats counts.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks import growth, parallel
from benchmarks.peers import PEERS, PRODUCT, product, spacy_pipeline
from benchmarks.report import Report, Target, number, table
from benchmarks.timing import run_python, seconds
from corpora import datasets
from corpora.documents import documents
from corpora.sources import Sources
from spacy_sbd.training.corpus.document import Document

#: For each system, for "cold" and "warm": seconds a megabyte, a call or a process.
Times = dict[str, dict[str, float]]

_PASSES = ("cold", "warm", "warm", "warm")
#: A system stops taking turns once it has a warm pass, and its passes have taken so many seconds.
_ENOUGH = 0.5
_GREETING = "Hello there. How are you?"
_UNPUNCTUATED = "well so we went there and then we came back " * 5
#: The parser and pySBD are timed on the start of every eighth text.
_SLOW_SHARE, _SLOW_LENGTH = 8, 5000
_SHORT_DOCS = 500
_FAST_PEERS = ("sentencex", "sakurs", "BlingFire")
#: The sets that each comparison reads, if not the news. None of them was trained on.
_SETS = {
    "mixed": ("ewt-test", "gum-test", "craft-dev", "scotus"),
    "unpunctuated": ("news-unpunctuated",),
}


class Job(NamedTuple):
    """Work to time, on input that `prepare` makes outside the clock, of `size` units."""

    prepare: Callable[[], Any]
    work: Callable[[Any], object]
    size: float


class Goal(NamedTuple):
    """A limit and an aim for our time as a multiple of a peer's, or our throughput if `faster`."""

    comparison: str
    state: str
    peer: str
    limit: float
    aim: float
    faster: bool = False


GOALS = (
    Goal("mixed", "cold", "sentencex", 0.6, 1, faster=True),
    Goal("mixed", "warm", "sentencex", 1, 1.5, faster=True),
    Goal("news", "cold", "sentencex", 1, 1.5, faster=True),
    Goal("news", "warm", "sentencex", 1.7, 2, faster=True),
    Goal("news", "warm", "sakurs", 1, 1, faster=True),
    Goal("component", "warm", "sentencizer", 0.4, 0.25),
    Goal("short", "warm", "sentencizer", 1.5, 1),
    Goal("call", "warm", "BlingFire", 1, 0.5),
    Goal("unpunctuated", "warm", "senter", 1.2, 3, faster=True),
    Goal("workers", "warm", "one thread each", 1.2, 1),
    Goal("threads", "warm", "one thread", 1.5, 1.9, faster=True),
    Goal("start", "warm", "import spacy", 0.5, 0.2),
)
_TITLES = {
    "mixed": "English web text, many genres, science and court decisions (MB/s)",
    "news": "English news, in texts of a few KB (MB/s)",
    "ru": "Russian news (MB/s)",
    "zh": "Chinese news (MB/s)",
    "large": "One pass over a single large text (MB/s)",
    "interpreted": "English news with the interpreted core (MB/s)",
    "call": "One call on 20 words (microseconds)",
    "component": "The component's own time in nlp.pipe (MB/s)",
    "short": "One call on a 20-word Doc (microseconds)",
    "start": "Import and first split, whole process (milliseconds)",
    "unpunctuated": "Unpunctuated text (MB/s)",
    "workers": "Two workers at once (milliseconds)",
    "threads": "Two threads that share a Splitter (milliseconds)",
}
_SCALES = {"call": 1e6, "short": 1e6, "start": 1e3, "workers": 1e3, "threads": 1e3}


def _megabytes(texts: Sequence[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def _splitter_jobs(
    texts: list[str], mode: str, peers: Sequence[str], lang: str = "en"
) -> dict[str, Job]:
    jobs = {}
    for name, system in {PRODUCT: product(mode), **{p: PEERS[p] for p in peers}}.items():
        if split := system.load(lang):
            share = [text[:_SLOW_LENGTH] for text in texts[::_SLOW_SHARE]] if system.slow else texts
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


def _jobs(comparison: str, texts: list[str], again: bool) -> dict[str, Job]:
    if comparison == "mixed":  # the slow peers are too far behind to need repeats
        return _splitter_jobs(texts, "auto", _FAST_PEERS if again else list(PEERS))
    if comparison in ("news", "large", "ru", "zh"):
        return _splitter_jobs(
            texts, "auto", _FAST_PEERS, comparison if len(comparison) == 2 else "en"
        )
    if comparison == "interpreted":
        return _splitter_jobs(texts[::_SLOW_SHARE], "auto", ["sentencex"])
    if comparison == "unpunctuated":
        return _splitter_jobs(texts, "unpunctuated", ["senter"])
    if comparison in ("call", "short"):
        words = " ".join(texts).split()
        texts = [" ".join(words[i : i + 20]) for i in range(0, len(words), 20)][:_SHORT_DOCS]
    if comparison == "call":
        calls = _splitter_jobs(texts, "auto", _FAST_PEERS)
        return {name: job._replace(size=len(texts)) for name, job in calls.items()}
    jobs = {PRODUCT: _component_job("prior_pos_sbd", texts, comparison == "short")}
    return {**jobs, "sentencizer": _component_job("sentencizer", texts, comparison == "short")}


def _keep_best(times: Times, name: str, state: str, value: float) -> None:
    best = times.setdefault(name, {})
    best[state] = min(value, best.get(state, value))


def _repeat(comparison: str, texts: list[str], times: Times) -> Times:
    jobs = _jobs(comparison, texts, bool(times))
    spent = dict.fromkeys(jobs, 0.0)
    for state in _PASSES[:1] if comparison == "large" else _PASSES:
        for name, job in jobs.items():
            if spent[name] < _ENOUGH or state not in times[name]:
                taken = seconds(job.work, job.prepare())
                spent[name] += taken
                _keep_best(times, name, state, taken / job.size)
    return times


def compare(comparison: str, texts: list[str], repeats: int) -> Times:
    """Time the systems of one comparison."""
    times: Times = {}
    variables = {"SPACY_SBD_INTERPRETED": "1"} if comparison == "interpreted" else {}
    for _ in range(repeats):
        with (
            patch.dict(os.environ, variables),
            ProcessPoolExecutor(1, get_context("spawn")) as process,
        ):
            times = process.submit(_repeat, comparison, texts, times).result()
    return times


def start_up(repeats: int) -> Times:
    """Time whole processes. Cold is the first run; later ones may find more files in memory."""
    programs = {
        PRODUCT: f"import spacy_sbd; spacy_sbd.split({_GREETING!r})",
        "with a transcript": f"import spacy_sbd; spacy_sbd.split({_UNPUNCTUATED!r})",
        "import numpy": "import numpy",
        "import spacy": "import spacy",
    }
    times: Times = {}
    for state in ["cold", *["warm"] * repeats]:
        for name, program in programs.items():
            _keep_best(times, name, state, run_python("-c", program).seconds)
    return times


def side_by_side(comparison: str, texts: list[str], repeats: int) -> Times:
    """Time two workers or two threads. The workers also get some text without punctuation."""
    times: Times = {}
    text = "\n\n".join(texts)
    texts = [*texts, *(datasets.unpunctuated(Document(t, (len(t),))).text for t in texts[:5])]
    for _ in range(repeats):
        if comparison == "workers":
            _keep_best(times, PRODUCT, "warm", parallel.two_workers(texts, False))
            _keep_best(times, "one thread each", "warm", parallel.two_workers(texts, True))
        else:
            _keep_best(times, PRODUCT, "warm", parallel.threads(text, 2))
            _keep_best(times, "one thread", "warm", parallel.threads(text, 1))
    return times


def summarize(results: dict[str, Times]) -> Report:
    """Turn times into tables, and into ratios beside their targets and aims."""
    report = Report(dict(results))
    for comparison, times in results.items():
        scale = _SCALES.get(comparison)
        rows = [
            [name, *(number(t * scale, ".1f") if scale else number(1 / t) for t in best.values())]
            for name, best in times.items()
        ]
        report.tables.append(table(_TITLES[comparison], ["system", *times[PRODUCT]], rows))
    for goal in GOALS:
        ours, theirs = (results.get(goal.comparison, {}).get(n) for n in (PRODUCT, goal.peer))
        ratio = None
        if ours and theirs:
            ratio = round((ours[goal.state] / theirs[goal.state]) ** (-1 if goal.faster else 1), 3)
        measure = "throughput" if goal.faster else "time"
        what = f"{goal.comparison}: {measure} / {goal.peer}, {goal.state}"
        report.targets.append(Target(what, ratio, goal.limit, at_most=not goal.faster))
        report.targets.append(Target(f"{what} (aim)", ratio, goal.aim, at_most=not goal.faster))
    return report


def _texts(sources: Sources, comparison: str, large_megabytes: int) -> list[str]:
    if comparison in ("ru", "zh"):
        return [document.text for document in documents(sources, f"{comparison}/news.txt.gz")]
    sets = _SETS.get(comparison, ("news",))
    texts = [document.text for name in sets for document in datasets.load(sources, name)]
    if comparison == "large":
        return ["".join(growth.megabytes_of("\n\n".join(texts), large_megabytes))]
    return texts


def run(
    sources: Sources, repeats: int = 3, large_megabytes: int = 100, only: Sequence[str] = ()
) -> Report:
    """Run every comparison, or `only` some."""
    results = {}
    for comparison in only or _TITLES:
        print(f"Timing: {_TITLES[comparison]}", file=sys.stderr)
        texts = _texts(sources, comparison, large_megabytes)
        if comparison == "start":
            results[comparison] = start_up(repeats)
        elif comparison in ("workers", "threads"):
            results[comparison] = side_by_side(comparison, texts, repeats)
        else:
            results[comparison] = compare(
                comparison, texts, 1 if comparison == "large" else repeats
            )
    return summarize(results)
