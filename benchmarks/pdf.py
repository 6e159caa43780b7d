"""What the PDF readers lose, and their whole and broken sentences: `python -m benchmarks.pdf`."""

import argparse
import io
import re
import subprocess
import time
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.documents import PARTS, arranged
from benchmarks.loss import Loss, compare, words
from benchmarks.trust import broken, whole
from corpora import datasets, layouts
from corpora.layouts import Block
from corpora.report import Report, Target, number, table
from corpora.sources import SourceError, Sources
from spacy_sbd import Splitter
from spacy_sbd.documents.pdf.file import extract_text
from spacy_sbd.errors import InputError
from spacy_sbd.files import read_bytes

LEAST_WHOLE, MOST_BROKEN = 98.5, 4
_HYPHEN = re.compile(r"(?<=[^\W\d_])[-\u2010\xad\ufffe\x02]\s*(?=[^\W\d_])")
_ACCENT = re.compile("[\u0300-\u036f¨´`ˆ˜ˇ˘˙˚˝¯¸˛]")


def by_pdfium(pdf: bytes) -> str:
    """The library's own text of a PDF, without any geometry."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return "\f".join(page.get_textpage().get_text_range() for page in document)


def _by_pypdf(pdf: bytes) -> str:
    from pypdf import PdfReader

    return "\f".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


def _by_pdftotext(pdf: bytes) -> str:
    command = ["pdftotext", "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


EXTRACTORS: dict[str, Callable[[bytes], str]] = {
    "read_file": lambda pdf: extract_text(pdf, "the PDF"),
    "pdftotext": _by_pdftotext,
    "PDFium": by_pdfium,
    "pypdf": _by_pypdf,
}


def _bare(text: str) -> str:
    """A text without what a reader is meant to mend: hyphens between letters, and accents."""
    text = _ACCENT.sub("", unicodedata.normalize("NFD", text)).replace("ı", "i")
    return _HYPHEN.sub("", text)


def loss(seen: str, output: Sequence[str]) -> Loss:
    """Compare a library's text with a reader's. The library writes 10⁶ as `106` or as `10 6`."""
    seen, joined = _bare(seen), _bare("\n".join(output))
    found = compare(seen, [joined])
    found.missing &= compare(seen, [unicodedata.normalize("NFKC", joined)]).missing
    return found


def lost_lines(seen: str, output: Sequence[str]) -> list[str]:
    """The lines of which a reader has kept nothing, but for page numbers and running heads.

    Those are the lines without letters, `Page 1 of 9`, and what another page also has as a line.
    """
    pages = [_bare(page).splitlines() for page in seen.split("\f")]
    shapes = Counter(shape for page in pages for shape in set(map(_shape, page)))
    missing, kept = loss(seen, output).missing, _shape(_bare("".join(output)))
    return [
        line
        for page in pages
        for line in page
        if shapes[_shape(line)] == 1 and not Counter(words(line)) - missing
        if _shape(line) not in kept and _shape(line) not in ("page", "pageof")
    ]


def _shape(text: str) -> str:
    return "".join(word for word in words(text) if not word[0].isdecimal())


def sources_of(blocks: list[Block], seed: int) -> Iterator[tuple[str, str]]:
    """The name and the text of each extraction of a document, set in two columns."""
    # Hanging bullets make pdftotext shuffle the paragraphs of two columns, so they are kept apart.
    running = [b._replace(kind="paragraph") if b.kind == "item" else b for b in blocks]
    for lists, some in (("", running), (", with lists", blocks)):
        pdf = layouts.typeset(some, indented=seed % 2 == 0)
        for name in list(EXTRACTORS)[: None if lists else 2]:
            yield name + lists, EXTRACTORS[name](pdf)


def _laid_out(documents: Sequence[list[Block]], splitter: Splitter) -> dict[str, dict[str, float]]:
    """For each extraction: the whole sentences with the reader and without."""
    known = layouts.sentences_of(b for blocks in documents for b in blocks if b.kind != "heading")
    laid: dict[str, list[str]] = {}
    for seed, blocks in enumerate(documents):
        for name, source in sources_of(blocks, seed):
            laid.setdefault(name, []).append(source)
    return {
        name: {
            "whole": whole(known, (s.text for t in texts for s in splitter.sentences(t, "pdf"))),
            "split": whole(known, (s for text in texts for s in splitter.split(text))),
        }
        for name, texts in laid.items()
    }


def readable(folder: Path) -> Iterator[bytes]:
    """The PDFs under a folder, but for those that are refused."""
    for path in sorted([*folder.rglob("*.pdf"), *folder.rglob("*.pdf.gz")]):
        try:
            extract_text(pdf := read_bytes(path), path)
        except InputError:
            continue
        yield pdf


def _real(pdfs: Sequence[bytes], name: str, splitter: Splitter) -> dict[str, float]:
    """The loss and the broken sentences, for one extractor."""
    began = time.process_time()
    texts = [EXTRACTORS[name](pdf) for pdf in pdfs]
    read = [splitter.sentences(text, "pdf", furniture=True) for text in texts]
    seconds, began = time.process_time() - began, time.process_time()
    library = [by_pdfium(pdf) for pdf in pdfs]
    slower = seconds / (time.process_time() - began)
    pairs = list(zip(library if name == "read_file" else texts, read, strict=True))
    bodies = [(seen, [s.text for s in some if s.kind != "furniture"]) for seen, some in pairs]
    lost = sum((loss(seen, [s.text for s in some]) for seen, some in pairs), Loss())
    units = [unit for some in read for unit in some if unit.kind != "furniture"]
    return {
        "words": lost.words,
        "% not in the sentences": sum((loss(*body) for body in bodies), Loss()).percent,
        "% not in the furniture either": lost.percent,
        "numbers among those": lost.lost_numbers,
        "lines lost": sum(len(lost_lines(*body)) for body in bodies),
        "broken in 1,000": broken(unit.text for unit in units),
        # A list item, a row or a line of code may rightly open in lower case.
        "between prose": broken(unit.text if unit.kind == "prose" else "." for unit in units),
        "time to PDFium's": slower,
    }


def run(sources: Sources, folders: Sequence[Path] = (), part: str = "test") -> Report:
    """Measure the news set as groff sets it, and the real PDFs in some folders."""
    splitter = Splitter()
    news = [s for document in datasets.load(sources, "news") for s in document.sentences()]
    results = _laid_out(list(arranged(news[PARTS[part]])), splitter)
    rows = [[name, *map(number, found.values())] for name, found in results.items()]
    report = Report({"laid out": results})
    report.tables.append(table("Whole sentences, %", ["text from", "read", "split"], rows))
    report.targets += [Target(name, found["whole"], LEAST_WHOLE) for name, found in results.items()]
    for folder in folders:
        pdfs = list(readable(folder))
        real = {name: _real(pdfs, name, splitter) for name in ("read_file", "pdftotext", "PDFium")}
        report.results[folder.name] = real
        ours = real["read_file"]
        rows = [[key, *(f"{found[key]:.6g}" for found in real.values())] for key in ours]
        report.tables.append(table(f"{len(pdfs)} PDFs in {folder.name}", ["", *real], rows))
        for key, most in (("lines lost", 0), ("between prose", MOST_BROKEN)):
            report.targets.append(Target(f"{folder.name}: {key}", ours[key], most, at_most=True))
    return report


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pdf", description=__doc__)
    parser.add_argument("--mirror", help="read the corpora from this folder; default: download")
    parser.add_argument("--documents", type=Path, nargs="*", default=[], help="folders of PDFs")
    parser.add_argument("--part", choices=PARTS, default="test")
    parser.add_argument("--output", type=Path, help="a folder for pdf.json and pdf.md")
    args = parser.parse_args(argv)
    warnings.simplefilter("ignore")  # of scanned pages
    try:
        report = run(Sources(args.mirror), args.documents, args.part)
    except (SourceError, ValueError, OSError, ImportError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")
    if args.output:
        report.write(args.output, "pdf")
    print(report.markdown())


if __name__ == "__main__":
    main()
