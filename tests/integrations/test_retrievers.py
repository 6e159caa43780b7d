"""Each adapter in front of its framework's own retrievers."""

import pytest

from spacy_sbd import Splitter

DAYS = [f"It rained on day {day}." for day in range(1, 9)]
ROWS = [f"| Town {number} | {number}0 mm |" for number in range(1, 9)]
SOURCES = {
    "text": "  ".join(DAYS[:4]) + "\n\n" + " ".join(DAYS[4:]) + " It is raining." * 6,
    "markdown": "# Rain\n\n"
    + " ".join(day.replace("rained", "[**rained**](https://example.com/rain)") for day in DAYS)
    + " It is *raining*." * 6
    + "\n\n## Towns\n\n| Town | Rain |\n|---|---|\n"
    + "\n".join(ROWS),
    "html": "<h1>Rain</h1><p>" + "<p>".join(f"<b>{day}</b> It is&nbsp;wet." for day in DAYS),
}


@pytest.mark.parametrize("overlap", [0, 25])
@pytest.mark.parametrize("size", [39, 40, 60])
@pytest.mark.parametrize("format", SOURCES)
def test_haystack_s_window_holds_each_word_once(haystack, format, size, overlap):
    from haystack.components.retrievers import SentenceWindowRetriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore

    source, store = SOURCES[format], InMemoryDocumentStore()
    splitter = haystack.SentenceDocumentSplitter(
        chunk_size=size, chunk_overlap=overlap, format=format
    )
    parts = splitter.run([haystack.Document(content=source)])["documents"]
    assert max(len(part.content) for part in parts) <= size
    store.write_documents(parts)
    hit = store.bm25_retrieval("day 5", top_k=1)
    (window,) = SentenceWindowRetriever(store, window_size=99).run(hit)["context_windows"]
    assert window.split() == " ".join(s.text for s in Splitter().sentences(source, format)).split()
    (window,) = SentenceWindowRetriever(store, window_size=1).run(hit)["context_windows"]
    assert window.count(DAYS[4]) == 1 and DAYS[3] in window

    for part in parts:
        start, end = part.meta["source_start"], part.meta["source_end"]
        assert part.content.split()[-1].strip("|.") in source[start:end]
        if format == "text":
            assert part.meta["split_idx_start"] == start and source.startswith(part.content, start)
        for link in part.meta.get("_split_overlap", []):
            (other,) = (each for each in parts if each.id == link["doc_id"])
            (back,) = (each for each in other.meta["_split_overlap"] if each["doc_id"] == part.id)
            assert other.content[slice(*link["range"])] == part.content[slice(*back["range"])] != ""
    if size == 60:
        assert any(part.meta.get("_split_overlap") for part in parts) == bool(overlap)


def test_haystack_s_own_splitter_marks_an_overlap_alike(haystack):
    from haystack.components.preprocessors import DocumentSplitter

    source = [haystack.Document(content="One two. Three four. Five six.")]
    theirs = DocumentSplitter(split_by="word", split_length=4, split_overlap=2).run(source)
    ours = haystack.SentenceDocumentSplitter(chunk_size=22, chunk_overlap=12).run(source)

    def shared(parts):
        first, second = parts["documents"]
        (ahead,), (back,) = first.meta["_split_overlap"], second.meta["_split_overlap"]
        texts = second.content[slice(*ahead["range"])], first.content[slice(*back["range"])]
        return [text.strip() for text in texts], ahead["doc_id"] == second.id

    assert shared(ours) == shared(theirs) == (["Three four."] * 2, True)


def test_langchain_s_parent_documents(langchain):
    retrievers = pytest.importorskip("langchain_classic.retrievers")
    from langchain_core.embeddings import DeterministicFakeEmbedding
    from langchain_core.stores import InMemoryStore
    from langchain_core.vectorstores import InMemoryVectorStore

    retriever = retrievers.ParentDocumentRetriever(
        vectorstore=InMemoryVectorStore(DeterministicFakeEmbedding(size=32)),
        docstore=InMemoryStore(),
        parent_splitter=langchain.SentenceTextSplitter(format="auto"),
        child_splitter=langchain.SentenceTextSplitter(format="auto", chunk_size=25),
        search_kwargs={"k": 1},
    )
    guide = "# Pets\n\nCats sleep.\n\n# Code\n\n```\n## not `a` heading\n```\n\n" + " ".join(DAYS)
    retriever.add_documents([langchain.Document(guide, metadata={"source": "guide.md"})])
    for query in (DAYS[2], "## not `a` heading"):
        assert retriever.vectorstore.similarity_search(query, 1)[0].page_content.endswith(query)
        (parent,) = retriever.invoke(query)
        assert parent.metadata["headings"] == "Code" and parent.page_content.endswith(DAYS[-1])


def index_of(nodes, stored=()):
    from llama_index.core import MockEmbedding, VectorStoreIndex

    index = VectorStoreIndex(nodes, embed_model=MockEmbedding(embed_dim=4))
    index.docstore.add_documents(stored)
    return index


def test_llamaindex_merges_children_into_their_parent(llama):
    from llama_index.core.node_parser import HierarchicalNodeParser, get_leaf_nodes
    from llama_index.core.retrievers import AutoMergingRetriever

    parsers = {
        str(size): llama.SentenceNodeParser(format="auto", chunk_size=size, tokenizer=str.split)
        for size in (200, 16)
    }
    parser = HierarchicalNodeParser(node_parser_ids=list(parsers), node_parser_map=parsers)
    text = "Write `<b>` for `*bold*`. " + " ".join(DAYS)
    nodes = parser.get_nodes_from_documents(
        [llama.Document(text=text, metadata={"file_name": "a.md"})]
    )
    leaves, clean = get_leaf_nodes(nodes), text.replace("`", "")
    assert len(leaves) > 2 and " ".join(leaf.text for leaf in leaves) == clean
    index = index_of(leaves, nodes)
    retriever = AutoMergingRetriever(index.as_retriever(similarity_top_k=99), index.storage_context)
    assert [found.text for found in retriever.retrieve("rain")] == [clean]


def test_llamaindex_s_neighbours_and_windows(llama):
    from llama_index.core.node_parser import SentenceWindowNodeParser
    from llama_index.core.postprocessor import (
        MetadataReplacementPostProcessor,
        PrevNextNodePostprocessor,
    )
    from llama_index.core.schema import NodeWithScore

    documents = [llama.Document(text=" ".join(DAYS))]
    nodes = llama.SentenceNodeParser(chunk_size=6, tokenizer=str.split)(documents)
    around = PrevNextNodePostprocessor(docstore=index_of(nodes).docstore, mode="both")
    assert [n.text for n in around.postprocess_nodes([NodeWithScore(node=nodes[3])])] == DAYS[2:5]

    nodes = SentenceWindowNodeParser.from_defaults(llama.sentence_hook(), window_size=1)(documents)
    widen = MetadataReplacementPostProcessor(target_metadata_key="window")
    (window,) = widen.postprocess_nodes([NodeWithScore(node=nodes[3])])
    assert window.text.split() == " ".join(DAYS[2:5]).split()
