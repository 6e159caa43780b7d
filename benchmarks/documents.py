"""Whole and broken sentences in documents: `python -m benchmarks.documents`."""

import argparse
import io
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from textwrap import wrap

from benchmarks.trust import broken, pdf_texts, whole
from corpora import datasets, layouts
from corpora.layouts import Block
from corpora.report import Report, Target, number, table
from corpora.sources import SourceError, Sources
from spacy_sbd import Splitter
from spacy_sbd.documents import read_file
from spacy_sbd.documents.pdf.file import extract_text

TARGETS = {"Markdown": 99.6, "HTML": 99.5, "PDF, pdftotext": 98.5, "SRT": 99.3}
MOST_BROKEN = 4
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


def _by_pypdf(pdf: bytes) -> str:
    from pypdf import PdfReader

    return "\f".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


def _by_pdftotext(pdf: bytes) -> str:
    command = ["pdftotext", "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def sources_of(blocks: list[Block], seed: int) -> Iterator[tuple[str, str, str]]:
    """The name, format and source of each layout of a document."""
    paragraphs = (" ".join(block.sentences) for block in blocks)
    yield "plain paragraphs", "text", "\n\n".join(paragraphs)
    yield "Markdown", "markdown", layouts.lay_out(blocks, "markdown", seed=seed)
    yield "HTML", "html", layouts.lay_out(blocks, "html", seed=seed)
    # Hanging bullets make pdftotext shuffle the paragraphs of two columns, so they are kept apart.
    running = [b._replace(kind="paragraph") if b.kind == "item" else b for b in blocks]
    pdf = layouts.typeset(running, indented=seed % 2 == 0)
    yield "PDF, pdftotext", "pdf", _by_pdftotext(pdf)
    pdf = layouts.typeset(blocks, indented=seed % 2 == 0)
    yield "PDF with lists, pdftotext", "pdf", _by_pdftotext(pdf)
    yield "PDF with lists, PDFium", "pdf", extract_text(pdf, "the PDF")
    yield "PDF with lists, pypdf", "pdf", _by_pypdf(pdf)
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


def _real(folder: Path, splitter: Splitter) -> dict[str, dict[str, float]]:
    """Broken sentences in 1,000, with the reader and without, for each extractor."""
    paths = sorted([*folder.rglob("*.pdf"), *folder.rglob("*.pdf.gz")])
    results = {}
    for name, texts in (("pdftotext", pdf_texts(folder)), ("PDFium", [*map(read_file, paths)])):
        units = [unit for text in texts for unit in splitter.sentences(text, "pdf")]
        results[name] = {
            "PDFs": len(texts),
            "read": broken(unit.text for unit in units),
            # A list item, a row or a line of code may rightly open in lower case.
            "in prose": broken(unit.text if unit.kind == "prose" else "." for unit in units),
            "split": broken(sentence for text in texts for sentence in splitter.split(text)),
        }
    return results


def run(sources: Sources, pdfs: Sequence[Path] = (), part: str = "test") -> Report:
    """Measure the news set in every layout, and the real PDFs in some folders."""
    splitter = Splitter()
    news = [s for document in datasets.load(sources, "news") for s in document.sentences()]
    results = _laid_out(list(arranged(news[PARTS[part]])), splitter)
    rows = [[name, *map(number, found.values())] for name, found in results.items()]
    report = Report({"laid out": results})
    report.tables.append(table("Whole sentences, %", ["layout", "read", "split", "MB/s"], rows))
    report.targets += [Target(name, results[name]["whole"], at) for name, at in TARGETS.items()]
    rows = []
    for folder in pdfs:
        real = report.results[folder.name] = _real(folder, splitter)
        for name, found in real.items():
            rates = (number(found[key], ".1f") for key in ("read", "in prose", "split"))
            rows.append([folder.name, name, str(found["PDFs"]), *rates])
            what = f"broken in {folder.name}, {name}"
            report.targets.append(Target(what, found["read"], MOST_BROKEN, at_most=True))
    if rows:
        header = ["folder", "extractor", "PDFs", "read", "in prose", "split"]
        report.tables.append(table("Broken sentences in 1,000", header, rows))
    return report


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.documents", description=__doc__)
    parser.add_argument("--mirror", help="read the corpora from this folder; default: download")
    parser.add_argument("--pdfs", type=Path, nargs="*", default=[], help="folders of real PDFs")
    parser.add_argument("--part", choices=PARTS, default="test")
    parser.add_argument("--output", type=Path, help="a folder for documents.json and documents.md")
    args = parser.parse_args(argv)
    try:
        report = run(Sources(args.mirror), args.pdfs, args.part)
    except (SourceError, ValueError, OSError, ImportError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")
    if args.output:
        report.write(args.output, "documents")
    print(report.markdown())


if __name__ == "__main__":
    main()
