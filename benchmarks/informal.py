"""Accuracy where ends have no mark or the text is not edited prose, and what that costs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import mean

from benchmarks.languages import MULTILINGUAL
from benchmarks.peers import PEERS, PRODUCT, product
from benchmarks.report import Report, Target, number, table
from benchmarks.scoring import Results, Scorer
from corpora import datasets, informal, languages
from corpora.sources import Sources
from spacy_sbd import bundled
from spacy_sbd.core.schema.candidates import Kind
from spacy_sbd.core.schema.marks import MARKS
from spacy_sbd.engine.detection import PunctuatedDetector
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.model import GAPS, Model
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document


def _sets(sources: Sources) -> Iterator[tuple[str, str, list[Document]]]:
    yield from (("news, all lines", c, informal.all_news(sources, c)) for c in informal.NEWS)
    yield "tweets", "en", informal.tweets(sources)
    yield from (("chat without marks", c, informal.chat(sources, c)) for c in informal.CHAT)
    yield from (("law", c, informal.law(sources, c)) for c in informal.LAW)


def false_cuts(model: Model, documents: Sequence[Document]) -> int:
    """Count the cuts inside a sentence, at a place with no mark and no line break."""
    rules, count = scan_rules(model, Options()), 0
    for document in documents:
        found = PunctuatedDetector(rules, model.scorer).feed(document.text, True)
        count += sum(
            offset not in document.ends and document.text[offset - 1] not in MARKS
            for offset, probability, kind in zip(*found, strict=True)
            if kind == Kind.AT_SPACE and probability >= 0.5
        )
    return count


def edited(sources: Sources, code: str) -> list[Document]:
    """Return a language's held-back sentences that end in a mark."""
    if code == "en":
        return datasets.load(sources, "news")
    return [document for found in languages.held_back(sources, code).values() for document in found]


def _costs(sources: Sources) -> Report:
    found = {}
    for code in bundled.languages():
        if GAPS in (model := bundled.read(code)).files:
            documents = edited(sources, code)
            found[code] = false_cuts(model, documents), sum(len(d.ends) for d in documents)
    cuts, size = map(sum, zip(*found.values(), strict=True))
    rows = [(code, *counts) for code, counts in found.items() if counts[0]]
    rows.append((f"all {len(found)}", cuts, size))
    lines = [[name, str(count), f"{n:,}", number(1000 * count / n)] for name, count, n in rows]
    header = ["language", "false cuts", "sentences", "in 1,000"]
    worst = max(1000 * count / n for count, n in found.values())
    target = Target(
        "false cuts with no mark in 1,000 edited sentences, at most", worst, 1, at_most=True
    )
    return Report(found, [table("False cuts with no mark", header, lines)], [target])


def run(sources: Sources, scorer: Scorer) -> Report:
    """Score the product and the multilingual peers."""
    results: Results = {}
    rows, ours = [], {}
    for title, code, documents in _sets(sources):
        scores = {}
        for system in (product(), *map(PEERS.__getitem__, MULTILINGUAL)):
            if score := scorer.score(system, documents, code):
                results.setdefault(system.name, {})[f"{code} {title}"] = score
                scores[system.name] = 100 * score["f1"]
        own = ours[title, code] = scores.pop(PRODUCT)
        best, peer = max(((f1, name) for name, f1 in scores.items()), default=(0.0, ""))
        cell = f"**{number(best)} {peer}**" if best > own else f"{number(best)} {peer}"
        rows.append([title, code, f"{sum(len(d.ends) for d in documents):,}", number(own), cell])
    news = mean(ours["news, all lines", code] for code in informal.NEWS)
    targets = [
        Target("mean F1 on news with all its lines", news, 95.7),
        Target("F1 on tweets", ours["tweets", "en"], 90),
    ]
    header, costs = ["text", "language", "sentences", PRODUCT, "best peer"], _costs(sources)
    tables = [table("Headlines, tweets, chat and law", header, rows), *costs.tables]
    return Report({"sets": results, "false cuts": costs.results}, tables, targets + costs.targets)
