"""Score systems on test sets, keeping the peers' scores between runs if asked."""

from __future__ import annotations

import hashlib
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from benchmarks.peers import Split, System, by_paragraph
from spacy_sbd.files import write_bytes
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.evaluation.metrics import Score, align, score_ends

#: For each system, for each test set: the scores and counts, and the documents that have errors.
Results = dict[str, dict[str, dict[str, Any]]]


def score_sentences(documents: Sequence[Document], predicted: Iterable[Iterable[str]]) -> Score:
    """Score each document's predicted sentences, given as strings."""
    pairs = zip(documents, predicted, strict=True)
    return score_ends(documents, (align(document.text, found) for document, found in pairs))


class Scorer:
    """Scores systems. With a `cache` file, a peer is run only if its version or the text is new."""

    def __init__(self, cache: Path | None = None) -> None:
        self.cache = cache
        self._known: dict[str, dict[str, Any]] = {}
        self._loaded: dict[tuple[str, str], Split | None] = {}
        if cache and cache.exists():
            try:
                self._known = dict(json.loads(cache.read_bytes()))
            except (ValueError, TypeError):
                print(f"{cache} is damaged: the peers are scored again.", file=sys.stderr)

    def score_all(
        self,
        systems: Iterable[System],
        sets: Mapping[str, Sequence[Document]],
        *,
        named_by_language: bool = False,
    ) -> Results:
        """Score each system on each set that it can read. Sets are English unless so named."""
        results: Results = {}
        for system in systems:
            print(f"Scoring {system.name}", file=sys.stderr)
            for name, documents in sets.items():
                if score := self.score(system, documents, name if named_by_language else "en"):
                    results.setdefault(system.name, {})[name] = score
        return results

    def score(
        self, system: System, documents: Sequence[Document], lang: str = "en"
    ) -> dict[str, Any] | None:
        """Score one system on one set. Return None if it is missing or lacks the language."""
        digest = hashlib.sha256(ascii(list(documents)).encode()).hexdigest()[:16]
        key = f"{system.name} {system.version()} {lang} {digest}"
        if system.package and key in self._known:
            return self._known[key]
        if (system.name, lang) not in self._loaded:
            self._loaded[system.name, lang] = system.load(lang)
        if (split := self._loaded[system.name, lang]) is None:
            return None
        if system.package:
            split = by_paragraph(split)
        score = score_sentences(documents, split([document.text for document in documents]))
        result = {**score.as_dict(), "failed": sorted({error.document for error in score.errors})}
        if system.package and self.cache:
            self._known[key] = result
            write_bytes(self.cache, json.dumps(self._known).encode())
        return result
