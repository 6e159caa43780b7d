"""Trains the 1994 network as in section 3: batch back-propagation with early stopping."""

import warnings
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import thinc.api as thinc

from ... import arrays
from ...lexicon.lexicon import Lexicon
from ...model import Model
from ...training.corpus.document import CLOSERS, Document
from .. import PALMER_HEARST, parts
from .descriptors import Descriptors
from .detector import NETWORK, Network, descriptors_for, inputs_for
from .settings import Settings
from .windows import Key, Windows

#: A run that collapses is started again from new weights, up to so many runs in all.
ATTEMPTS = 5
_INITIAL_WEIGHT = 0.1
_LAYERS = ("hidden", "output")


class CollapseError(ValueError):
    """Every run ended with a network that gives nearly all items the same label."""


@dataclass(frozen=True)
class Items:
    """Marks with their contexts."""

    inputs: np.ndarray  #: items by tokens by columns
    labels: np.ndarray  #: True for a boundary
    positions: np.ndarray  #: of each mark in its text

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Items":
        return Items(self.inputs[chosen], self.labels[chosen], self.positions[chosen])

    @property
    def rows(self) -> np.ndarray:
        """The network's input: a row for each item."""
        return self.inputs.reshape(len(self), -1)


class Run(NamedTuple):
    """A trained network, with the columns of the paper's Tables 2 and 3."""

    network: Network
    epochs: int
    training_error: float  #: half the sum of the squared errors
    cross_error: float
    collapses: int = 0  #: the runs before this one, which were thrown away


def final_marks(document: Document) -> set[int]:
    """Where each sentence has its last character, closing quotes and brackets aside."""
    text = document.text
    return {
        start + len(text[start:end].rstrip(CLOSERS + " ")) - 1 for start, end in document.spans()
    }


def make_items(
    documents: Iterable[Document], describe: Descriptors, settings: Settings, limit: float = np.inf
) -> Items:
    """The items of the documents, which are read until there are `limit`."""
    keys: list[Key] = []
    labels: list[bool] = []
    positions: list[int] = []
    for document in documents:
        found = Windows(*settings.sides).feed(document.text, True)
        last = final_marks(document)
        keys += found.keys
        labels += (position in last for position in found.positions)
        positions += found.positions
        if len(labels) >= limit:
            break
    inputs = inputs_for(keys, describe, settings.context)
    return Items(inputs, np.array(labels, bool), np.array(positions))


def build_network(inputs: int, hidden: int, random: np.random.Generator) -> thinc.Model:
    """The network of section 2.2, with small random weights."""
    layers: list[Any] = [thinc.Sigmoid(hidden, inputs), thinc.Sigmoid(1, hidden)]
    for layer in layers:
        layer.ops = thinc.NumpyOps(use_blis=False)
        for name, shape in {
            "W": (layer.get_dim("nO"), layer.get_dim("nI")),
            "b": layer.get_dim("nO"),
        }.items():
            values = random.uniform(-_INITIAL_WEIGHT, _INITIAL_WEIGHT, shape)
            layer.set_param(name, values.astype(np.float32))
    return thinc.chain(*layers)


def export_weights(network: thinc.Model) -> dict[str, np.ndarray]:
    """A copy of the weights, as `Network` takes them."""
    return {
        f"{name}.{param}": np.array(layer.get_param(param))
        for name, layer in zip(_LAYERS, network.layers, strict=True)
        for param in "Wb"
    }


def descend(training: Items, cross: Items, settings: Settings, random: np.random.Generator) -> Run:
    """One run. An epoch is one step down the error summed over all the training items."""
    rows, cross_rows = training.rows, cross.rows
    wanted, cross_wanted = (part.labels[:, None].astype(np.float32) for part in (training, cross))
    network = build_network(rows.shape[1], settings.hidden, random)
    optimizer = thinc.SGD(settings.rate, L2=0, grad_clip=0, use_averages=False)
    least, best_epoch, weights = np.inf, 0, export_weights(network)
    for epoch in range(1, settings.max_epochs + 1):
        outputs, backprop = network.begin_update(rows)
        backprop(outputs - wanted)
        network.finish_update(optimizer)
        error = _error(network.predict(cross_rows), cross_wanted)
        if error < least:
            least, best_epoch, weights = error, epoch, export_weights(network)
        elif epoch - best_epoch >= settings.patience:
            break
    best = Network(weights, rows.shape[1], settings.hidden)
    return Run(best, best_epoch, _error(best(rows), wanted[:, 0]), least)


def _error(outputs: np.ndarray, wanted: np.ndarray) -> float:
    return float(np.square(outputs - wanted).sum() / 2)


def has_collapsed(network: Network, items: Items) -> bool:
    """Whether the network has all but lost a class: it gets under a tenth of its items right."""
    found = network(items.rows) >= 0.5
    return any(np.mean(found[items.labels == label] == label) < 0.1 for label in (False, True))


def fit(training: Items, cross: Items, settings: Settings) -> Run:
    """The first run that does not collapse to one class."""
    if len(np.unique(training.labels)) < 2 or not len(cross):
        raise ValueError(
            f"{len(training) + len(cross)} marks are too few or too alike to learn from: training "
            f"has {training.labels.sum()} that end a sentence and {(~training.labels).sum()} that "
            "do not. It needs both, in running text with several sentences to a paragraph."
        )
    random = np.random.default_rng(settings.seed)
    for attempt in range(ATTEMPTS):
        run = descend(training, cross, settings, random)
        if not has_collapsed(run.network, training):
            return run._replace(collapses=attempt)
    raise CollapseError(
        f"training collapsed {ATTEMPTS} times: the network gave nearly every mark one label. "
        f"Lower the rate ({settings.rate}), or allow more epochs. The error is summed over the "
        "items, so more items need a lower rate."
    )


def to_model(files: dict[str, bytes], settings: Settings, run: Run, **card: Any) -> Model:
    """A model of a trained network and the files of its language."""
    figures = {name: value for name, value in run._asdict().items() if name != "network"}
    return Model.create(
        {**files, NETWORK: arrays.pack(run.network.weights)},
        system=PALMER_HEARST,
        config=asdict(settings),
        card={PALMER_HEARST: {**figures, **card}},
    )


def train(
    documents: Iterable[Document], lexicon: Lexicon, lang: str = "en", **settings: Any
) -> Model:
    """Train on running text, from documents drawn at random. The settings are those of `Settings`.

    With fewer items than the settings ask for, all are used, divided in the same proportion.
    """
    chosen = parts.checked(Settings, settings)
    files = parts.language_files(lang, lexicon)
    describe = descriptors_for(Model.create(files).describer, chosen)
    listed = list(documents)
    order = np.random.default_rng(chosen.seed).permutation(len(listed))
    wanted = chosen.training_items + chosen.validation_items
    items = make_items((listed[i] for i in order), describe, chosen, wanted)[:wanted]
    cut = len(items) * chosen.training_items // wanted
    run = fit(items[:cut], items[cut:], chosen)
    if run.collapses:
        warnings.warn(
            f"{run.collapses} of {run.collapses + 1} training runs collapsed to one class and "
            "were started again",
            stacklevel=2,
        )
    return to_model(
        files, replace(chosen, training_items=cut, validation_items=len(items) - cut), run
    )
