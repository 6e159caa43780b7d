"""Fit what tells a transcript from one long sentence: `python -m recipes.stretches`."""

import argparse
import json
import re
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from corpora import styles
from corpora.sources import SourceError, Sources
from spacy_sbd import bundled
from spacy_sbd.files import write_bytes
from spacy_sbd.lexicon.lexicon import TAGS
from spacy_sbd.lexicon.priors import look_up
from spacy_sbd.model import Model
from spacy_sbd.training.descent import sigmoid
from spacy_sbd.transcripts import evidence
from spacy_sbd.transcripts.stretches import REACH, judge

_SENTENCES = 15_000  # of each source
_EXAMPLES = 2000  # of either class, and four times as many in English
_STYLES = dict(zip(styles.STYLES, (50, 10, 15, 15, 2, 8), strict=True))
_WRITTEN_SHARE = 0.2  # of transcripts: text that is read aloud
#: What a sentence counts beside a transcript. These are the few that their marks do not settle.
_CAUTION = 0.4
_DECAY = 0.5
_MARKERS = ("- ", "* ", "• ", "1. ", "12) ", "(a) ", "b) ", "iv. ")
_NOUNS = [TAGS.index(tag) for tag in ("noun", "plural", "proper", "adjective")]

Found = dict[str, list[str]]


def _transcripts(found: Found, spaced: bool, random: Random) -> Iterator[str]:
    spoken = [own for name, own in found.items() if styles.is_spoken(name)]
    written = [own for name, own in found.items() if not styles.is_spoken(name)] or spoken
    while True:
        source = random.choice(written if random.random() < _WRITTEN_SHARE else spoken)
        least = random.choice((30, 30, 30, 45, 70, 160))
        (style,) = random.choices(list(_STYLES), list(_STYLES.values()))
        text = styles.transcript(
            next(styles.runs(source, least, spaced, random)), style, spaced, random
        )
        yield random.choice(_MARKERS) * (random.random() < 0.03) + text


def _sentences(found: Found, spaced: bool, random: Random) -> Iterator[str]:
    """Long sentences and clauses without their last mark. Those of speech keep their case."""
    long = [
        (clause.strip(), styles.is_spoken(name))
        for name, own in found.items()
        for sentence in own
        if styles.length(sentence, spaced) >= styles.LONG and styles.unmarked(sentence) != sentence
        for clause in dict.fromkeys([sentence, *re.split("[;:；：]", sentence)])
        if styles.length(clause, spaced) >= styles.LONG
    ]
    while True:
        text, spoken = random.choice(long)
        text = styles.unmarked(text) + "," * (random.random() < 0.05)
        if random.random() < 0.1:  # some writers do without commas
            text = re.sub("[,，、]", "", text)
        if not spoken:
            (text,) = random.choices(
                (text, text[:1].lower() + text[1:], text.lower(), text.upper()), (9, 7, 2, 2)
            )
        elif not text[:1].isupper() or random.random() < 0.7:
            continue
        yield random.choice(_MARKERS) * (random.random() < 0.15) + text


def _keywords(found: Found, model: Model, random: Random) -> Iterator[str]:
    """Nouns and adjectives in a row, as in tags and menus."""
    words = [word for own in found.values() for word in " ".join(own[:300]).split()]
    words = list(filter(str.isalpha, words))
    shares = look_up(model.lexicon, list(map(str.lower, words))).fine[:, _NOUNS].sum(axis=1)
    words = [w for w, share in zip(words, shares, strict=True) if random.random() < share + 0.05]
    while True:
        at = random.randrange(len(words))
        text = " ".join(words[at : at + random.choice((35, 50, 80, 160))])
        yield random.choice((text, text.lower(), text.title()))


def _rows(texts: Iterator[str], model: Model, count: int) -> np.ndarray:
    """The features of what `judge` asks about the texts: length and marks settle all others."""
    asked: list[tuple[str, ...]] = []

    def doubt(words: tuple[str, ...]) -> bool:
        asked.append(words)
        return False

    for text in islice(texts, 30 * count):
        judge(text[: REACH + 1], True, False, False, model.language.spaced, doubt)
        if len(asked) >= count:
            break
    rows = [evidence.features(model.lexicon, words) for words in asked]
    return np.reshape(rows, (-1, len(evidence.FEATURES)))


def examples(sources: Sources, lang: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The features of transcripts, of sentences and of keywords."""
    model, random = bundled.load(lang), Random(0)
    found = styles.sentences(sources, lang, "train", _SENTENCES)
    spaced, count = model.language.spaced, _EXAMPLES * (4 if lang == "en" else 1)
    transcripts = _rows(_transcripts(found, spaced, random), model, count)
    sentences = _rows(_sentences(found, spaced, random), model, count)
    if not spaced:
        return transcripts, sentences, sentences[:0]
    keywords = _rows(_keywords(found, model, random), model, count // 5)
    return transcripts, sentences, keywords


def fit(positive: np.ndarray, negative: np.ndarray) -> list[float]:
    """Logistic regression by Newton's method. Features past those given weigh nothing."""
    rows = np.vstack([positive, negative])
    wanted = np.arange(len(rows)) < len(positive)
    counts = np.where(wanted, 1, _CAUTION)
    decay = np.diag([0, *[_DECAY] * (rows.shape[1] - 1)])
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        found = sigmoid(rows @ weights)
        curvature = (rows.T * (counts * found * (1 - found))) @ rows + decay
        weights -= np.linalg.solve(
            curvature, rows.T @ (counts * (found - wanted)) + decay @ weights
        )
    weights = np.pad(weights, (0, len(evidence.FEATURES) - len(weights)))
    return weights.round(2).tolist()


def main() -> None:
    """Write evidence.json."""
    parser = argparse.ArgumentParser(prog="python -m recipes.stretches", description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the sources")
    try:
        sources = Sources(parser.parse_args().mirror)
        found = {lang: examples(sources, lang) for lang in styles.LANGUAGES}
    except SourceError as error:
        parser.exit(1, f"{error}\n")
    fitted = {
        lang: [fit(positive, negative) for negative in negatives if len(negative)]
        for lang, (positive, *negatives) in found.items()
    }
    pooled = (
        np.vstack([own[i][:_EXAMPLES, : -len(TAGS)] for own in found.values()]) for i in (0, 1)
    )
    fitted[evidence.SHARED] = [fit(*pooled)]
    lines = (f" {json.dumps(lang)}: {json.dumps(own)}" for lang, own in fitted.items())
    write_bytes(evidence.WEIGHTS, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    main()
