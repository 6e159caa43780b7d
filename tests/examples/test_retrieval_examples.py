"""The LangChain and LlamaIndex examples, with the real packages."""

import pickle

import pytest

from examples.llamaindex_hook import sentence_hook

SENTENCES = ["Dr. Smith came home late.", "She was very tired.", "The cat had not been fed."]
TEXT = " ".join(SENTENCES)


@pytest.fixture
def langchain_splitter():
    pytest.importorskip("langchain_text_splitters", reason="needs the integrations extra")
    from examples.langchain_splitter import SentenceTextSplitter

    return SentenceTextSplitter


@pytest.fixture
def llama():
    return pytest.importorskip("llama_index.core", reason="needs the integrations extra")


def test_langchain_chunks(langchain_splitter):
    first, second = " ".join(SENTENCES[:2]), " ".join(SENTENCES[1:])
    assert langchain_splitter(chunk_size=50).split_text(TEXT) == [first, SENTENCES[2]]
    by_words = langchain_splitter(
        chunk_size=10, chunk_overlap=4, length_function=lambda text: len(text.split())
    )
    assert by_words.split_text(TEXT) == [first, second]


def test_langchain_offsets_are_exact_where_text_repeats(langchain_splitter):
    from langchain_core.documents import Document

    source = Document("It is raining. " * 3, metadata={"page": 7})
    splitter = langchain_splitter(chunk_size=20, add_start_index=True)
    assert [(d.page_content, d.metadata) for d in splitter.split_documents([source])] == [
        ("It is raining.", {"page": 7, "start_index": start}) for start in (0, 15, 30)
    ]


def test_the_llamaindex_hook_loses_no_space():
    hook = pickle.loads(pickle.dumps(sentence_hook()))
    assert hook(" It rained.  We left.\n") == [" It rained.  ", "We left.\n"]
    assert hook(" ") == []


def test_llamaindex_chunks(llama):
    parser = llama.node_parser.SentenceSplitter(
        chunk_size=10, chunk_overlap=0, tokenizer=str.split, chunking_tokenizer_fn=sentence_hook()
    )
    assert parser.split_text(TEXT) == [" ".join(SENTENCES[:2]), SENTENCES[2]]


def test_llamaindex_windows(llama):
    parser = llama.node_parser.SentenceWindowNodeParser.from_defaults(sentence_hook())
    nodes = parser.get_nodes_from_documents([llama.Document(text=TEXT)])
    assert [TEXT[node.start_char_idx : node.end_char_idx].strip() for node in nodes] == SENTENCES
