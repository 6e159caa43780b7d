"""The spaCy front end. spaCy finds the component through an entry point, with no import."""

from .component import PriorPosSBD
from .documents import prose_doc, source_of
from .long_text import pipe_long_text

__all__ = ["PriorPosSBD", "pipe_long_text", "prose_doc", "source_of"]
