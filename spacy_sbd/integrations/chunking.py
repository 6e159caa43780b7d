"""What the retrieval frameworks share: flat metadata, and a splitter as plain data."""

import os
import zlib
from collections.abc import Mapping
from typing import Any

from ..documents import Chunk
from ..errors import ModelError
from ..model import Model
from ..splitter import Splitter


def metadata_of(chunk: Chunk, first_page: int | None) -> dict[str, Any]:
    """What is known of a chunk's place, as strings and numbers: many stores take nothing else.

    `first_page` is the page of the file on which the chunked text starts, if that is known.
    """
    metadata: dict[str, Any] = {}
    if chunk.headings:
        metadata["headings"] = " > ".join(chunk.headings)
    if chunk.pages and first_page is not None:
        metadata["first_page"] = first_page + chunk.pages[0] - 1
        metadata["last_page"] = first_page + chunk.pages[-1] - 1
    if chunk.times:
        metadata["start_time"], metadata["end_time"] = chunk.times
    if chunk.speakers:
        metadata["speakers"] = ", ".join(chunk.speakers)
    return metadata


def first_page_of(text: str, metadata: Mapping[str, Any]) -> int | None:
    """The page on which a loaded text starts. Most loaders give each page as a document."""
    # Ours and Unstructured's; LangChain's, from 0; and LlamaIndex's, as it is printed.
    for key, first in (("first_page", 1), ("page_number", 1), ("page", 0), ("page_label", 1)):
        if (value := metadata.get(key)) is not None:
            return int(value) + 1 - first if str(value).isdecimal() else None
    return 1 if "\f" in text or metadata.get("total_pages") == 1 else None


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
