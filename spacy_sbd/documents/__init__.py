"""Markdown, HTML, PDF text and subtitles as clean prose, with a map back to the source."""

from .chunks import Chunk
from .cues import write_subtitles
from .prose import Prose
from .readers import FORMATS, format_of, read_file
from .sentences import DocumentSentence

__all__ = [
    "FORMATS",
    "Chunk",
    "DocumentSentence",
    "Prose",
    "format_of",
    "read_file",
    "write_subtitles",
]
