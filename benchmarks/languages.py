"""Accuracy in every bundled language beside the peers'.

`python -m benchmarks.languages FILE` copies the tables of a run, such as metrics/languages.md,
into docs/language-accuracy.md.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any

from benchmarks.peers import PEERS, PRODUCT, System, product
from benchmarks.report import Report, Target, number, table
from benchmarks.scoring import Results, Scorer
from corpora import languages
from corpora.sources import Sources
from spacy_sbd import bundled
from spacy_sbd.training.corpus.document import Document

PAGE = Path(__file__).parent.parent / "docs" / "language-accuracy.md"
PLAIN = Path(__file__).parent.parent / "tests" / "data" / "plain"
MULTILINGUAL = ("Punkt", "pySBD", "BlingFire", "sentencex", "yasbd")
#: The codes under which the peers know a language. For mixed text they have only their default.
_PEER_CODES = {"sme": "se", "kmr": "ku", "hyw": "hy", "yue": "zh", bundled.GENERAL: "en"}
#: The least F1 on a language's main test set, whatever the peers score.
FLOORS = {
    **{"cs": 98.88, "da": 99.61, "de": 99.48, "es": 99.52, "fi": 99.83, "fr": 99.23},
    **{"it": 99.75, "ja": 99.29, "nl": 99.81, "pt": 99.30, "ro": 99.82, "ru": 99.47},
    **{"sv": 99.85, "tr": 99.43, "zh": 97.43, "pl": 98.00, "th": 65.00},
}
_TABLE = re.compile(r"^#+ (.+)\n\n(?:[^#|\n].*\n|\n)*((?:\|.*\n)+)", re.MULTILINE)


def plain_documents(code: str) -> list[Document]:
    """Return a language's short everyday sentences in every pair, as people try a splitter out."""
    lines = (PLAIN / f"{code}.txt").read_text("utf-8").split("\n")
    sentences = [line for line in lines if line.strip()]
    pairs = permutations(sentences, 2)
    return [Document.join(pair, languages.separator(code)) for pair in pairs]


def _sets(sources: Sources, codes: Sequence[str]) -> Iterator[tuple[str, str, list[Document]]]:
    for code in codes:
        if code == bundled.GENERAL:
            yield code, languages.MIXED, languages.mixed(sources)
        elif code != "en":
            for corpus, documents in languages.held_back(sources, code).items():
                yield code, corpus, documents


def _row(code: str, corpus: str, scores: dict[str, float], size: int) -> list[str]:
    model = bundled.read(code)
    sizes = model.card.get("lexicon", {}).get("sentences", {})
    ours = scores[PRODUCT]
    best, peer = max(((scores[n], n) for n in MULTILINGUAL if n in scores), default=(None, ""))
    beaten = best is not None and best > ours
    return [
        f"{model.language.name} `{code}`",
        *(number(sizes.get(kind) or None, ",") for kind in ("tagged", "untagged")),
        f"{corpus} {size:,}",
        number(ours),
        f"**{number(best)} {peer}**" if beaten else f"{number(best)} {peer}",
    ]


def run(
    sources: Sources, scorer: Scorer, extra: Sequence[System] = (), codes: Sequence[str] = ()
) -> Report:
    """Score the product and the multilingual peers on each language's held-back text."""
    codes = codes or bundled.languages()
    systems = [product(), *extra, *(PEERS[name] for name in MULTILINGUAL)]
    results: Results = {}
    rows: list[list[Any]] = []
    targets = []
    for code, corpus, documents in _sets(sources, codes):
        scores = {}
        for system in systems:
            lang = _PEER_CODES.get(code, code) if system.package else code
            if score := scorer.score(system, documents, lang):
                results.setdefault(system.name, {})[f"{code} {corpus}"] = score
                scores[system.name] = round(100 * score["f1"], 2)
        row = _row(code, corpus, scores, sum(len(d.ends) for d in documents))
        if not rows or rows[-1][0] != row[0] or scores[PRODUCT] < max(scores.values()):
            rows.append(row)  # a second set is shown only where we are beaten
        floor = FLOORS.get(code, 0) if corpus != "NTREX" else 0
        least = max([floor, *(scores.get(name, 0) for name in MULTILINGUAL)])
        if floor or scores[PRODUCT] < least:
            targets.append(Target(f"F1 on {code} {corpus}", scores[PRODUCT], least))
    header = ["language", "tagged", "untagged", "test set", PRODUCT, "best peer"]
    plain = _plain(scorer, systems, codes)
    tables = [table("Boundary F1 by language", header, rows), *plain.tables]
    return Report({"sets": results, "plain": plain.results}, tables, targets + plain.targets)


def _plain(scorer: Scorer, systems: Sequence[System], codes: Sequence[str]) -> Report:
    """Count the pairs of plain sentences that each system gets wrong."""
    found: dict[str, dict[str, tuple[int, int]]] = {}
    for code in codes:
        if code != bundled.GENERAL:
            documents = plain_documents(code)
            for system in systems:
                lang = _PEER_CODES.get(code, code) if system.package else code
                if score := scorer.score(system, documents, lang):
                    found.setdefault(system.name, {})[code] = len(score["failed"]), len(documents)
    rows, targets = [], []
    for name, counts in found.items():
        wrong, pairs = map(sum, zip(*counts.values(), strict=True))
        rows.append([name, str(len(counts)), f"{pairs:,}", str(wrong)])
        if name == PRODUCT:
            worst = max(100 * errors / size for errors, size in counts.values())
            targets.append(Target("% of plain pairs wrong", 100 * wrong / pairs, 0.1, at_most=True))
            targets.append(Target("the same, in the worst language", worst, 1, at_most=True))
    header = ["system", "languages", "pairs", "wrong"]
    return Report(found, [table("Plain short sentences", header, rows)], targets)


def renewed(page: str, report: str) -> str:
    """Return a page with the report's tables in place of those under the same headings."""
    tables: dict[str, str] = dict(_TABLE.findall(report))
    return _TABLE.sub(lambda old: old[0].replace(old[2], tables.get(old[1], old[2])), page)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    PAGE.write_text(renewed(*(Path(p).read_text("utf-8") for p in (PAGE, sys.argv[1]))), "utf-8")
