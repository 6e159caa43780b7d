"""spacy-sbd inside other frameworks: a module for each, which needs the extra of the same name.

`livekit` and `pipecat` speak; `langchain`, `llamaindex` and `haystack` chunk documents; `spark`
splits a corpus.
"""
