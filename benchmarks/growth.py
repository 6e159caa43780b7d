"""Time against input size on awkward inputs, and the command line's memory on a large file."""

from __future__ import annotations

import random
import string
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import spacy_sbd
from benchmarks.report import Report, Target, number, table
from benchmarks.timing import Usage, run_python, seconds
from corpora import datasets
from corpora.sources import Sources

MEGABYTE = 1_000_000


def _repeated(piece: str, size: int) -> str:
    return (piece * (size // len(piece) + 1))[:size]


def distinct_words(size: int, seed: int) -> str:
    """Return sentences of random words, a million to 10 MB. Each seed gives new words."""
    letters = "".join(random.Random(seed).choices(string.ascii_lowercase, k=size))
    words = [letters[i : i + 9] for i in range(0, size, 10)]
    sentences = (" ".join(words[i : i + 10]).capitalize() for i in range(0, len(words), 10))
    return ". ".join(sentences)[:size]


def inputs(prose: str, words: str) -> dict[str, Callable[[int, int], str]]:
    """Return the makers of each input, which take a size in characters and a seed."""

    def of(piece: str, opening: str = "") -> Callable[[int, int], str]:
        return lambda size, seed: opening + _repeated(piece, size - len(opening))

    return {
        "ordinary paragraphs": of(prose),
        "one endless line": of(prose.replace("\n", " ")),
        "one endless line with no marks": of(words),
        "only periods": of("."),
        "only periods and spaces": of(". "),
        "only quotes": of('"'),
        "only open brackets": of("("),
        "one giant word": of("a"),
        "only line breaks": of("\n"),
        "a letter on each line": of("a\r\n"),
        "a letter before each period": of("a. "),
        "a period between letters": of("a.A"),
        "an exclamation mark between letters": of("a!A"),
        "an unclosed code fence": of(prose, "```\n"),
        "a million distinct words": distinct_words,
    }


def time_growth(make: Callable[[int, int], str], size: int, repeats: int) -> tuple[float, float]:
    """Return the least time to split `size` characters, and ten times as many, taken in turns."""
    splitter = spacy_sbd.Splitter()
    splitter.split("Hello there. How are you?")
    small, large = [], []
    for repeat in range(repeats):
        small.append(seconds(splitter.split, make(size, 2 * repeat)))
        large.append(seconds(splitter.split, make(10 * size, 2 * repeat + 1)))
        if sum(large) > 5:  # long runs vary little
            break
    return min(small), min(large)


def megabytes_of(prose: str, count: int) -> Iterator[str]:
    """Yield the prose over and over, with a thousand new words in each megabyte."""
    for seed in range(count):
        words = distinct_words(MEGABYTE // 100, seed)
        yield f"{_repeated(prose, MEGABYTE - len(words) - 4)}\n\n{words}\n\n"


def command_line_usage(prose: str, megabytes: int) -> Usage:
    """Run `spacy-sbd split` on a temporary file of that size."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.txt"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(megabytes_of(prose, megabytes))
        return run_python("-m", "spacy_sbd", "split", str(path))


def run(sources: Sources, repeats: int = 3, file_megabytes: int = 100) -> Report:
    """Measure growth from 1 MB to 10 MB, and peak memory on a small file and a large one."""
    prose = "".join(f"{d.text}\n\n" for d in datasets.load(sources, "news"))
    words = "".join(f"{d.text} " for d in datasets.load(sources, "news-unpunctuated"))
    report = Report({"seconds": {}, "command line": {}})
    rows = []
    for name, make in inputs(prose, words).items():
        print(f"Timing: {name}", file=sys.stderr)
        small, large = time_growth(make, MEGABYTE, repeats)
        report.results["seconds"][name] = {"1 MB": small, "10 MB": large}
        ratio = round(large / small, 1) if small else None
        rows.append([name, number(small, ".3f"), number(large, ".3f"), number(ratio, ".1f")])
        report.targets.append(Target(f"10 MB / 1 MB: {name}", ratio, 12, at_most=True))
        if "no marks" not in name:
            report.targets.append(Target(f"seconds a MB: {name}", large / 10, 0.5, at_most=True))
    report.tables.append(table("Seconds to split", ["input", "1 MB", "10 MB", "ratio"], rows))
    rows = []
    for size in sorted({min(10, file_megabytes), file_megabytes}):
        print(f"Measuring the command line on {size} MB", file=sys.stderr)
        usage = command_line_usage(prose, size)
        report.results["command line"][f"{size} MB"] = usage._asdict()
        rows.append([f"{size} MB", number(usage.seconds, ".1f"), f"{usage.peak_megabytes:.0f}"])
    report.tables.append(table("spacy-sbd split", ["file", "seconds", "peak memory, MB"], rows))
    what = f"peak MB on a file of {file_megabytes} MB"
    report.targets.append(Target(what, round(usage.peak_megabytes), 300, at_most=True))
    return report
