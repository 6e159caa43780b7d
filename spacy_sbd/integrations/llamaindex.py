"""LlamaIndex: a node parser whose nodes are whole sentences, and a hook for its own parsers.

IngestionPipeline(transformations=[SentenceNodeParser(chunk_size=256, format="markdown")])
"""

import pickle
from collections.abc import Callable, Sequence, Sized
from functools import partial
from itertools import pairwise
from typing import Annotated, Any

from ..documents import Chunk
from ..splitter import Splitter
from .chunking import as_splitter, describe, first_page_of, metadata_of
from .extras import needs
from .loaded import AUTO, check_format, format_for

with needs("llamaindex", "llama-index-core"):
    from llama_index.core.node_parser.interface import MetadataAwareTextSplitter
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits, default_id_func
    from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
    from llama_index.core.utils import get_tokenizer, get_tqdm_iterable
    from pydantic import BeforeValidator, Field, PlainSerializer, WithJsonSchema

Tokenizer = Callable[[str], Sized]


def sentence_hook(splitter: Splitter | None = None) -> Callable[[str], list[str]]:
    """The `sentence_splitter` of a `SentenceWindowNodeParser`, or the `chunking_tokenizer_fn` of a
    `SentenceSplitter`. That joins sentences with nothing between them, so each keeps its space."""
    return partial(_with_spaces, as_splitter(splitter))


def _with_spaces(splitter: Splitter, text: str) -> list[str]:
    starts = [start for start, _ in splitter.spans(text)]
    cuts = [0, *starts[1:], len(text)] if starts else []
    return [text[start:end] for start, end in pairwise(cuts)]


def _name(tokenizer: Any) -> str | None:
    if tokenizer is None:
        return None
    return getattr(tokenizer, "__qualname__", type(tokenizer).__qualname__)


def _refuse_name(tokenizer: Any) -> Any:
    if isinstance(tokenizer, str):
        raise ValueError(
            f"only the name of the tokenizer {tokenizer!r} was saved. Pass it again: "
            "from_dict(data, tokenizer=...)"
        )
    return tokenizer


class SentenceNodeParser(MetadataAwareTextSplitter):
    """Sizes count tokens, and a node's metadata counts towards its size, as in `SentenceSplitter`.

    Every setting is a field, because LlamaIndex unpickles a parser from its fields alone.
    """

    #: A `Splitter`, or its arguments. By default, the English one.
    splitter: Annotated[
        Any,
        BeforeValidator(as_splitter),
        PlainSerializer(describe),
        WithJsonSchema({"type": "object"}),
    ] = Field(default_factory=Splitter)
    chunk_size: int = Field(default=1024, gt=0)
    chunk_overlap: int = Field(default=0, ge=0)
    #: One of `Splitter.chunks`, or "auto" for that of the file which a document's metadata names,
    #: unless its reader has extracted the text.
    format: Annotated[str, BeforeValidator(check_format)] = "text"
    #: Gives the tokens of a string. By default, LlamaIndex's global tokenizer.
    tokenizer: Annotated[
        Tokenizer | None,
        BeforeValidator(_refuse_name),
        PlainSerializer(_name),
        WithJsonSchema({"type": "string"}),
    ] = None

    def model_post_init(self, context: Any) -> None:
        """Check the sizes."""
        if self.chunk_overlap >= self.chunk_size:
            raise ValueError(
                f"chunk_overlap ({self.chunk_overlap}) must be less than chunk_size "
                f"({self.chunk_size})"
            )

    def __getstate__(self) -> dict[str, Any]:
        try:  # LlamaIndex would drop it, and the copy would count other tokens
            pickle.dumps(self.tokenizer)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise pickle.PicklingError(
                f"The tokenizer cannot be pickled ({error}). Use a function of a module."
            ) from error
        return super().__getstate__()

    @classmethod
    def from_dict(cls, data: dict[str, Any], **kwargs: Any) -> "SentenceNodeParser":
        """The inverse of `to_dict`. A tokenizer or `id_func` of the user's must be passed again."""
        if data.get("id_func", {}).get("id_func_name") == default_id_func.__name__:
            data = data | {"id_func": None}
        return super().from_dict(data, **kwargs)

    @classmethod
    def class_name(cls) -> str:
        """The name in `to_dict`."""
        return "SentenceNodeParser"

    def split_text(self, text: str) -> list[str]:
        """The clean text of each chunk."""
        return self.split_text_metadata_aware(text, "")

    def split_text_metadata_aware(self, text: str, metadata_str: str) -> list[str]:
        """`split_text`, with room left in each chunk for this metadata."""
        return [c.text for c in self._chunks(text, format_for(self.format, text, {}), metadata_str)]

    def _count(self, text: str) -> int:
        return len((self.tokenizer or get_tokenizer())(text))

    def _chunks(self, text: str, format: str, metadata: str) -> list[Chunk]:
        limit = self.chunk_size - (self._count(metadata) if metadata else 0)
        if limit < 1:
            raise ValueError(
                f"A document's metadata leaves no room in a chunk_size of {self.chunk_size}. "
                "Raise that, or exclude some of the metadata from the embedding and the LLM."
            )
        overlap = min(self.chunk_overlap, limit - 1)
        return self.splitter.chunks(
            text, limit=limit, length=self._count, overlap=overlap, format=format
        )

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        sources = get_tqdm_iterable(nodes, show_progress, "Parsing nodes")
        return [node for source in sources for node in self._parse(source)]

    def _parse(self, source: BaseNode) -> list[TextNode]:
        text, shown = source.get_content(MetadataMode.NONE), self._get_metadata_str(source)
        format = format_for(self.format, text, source.metadata)
        if self.format == AUTO and isinstance(source, TextNode) and source.source_node:
            format = "text"  # another parser's node, as in a hierarchy
        page = first_page_of(text, source.metadata)
        chunks = self._chunks(text, format, shown)
        # Headings are embedded with the text, and need room, unless they would take half of it.
        paths = {metadata_of(chunk, page).get("headings") for chunk in chunks} - {None}
        lines = {path: f"{shown}\nheadings: {path}\n\n" for path in paths}
        most = (self.chunk_size + self._count(shown)) / 2
        lines = {path: line for path, line in lines.items() if self._count(line) <= most}
        if lines and self.include_metadata:
            chunks = self._chunks(text, format, max(lines.values(), key=self._count))
        nodes = build_nodes_from_splits([c.text for c in chunks], source, id_func=self.id_func)
        for node, chunk in zip(nodes, chunks, strict=True):
            node.start_char_idx, node.end_char_idx = chunk
            if self.include_metadata:
                node.metadata |= (place := metadata_of(chunk, page))
                hidden = [key for key in place if place[key] not in lines]
                node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *hidden]
                node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *hidden]
        return nodes

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        """LlamaIndex searches for each node's text, which may be repeated or cleaned of markup."""
        spans = [(n, n.start_char_idx, n.end_char_idx) for n in nodes if isinstance(n, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in spans:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
