"""What the retrieval frameworks share: formats, flat metadata, and a splitter as plain data."""

import os
import zlib
from collections.abc import Mapping
from typing import Any

from ..documents import FORMATS, Chunk, format_of
from ..errors import ModelError
from ..model import Model
from ..options import one_of
from ..splitter import Splitter

#: The format of each document is that of the file which its metadata names.
AUTO = "auto"
#: Where the frameworks' loaders put the name of a file.
_PATH_KEYS = ("file_path", "file_name", "source")


def check_format(format: Any) -> str:
    """The value of a `format` argument."""
    return one_of("format", format, (*FORMATS, AUTO))


def format_for(format: str, metadata: Mapping[str, Any]) -> str:
    """The format in which to read a document that has this metadata."""
    if format != AUTO:
        return format
    paths = (metadata.get(key) for key in _PATH_KEYS)
    return next((format_of(path) for path in paths if isinstance(path, str | os.PathLike)), "text")


def metadata_of(chunk: Chunk) -> dict[str, Any]:
    """What is known of a chunk's place, as strings and numbers: many stores take nothing else."""
    metadata: dict[str, Any] = {}
    if chunk.headings:
        metadata["headings"] = " > ".join(chunk.headings)
    if chunk.pages:
        metadata["first_page"], metadata["last_page"] = chunk.pages[0], chunk.pages[-1]
    if chunk.times:
        metadata["start_time"], metadata["end_time"] = chunk.times
    return metadata


def describe(splitter: Splitter) -> dict[str, Any]:
    """The arguments of a splitter as JSON values. A model of the user's is named by its folder."""
    arguments = dict(splitter.__getstate__())
    arguments["abbreviations"] = dict(arguments["abbreviations"])
    if model := arguments.pop("model"):
        folder = os.path.abspath(model.source) if os.path.isdir(model.source) else None
        arguments |= {"model": folder, "checksum": _checksum(model)}
    return arguments


def as_splitter(value: Splitter | Mapping[str, Any] | None) -> Splitter:
    """A splitter, the one that these arguments describe, or the English one for None."""
    if isinstance(value, Splitter):
        return value
    if not isinstance(value, Mapping | None):
        raise ValueError(
            f"splitter must be a Splitter, or its arguments such as {{'lang': 'de'}}, not {value!r}"
        )
    arguments = dict(value or {})
    if arguments.pop("checksum", None) is not None and not arguments.get("model"):
        raise ModelError(
            "This splitter's model was in no folder when it was described. Save the model, and "
            "make the splitter with `Splitter.load(folder)`."
        )
    return Splitter(**arguments)


def _checksum(model: Model) -> int:
    """So that a framework's cache tells a retrained model from the one that it replaced."""
    return zlib.crc32(b"".join(content for _, content in sorted(model.files.items())))
