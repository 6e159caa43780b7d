"""Accuracy in every bundled language beside the peers', and the table of docs/languages.md."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.peers import PEERS, PRODUCT, System, product
from benchmarks.report import Report, Target, number, table
from benchmarks.scoring import Results, Scorer
from corpora import languages
from corpora.sources import Sources
from spacy_sbd import bundled
from spacy_sbd.corpus.document import Document

PLAIN = Path(__file__).parent.parent / "tests" / "data" / "plain"
MULTILINGUAL = ("Punkt", "pySBD", "BlingFire", "sentencex", "yasbd")
#: The codes under which the peers know a language. For mixed text they have only their default.
_PEER_CODES = {"sme": "se", "kmr": "ku", "hyw": "hy", "yue": "zh", bundled.GENERAL: "en"}
_FLOORS = {("pl", "Ersatz"): 98, ("th", "UD"): 65}


def plain_documents(code: str) -> list[Document]:
    """Return a language's short everyday sentences in pairs, as people try a splitter out."""
    lines = (PLAIN / f"{code}.txt").read_text("utf-8").split("\n")
    sentences = [line for line in lines if line.strip()]
    pairs = zip(sentences, [*sentences[1:], sentences[0]], strict=True)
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
    words = model.card["lexicon"]
    ours = scores[PRODUCT]
    best, peer = max(((scores[n], n) for n in MULTILINGUAL if n in scores), default=(None, ""))
    beaten = best is not None and round(best, 2) > round(ours, 2)
    return [
        f"{model.language.name} `{code}`",
        *(f"{round(words[kind] / 1000)}" if words[kind] else "–" for kind in ("tagged", "raw")),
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
    rows, targets = [], []
    for code, corpus, documents in _sets(sources, codes):
        scores = {}
        for system in systems:
            lang = _PEER_CODES.get(code, code) if system.package else code
            if score := scorer.score(system, documents, lang):
                results.setdefault(system.name, {})[f"{code} {corpus}"] = score
                scores[system.name] = 100 * score["f1"]
        rows.append(_row(code, corpus, scores, sum(len(d.ends) for d in documents)))
        floor = max([_FLOORS.get((code, corpus), 0), *(scores.get(n, 0) for n in MULTILINGUAL)])
        if scores[PRODUCT] < floor or (code, corpus) in _FLOORS:
            targets.append(Target(f"F1 on {code} {corpus}", scores[PRODUCT], floor))
    header = ["language", "tagged", "raw", "test set", PRODUCT, "best peer"]
    plain = _plain(scorer, systems, codes)
    tables = [table("Boundary F1 by language", header, rows), *plain.tables]
    return Report({"sets": results, "plain": plain.results}, tables, targets + plain.targets)


def _plain(scorer: Scorer, systems: Sequence[System], codes: Sequence[str]) -> Report:
    """Count the pairs of plain sentences that each system gets wrong."""
    found: dict[str, dict[str, tuple[int, int]]] = {}
    for code in codes:
        if languages.has_marks(code) and code != bundled.GENERAL:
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
