"""Cuts inside sentences, by `max_length` and by speech's early clause, against dependency trees."""

from __future__ import annotations

import argparse
import gzip
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import number, table
from spacy_sbd import Splitter

#: Treebanks of the mirror, for tuning ("dev") or for the record ("test").
TREEBANKS = ("en_gum", "de_gsd", "fr_gsd", "ru_gsd", "tr_boun", "fi_tdt")
LIMIT, SENTENCES = 80, 250
#: A cut across one of these relations breaks a phrase.
_TIGHT = ("det", "case", "amod", "compound", "flat", "fixed", "nummod", "cc", "nmod:poss")
_CLAUSES = ("advcl", "ccomp", "acl", "parataxis", "csubj", "conj")


class Tree(NamedTuple):
    """A sentence. Places count the letters and digits before them."""

    text: str
    in_phrase: set[int]
    at_clause: set[int]


def _size(text: str) -> int:
    return sum(map(str.isalnum, text))


def trees(conllu: str) -> Iterator[Tree]:
    """The sentences over the limit."""
    for block in conllu.split("\n\n"):
        text = re.search(r"^# text = (.*)", block, re.MULTILINE)
        if not text or len(text[1]) <= LIMIT:
            continue
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"[\d-]+\t", line)]
        spans, at, fused = {}, 0, 0
        for row in rows:  # the parts of a fused word share its span
            first, _, last = row[0].partition("-")
            if int(first) > fused:
                span, at, fused = (at, at + _size(row[1])), at + _size(row[1]), int(last or 0)
            spans[first] = span
        words = {row[0]: row for row in rows if "-" not in row[0] and _size(row[1])}
        tree, extents = Tree(text[1], set(), set()), {name: spans[name] for name in words}
        for name, row in words.items():
            if row[7].startswith(_TIGHT) and row[7] != "ccomp" and row[6] in words:
                left, right = sorted((spans[name], spans[row[6]]))
                tree.in_phrase.update(range(left[1], right[0] + 1))
            while row[6] in words:
                row = words[row[6]]
                edges = (*extents[row[0]], *spans[name])
                extents[row[0]] = min(edges), max(edges)
        for name, row in words.items():
            if row[7].startswith(_CLAUSES) and (row[7] != "conj" or row[3] == "VERB"):
                tree.at_clause.update(extents[name])
        yield tree


def measure(lang: str, sentences: Sequence[Tree]) -> dict[str, dict[str, float]]:
    """For each way of cutting, the share of its cuts at a clause's edge, and inside a phrase."""
    limited, speech = Splitter(lang, max_length=LIMIT), Splitter(lang).speech(max_length=5000)
    results = {}
    for name, split in (("max_length", limited.split), ("early clause", speech.split)):
        counts = Counter[str]()
        for tree in sentences:
            parts, place = list(split(tree.text)), 0
            for part in parts[:-1] if sum(map(_size, parts)) == _size(tree.text) else ():
                place += _size(part)
                counts.update(cuts=1, clause=place in tree.at_clause, bad=place in tree.in_phrase)
        cuts = counts["cuts"]
        results[name] = {
            "cuts": cuts,
            "at a clause, %": 100 * counts["clause"] / max(cuts, 1),
            "inside a phrase, %": 100 * counts["bad"] / max(cuts, 1),
        }
    return results


def main(arguments: Sequence[str] | None = None) -> int:
    """Print the table."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cuts", description=__doc__)
    parser.add_argument("mirror", type=Path, help="the folder of the corpora")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    args, rows = parser.parse_args(arguments), []
    for name in TREEBANKS:
        path = args.mirror / name[:2] / f"{name}-ud-{args.part}.conllu.gz"
        if not path.is_file():
            print(f"error: {path} is missing", file=sys.stderr)
            return 1
        sentences = list(trees(gzip.decompress(path.read_bytes()).decode()))
        results = measure(name[:2], sentences[:: len(sentences) // SENTENCES + 1])
        rows += [
            [name, way, *(number(v, "g" if v % 1 == 0 else ".1f") for v in r.values())]
            for way, r in results.items()
        ]
    print(table(f"Sentences over {LIMIT} characters", ["", "", *results["max_length"]], rows))
    return 0


if __name__ == "__main__":
    sys.exit(main())
