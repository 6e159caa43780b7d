"""What the component needs to train under spaCy's loop and optimizer."""

import os
from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from .. import arrays
from ..engine import scan_rules, window_scorer
from ..errors import ModelError
from ..lexicon.lexicon import Lexicon
from ..model import LEXICON, PUNCTUATED, Model
from ..models.architectures import build_window_network, export_weights, import_weights
from ..options import Options
from ..training.examples import make_examples
from ..training.fit import backpropagate
from ..training.tagged import read_tagged
from .gold import has_gold, read_gold

__all__ = ["has_gold", "start_training", "with_lexicon"]


class PunctuatedTrainer:
    """Holds the window network in thinc, at full precision, beside the model that it came from."""

    def __init__(self, model: Model, options: Options, scratch: bool, network: Any) -> None:
        if not scratch:
            network = import_weights(model.read(PUNCTUATED, arrays.unpack))
        self.network = build_window_network() if network is None else network
        self._model, self._options, self._scratch = model, options, scratch

    def backpropagate(self, examples: Iterable[Example]) -> float:
        """Add the gradient for the candidates of some examples, and return the loss."""
        gold = list(filter(None, map(read_gold, examples)))
        labelled = make_examples(
            (document for document, _ in gold),
            window_scorer(self._model, self._options).describe,
            scan_rules(self._model, self._options),
            dict(gold),
        )
        return backpropagate(self.network, labelled, slice(None)) if len(labelled) else 0.0

    def export(self) -> Model:
        """The model with the network's present weights."""
        card: dict[str, Any] = {"training": "by spaCy's training loop, on the user's corpus"}
        if not self._scratch:
            start = self._model.card.get("punctuated", {})
            card["started from"] = start.get("started from", start)
        weights = arrays.pack(export_weights(self.network))
        return self._model.replace({PUNCTUATED: weights}, {"punctuated": card})


def start_training(
    model: Model, options: Options, scratch: bool = False, network: Any = None
) -> PunctuatedTrainer:
    """A trainer for the network that the options use."""
    if model.system != "default":
        raise ModelError(
            f"a model of the system {model.system!r} cannot be updated in spaCy: train it with "
            "`spacy-sbd train`, and list the component in frozen_components"
        )
    return PunctuatedTrainer(model, options, scratch, network)


def with_lexicon(model: Model, path: Any, tagset: str) -> Model:
    """The model with the counts of a tagged corpus added to its lexicon."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"lexicon must be the path of a tagged corpus or null, not {path!r}")
    counts = Lexicon.build(read_tagged(path, tagset=tagset), spaced=model.language.spaced)
    return model.replace({LEXICON: (model.lexicon + counts).to_bytes()})
