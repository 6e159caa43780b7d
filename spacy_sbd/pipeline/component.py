"""The `prior_pos_sbd` component."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import srsly
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model as Network
from thinc.api import Optimizer, noop, set_dropout_rate

from .. import bundled
from ..errors import ModelError
from ..model import Model
from ..options import Options, true_or_false
from ..splitter import Splitter
from .probabilities import store
from .tokens import Prediction, locate, read_tokens


class PriorPosSBD(TrainablePipe):
    """Sets sentence starts with a `Splitter`, and trains that splitter's network.

    The model is read when it is first needed, because a saved pipeline brings its own. The
    attribute `model` is spaCy's name for a thinc layer, which holds the network in training.

    Args:
        model: A model folder, or None for the bundled model of `lang`.
        overwrite: Replace the sentence starts that are already set.
        scorer: Turns examples into scores, for `nlp.evaluate`.
        options: Those of `Splitter`.
    """

    def __init__(
        self,
        vocab: Vocab,
        name: str = "prior_pos_sbd",
        *,
        model: str | os.PathLike[str] | None = None,
        lang: str = "en",
        overwrite: bool = False,
        scorer: Callable[..., dict[str, Any]] | None = None,
        **options: Any,
    ) -> None:
        if model is None:
            bundled.resolve(lang)
        elif not isinstance(model, str | os.PathLike) or not os.fspath(model):
            raise ValueError(f"model must be the path of a model folder or null, not {model!r}")
        if scorer is not None and not callable(scorer):
            raise ValueError(f"scorer must be a registered scorer or null, not {scorer!r}")
        self.vocab = vocab
        self.name = name
        self.model: Any = noop()
        self.cfg: dict[str, Any] = {}  # settings are saved only in the config, so overrides work
        self.scorer = scorer
        self.options = Options(**options)
        self.overwrite = true_or_false("overwrite", overwrite)
        self._lang = lang
        self._path = model and os.path.abspath(os.path.expanduser(model))
        self._source: Model | None = None  # once it is read, unless it is the bundled one
        self._splitter: Splitter | None = None
        self._trainer: Any = None
        self._fitted = False  # by `initialize`, once and for all
        self._warned = False

    @property
    def splitter(self) -> Splitter:
        """A splitter with the component's options and present weights."""
        if self._splitter is None:
            self._splitter = Splitter(self._lang, model=self._own_model(), **vars(self.options))
        return self._splitter

    def _own_model(self) -> Model | None:
        if self._trainer is not None:
            return self._trainer.export()
        if self._source is None and self._path:
            self._source = Model.load(self._path)
        return self._source

    def _present_model(self) -> Model:
        """The model, which may still lack the part that the options need."""
        return self._own_model() or bundled.load(self._lang)

    def use_model(self, model: Model) -> None:
        """Predict with this model from now on, and start any further training from it."""
        self._source, self._splitter = model, None
        self._trainer, self._fitted = None, False
        self.model.layers.clear()

    def __call__(self, doc: Doc, **options: Any) -> Doc:
        """Set the sentence starts of a Doc. Options of `Splitter` hold for this call only."""
        self._process([doc], self._splitter_with(options))
        return doc

    def pipe(
        self, stream: Iterable[Doc], *, batch_size: int = 128, **options: Any
    ) -> Iterator[Doc]:
        """Set the sentence starts of each Doc. An error affects only the Doc that caused it."""
        splitter = None
        for docs in minibatch(stream, batch_size):
            try:
                splitter = splitter or self._splitter_with(options)  # which may read the model
                self._process(docs, splitter)
            except Exception:
                docs = [doc for doc in docs if self._process_alone(doc, splitter, options)]
            yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """For each Doc, the tokens that may start a sentence. The Docs are not changed."""
        return self._predict(docs, self.splitter)

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Prediction]) -> None:
        """Write what `predict` found."""
        for doc, prediction in zip(docs, scores, strict=True):
            present = doc.to_array(SENT_START).view(np.int64)
            self._annotate(doc, prediction._replace(sent_starts=present), self.options)

    def _splitter_with(self, options: dict[str, Any]) -> Splitter:
        if not options:
            return self.splitter
        return Splitter(model=self.splitter.model, **{**vars(self.options), **options})

    def _process(self, docs: list[Doc], splitter: Splitter) -> None:
        for doc, prediction in zip(docs, self._predict(docs, splitter), strict=True):
            self._annotate(doc, prediction, splitter.options)

    def _process_alone(self, doc: Doc, splitter: Splitter | None, options: dict[str, Any]) -> bool:
        try:
            self._process([doc], splitter or self._splitter_with(options))
        except Exception as error:
            self.get_error_handler()(self.name, self, [doc], error)
            return False
        return True

    def _predict(self, docs: Iterable[Doc], splitter: Splitter) -> list[Prediction]:
        """A stage at a time for the whole batch, which keeps its tables in the CPU's cache."""
        try:
            read = list(map(read_tokens, docs))
            return list(map(locate, [splitter.score(tokens.text) for tokens in read], read))
        except KeyError as error:  # spaCy would report it as a missing call to `initialize`
            raise RuntimeError(f"{self.name} cannot read the Doc: {error}") from error

    def _annotate(self, doc: Doc, prediction: Prediction, options: Options) -> None:
        indices, offsets, probabilities, present = prediction
        if not len(doc):
            return
        any_set = np.count_nonzero(present[1:])  # a parse always sets them
        if any_set and doc.has_annotation("DEP"):
            self._warn_of_parse()
            return
        t0, t1 = options.t0, options.t1
        starts = np.empty(len(doc), np.int64)
        starts.fill(-1)
        starts[indices] = [1 if p >= t1 else -1 if p < t0 else 0 for p in probabilities]
        starts[0] = 1
        if t0 < t1 and indices and not starts[1:].any():  # `doc.sents` needs one decision
            starts[indices[probabilities.index(min(probabilities))]] = -1
        if any_set and not self.overwrite:
            starts = np.where(present, present, starts)
        doc.from_array([SENT_START], starts.view(np.uint64))  # type: ignore[arg-type]
        store(doc, offsets, probabilities)

    def _warn_of_parse(self) -> None:
        if not self._warned:
            self._warned = True
            warnings.warn(
                f"{self.name} leaves a parsed Doc as it is, because the parse fixes its sentences. "
                'Add the component with first=True or before="parser".',
                stacklevel=5,
            )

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

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        """Write the model as a model folder, which `Splitter.load` reads too."""
        if "model" not in exclude:
            self._present_model().save(path)

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "PriorPosSBD":
        """Take the model of a folder in place of the configured one."""
        if "model" not in exclude:
            self.use_model(Model.load(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The files of the model."""
        return srsly.msgpack_dumps({} if "model" in exclude else self._present_model().files)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "PriorPosSBD":
        """Take the model of `to_bytes` in place of the configured one."""
        try:
            files = dict(srsly.msgpack_loads(bytes_data))
        except (ValueError, TypeError) as error:
            raise ModelError(f"the bytes of {self.name} cannot be read: {error}") from error
        if files and "model" not in exclude:
            self.use_model(Model(files, f"the bytes of {self.name}"))
        return self
