"""Haystack: a component that splits documents into chunks of whole sentences.

pipeline.add_component("splitter", SentenceDocumentSplitter(chunk_size=800, format="markdown"))
Pipeline.loads(pipeline.dumps(), allowed_modules=["spacy_sbd.integrations.haystack"])
"""

import copy
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any

from ..documents import Chunk
from ..splitter import Splitter
from .chunking import as_splitter, describe, metadata_of
from .extras import needs
from .loaded import check_format, format_for

with needs("haystack", "haystack-ai"):
    from haystack import Document, component, default_from_dict, default_to_dict
    from haystack.core.errors import SerializationError
    from haystack.utils import deserialize_callable, serialize_callable


@component
class SentenceDocumentSplitter:
    """Stands in for `DocumentSplitter`, with the same `source_id`, `split_id`, `split_idx_start`,
    `page_number` and `_split_overlap` in each chunk's meta.

    Haystack joins chunks as if each were a slice, at `split_idx_start`, of one text. Clean text is
    no slice of its markup, so that offset leaves the source's where the join needs it.
    `source_start` and `source_end` always count the source.

    Args:
        splitter: A `Splitter`, or its arguments. By default, the English one.
        chunk_size: The most characters in a chunk, or the most that `length_function` may give.
        chunk_overlap: Repeat whole sentences of the last chunk up to this size.
        format: One of `Splitter.chunks`, or "auto" for that of a document's `file_path`,
            unless its converter has extracted the text.
    """

    def __init__(
        self,
        splitter: Splitter | Mapping[str, Any] | None = None,
        *,
        chunk_size: int = 1000,
        chunk_overlap: int = 0,
        format: str = "text",
        length_function: Callable[[str], float] | None = None,
    ) -> None:
        self.splitter, self.format = as_splitter(splitter), check_format(format)
        self.chunk_size, self.chunk_overlap = chunk_size, chunk_overlap
        self.length_function = length_function
        self._chunks("", "text")  # checks the sizes

    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document]) -> dict[str, list[Document]]:
        """The chunks of the documents, in order."""
        if not isinstance(documents, list) or not all(isinstance(d, Document) for d in documents):
            raise TypeError("documents must be a list of Documents")
        return {"documents": [part for document in documents for part in self._split(document)]}

    def to_dict(self) -> dict[str, Any]:
        """The component as plain data. A model of the user's is named by its folder."""
        splitter = describe(self.splitter)
        if "model" in splitter and not splitter["model"]:
            raise SerializationError(
                "The splitter's model is in no folder. Save it, and make the splitter with "
                "`Splitter.load(folder)`."
            )
        return default_to_dict(
            self,
            splitter=splitter,
            chunk_size=self.chunk_size,
            chunk_overlap=self.chunk_overlap,
            format=self.format,
            length_function=self.length_function and serialize_callable(self.length_function),
        )

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "SentenceDocumentSplitter":
        """The inverse of `to_dict`."""
        arguments = dict(data.get("init_parameters", {}))
        if name := arguments.get("length_function"):
            arguments["length_function"] = deserialize_callable(name)
        return default_from_dict(cls, data | {"init_parameters": arguments})

    def _length(self, text: str) -> float:
        return (self.length_function or len)(text)

    def _chunks(self, text: str, format: str) -> list[Chunk]:
        """Each has room for a space after it: Haystack joins chunks with nothing between them."""
        return self.splitter.chunks(
            text,
            limit=self.chunk_size,
            length=lambda chunk: self._length(chunk + " "),
            overlap=self.chunk_overlap,
            format=format,
        )

    def _split(self, document: Document) -> list[Document]:
        text = document.content
        if text is None:
            raise ValueError(f"document {document.id} has no text: its content is None")
        format = format_for(self.format, text, document.meta)
        chunks = self._chunks(text, format)
        page = document.meta.get("page_number")  # from a converter or splitter that gives pages
        first_page = page if isinstance(page, int) else 1
        parts: list[Document] = []
        reached = 0  # the end of the last content, as Haystack reckons it
        breaks = [found.start() for found in re.finditer("\f", text)]
        for index, (chunk, following) in enumerate(zip_longest(chunks, chunks[1:])):
            content = self._content(chunk, following, text, format)
            header, shared = _repeated(chunks[index - 1], chunk) if index else (0, 0)
            # A join leaves out what lies before `reached`: the overlap, and a header that it has.
            known = shared or (header and chunk.text[:header] in chunks[index - 1].text)
            start = reached - header - shared if known else max(chunk.start, reached)
            reached = start + len(content)
            meta = copy.deepcopy(document.meta) | metadata_of(chunk, first_page)
            meta |= {
                "source_id": document.id,
                "split_id": index,
                "page_number": first_page + bisect_left(breaks, chunk.start),
                "split_idx_start": start,
                "split_idx_end": chunk.end,
                "source_start": chunk.start,
                "source_end": chunk.end,
            }
            meta.pop("_split_overlap", None)  # that of an earlier splitter
            if self.chunk_overlap:
                meta["_split_overlap"] = []
            parts.append(Document(content=content, meta=meta))
            if shared:
                _link(parts[-2], parts[-1], len(chunks[index - 1].text), header, shared)
        return parts

    def _content(self, chunk: Chunk, following: Chunk | None, source: str, format: str) -> str:
        """The chunk's text, with as much of the whitespace before the next one as fits."""
        size = following._span[0] - chunk._span[1] if following else 0
        if following is None or size <= 0:
            return chunk.text
        gap = source[chunk.end : following.start]
        if format != "text":
            gap = "\n\n" if size > 1 else "\n" if "\n" in gap else " "
        fitting = (g for g in (gap, gap[0]) if self._length(chunk.text + g) <= self.chunk_size)
        return chunk.text + next(fitting, " ")


def _repeated(before: Chunk, chunk: Chunk) -> tuple[int, int]:
    """How a chunk's text repeats the one before: the sizes of a table's header, and of overlap."""
    start, end = chunk._span
    return len(chunk.text) - (end - start), max(before._span[1] - start, 0)


def _link(first: Document, second: Document, end: int, header: int, shared: int) -> None:
    """Tell each of two chunks where their common text lies in the other."""
    second.meta["_split_overlap"].append({"doc_id": first.id, "range": (end - shared, end)})
    first.meta["_split_overlap"].append({"doc_id": second.id, "range": (header, header + shared)})
