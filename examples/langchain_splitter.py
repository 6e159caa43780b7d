"""A LangChain text splitter whose chunks are whole sentences, with exact offsets.

Needs `langchain-text-splitters`. It is the least that a splitter of your own needs;
`spacy_sbd.integrations.langchain` also reads formats and gives headings.
"""

import copy
from typing import Any

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from spacy_sbd import Splitter


class SentenceTextSplitter(TextSplitter):
    """Takes `TextSplitter`'s chunk_size, chunk_overlap, length_function and add_start_index."""

    def __init__(self, splitter: Splitter | None = None, **settings: Any) -> None:
        super().__init__(**{"chunk_overlap": 0, **settings})
        self._splitter = splitter or Splitter()

    def _spans(self, text: str) -> list[tuple[int, int]]:
        return self._splitter.chunks(
            text, limit=self._chunk_size, length=self._length_function, overlap=self._chunk_overlap
        )

    def split_text(self, text: str) -> list[str]:
        """The chunks of one text."""
        return [text[start:end] for start, end in self._spans(text)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """As in `TextSplitter`, whose search for each chunk goes wrong where text repeats."""
        documents = []
        for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for start, end in self._spans(text):
                place = {"start_index": start} if self._add_start_index else {}
                documents.append(
                    Document(text[start:end], metadata=copy.deepcopy(metadata) | place)
                )
        return documents
