"""Find errors in text that has no labels: `python -m benchmarks.disagreements`.

It prints a random sample of the places where the product and a peer disagree. Write `y` before a
place where a sentence ends, `n` where none does and `?` where either would do; `--score` counts.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.peers import PEERS, PRODUCT, Split, by_paragraph, product
from corpora import raw
from corpora.sources import SourceError, Sources
from spacy_sbd.errors import InputError
from spacy_sbd.files import read_text
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.evaluation.metrics import align

_BEFORE, _AFTER = 60, 40  # characters shown
_CUTS = {True: "we cut", False: "peer cuts"}


class Place(NamedTuple):
    """A place where one of two splitters ends a sentence."""

    ours: bool  #: whether the product is the one
    context: str  #: with ‖ at the place

    def __str__(self) -> str:
        return f"\t{_CUTS[self.ours]}\t{self.context}"


def _ends(text: str, sentences: Iterable[str]) -> set[int]:
    return set(Document.from_cuts(text, align(text, sentences)).ends)


def disagreements(texts: Sequence[str], ours: Split, peer: Split) -> Iterator[Place]:
    """The places where only one cuts. Cuts that only punctuation parts count as the same."""
    for text, first, second in zip(texts, ours(texts), peer(texts), strict=True):
        own, other = _ends(text, first), _ends(text, second)
        for end in sorted(own ^ other):
            start = end - len(re.split(r"[^\W_]", text[max(end - 12, 0) : end])[-1])
            stop = end + len(re.split(r"[^\W_]", text[end : end + 12])[0])
            if (other if end in own else own).isdisjoint(range(start, stop + 1)):
                context = f"{text[max(end - _BEFORE, 0) : end]}‖{text[end : end + _AFTER]}"
                yield Place(end in own, re.sub(r"[^\S ]", " ", context.replace("\n", "⏎")))


def score(lines: Iterable[str]) -> Counter[str]:
    """Count the labelled places of a sample at which the product is right, and the peer."""
    counts: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        label, *rest = (field.strip().lower() for field in line.split("\t"))
        if not line.strip():
            continue
        if label not in ("y", "n", "?") or not rest or rest[0] not in _CUTS.values():
            raise InputError(f"line {number} must be y, n or ?, and then the line of the sample")
        is_ours = (label == "y") == (rest[0] == _CUTS[True])
        counts["either" if label == "?" else PRODUCT if is_ours else "peer"] += 1
    return counts


def _sample(args: argparse.Namespace) -> list[Place]:
    texts = [read_text(path) for path in args.files]
    if args.mirror:
        sources = Sources(args.mirror)
        for name in raw.names(sources, "en"):
            texts += map("\n\n".join, raw.texts(sources, name, args.part))
    ours, peer = product().load(), PEERS[args.peer].load()
    if not ours or not peer:
        raise SourceError(f"{args.peer} is not installed.")
    places = list(disagreements(texts, ours, by_paragraph(peer)))
    return Random(args.seed).sample(places, min(args.size, len(places)))


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.disagreements", description=__doc__)
    add = parser.add_argument
    add("files", type=Path, nargs="*", help="texts to search")
    add("--mirror", help="a folder with the raw text, to search a part of that")
    add("--part", choices=raw.PARTS, default="dev")
    add("--peer", choices=PEERS, default="Punkt")
    add("--size", type=int, default=300)
    add("--seed", type=int, default=0)
    add("--score", type=Path, metavar="SAMPLE", help="count the labels of a sample instead")
    args = parser.parse_args(argv)
    if not (args.files or args.mirror or args.score):
        parser.error("give some files, --mirror or --score")
    try:
        if args.score:
            counts = score(read_text(args.score).splitlines())
            print(", ".join(f"{name}: {counts[name]}" for name in (PRODUCT, "peer", "either")))
        else:
            print(*_sample(args), sep="\n")
    except (SourceError, InputError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
