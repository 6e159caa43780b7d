"""Tells the starts that a pipeline's parser, senter or sentencizer chose from those it was given.

A Doc does not say who set a start, and a parser leaves no trace of those that it had to obey. So
each such pipe before the component is made to note what a Doc held when it got it, and when it
passed it on. The notes are kept beside the Doc, and what the pipe does is not changed.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.pipeline import DependencyParser, SentenceRecognizer, Sentencizer
from spacy.pipeline._parser_internals import nonproj
from spacy.tokens import Doc

#: The keys under which spaCy's transformers keep an output that is aligned with the tokens.
_TRANSFORMER_OUTPUT = "._.", "trf_data", None, None
_DEPROJECTIVIZE = nonproj.deprojectivize


class _Note(NamedTuple):
    """For each token, as it was when the last of those pipes ran."""

    offsets: np.ndarray
    given: np.ndarray  #: the SENT_START that the caller or a rule had set, or 0
    left: np.ndarray | None  #: that which the pipe left, once it has written to the Doc


_NOTES: "WeakKeyDictionary[Doc, _Note]" = WeakKeyDictionary()
_PIPELINES: "WeakSet[Language]" = WeakSet()


def join(nlp: Language, component: Any) -> None:
    """Learn of a pipeline that the component is in, or is about to be added to."""
    _PIPELINES.add(nlp)
    if component.overwrite is None:
        for _, pipe in _before(nlp, component):
            _watch(pipe)


def given_starts(doc: Doc, component: Any) -> np.ndarray | None:
    """The SENT_START of each token if the caller or a rule set it, and otherwise 0.

    None if no such pipe has run, so that all the starts were given.
    """
    if note := _NOTES.pop(doc, None):
        return _given(note, *_read(doc))
    # spaCy tells a disabled component of no change, so a pipe may have come unnoticed.
    unnoticed = [pipe for pipe in _running_before(doc, component) if _watch(pipe)]
    return np.zeros(len(doc), np.int64) if unnoticed else None


def comes_first(doc: Doc, component: Any) -> bool:
    """Whether no pipe has had the Doc, so that all its annotations are the caller's."""
    return next(_running_before(doc, component), None) is None


def tokens_are_fixed(doc: Doc, component: Any) -> bool:
    """Whether a network's vectors for the tokens lie where they cannot be split with them.

    A transformer's do, and so do those that a `tok2vec` gives its listeners in training.
    """
    return doc.user_data.get(_TRANSFORMER_OUTPUT) is not None or any(  # type: ignore[call-overload]
        getattr(listener, "_batch_id", None) is not None
        for pipe in _running_before(doc, component)
        for listener in getattr(pipe, "listeners", ())
    )


def _before(nlp: Language, component: Any) -> list[tuple[str, Any]]:
    places = [at for at, (_, pipe) in enumerate(nlp.components) if pipe is component]
    return nlp.components[: places[-1]] if places else []


def _running_before(doc: Doc, component: Any) -> Iterator[Any]:
    for nlp in list(_PIPELINES):
        if nlp.vocab is doc.vocab:
            yield from (pipe for name, pipe in _before(nlp, component) if name not in nlp.disabled)


def _watch(pipe: Any) -> bool:
    """Make one of spaCy's own pipes take notes, unless it does. A subclass is a custom rule.

    What is added is part of the pipe, so it is pickled and copied with it, but never saved.
    """
    if type(pipe) in (Sentencizer, SentenceRecognizer):
        if "set_annotations" not in vars(pipe):
            pipe.set_annotations = partial(_set_annotations, pipe)
            return True
    # A parser takes no attributes, but its network is shown every Doc first.
    elif isinstance(pipe, DependencyParser):
        network = pipe.model
        if getattr(network._func, "func", None) is not _forward:
            network._func = partial(_forward, network._func)
            return True
    return False


def _set_annotations(pipe: Any, docs: Doc | Iterable[Doc], scores: Any) -> None:
    docs = [docs] if isinstance(docs, Doc) else list(docs)
    _note_input(docs)
    type(pipe).set_annotations(pipe, docs, scores)
    for doc in docs:
        _note_result(doc)


def _forward(forward: Callable[..., Any], network: Any, docs: list[Doc], is_train: bool) -> Any:
    if not is_train:
        _note_input(docs)
        nonproj.deprojectivize = _deprojectivize  # here, so that a spawned process has it too
    return forward(network, docs, is_train)


def _deprojectivize(doc: Doc) -> Doc:
    """A parser's last step, and its only call to Python after it has written the tree."""
    _DEPROJECTIVIZE(doc)
    _note_result(doc)
    return doc


def _read(doc: Doc) -> np.ndarray:
    return doc.to_array([IDX, SENT_START]).view(np.int64).T


def _note_input(docs: list[Doc]) -> None:
    for doc in docs:
        offsets, present = _read(doc)
        _NOTES[doc] = _Note(offsets, _given(_NOTES.get(doc), offsets, present), None)


def _note_result(doc: Doc) -> None:
    if (note := _NOTES.get(doc)) and note.left is None:
        _NOTES[doc] = note._replace(left=_read(doc)[1])


def _given(note: _Note | None, offsets: np.ndarray, present: np.ndarray) -> np.ndarray:
    """What was given before the note was taken, and what has been changed since."""
    if note is None or note.left is None or not len(offsets):
        return present
    rows = note.offsets.searchsorted(offsets).clip(max=len(note.offsets) - 1)
    known = note.offsets[rows] == offsets  # tokens may have been merged or split since
    given = np.where(known, note.given[rows], 0)
    return np.where(known & (present != note.left[rows]), present, given)
