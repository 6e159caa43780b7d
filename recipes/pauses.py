"""Learn what word times say of sentence ends: `python -m recipes.pauses --mirror DIR`.

It writes pauses.npz and its card into the package. One of the two networks corrects the bundled
English word network, so run this again when that changes.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from thinc.api import Adam, Linear, Relu, chain
from thinc.api import Model as Network

from corpora import timed
from corpora.sources import SourceError, Sources
from corpora.timed import Call
from recipes.unpunctuated.text import HELD_CALLS
from spacy_sbd import arrays, bundled
from spacy_sbd.files import write_bytes
from spacy_sbd.model import Model
from spacy_sbd.networks.word import ACTIVATION_SCALE
from spacy_sbd.training.descent import seeded, sigmoid
from spacy_sbd.transcripts.network import word_model
from spacy_sbd.transcripts.timings.pauses import (
    ALONE,
    PRIOR,
    WEIGHTS,
    WITH_TEXT,
    PauseModel,
    Reading,
    Timing,
    features,
    paced,
    quietness,
)
from spacy_sbd.transcripts.timings.tokens import Tokens, tokens_of
from spacy_sbd.transcripts.timings.words import Word

_WIDTHS, _BATCH, _RATE, _STEPS, _VERSIONS = (96, 32), 512, 0.004, 9000, 3
_SHIFTS = [step / 5 for step in range(-8, 7)]
_MISHEARD = 0.025  # the share of words that are replaced by others
_COMMON, _SHRUNK = 12, 20  # calls that have a word; and its mean counts so many average words too
_KEPT = 0.2  # the share of the gaps inside sentences that are learned from


def _tokens(call: Call) -> Tokens:
    rows = zip(call.words, call.starts.tolist(), call.ends.tolist(), strict=True)
    return tokens_of([Word(" " + word.replace(" ", "-"), *times) for word, *times in rows])


def habits(calls: Sequence[Call]) -> dict[str, np.ndarray]:
    """The common words, and how each is said. The first row is for all the others."""
    counts = Counter(word for call in calls for word in set(call.words))
    words = sorted(word for word, count in counts.items() if count >= _COMMON)
    numbers = {word: row for row, word in enumerate(words, 1)}
    rows = np.array([numbers.get(word, 0) for call in calls for word in call.words])
    stops = np.concatenate([call.stops for call in calls])
    timings = [_tokens(call).timing for call in calls]
    paces, stretches = (
        np.concatenate(c) for c in zip(*(paced(t)[:2] for t in timings), strict=True)
    )
    quiet = quietness(np.concatenate([timing.gaps for timing in timings]) / paces)

    def mean(values: np.ndarray, where: np.ndarray, of: np.ndarray) -> np.ndarray:
        where = where & ~np.isnan(values)
        totals = np.bincount(of[where], values[where] - values[where].mean(), len(words) + 1)
        return totals / (np.bincount(of[where], minlength=len(words) + 1) + _SHRUNK)

    pauses = [mean(quiet, at, of) for at in (~stops, stops) for of in (rows, np.roll(rows, -1))]
    table = np.stack([mean(stretches, ~stops, rows), *(2 * column for column in pauses)], axis=1)
    table[0] = 0
    return {"words": arrays.from_strings(words), "habits": table.astype(np.float16)}


def _misheard(call: Call, random: np.random.Generator) -> Call:
    """With wrong words. A random one harms the word network more than a recogniser's does."""
    words = np.array(call.words, object)
    wrong = random.random(len(words)) < _MISHEARD
    words[wrong] = random.choice(words, wrong.sum())
    return call._replace(words=words.tolist())


def retimed(call: Call, random: np.random.Generator) -> Call:
    """The call as another speaker might say it, and another recogniser time it."""
    count = len(call.words)
    lengths = call.ends - call.starts
    gaps = np.append(call.starts[1:] - call.ends[:-1], np.nan)
    known = ~np.isnan(gaps)
    gaps = np.nan_to_num(gaps).clip(0) * np.exp(random.normal(-0.1, 0.3))
    habit = random.random()
    if habit < 0.15:  # hesitates
        gaps += (random.random(count) < random.uniform(0, 0.08)) * random.exponential(0.4, count)
    elif habit < 0.3:  # runs on, or has been edited
        gaps *= np.where(random.random(count) < random.uniform(0.2, 1), 0.05, 1)
    elif habit < 0.45:  # reads aloud, or dictates
        gaps *= np.where(call.stops | (random.random(count) < random.uniform(0, 0.5)), 1, 0.05)
    if random.random() < 0.4:  # most decoders report no short gaps
        short = gaps * (gaps < random.uniform(0.03, 0.2))
        lengths, gaps = lengths + short, gaps - short
    steps = np.nan_to_num(lengths) + gaps
    starts = np.cumsum(steps) - steps + 0 * lengths
    starts[1:][~known[:-1]] = np.nan
    call = call._replace(starts=starts, ends=starts + lengths)
    style = random.random()
    if style < 0.5:
        share = random.choice([0, 1, 1, random.random()])
        joined = timed.abutting(call, (share + random.normal(0, 0.1, count - 1)).clip(0, 1))
        # Whisper leaves the longer silences, or some of them.
        left = (gaps > random.choice([0.4, 1, np.inf, np.inf])) & (random.random(count) < 0.7)
        starts = np.where(np.roll(left, 1), call.starts, joined.starts)
        # Or it leaves a little of each.
        rest = gaps * (gaps > 0.2) * random.uniform(0, random.choice([0, 0.4]), count)
        call = call._replace(
            starts=starts, ends=np.where(left, call.ends, joined.ends - rest * share)
        )
    elif style < 0.62:  # CTC models mark only the core of each word
        call = call._replace(ends=call.ends - np.minimum(random.uniform(0.02, 0.08), lengths / 2))
    noise = random.normal(0, random.choice([0, 0, 0.02, 0.05]), count + 1)
    pace = np.full(count, np.exp(random.normal(-0.05, 0.15)))
    pace[random.random(count) < random.choice([0, 0, 0, 0.03])] = np.nan  # as WhisperX's numbers
    return call._replace(
        starts=(call.starts + noise[:-1]) * pace, ends=(call.ends + noise[1:]) * pace
    )


def _passages(count: int, random: np.random.Generator) -> Iterator[slice]:
    """Mostly long ones, and some as short as a voice message."""
    start = 0
    while start < count - 5:
        size = int(random.integers(8, 80) if random.random() < 0.8 else random.integers(600, 3000))
        yield slice(start, start + size)
        start += size


def examples(calls: Sequence[Call], model: Model, pauses: PauseModel) -> tuple[np.ndarray, ...]:
    """Features without the text and with it, the text's logits, the labels, and their weights."""
    random, found = np.random.default_rng(0), []
    for call in calls:
        logits = _tokens(_misheard(call, random)).reading(model, pauses).logits
        sizes, usual = _tokens(call).timing.sizes, pauses.habits(call.words)
        for _ in range(_VERSIONS):
            for where in _passages(len(sizes), random):
                part = retimed(call.part(where), random)
                timing = Timing(part.starts, part.ends, sizes[where], np.zeros(len(part.words)))
                hard = part.stops | (logits[where, 0] > -1.5) | (timing.gaps > 0.3)
                kept = (hard | (random.random(len(hard)) < _KEPT)) & ~np.isnan(timing.gaps)
                reading = Reading(logits[where], usual[where])
                columns = features(timing), features(timing, reading), logits[where, 0]
                found.append(
                    [c[kept] for c in (*columns, part.stops, np.where(hard, 1, 1 / _KEPT))]
                )
    return tuple(np.concatenate(column, dtype=np.float32) for column in zip(*found, strict=True))


def fit(
    rows: np.ndarray, base: np.ndarray, labels: np.ndarray, weights: np.ndarray, steps: int
) -> dict[str, np.ndarray]:
    """The layers of a network whose output is added to the logits `base`."""
    with seeded(0):
        network: Network = chain(Relu(_WIDTHS[0]), Relu(_WIDTHS[1]), Linear(1))
        network.initialize(X=rows[:2])
    optimizer, random = Adam(_RATE, L2=1e-4, use_averages=False), np.random.default_rng(0)
    for step in range(steps):
        batch = random.integers(len(rows), size=_BATCH)
        added, backprop = network.begin_update(rows[batch])
        errors = (sigmoid(added[:, 0] + base[batch]) - labels[batch]) * weights[batch]
        backprop(errors[:, None] / _BATCH)
        optimizer.learn_rate = _RATE * (1 - step / steps)
        network.finish_update(optimizer)
    return {
        f"{name}{index}": np.array(layer.get_param(name))
        for index, layer in enumerate(network.layers)
        for name in "Wb"
    }


def calibrate(
    stored: dict[str, np.ndarray], calls: Sequence[Call], model: Model
) -> dict[str, float]:
    """Scale and shift each network's output to cut best at one half, and give the scores."""
    random = np.random.default_rng(1)
    heard = [_misheard(call, random) for call in calls]
    texts = list(map(_tokens, heard))
    pauses, decide = PauseModel(stored), word_model(model).lengths.decide
    readings = [tokens.reading(model, pauses) for tokens in texts]
    logits = [reading.logits for reading in readings]

    def score(name: str, evidence: list[np.ndarray], scale: float, shift: float) -> float:
        found = []
        for own, added in zip(logits, evidence, strict=True):
            added = scale * added + shift * (added != 0)
            scores = np.rint((own[:, 0] + added) * ACTIVATION_SCALE).astype(int).tolist()
            cuts = np.array(decide(scores, len(scores), 0)[0]) >= 0.5
            found.append(PRIOR + added >= 0 if name == ALONE else cuts)
        return timed.f1(heard, found)

    scores = {"words": score(WITH_TEXT, [0 * own[:, 0] for own in logits], 1, 0)}
    for name in (ALONE, WITH_TEXT):
        evidence = [
            pauses.evidence(tokens.timing, None if name == ALONE else own)
            for tokens, own in zip(texts, readings, strict=True)
        ]
        scales = (1.0,) if name == ALONE else (0.6, 0.7, 0.8, 0.9, 1.0, 1.1)
        grid = np.array([[score(name, evidence, a, b) for b in _SHIFTS] for a in scales])
        # A few thousand ends make F1 rough, so each shift is judged together with its neighbours.
        smooth = np.array([np.convolve(row, np.ones(5), "same") for row in grid])
        row, column = np.unravel_index(smooth.argmax(), grid.shape)
        scores[name] = float(grid[row, column])
        stored[f"{name}.W2"] = stored[f"{name}.W2"] * np.float16(scales[row])
        stored[f"{name}.b2"] = stored[f"{name}.b2"] * scales[row] + _SHIFTS[column]
    return {name: round(value, 2) for name, value in scores.items()}


def train(
    learned: Sequence[Call], held: Sequence[Call], model: Model, steps: int = _STEPS
) -> tuple[dict[str, np.ndarray], dict[str, float]]:
    """The arrays of pauses.npz, and F1 on the held-back calls."""
    table = habits(learned)
    alone, with_text, logits, *labels = examples(learned, model, PauseModel(table))
    inputs = {
        ALONE: (alone, np.full_like(logits, PRIOR), steps // 2),
        WITH_TEXT: (with_text, logits, steps),
    }
    stored = table | {
        f"{name}.{key}": array.astype(np.float16)
        for name, (rows, base, count) in inputs.items()
        for key, array in fit(rows, base, labels[0], labels[1], count).items()
    }
    return stored, calibrate(stored, held, model)


def main(arguments: Sequence[str] | None = None) -> None:
    """Train, and write the weights and their card."""
    parser = argparse.ArgumentParser(prog="python -m recipes.pauses", description=__doc__)
    parser.add_argument("--mirror", metavar="DIR", help="read the corpus here; default: download")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="default: the bundled file")
    parser.add_argument(
        "--calibrate", action="store_true", help="only fit the bundled networks' thresholds anew"
    )
    args = parser.parse_args(arguments)
    try:
        sources = Sources(args.mirror)
        calls, held = timed.aligned(sources, HELD_CALLS)
    except SourceError as error:
        parser.exit(1, f"error: {error}\n")
    if args.calibrate:
        stored = arrays.unpack(WEIGHTS.read_bytes())
        scores = calibrate(stored, held, bundled.load("en"))
    else:
        stored, scores = train(calls, held, bundled.load("en"))
    card = {
        "recipe": "python -m recipes.pauses" + ", then with --calibrate" * args.calibrate,
        "sources": [sources.credit(timed.ALIGNED)],
        "calls": len(calls),
        "words": sum(len(call.words) for call in calls),
        "scores": {
            "on": f"{len(held)} held-back calls with wrong words, which also set the thresholds",
            "f1": scores,
        },
    }
    write_bytes(args.output, arrays.pack(stored))
    write_bytes(args.output.with_suffix(".json"), (json.dumps(card, indent=1) + "\n").encode())
    print(json.dumps(card["scores"]))


if __name__ == "__main__":
    main()
