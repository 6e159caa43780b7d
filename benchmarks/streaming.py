"""How long a stream holds a finished sentence, and what the hasty setting costs in accuracy."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from benchmarks.report import Report, number, table
from benchmarks.scoring import score_sentences
from corpora import datasets
from corpora.sources import Sources
from spacy_sbd import Splitter, Stream
from spacy_sbd.training.corpus.document import Document

#: Test sets, each with the modes in which it is read.
SETS = {
    "news": ("auto", "punctuated"),
    "news-wrapped": ("auto",),
    "ewt-test": ("auto", "punctuated"),
    "gum-test": ("auto",),
    "gum-spoken-test": ("auto", "unpunctuated"),
}
#: Delays are measured on the first documents of a set, up to about this many characters.
SAMPLE = 150_000


def delays(stream: Stream, text: str) -> Iterator[int]:
    """Feed a word and the space after it at a time. For each sentence, yield how many words after
    its end had been fed when it came out, by the flush at the latest."""
    ends: list[int] = []
    pieces = list(re.finditer(r"\s*(\S+)\s*", text))
    for piece in pieces:
        ends.append(piece.end(1))
        for sentence in stream.advance(piece[0], final=piece is pieces[-1]):
            yield len(ends) - bisect_right(ends, sentence.end)


def measure(stream: Stream, documents: Sequence[Document]) -> dict[str, Any]:
    """Return a stream's scores and its delays in words."""
    score = score_sentences(documents, [list(stream.split(d.text)) for d in documents])
    found: list[int] = []
    size = 0
    for document in documents:
        if size < SAMPLE:
            found += delays(stream, document.text)
        size += len(document.text)
    typical, high, worst = np.percentile(found, [50, 99, 100], method="higher").tolist()
    return {**score.as_dict(), "delay": {"median": typical, "99%": high, "worst": worst}}


def run(sources: Sources) -> Report:
    """Measure each set in its modes, with and without haste."""
    report, rows = Report({}), []
    for name, modes in SETS.items():
        print(f"Streaming: {name}", file=sys.stderr)
        documents = datasets.load(sources, name)
        for mode in modes:
            splitter, row = Splitter(mode=mode), [name, mode]
            for setting in ("default", "hasty"):
                result = measure(splitter.stream(hasty=setting == "hasty"), documents)
                report.results.setdefault(name, {}).setdefault(mode, {})[setting] = result
                row += [number(100 * result["f1"]), " / ".join(map(str, result["delay"].values()))]
            rows.append(row)
    header = ["set", "mode", "F1", "delay", "hasty F1", "hasty delay"]
    title = "Boundary F1, and delay in words (median / 99th percentile / worst)"
    report.tables.append(table(title, header, rows))
    return report
