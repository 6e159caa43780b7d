"""A sentence splitter that decides from prior part-of-speech probabilities."""

from typing import TYPE_CHECKING, Any

from .errors import ModelError
from .splitter import Boundary, Splitter, split
from .stream import Sentence, Stream

if TYPE_CHECKING:
    from .training.adapt import train

__all__ = ["Boundary", "ModelError", "Sentence", "Splitter", "Stream", "split", "train"]


def __getattr__(name: str) -> Any:
    if name == "train":  # imported on first use, because it needs thinc
        from .training.adapt import train

        return train
    if name == "__version__":  # the look-up takes longer than a split
        from importlib.metadata import version

        return version("spacy-sbd")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
