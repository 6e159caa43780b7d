"""A sentence splitter that decides from prior part-of-speech probabilities."""

from .errors import ModelError
from .splitter import Boundary, Splitter, split

__all__ = ["Boundary", "ModelError", "Splitter", "split"]
