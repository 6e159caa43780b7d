"""What the continued training of every window network shares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from spacy_sbd.core.schema.first_stage import SETTLED
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.lexicon.descriptors import Describer
from spacy_sbd.model import Model
from spacy_sbd.networks.margins import MARGINS, plain_margins
from spacy_sbd.options import Options
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.punctuated import first_stage
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.punctuated.fit import fit, open_network, pack_network, predict
from spacy_sbd.training.synthesis.templates import capitalised

_MARKERS = ("({}). ", "({}). ", "{}). ", "• {}. ", "- {}. ", "{}.\t", "{}. ", "{}. ")
_LABELS = ("1 2 3 4 5 6 7 8 9 10 11 12 13 14", "a b c d e f g", "i ii iii iv v vi vii viii ix x")
_HASTY_EVERY = 20  # documents
#: A rehearsed candidate is drawn with so many times the network's doubt of it, or at least so.
_DRAWN_PER_DOUBT, _LEAST_DRAWN = 60, 0.15


class Lessons(NamedTuple):
    """Candidates with their labels, and others that are to keep the probabilities they have."""

    taught: Examples
    rehearsed: Examples


def described(
    model: Model, found: Iterable[Document], describer: Describer | None = None
) -> Examples:
    """The candidates of some documents. A few are also read as a stream reads in haste."""
    documents, describer = list(found), describer or model.describer
    parts = ((documents, False), (documents[::_HASTY_EVERY], True))
    return Examples.concatenate(
        [
            make_examples(part, describer, scan_rules(model, Options(), hasty))
            for part, hasty in parts
        ]
    )


def listed(sentence: Callable[[], str], phrase: Callable[[], str], random: Random) -> str:
    """A list with rarer markers, which may start at any item."""
    style, labels = random.choice(_MARKERS), random.choice([_LABELS[0], *_LABELS]).split()
    start = random.choice([0, random.randrange(len(labels) - 2)])
    items = random.choice([[sentence], [phrase], [sentence, phrase]])
    lines = [
        style.format(label) + capitalised(random.choice(items)())
        for label in labels[start : start + random.randint(2, 4)]
    ]
    lead = [capitalised(phrase()) + ":"] * (random.random() < 0.3)
    return "\n".join(line + END for line in [*lead, *lines])


def continued(
    content: bytes, lessons: Sequence[Lessons], seed: int, epochs: int, weight: float
) -> bytes:
    """A `punctuated.npz` that has learned the lessons, each of which has this weight."""
    network, random = open_network(content), np.random.default_rng(seed)
    taught, rehearsed = (Examples.concatenate(part) for part in zip(*lessons, strict=True))
    labels = predict(network, rehearsed)
    rehearsed = replace(rehearsed, labels=labels.astype(np.float32), weights=None)
    taught = replace(taught, weights=np.full(len(taught), weight, np.float32))
    both, margins = Examples.concatenate([taught, rehearsed]), network.attrs[MARGINS]
    is_plain = (abs(plain_margins()) >= SETTLED) & (abs(margins) >= SETTLED)
    margins = network.attrs[MARGINS] = np.where(
        is_plain, margins, first_stage.opened(margins, both)
    )
    doubts = np.concatenate(
        [abs(taught.labels - predict(network, taught)), np.minimum(labels, 1 - labels)]
    )
    share = (_DRAWN_PER_DOUBT * doubts).clip(_LEAST_DRAWN, 1)
    share *= abs(margins.ravel()[both.cells]) < SETTLED
    drawn = np.concatenate(
        [np.flatnonzero(random.random(len(share)) < share) for _ in range(epochs)]
    )
    fit(network, both.take(drawn), epochs=1, rate=0.0012, batch_size=256, decay=0, seed=seed)
    return pack_network(network)
