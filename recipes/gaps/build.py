"""Give models their `gaps.npz`.

One network learns from all the scripts that have capitals, and one from the others. A language with
much text tunes a copy. Each language then gets the threshold at which its own text is safe.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from corpora.sources import Sources
from recipes.gaps import examples, network, text
from recipes.gaps.examples import Prepared
from spacy_sbd import arrays
from spacy_sbd.bundled import GENERAL
from spacy_sbd.model import GAPS, Model
from spacy_sbd.training.punctuated.gaps import doubting, without_gaps

_TUNED_FROM = 15_000  # edited sentences
#: False cuts in a sentence: in the training text, each fold unseen by its table; and at most.
#: Text of another origin has about three times as many.
_AIM, _LIMIT = 0.0003, 0.001
#: No source counts for more sentences than this, so that one genre does not set the threshold.
_MOST_OF_SOURCE = 3000
#: The least threshold, in log-odds; and what is added where the text is too little to measure by.
_LEAST, _DOUBT = 1.5, 900
#: And what is added if all the words are from novels and plays, which lack today's names.
_OLD_WORDS = 1.5
#: A language gets no file unless it finds this share of the ends whose gaps pass the sieve.
_LEAST_FOUND = 0.2
_FEWEST_SENTENCES = 1000
#: They help to train, and get no file: French has over one false cut in 1,000 sentences of its
#: test set, and Chinese is slowed by more than a tenth and gains nothing on its own.
WITHHELD = ("fr", "zh")
_NETWORK_CREDIT = {
    "name": "the data of all the bundled languages, credited in NOTICE.md",
    "source": "corpora/sources.tsv",
    "licence": "CC BY-SA 4.0",
}


def has_gaps(model: Model) -> bool:
    """The general model knows no language well enough, and in Thai every space is a candidate."""
    return model.language.code != GENERAL and not model.language.marked_by_spaces


def _above(logits: np.ndarray, weights: np.ndarray, allowed: float) -> float:
    """The threshold that leaves no more than this weight of false cuts."""
    order = np.argsort(-logits)
    over = np.flatnonzero(weights[order].cumsum() > allowed)
    return float(logits[order[over[0]]]) + 0.1 if len(over) else -np.inf


def threshold(sources: Sources, model: Model, own: Prepared, layers: dict) -> float:
    """The log-odds from which a gap is cut. Held-back news can raise it, but never lowers it."""
    shares = [min(1, _MOST_OF_SOURCE / max(count, 1)) for _, count in own.edited.values()]
    size = sum(min(count, _MOST_OF_SOURCE) for _, count in own.edited.values())
    logits = np.concatenate([network.logits(layers, rows) for rows, _ in own.edited.values()])
    weights = np.repeat(shares, [len(rows) for rows, _ in own.edited.values()])
    uneven = 1 - sum(count for _, count in own.edited.values()) / own.counted
    least = _LEAST + _DOUBT / size + _OLD_WORDS * uneven**2
    found = max(least, _above(logits, weights, max(_AIM * size, 1)))
    if held := text.held_back(sources, model):
        gaps = examples.Recorder(model, own.arrays)(examples.joined(held))
        logits = network.logits(layers, gaps.rows[~gaps.labels])
        allowed = _LIMIT * sum(len(document.ends) for document in held)
        found = max(found, _above(logits, np.ones(len(logits)), allowed))
    return found


def finished(sources: Sources, model: Model, own: Prepared, layers: dict) -> Model:
    """The model with these gaps, if they are worth having."""
    least = threshold(sources, model, own, layers)
    ends = np.concatenate([network.logits(layers, g.rows[g.labels]) for g in own.taught])
    if not len(ends) or np.mean(ends > least) < _LEAST_FOUND:
        return model
    content = doubting(arrays.pack({**own.arrays, **layers}), least)
    card = {"data": [_NETWORK_CREDIT], "scores": {"threshold": round(least, 2)}}
    return model.replace({GAPS: content}, card={"gaps": card})


def trained(
    sources: Sources, models: Sequence[Model], prepared: Mapping[str, Prepared], seed: int
) -> Iterator[Model]:
    """Each model, with gaps if it is among those that are `prepared` and they are safe."""
    sizes = {code: sum(n for _, n in each.edited.values()) for code, each in prepared.items()}
    ready = {code: each for code, each in prepared.items() if sizes[code] >= _FEWEST_SENTENCES}
    for cased in (True, False):
        group = [model for model in models if model.language.cased == cased]
        parts = [ready[m.language.code] for m in group if m.language.code in ready]
        shared = network.new_network(seed)
        shared = network.fit(shared, parts, 8, 0.01, seed) if parts else shared
        for model in group:
            if (own := ready.get(model.language.code)) is None or model.language.code in WITHHELD:
                yield model
                continue
            is_tuned = sizes[model.language.code] >= _TUNED_FROM
            fitted = network.fit(shared, [own], 4, 0.002, seed) if is_tuned else shared
            yield finished(sources, model, own, network.exported(fitted))


def build(sources: Sources, models: Sequence[Model], seed: int) -> Iterator[Model]:
    """The models with new gaps, in any order."""
    bare = list(map(without_gaps, models))
    prepared = {m.language.code: examples.prepare(sources, m, seed) for m in bare if has_gaps(m)}
    return trained(sources, bare, prepared, seed)
