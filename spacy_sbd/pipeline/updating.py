"""The part of the component that spaCy's training loop calls."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model as Network
from thinc.api import Optimizer, set_dropout_rate

from ..options import true_or_false
from .holding import HoldingPipe
from .tokens import Prediction


class UpdatingPipe(HoldingPipe):
    """A pipe that trains its model's network. The trainers are imported when they are needed."""

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        scratch: bool = False,
        network: Any = None,
        lexicon: Any = None,
        tagset: str = "penn",
        system: Any = None,
        settings: Any = None,
    ) -> None:
        """Prepare for training. If the examples have no sentence starts, the weights are kept.

        Args:
            scratch: Start from random weights instead of the model's.
            network: With `scratch`, a network of another size: `spacy_sbd.WindowNetwork.v1`.
            lexicon: A tagged corpus, whose counts are added to the lexicon.
            tagset: That of the corpus, if it is word/TAG text: "penn", "brown" or "ud".
            system: "palmer-hearst" or "stevenson-gaizauskas", to train a paper's system here and
                now, as it was published. Updates then leave it as it is.
            settings: Those of that system.
        """
        from .gold import has_gold
        from .training import start_training, train_system, with_lexicon

        validate_get_examples(get_examples, "PriorPosSBD.initialize")
        scratch = true_or_false("scratch", scratch)
        if network is not None and not (scratch and isinstance(network, Network)):
            raise ValueError("network must be a registered architecture, and needs scratch = true")
        if lexicon is not None:
            self.use_model(with_lexicon(self._present_model(), lexicon, tagset))
        if system not in (None, "default") or settings:
            if network is not None:
                raise ValueError("network is for the default system: a paper's has its settings")
            self.use_model(train_system(self._present_model(), system, settings, get_examples()))
            self._fitted = True
        elif any(map(has_gold, get_examples())):
            model = self._present_model()
            self._trainer = start_training(model, self.options, get_examples, scratch, network)
            self.model.layers[:], self._splitter = [self._trainer.network], None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. The loss is the mean cross-entropy."""
        from .training import start_training

        examples = list(examples)
        validate_examples(examples, "PriorPosSBD.update")
        losses = {} if losses is None else losses
        if self._fitted:
            losses.setdefault(self.name, 0.0)
            return losses
        if self._trainer is None:
            self._trainer = start_training(self._present_model(), self.options)
            self.model.layers[:] = [self._trainer.network]
        set_dropout_rate(self.model, drop)
        losses[self.name] = losses.get(self.name, 0.0) + self._trainer.backpropagate(examples)
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: Iterable[Prediction]
    ) -> tuple[float, Any]:
        """The mean cross-entropy of what `predict` gave, and its gradient, as an array a Doc."""
        from .scoring import cross_entropy

        examples = list(examples)
        validate_examples(examples, "PriorPosSBD.get_loss")
        return cross_entropy(examples, scores)

    def finish_update(self, sgd: Any) -> None:
        """Apply the gradient. Predictions use the new weights from now on."""
        if self._trainer is not None:
            self.model.finish_update(sgd)
            self._splitter = None

    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """Use other weights, such as the optimizer's averages, between two steps of a generator."""
        if self._trainer is None:
            yield
            return
        try:
            with self.model.use_params(params):
                self._splitter = None
                yield
        finally:
            self._splitter = None
