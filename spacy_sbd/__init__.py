"""A sentence splitter that decides from prior part-of-speech probabilities."""

from .errors import ModelError
from .splitter import Boundary, Splitter, split
from .stream import Sentence, Stream

__all__ = ["Boundary", "ModelError", "Sentence", "Splitter", "Stream", "split"]
