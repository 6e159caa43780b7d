"""Mistakes that a regular expression would not make: `python -m benchmarks.trust`.

It measures known sentences in real layouts, sentences broken in PDFs, and small faulty inputs.
"""

import argparse
import gzip
import json
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.peers import PEERS, PRODUCT, Split, by_paragraph, product
from corpora import layouts, raw
from corpora.report import table
from corpora.sources import SourceError, Sources

CASES = Path(__file__).parent.parent / "tests" / "data"
COMPARED = ("Punkt", "BlingFire", "sentencex")
_TECHNICAL = ("en/raw-docs-peps.txt.xz", "en/raw-docs-rust.txt.xz")
_LAYOUTS = {
    "wrapped at 40 columns": ("fmt", 40),
    "quoted with `> `": ("mail", 72),
    "reStructuredText": ("rst", 72),
    "manual page": ("man", 78),
    "two-column PDF": ("pdf", 72),
}


def whole(known: Iterable[str], found: Iterable[str]) -> float:
    """The percentage of known sentences that come out whole and alone, by letters and digits."""
    wanted = Counter(filter(None, map(layouts.letters, known)))
    return 100 * (wanted & Counter(map(layouts.letters, found))).total() / max(wanted.total(), 1)


def broken(sentences: Iterable[str]) -> float:
    """Of a thousand sentences of six words or more, those that are cut between small letters."""
    stripped = [*filter(None, map(str.strip, sentences)), ""]
    cuts = [
        (sentence[-1].islower() or sentence[-1] == ",") and following[:1].islower()
        for sentence, following in pairwise(stripped)
        if len(sentence.split()) >= 6
    ]
    return 1000 * sum(cuts) / max(len(cuts), 1)


def splitters() -> dict[str, Split]:
    """The product, and those of the `COMPARED` peers that are installed."""
    ours = product().load()
    assert ours is not None
    peers = {name: PEERS[name].load() for name in COMPARED}
    return {PRODUCT: ours} | {name: by_paragraph(split) for name, split in peers.items() if split}


def pdf_texts(folder: Path) -> list[str]:
    """What pdftotext makes of each PDF under a folder."""
    texts = []
    for path in sorted([*folder.rglob("*.pdf"), *folder.rglob("*.pdf.gz")]):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        done = subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True, check=True)
        texts.append(done.stdout.decode())
    if not texts:
        raise SourceError(f"There is no PDF under {folder}.")
    return texts


def _flat(found: Iterable[Iterable[str]]) -> list[str]:
    return [sentence for sentences in found for sentence in sentences]


def laid_out_rows(sources: Sources, part: str, systems: dict[str, Split]) -> list[list[str]]:
    """Whole sentences in technical prose that training has not seen, in each layout."""
    known = raw.known(sources, "en", part)
    paragraphs = [p for name in _TECHNICAL for document in known[name] for p in document]
    blocks = [layouts.Block("paragraph", paragraph) for paragraph in paragraphs]
    rows = []
    for name, (layout, width) in _LAYOUTS.items():
        stretches = layouts.align(layouts.lay_out(blocks, layout, width), _flat(paragraphs))
        sentences = _flat(stretch.sentences() for stretch in stretches)
        texts = [stretch.text for stretch in stretches]
        shares = (whole(sentences, _flat(split(texts))) for split in systems.values())
        rows.append([name, str(len(sentences)), *(f"{share:.2f}" for share in shares)])
    return rows


def fault_rows(systems: dict[str, Split]) -> list[list[str]]:
    """How many English inputs of each file of faults come out right."""
    rows = []
    for path in sorted(CASES.glob("*faults.jsonl")):
        lines = path.read_text("utf-8").split("\n")[:-1]
        cases = [case for case in map(json.loads, lines) if case["lang"] == "en"]
        row = [path.name, str(len(cases))]
        for split in systems.values():
            pairs = zip(cases, split([case["text"] for case in cases]), strict=True)
            row.append(str(sum(_words(c["sentences"]) == _words(found) for c, found in pairs)))
        rows.append(row)
    return rows


def _words(sentences: Iterable[str]) -> list[list[str]]:
    return list(filter(None, map(str.split, sentences)))


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trust", description=__doc__)
    parser.add_argument("--mirror", help="a folder with the raw text, for the layouts")
    parser.add_argument("--cache", default="downloads", help="where labelled text is kept")
    parser.add_argument("--part", choices=raw.PARTS[1:], default="dev")
    parser.add_argument("--pdfs", type=Path, nargs="*", default=[], help="folders of PDFs")
    args = parser.parse_args(argv)
    systems = splitters()
    print(table("Faults passed", ["file", "inputs", *systems], fault_rows(systems)))
    try:
        if args.mirror:
            rows = laid_out_rows(Sources(args.mirror, args.cache), args.part, systems)
            print(table("Whole sentences, %", ["layout", "sentences", *systems], rows))
        rows = []
        for folder in args.pdfs:
            texts = pdf_texts(folder)
            rates = (f"{broken(_flat(split(texts))):.1f}" for split in systems.values())
            rows.append([folder.name, str(len(texts)), *rates])
        if rows:
            print(table("Broken sentences in 1,000", ["folder", "PDFs", *systems], rows))
    except (SourceError, OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
