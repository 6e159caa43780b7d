"""LangChain: a text splitter whose chunks are whole sentences.

SentenceTextSplitter(chunk_size=800, format="markdown").split_documents(documents)
"""

import copy
from collections.abc import Mapping
from typing import Any

from ..documents import Chunk
from ..splitter import Splitter
from .chunking import as_splitter, first_page_of, metadata_of
from .extras import needs
from .loaded import check_format, format_for

with needs("langchain", "langchain-text-splitters"):
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter


class SentenceTextSplitter(TextSplitter):
    """Takes `TextSplitter`'s chunk_size, chunk_overlap (0), length_function and add_start_index.

    Args:
        splitter: A `Splitter`, or its arguments. By default, the English one.
        format: One of `Splitter.chunks`, or "auto" for that of the file in a document's `source`,
            unless its loader has extracted the text.
    """

    def __init__(
        self,
        splitter: Splitter | Mapping[str, Any] | None = None,
        *,
        format: str = "text",
        **settings: Any,
    ) -> None:
        super().__init__(**{"chunk_overlap": 0, **settings})
        self._splitter, self._format = as_splitter(splitter), check_format(format)
        self._chunks("", {})  # checks the sizes

    def split_text(self, text: str) -> list[str]:
        """The clean text of each chunk."""
        return [chunk.text for chunk in self._chunks(text, {})]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """The chunks, with their headings, pages, times or speakers."""
        documents = []
        for text, given in zip(texts, metadatas or [{}] * len(texts), strict=True):
            page = first_page_of(text, given)
            for chunk in self._chunks(text, given):
                metadata = copy.deepcopy(given) | metadata_of(chunk, page)
                if self._add_start_index:
                    metadata |= {"start_index": chunk.start, "end_index": chunk.end}
                documents.append(Document(chunk.text, metadata=metadata))
        return documents

    def _chunks(self, text: str, metadata: Mapping[str, Any]) -> list[Chunk]:
        return self._splitter.chunks(
            text,
            limit=self._chunk_size,
            length=self._length_function,
            overlap=self._chunk_overlap,
            format=format_for(self._format, text, metadata),
        )
