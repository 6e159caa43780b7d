"""Fit what word times say of sentence ends: `python -m recipes.pauses --mirror DIR`.

It writes pauses.json into the package. The model weighs each result's pauses against whichever word
network reads it, so it need not be fitted again when one of those changes.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpora import timed
from corpora.sources import SourceError, Sources
from corpora.timed import Call
from spacy_sbd import bundled
from spacy_sbd.files import write_bytes
from spacy_sbd.model import Model
from spacy_sbd.transcripts.timings.pauses import CARD, PauseModel, Timing, quietness
from spacy_sbd.transcripts.timings.sentences import likely_ends
from spacy_sbd.transcripts.timings.tokens import Tokens, tokens_of
from spacy_sbd.transcripts.timings.words import Word

_MISHEARD = 0.025  # the share of words that are replaced by others
_NEWTON_STEPS, _RIDGE = 25, 1.0


def _tokens(call: Call, random: np.random.Generator) -> Tokens:
    """With wrong words. A random one harms the word network more than a recogniser's does."""
    words = np.array(call.words, object)
    wrong = random.random(len(words)) < _MISHEARD
    words[wrong] = random.choice(words, wrong.sum())
    rows = zip(words, call.starts.tolist(), call.ends.tolist(), strict=True)
    return tokens_of([Word(" " + word.replace(" ", "-"), *times) for word, *times in rows])


def regression(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The weights of a logistic regression, on the rows that have no NaN."""
    known = ~np.isnan(rows).any(axis=1)
    rows, labels, weights = rows[known], labels[known], np.zeros(rows.shape[1])
    for _ in range(_NEWTON_STEPS):
        guess = 0.5 + np.tanh(rows @ weights / 2) / 2
        curvature = (rows.T * guess * (1 - guess)) @ rows + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (labels - guess) - _RIDGE * weights)
    return weights


def _best_threshold(logits: np.ndarray, labels: np.ndarray) -> float:
    """The logit from which to cut for the best F1."""
    order = np.argsort(-np.nan_to_num(logits, nan=-np.inf))
    scores = np.cumsum(labels[order]) / (labels.sum() + np.arange(1, len(order) + 1))
    return float(logits[order[scores.argmax() :][:2]].mean())


def _usual(examples: Sequence[tuple[Timing, np.ndarray]]) -> list[float]:
    """The moments of `PauseModel.usual`, as the median over the calls."""
    found = []
    for timing, likely in examples:
        quiet = quietness(timing, likely)
        quiet, likely = quiet[~np.isnan(quiet)], likely[~np.isnan(quiet)]
        together = np.cov(quiet, likely)[0, 1]
        found.append([quiet.mean(), quiet.var(), likely.mean(), likely.var(), together])
    return np.median(found, axis=0).tolist()


def train(calls: Sequence[Call], model: Model) -> PauseModel:
    """Each call counts with its own times, and with its silences hidden in the words."""
    random, examples, stops = np.random.default_rng(0), [], []
    for call in calls:
        tokens = _tokens(call, random)
        likely = likely_ends(tokens, model)
        for version in call, timed.abutting(call, random.choice([0, 1, 1])):
            timing = tokens.timing._replace(starts=version.starts, ends=version.ends)
            examples.append((timing, likely))
            stops.append(call.stops)
    pauses, labels = PauseModel(_usual(examples), [], []), np.concatenate(stops)

    # The text's own logit and a constant are fitted too, but only the times' share is kept.
    likely = np.concatenate([own for _, own in examples]).clip(1e-5, 1 - 1e-5)
    rows = np.concatenate([pauses.text_features(*example) for example in examples])
    text = [np.log(likely / (1 - likely)), np.ones(len(rows))]
    weights = regression(np.column_stack([rows, *text]), labels)
    with_text = weights[:2] / weights[2]

    rows = np.concatenate([pauses.time_features(timing) for timing, _ in examples])
    alone, known = regression(rows, labels), ~np.isnan(rows).any(axis=1)
    alone[-1] -= _best_threshold(rows[known] @ alone, labels[known])
    return PauseModel(*(np.round(own, 4).tolist() for own in (pauses.usual, with_text, alone)))


def main(arguments: Sequence[str] | None = None) -> None:
    """Fit the numbers, and write them with their source."""
    parser = argparse.ArgumentParser(prog="python -m recipes.pauses", description=__doc__)
    parser.add_argument("--mirror", metavar="DIR", help="read the corpus here; default: download")
    parser.add_argument("--output", type=Path, default=CARD, help="default: the bundled file")
    args = parser.parse_args(arguments)
    try:
        sources = Sources(args.mirror)
        calls = timed.aligned(sources)
    except SourceError as error:
        parser.exit(1, f"error: {error}\n")
    card = {
        "recipe": "python -m recipes.pauses",
        "sources": [sources.credit(timed.ALIGNED)],
        "calls": len(calls),
        "words": sum(len(call.words) for call in calls),
        "model": train(calls, bundled.load("en"))._asdict(),
    }
    write_bytes(args.output, (json.dumps(card, indent=1) + "\n").encode())
    print(json.dumps(card["model"]))


if __name__ == "__main__":
    main()
