"""How well the probabilities are calibrated, and what a band of "no opinion" buys."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import spacy_sbd
from benchmarks.report import Report, number, table
from corpora import datasets
from corpora.sources import Sources
from spacy_sbd.training.corpus.document import Document

SETS = ("news", "ewt-test", "gum-test", "craft-dev", "scotus")
BANDS = ((0.5, 0.5), (0.4, 0.6), (0.2, 0.8), (0.1, 0.9), (0.02, 0.98))
_BINS = 10


def outcomes(
    splitter: spacy_sbd.Splitter, documents: Sequence[Document]
) -> tuple[np.ndarray, np.ndarray, int]:
    """Return each candidate's probability and truth, and how many true ends were no candidate."""
    probabilities, truths = [], []
    for document in documents:
        ends = set(document.ends)
        for boundary in splitter.boundaries(document.text):
            if boundary.offset < document.ends[-1]:
                probabilities.append(boundary.probability)
                truths.append(boundary.offset in ends)
    unproposed = sum(len(document.ends) - 1 for document in documents) - sum(truths)
    return np.array(probabilities, float), np.array(truths, bool), unproposed


def calibration_error(probabilities: np.ndarray, truths: np.ndarray) -> float:
    """Return the expected calibration error, over ten bins of equal width."""
    bins = np.minimum((probabilities * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, probabilities - truths)).sum() / len(truths))


def band(probabilities: np.ndarray, truths: np.ndarray, t0: float, t1: float) -> dict[str, float]:
    """Return the share of candidates with no opinion, and the errors among the others."""
    no, yes = probabilities < t0, probabilities >= t1
    return {
        "t0": t0,
        "t1": t1,
        "no_opinion": float(np.mean(~no & ~yes)),
        "false": int(np.sum(yes & ~truths)),
        "missed": int(np.sum(no & truths)),
    }


def run(sources: Sources) -> Report:
    """Measure the English model, in punctuated mode, on the main test sets."""
    splitter = spacy_sbd.Splitter(lang="en", mode="punctuated")
    results, summary, rows = {}, [], []
    for name in SETS:
        probabilities, truths, unproposed = outcomes(splitter, datasets.load(sources, name))
        error = calibration_error(probabilities, truths)
        bands = [band(probabilities, truths, t0, t1) for t0, t1 in BANDS]
        results[name] = {
            "candidates": len(truths),
            "unproposed": unproposed,
            "calibration_error": error,
            "bands": bands,
        }
        summary.append([name, str(len(truths)), str(unproposed), number(error, ".4f")])
        rows.append([name, *(f"{b['no_opinion']:.1%}; {b['false'] + b['missed']}" for b in bands)])
    header = ["text", "candidates", "true ends that are no candidate", "expected calibration error"]
    title = "By t0/t1: candidates with no opinion; errors left among the other candidates"
    tables = [
        table("Calibration", header, summary),
        table(title, ["text", *(f"{t0}/{t1}" for t0, t1 in BANDS)], rows),
    ]
    return Report(results, tables)
