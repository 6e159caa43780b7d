"""What a bundled model's card says of one of its parts."""

from collections.abc import Iterable
from typing import Any

from benchmarks.scoring import score_sentences
from corpora import datasets
from corpora.sources import Sources
from spacy_sbd import Splitter
from spacy_sbd.model import Model

EXAMPLES_CREDIT = {
    "name": "examples, templates and word lists (model-written, model-labelled)",
    "source": "spacy_sbd/data",
    "licence": "MIT",
}


def scores(sources: Sources, model: Model, mode: str, names: Iterable[str]) -> dict[str, float]:
    """Boundary F1 on some of the benchmark's sets."""
    splitter = Splitter(model=model, mode=mode)
    found = {}
    for name in names:
        documents = datasets.load(sources, name)
        score = score_sentences(documents, (splitter.split(d.text) for d in documents))
        found[name] = round(100 * score.f1, 2)
    return found


def credits(sources: Sources, names: Iterable[str]) -> list[dict[str, Any]]:
    """The credit for each repository that these sources come from."""
    found: dict[tuple[str, str], dict[str, Any]] = {}
    for credit in map(sources.credit, names):
        entry = found.setdefault((credit["source"], credit["licence"]), credit)
        if entry is not credit:
            entry["name"] += f", {credit['name']}"
    return list(found.values())
