"""Whole sentences in documents: `python -m benchmarks.documents`."""

import argparse
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from textwrap import wrap

from benchmarks.trust import whole
from corpora import datasets, layouts
from corpora.layouts import Block
from corpora.report import Report, Target, number, table
from corpora.sources import SourceError, Sources
from spacy_sbd import Splitter

TARGETS = {"Markdown": 99.6, "HTML": 99.5, "SRT": 99.3}
#: The sentences of the news set on which the readers were developed, and those that are reported.
PARTS = {"dev": slice(0, 2400), "test": slice(2400, None)}
_DOCUMENT = 300  # sentences
_KINDS = {"paragraph": 16, "quotation": 1, "item": 2}


def arranged(sentences: Sequence[str]) -> Iterator[list[Block]]:
    """Documents of paragraphs, quotations and list items, under headings made of their words."""
    random = Random(0)
    for start in range(0, len(sentences), _DOCUMENT):
        blocks, rest = [], list(sentences[start : start + _DOCUMENT])
        while rest:
            words = [word for word in rest[0].split() if word.isalpha() and len(word) > 4]
            if words and random.random() < 0.15:
                blocks.append(Block("heading", [" ".join(words[:4]).title()]))
            (kind,) = random.choices(list(_KINDS), list(_KINDS.values()))
            size = random.randint(2, 6) if kind == "paragraph" else random.randint(1, 2)
            blocks.append(Block(kind, rest[:size]))
            del rest[:size]
        yield blocks


def subtitles(blocks: Sequence[Block]) -> str:
    """SRT with two lines of 42 characters in a cue, wherever the sentences end."""
    lines = wrap(" ".join(_body(blocks)), 42, break_long_words=False, break_on_hyphens=False)

    def stamp(cue: int) -> str:
        return f"00:{cue * 3 // 60:02}:{cue * 3 % 60:02},000"

    cues = ("\n".join(lines[at : at + 2]) for at in range(0, len(lines), 2))
    return "".join(f"{n + 1}\n{stamp(n)} --> {stamp(n + 1)}\n{c}\n\n" for n, c in enumerate(cues))


def _body(blocks: Sequence[Block]) -> list[str]:
    return layouts.sentences_of(block for block in blocks if block.kind != "heading")


def sources_of(blocks: list[Block], seed: int) -> Iterator[tuple[str, str, str]]:
    """The name, format and source of each layout of a document."""
    paragraphs = (" ".join(block.sentences) for block in blocks)
    yield "plain paragraphs", "text", "\n\n".join(paragraphs)
    yield "Markdown", "markdown", layouts.lay_out(blocks, "markdown", seed=seed)
    yield "HTML", "html", layouts.lay_out(blocks, "html", seed=seed)
    yield "SRT", "subtitles", subtitles(blocks)


def _laid_out(documents: Sequence[list[Block]], splitter: Splitter) -> dict[str, dict[str, float]]:
    """For each layout: the whole sentences with the reader and without, and the reader's MB/s."""
    known = [sentence for blocks in documents for sentence in _body(blocks)]
    laid: dict[tuple[str, str], list[str]] = {}
    for seed, blocks in enumerate(documents):
        for name, format, source in sources_of(blocks, seed):
            laid.setdefault((name, format), []).append(source)
    results = {}
    for (name, format), texts in laid.items():
        splitter.sentences(texts[0], format)
        began = time.process_time()
        found = [sentence.text for text in texts for sentence in splitter.sentences(text, format)]
        speed = sum(map(len, texts)) / 1e6 / (time.process_time() - began)
        unread = [sentence for text in texts for sentence in splitter.split(text)]
        results[name] = {"whole": whole(known, found), "split": whole(known, unread), "MB/s": speed}
    return results


def run(sources: Sources, part: str = "test") -> Report:
    """Measure the news set in every layout."""
    splitter = Splitter()
    news = [s for document in datasets.load(sources, "news") for s in document.sentences()]
    results = _laid_out(list(arranged(news[PARTS[part]])), splitter)
    rows = [[name, *map(number, found.values())] for name, found in results.items()]
    report = Report({"laid out": results})
    report.tables.append(table("Whole sentences, %", ["layout", "read", "split", "MB/s"], rows))
    report.targets += [Target(name, results[name]["whole"], at) for name, at in TARGETS.items()]
    return report


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.documents", description=__doc__)
    parser.add_argument("--mirror", help="read the corpora from this folder; default: download")
    parser.add_argument("--part", choices=PARTS, default="test")
    parser.add_argument("--output", type=Path, help="a folder for documents.json and documents.md")
    args = parser.parse_args(argv)
    try:
        report = run(Sources(args.mirror), args.part)
    except (SourceError, ValueError, OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")
    if args.output:
        report.write(args.output, "documents")
    print(report.markdown())


if __name__ == "__main__":
    main()
