"""Train a new window network, with its first stage, on a large corpus."""

from dataclasses import replace

import numpy as np
from thinc.api import Model

from spacy_sbd.core.schema.candidates import LOGIT_STEPS
from spacy_sbd.core.schema.first_stage import AXES, SETTLED, SUREST, WIDEST_OPEN
from spacy_sbd.networks.margins import MARGINS, plain_margins
from spacy_sbd.training.descent import Progress, sigmoid
from spacy_sbd.training.punctuated.examples import Examples
from spacy_sbd.training.punctuated.first_stage import cell_sums, contrary_weight, is_sort
from spacy_sbd.training.punctuated.fit import fit, open_network, predict

#: An example is drawn with so many times the first stage's doubt of its label, or at least so.
_DRAWN_PER_DOUBT, _LEAST_DRAWN = 12, 0.12
#: A cell's rate is drawn towards that of ever wider groups, which sum over these axes.
_GROUPS = (("place", "case"), ("place",), ())
_SMOOTHING = 8.0  # candidates
_GRAIN = LOGIT_STEPS // 4
#: A cell that is plain by construction is opened by so many contrary labels, and such a share.
_REFUTING, _REFUTING_SHARE = 10, 0.04
#: Another is settled if it has so many candidates, with no more than this share against it, of
#: which the network gets hardly any right.
_FEWEST, _MOST_AGAINST, _MOST_GAINED = 300, 0.005, 0.0003


def train_network(
    examples: Examples,
    *,
    epochs: int,
    rate: float = 0.003,
    batch_size: int = 512,
    decay: float = 0.05,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """A new network with its first stage, from a large corpus.

    The network learns what the cells' margins leave open. Each epoch draws all the examples that
    those get wrong, and only some of the easy ones, which then weigh more.
    """
    network, random = open_network(None, seed), np.random.default_rng(seed)
    margins = network.attrs[MARGINS] = counted(examples)
    odds = margins.ravel()[examples.cells].clip(-WIDEST_OPEN, WIDEST_OPEN) / LOGIT_STEPS
    share = (_DRAWN_PER_DOUBT * abs(examples.labels - sigmoid(odds))).clip(_LEAST_DRAWN, 1)
    drawn = np.concatenate(
        [np.flatnonzero(random.random(len(share)) < share) for _ in range(epochs)]
    )
    weighted = replace(examples, weights=(examples.weighting() / share).astype(np.float32))
    fit(
        network,
        weighted.take(drawn),
        epochs=1,
        batch_size=batch_size,
        seed=seed,
        rate=rate,
        decay=decay,
        progress=progress,
    )
    network.attrs[MARGINS] = settled(margins, examples, predict(network, examples))
    return network


def counted(examples: Examples) -> np.ndarray:
    """Each cell's smoothed log-odds. What is plain by construction stays so, unless refuted."""
    plain, total, ends = (
        plain_margins(),
        cell_sums(examples, 1),
        cell_sums(examples, examples.labels),
    )
    rate = sigmoid(plain.clip(-WIDEST_OPEN, WIDEST_OPEN) / LOGIT_STEPS)
    for group in _GROUPS:
        axes = tuple(map(list(AXES).index, group))
        wide_ends, wide_total = (each.sum(axes, keepdims=True) for each in (ends, total))
        rate = (wide_ends + _SMOOTHING * rate) / (wide_total + _SMOOTHING)
    rate = rate.clip(1e-6, 1 - 1e-6)
    odds = np.rint(np.log(rate / (1 - rate)) * LOGIT_STEPS / _GRAIN) * _GRAIN
    refuted = contrary_weight(examples, plain) >= np.maximum(_REFUTING, _REFUTING_SHARE * total)
    kept = (abs(plain) >= SETTLED) & ~refuted | is_sort("own")
    return np.where(kept, plain, odds.clip(-WIDEST_OPEN, WIDEST_OPEN)).astype(np.int16)


def settled(margins: np.ndarray, examples: Examples, predicted: np.ndarray) -> np.ndarray:
    """The table with those cells settled in which the trained network adds nothing."""
    total, against = cell_sums(examples, 1), contrary_weight(examples, margins)
    gained = against - cell_sums(examples, (examples.labels > 0.5) != (predicted > 0.5))
    plain = (against <= _MOST_AGAINST * total) & (gained <= _MOST_GAINED * total)
    plain &= (total >= _FEWEST) & ~is_sort("doubtful") & ~is_sort("own")
    odds = np.log((total + 1) / (against + 0.5)) * LOGIT_STEPS
    sure = np.sign(margins) * (odds // _GRAIN * _GRAIN).clip(SETTLED, SUREST)
    return np.where(plain, sure, margins).astype(np.int16)
