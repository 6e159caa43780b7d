"""Text that is ready to be spoken, from the Markdown that a language model is still writing."""

from .stream import Speech
from .units import Unit

__all__ = ["Speech", "Unit"]
