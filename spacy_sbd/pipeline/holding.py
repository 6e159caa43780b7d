"""The part of the component that holds a model, and saves and loads it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import srsly
from spacy.pipeline import TrainablePipe
from thinc.api import noop

from .. import bundled
from ..errors import ModelError
from ..model import Model
from ..options import Options
from ..splitter import Splitter
from .saved import complete_pipeline

_Pipe = TypeVar("_Pipe", bound="HoldingPipe")


class HoldingPipe(TrainablePipe):
    """A pipe with a model, which is read when it is first needed: a saved pipeline has its own."""

    def __init__(self, model: str | os.PathLike[str] | None, lang: str, options: Options) -> None:
        if model is None:
            bundled.resolve(lang)
        elif not isinstance(model, str | os.PathLike) or not os.fspath(model):
            raise ValueError(f"model must be the path of a model folder or null, not {model!r}")
        self.model: Any = noop()
        self.cfg: dict[str, Any] = {}  # settings are saved only in the config, so overrides work
        self.options = options
        self._lang = lang
        self._path = model and os.path.abspath(os.path.expanduser(model))
        self._source: Model | None = None  # once it is read, unless it is the bundled one
        self._splitter: Splitter | None = None
        self._trainer: Any = None
        self._fitted = False  # by `initialize`, once and for all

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

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        """Write the model as a model folder, which `Splitter.load` reads too.

        A pipeline that is being saved around it gets the weights' licence and credits.
        """
        if "model" not in exclude:
            model = self._present_model()
            model.save(path)
            complete_pipeline(Path(os.path.abspath(os.path.expanduser(path))), model)

    def from_disk(self: _Pipe, path: Any, *, exclude: Iterable[str] = ()) -> _Pipe:
        """Take the model of a folder in place of the configured one."""
        if "model" not in exclude:
            self.use_model(Model.load(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The files of the model."""
        return srsly.msgpack_dumps({} if "model" in exclude else self._present_model().files)

    def from_bytes(self: _Pipe, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> _Pipe:
        """Take the model of `to_bytes` in place of the configured one."""
        try:
            files = dict(srsly.msgpack_loads(bytes_data))
        except (ValueError, TypeError) as error:
            raise ModelError(f"the bytes of {self.name} cannot be read: {error}") from error
        if files and "model" not in exclude:
            self.use_model(Model(files, f"the bytes of {self.name}"))
        return self
