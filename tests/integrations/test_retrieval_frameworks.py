"""LangChain, LlamaIndex and Haystack, each through its own pickling or serialization."""

import importlib
import json
import pickle
import sys
from itertools import pairwise

import pytest

from spacy_sbd import ModelError, Splitter
from spacy_sbd.integrations.chunking import as_splitter, describe
from spacy_sbd.model import Model

GUIDE = "# Pets\n\n## Cats\n\nThe **cat** was bored. She slept.\n\n## Dogs\n\nThe dog barked."
PLACES = [
    ("Pets\n\nCats\n\nThe cat was bored. She slept.", "Pets > Cats", GUIDE.split("\n\n## D")[0]),
    ("Dogs\n\nThe dog barked.", "Pets > Dogs", "## Dogs\n\nThe dog barked."),
]
#: Only a splitter that has kept its options cuts this at the line break.
LINES = ["Es regnete sehr. Und wir", "liefen schnell weg."]


@pytest.fixture
def own_splitter(tmp_path):
    Splitter("de").model.save(tmp_path / "model")
    return Splitter.load(tmp_path / "model", abbreviations=["Abt."], line_breaks="always")


def count_words(text):
    return len(text.split())


def test_a_missing_framework_names_its_package(monkeypatch):
    monkeypatch.delitem(sys.modules, "spacy_sbd.integrations.haystack", raising=False)
    monkeypatch.setitem(sys.modules, "haystack", None)
    with pytest.raises(ModuleNotFoundError, match="pip install haystack-ai"):
        importlib.import_module("spacy_sbd.integrations.haystack")


def test_a_splitter_as_json(own_splitter):
    for splitter in (Splitter(), Splitter("de")):
        assert splitter.chunks("\n".join(LINES), limit=5, length=count_words)[0][1] != len(LINES[0])
    for splitter in (Splitter("fr", t0=0.2, max_length=80), own_splitter):
        copy = as_splitter(json.loads(json.dumps(describe(splitter))))
        assert (copy.lang, copy.options) == (splitter.lang, splitter.options)
        assert copy.model.files == splitter.model.files
    with pytest.raises(ModelError, match="Save the model"):
        as_splitter(describe(Splitter(model=Model(own_splitter.model.files))))
    with pytest.raises(ValueError, match="must be a Splitter"):
        as_splitter("de")


def test_langchain_headings_and_offsets(langchain):
    splitter = langchain.SentenceTextSplitter(format="auto", add_start_index=True)
    sources = [langchain.Document(GUIDE, metadata={"source": name}) for name in ("a.MD", "a.txt")]
    *parts, plain = pickle.loads(pickle.dumps(splitter)).transform_documents(sources)
    assert [
        (d.page_content, m["headings"], GUIDE[m["start_index"] : m["end_index"]])
        for d in parts
        if (m := d.metadata)["source"] == "a.MD"
    ] == PLACES
    assert plain.page_content == GUIDE


def test_langchain_keeps_its_splitter_and_sizes(langchain, own_splitter):
    splitter = langchain.SentenceTextSplitter(
        own_splitter, chunk_size=5, length_function=count_words
    )
    assert pickle.loads(pickle.dumps(splitter)).split_text("\n".join(LINES)) == LINES
    with pytest.raises(ValueError, match="format"):
        langchain.SentenceTextSplitter(format="docx")


def test_llamaindex_headings_and_offsets(llama):
    parser = llama.SentenceNodeParser(format="markdown")
    nodes = parser.get_nodes_from_documents([llama.Document(text=GUIDE, metadata={"id": 7})])
    assert [
        (node.text, node.metadata["headings"], GUIDE[node.start_char_idx : node.end_char_idx])
        for node in nodes
    ] == PLACES
    assert nodes[0].next_node.node_id == nodes[1].node_id
    assert nodes[1].metadata["id"] == 7


def test_llamaindex_leaves_room_for_metadata(llama):
    parser = llama.SentenceNodeParser(chunk_size=16, tokenizer=str.split, format="markdown")
    text = "# A long title\n\n" + "It is raining. " * 12
    nodes = parser([llama.Document(text=text, metadata={"by": "Bo Lee"})])
    assert 12 < max(count_words(node.get_content("embed")) for node in nodes) <= 16
    assert all(a.end_char_idx < b.start_char_idx for a, b in pairwise(nodes))
    with pytest.raises(ValueError, match="leaves no room"):
        parser([llama.Document(text=text, metadata={"by": text})])


@pytest.mark.slow
def test_llamaindex_workers_use_the_same_splitter(llama, own_splitter):
    from llama_index.core.ingestion import IngestionPipeline

    parser = llama.SentenceNodeParser(splitter=own_splitter, chunk_size=5, tokenizer=str.split)
    documents = [llama.Document(text="\n".join(LINES)) for _ in range(2)]
    nodes = IngestionPipeline(transformations=[parser]).run(documents=documents, num_workers=2)
    assert [node.text for node in nodes] == LINES * 2


def test_llamaindex_json_loses_nothing_in_silence(llama, own_splitter):
    Parser = llama.SentenceNodeParser
    parser = Parser(splitter=own_splitter, chunk_size=50, chunk_overlap=5, format="html")
    assert Parser.from_json(parser.to_json()).to_dict() == parser.to_dict()
    assert parser.to_dict() != Parser(chunk_size=50, chunk_overlap=5, format="html").to_dict()
    data = Parser(tokenizer=str.split).to_dict()
    assert Parser.from_dict(data, tokenizer=str.split).tokenizer is str.split
    with pytest.raises(ValueError, match="Pass it again"):
        Parser.from_dict(data)
    with pytest.raises(pickle.PicklingError, match="tokenizer"):
        pickle.dumps(Parser(tokenizer=lambda text: text))


def test_haystack_headings_and_offsets(haystack):
    source = haystack.Document(content=GUIDE, meta={"file_path": "pets.md"})
    splitter = pickle.loads(pickle.dumps(haystack.SentenceDocumentSplitter(format="auto")))
    parts = splitter.run([source])["documents"]
    assert [
        (d.content.strip(), m["headings"], GUIDE[m["split_idx_start"] : m["split_idx_end"]])
        for d in parts
        if (m := d.meta)["source_id"] == source.id
    ] == PLACES
    with pytest.raises(ValueError, match="no text"):
        haystack.SentenceDocumentSplitter().run([haystack.Document()])


def test_haystack_chunks_suit_its_window_retriever(haystack):
    from haystack.components.retrievers import SentenceWindowRetriever

    text = "It rained all day. We stayed at home.\fThe cat was bored."
    splitter = haystack.SentenceDocumentSplitter(chunk_size=25)
    parts = splitter.run([haystack.Document(content=text)])["documents"]
    assert [(d.meta["split_id"], d.meta["page_number"]) for d in parts] == [(0, 1), (1, 1), (2, 2)]
    assert SentenceWindowRetriever.merge_documents_text(parts) == text


def test_a_haystack_pipeline_survives_yaml(haystack, own_splitter):
    from haystack import Pipeline

    pipeline = Pipeline()
    splitter = haystack.SentenceDocumentSplitter(
        own_splitter, chunk_size=5, length_function=count_words
    )
    pipeline.add_component("splitter", splitter)
    copy = Pipeline.loads(pipeline.dumps(), allowed_modules=[haystack.__name__, __name__])
    result = copy.run({"documents": [haystack.Document(content="\n".join(LINES))]})
    assert [part.content.strip() for part in result["splitter"]["documents"]] == LINES
    assert copy.to_dict() == pipeline.to_dict()
    unsaved = haystack.SentenceDocumentSplitter(Splitter(model=Model(own_splitter.model.files)))
    with pytest.raises(haystack.SerializationError, match="no folder"):
        unsaved.to_dict()


def test_the_llamaindex_hook_loses_no_space(llama):
    hook = pickle.loads(pickle.dumps(llama.sentence_hook()))
    assert hook(" It rained.  We left.\n") == [" It rained.  ", "We left.\n"]
    assert hook(" ") == []


def test_the_hook_in_llamaindex_s_own_splitter(llama):
    from llama_index.core.node_parser import SentenceSplitter

    hook = llama.sentence_hook()
    parser = SentenceSplitter(
        chunk_size=10, chunk_overlap=0, tokenizer=str.split, chunking_tokenizer_fn=hook
    )
    chunks = ["Dr. Smith came home late. She was very tired.", "The cat had not been fed."]
    assert parser.split_text(" ".join(chunks)) == chunks
