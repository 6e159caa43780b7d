"""Haystack: a component that splits documents into chunks of whole sentences.

pipeline.add_component("splitter", SentenceDocumentSplitter(chunk_size=800, format="markdown"))
Pipeline.loads(pipeline.dumps(), allowed_modules=["spacy_sbd.integrations.haystack"])
"""

import copy
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ..documents import Chunk
from ..splitter import Splitter
from .chunking import as_splitter, check_format, describe, format_for, metadata_of
from .extras import needs

with needs("haystack", "haystack-ai"):
    from haystack import Document, component, default_from_dict, default_to_dict
    from haystack.core.errors import SerializationError
    from haystack.utils import deserialize_callable, serialize_callable


@component
class SentenceDocumentSplitter:
    """Stands in for `DocumentSplitter`, with the same `source_id`, `split_id`, `split_idx_start`
    and `page_number` in each chunk's meta.

    Args:
        splitter: A `Splitter`, or its arguments. By default, the English one.
        chunk_size: The most characters in a chunk, or the most that `length_function` may give.
        chunk_overlap: Repeat whole sentences of the last chunk up to this size.
        format: One of `Splitter.chunks`, or "auto" for that of a document's `file_path`.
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

    def _chunks(self, text: str, format: str) -> list[Chunk]:
        length = self.length_function or len
        return self.splitter.chunks(
            text, limit=self.chunk_size, length=length, overlap=self.chunk_overlap, format=format
        )

    def _split(self, document: Document) -> Iterator[Document]:
        text = document.content
        if text is None:
            raise ValueError(f"document {document.id} has no text: its content is None")
        page, counted = 1, 0
        for index, chunk in enumerate(self._chunks(text, format_for(self.format, document.meta))):
            page, counted = page + text.count("\f", counted, chunk.start), chunk.start
            meta = copy.deepcopy(document.meta) | metadata_of(chunk)
            meta |= {"source_id": document.id, "split_id": index, "page_number": page}
            meta |= {"split_idx_start": chunk.start, "split_idx_end": chunk.end}
            yield Document(content=self._with_space(chunk, text), meta=meta)

    def _with_space(self, chunk: Chunk, source: str) -> str:
        """Haystack's window retriever joins chunks with nothing between them."""
        text = chunk.text + " " * source[chunk.end : chunk.end + 1].isspace()
        return text if (self.length_function or len)(text) <= self.chunk_size else chunk.text
