"""The `prior_pos_sbd` component: how it sets the sentence starts of a Doc."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..core.text.spacy_tokens import mark_tokens
from ..engine.detection import Scored
from ..options import Options, true_or_false
from ..splitter import Splitter
from . import earlier
from .probabilities import store
from .retokenizing import split_tokens
from .tokens import Prediction, decide, locate, read_tokens, read_unsigned
from .trees import fit_parse
from .updating import UpdatingPipe

_WRITTEN: list[int | str] = [SENT_START]
_UNSIGNED = np.dtype(np.uint64)
_NAME: Any = vars(Pipe)["name"]


class PriorPosSBD(UpdatingPipe):
    """Sets sentence starts with a `Splitter`, and trains that splitter's network.

    The model is read when it is first needed, because a saved pipeline brings its own. The
    attribute `model` is spaCy's name for a thinc layer, which holds the network in training.

    Args:
        model: A model folder, or None for the bundled model of `lang`.
        overwrite: Whether to replace the sentence starts that are already set. By default, only
            those that the pipeline's parser, senter or sentencizer chose.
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
        overwrite: bool | None = None,
        scorer: Callable[..., dict[str, Any]] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(model, lang, Options(**options))
        if scorer is not None and not callable(scorer):
            raise ValueError(f"scorer must be a registered scorer or null, not {scorer!r}")
        self.vocab = vocab
        self.name = name
        self.scorer = scorer
        self.overwrite = None if overwrite is None else true_or_false("overwrite", overwrite)
        self._warned = False

    def _named(self, name: str) -> None:
        """A pipeline names its components whenever it changes. One that is sourced from another
        pipeline gets no other word of where it now stands."""
        _NAME.__set__(self, name)
        if isinstance(caller := sys._getframe(1).f_locals.get("self"), Language):
            earlier.join(caller, self)

    name = property(_NAME.__get__, _named)  # type: ignore[assignment]

    def __call__(self, doc: Doc, **options: Any) -> Doc:
        """Set the sentence starts of a Doc. Options of `Splitter` hold for this call only."""
        splitter = (not options and self._splitter) or self._splitter_with(options)
        try:
            text, rows = read_unsigned(doc)
            self._annotate(doc, text, rows, splitter.score(text), splitter.options)
        except KeyError as error:  # spaCy would report it as a missing call to `initialize`
            raise RuntimeError(f"{self.name} cannot read the Doc: {error}") from error
        return doc

    def pipe(
        self, stream: Iterable[Doc], *, batch_size: int = 128, **options: Any
    ) -> Iterator[Doc]:
        """Set the sentence starts of each Doc. An error affects only the Doc that caused it."""
        splitter = None
        for docs in minibatch(stream, batch_size):
            done = 0
            try:
                splitter = splitter or self._splitter_with(options)  # which may read the model
                # A stage at a time for the whole batch, which keeps its tables in the CPU's cache.
                read = list(map(read_unsigned, docs))
                scores = [splitter.score(text) for text, _ in read]
                for doc, (text, rows), scored in zip(docs, read, scores, strict=True):
                    self._annotate(doc, text, rows, scored, splitter.options)
                    done += 1
            except Exception:
                docs[done:] = [doc for doc in docs[done:] if self._process_alone(doc, options)]
            yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """For each Doc, the tokens that may start a sentence. The Docs are not changed."""
        score = self.splitter.score
        return [locate(score(text), text, rows) for text, rows in map(read_tokens, docs)]

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Prediction]) -> None:
        """Write what `predict` found."""
        for doc, prediction in zip(docs, scores, strict=True):
            if len(doc):
                self._revise(doc, prediction, doc.to_array(SENT_START).view(np.int64), self.options)

    def _splitter_with(self, options: dict[str, Any]) -> Splitter:
        if not options:
            return self.splitter
        return Splitter(model=self.splitter.model, **{**vars(self.options), **options})

    def _process_alone(self, doc: Doc, options: dict[str, Any]) -> bool:
        try:
            self(doc, **options)
        except Exception as error:
            self.get_error_handler()(self.name, self, [doc], error)
            return False
        return True

    def _annotate(
        self, doc: Doc, text: str, rows: np.ndarray, scored: Scored, options: Options
    ) -> None:
        """The usual case in the fewest steps, since on a short Doc they cost more than the text."""
        starts = np.empty((len(rows), 1), _UNSIGNED)
        marked = mark_tokens(rows, text, scored[0], scored[1], options.t0, options.t1, starts)
        if marked:
            doc.from_array(_WRITTEN, starts)  # type: ignore[arg-type]
            if marked[0] or doc.user_data:
                store(doc, *marked)
        elif text:
            self._revise(doc, locate(scored, text, rows), rows[:, 2].view(np.int64), options)

    def _revise(
        self, doc: Doc, prediction: Prediction, present: np.ndarray, options: Options
    ) -> None:
        """Annotate any Doc, also one that has starts already, or candidates inside its tokens."""
        any_set = present[1:].any()  # a parse always sets them
        parsed = (any_set or len(doc) == 1) and doc.has_annotation("DEP")
        if self.overwrite or not any_set:
            kept = np.zeros_like(present)
        elif self.overwrite is None and (given := earlier.given_starts(doc, self)) is not None:
            kept = given
        elif parsed:
            self._warn_of_parse()
            return
        else:
            kept = present
        settled = any_set and kept[1:].all()
        ends = _inner_ends(prediction, options.t1)
        if ends and not settled and not earlier.tokens_are_fixed(doc, self):
            before = read_tokens(doc)[1][:, 1]
            if split_tokens(doc, ends, annotated=not earlier.comes_first(doc, self)):
                text, rows = read_tokens(doc)
                prediction, present = locate(prediction.scored, text, rows), rows[:, 2]
                kept, values = np.zeros_like(present), kept
                kept[rows[:, 1].searchsorted(before)] = values
        indices, offsets, probabilities, _ = prediction
        starts = decide(len(doc), indices, probabilities, options.t0, options.t1)
        if parsed or not self.overwrite:  # where there is no opinion, the earlier one stands
            starts = np.where(starts, starts, present)
        starts = np.where(kept, kept, starts)
        starts[0] = 1
        if not parsed:
            doc.from_array(_WRITTEN, starts.view(np.uint64))  # type: ignore[arg-type]
        elif (starts != present).any():
            fit_parse(doc, starts == 1)
        store(doc, offsets, probabilities)

    def _warn_of_parse(self) -> None:
        if not self._warned:
            self._warned = True
            reason = "overwrite is false" if self.overwrite is False else "it came with its parse"
            warnings.warn(
                f"{self.name} leaves the sentences of a parsed Doc as they are, because {reason}. "
                "Set overwrite to true, or add the component before the parser with first=True.",
                stacklevel=5,
            )


def splitter_of(nlp: Language) -> Splitter:
    """That of the pipeline's component, or else the bundled one for its language."""
    own = (pipe.splitter for _, pipe in nlp.pipeline if isinstance(pipe, PriorPosSBD))
    return next(own, None) or Splitter(nlp.lang or "")


def _inner_ends(prediction: Prediction, threshold: float) -> list[int]:
    """All the ends of sentences, if any of them has no token after it but the text's own."""
    ends = prediction.scored.ends(threshold)
    located = sum(value >= threshold for value in prediction.probabilities)
    return ends if located + 1 < len(ends) else []
