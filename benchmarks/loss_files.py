"""What the readers lose of real files: `python -m benchmarks.loss_files --documents DIR`."""

import argparse
import subprocess
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.loss import Loss, compare
from benchmarks.loss_readings import readings
from corpora.report import Report, Target, number, table
from spacy_sbd import Splitter
from spacy_sbd.documents import format_of, read_file

ARTICLES = "the articles of web pages"
MOST_LOST = 0.1  # percent
PARTS = ("dev", "test", "all")
#: In Mozilla's test pages for Readability, this file beside a page holds its article.
_ARTICLE = "expected.html"
_NAMES = {"html": "whole web pages", "markdown": "Markdown and MDX", "subtitles": "subtitles"}


def documents(folder: Path, format: str, part: str) -> list[Path]:
    """The files of a format. A quarter, chosen by name, is "test": no reader was fitted to it."""
    paths = (p for p in sorted(folder.rglob("*")) if format_of(p) == format and p.name != _ARTICLE)

    def part_of(path: Path) -> str:
        return "dev" if zlib.crc32(f"{path.parent.name}/{path.name}".encode()) % 4 else "test"

    return [path for path in paths if part in ("all", part_of(path))]


def losses(folder: Path, part: str, cache: Path | None) -> Iterator[tuple[str, Path, Loss, Loss]]:
    """For each file: its group, and what is missing by default and with the furniture."""
    splitter = Splitter()
    for format, name in _NAMES.items():
        paths = documents(folder, format, part)
        found = {p: splitter.sentences(read_file(p), format, furniture=True) for p in paths}
        articles = {p: p.with_name(_ARTICLE) for p in paths if p.with_name(_ARTICLE).exists()}
        for group, shown in ((ARTICLES, articles), (name, {path: path for path in paths})):
            texts = readings([*map(read_file, shown.values())], format, cache)
            for path, seen in zip(shown, texts, strict=True):
                kept = compare(seen, (s.text for s in found[path] if s.kind != "furniture"))
                yield group, path, kept, compare(seen, (s.text for s in found[path]))


def run(folder: Path, part: str = "all", cache: Path | None = None) -> Report:
    """Measure every page, Markdown file and file of subtitles under a folder."""
    groups: dict[str, list[tuple[Loss, Loss]]] = {}
    for group, _, *pair in losses(folder, part, cache):
        groups.setdefault(group, []).append((pair[0], pair[1]))
    report = Report({})
    for group, pairs in groups.items():
        kept, whole = (sum(column, Loss()) for column in zip(*pairs, strict=True))
        report.results[group] = {
            "files": len(pairs),
            "words": kept.words,
            "missing, %": kept.percent,
            "with furniture, %": whole.percent,
            "numbers": kept.numbers,
            "numbers missing": kept.lost_numbers,
            "with furniture": whole.lost_numbers,
        }
        if group == ARTICLES:
            report.targets += [
                Target("words missing from articles, %", kept.percent, MOST_LOST, at_most=True),
                Target("the same with furniture", whole.percent, MOST_LOST, at_most=True),
                Target("their numbers lost or changed", whole.lost_numbers, 0, at_most=True),
            ]
    rows = [
        [group, *(number(v, ".3f" if "%" in key else ",") for key, v in found.items())]
        for group, found in report.results.items()
    ]
    header = ["seen in", *next(iter(report.results.values()), ())]
    report.tables.append(table("Words and numbers lost or changed", header, rows))
    return report


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.loss_files", description=__doc__)
    parser.add_argument("--documents", type=Path, required=True, help="a folder of real files")
    parser.add_argument("--part", choices=PARTS, default="all")
    parser.add_argument("--cache", type=Path, help="a folder for Chromium's and pandoc's readings")
    parser.add_argument("--output", type=Path, help="a folder for loss.json and loss.md")
    args = parser.parse_args(argv)
    try:
        report = run(args.documents, args.part, args.cache)
    except (ValueError, OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")
    if args.output:
        report.write(args.output, "loss")
    print(report.markdown())


if __name__ == "__main__":
    main()
