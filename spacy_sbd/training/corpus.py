"""A released import path for what is in `spacy_sbd.corpus`."""

from ..corpus.conllu import parse_conllu
from ..corpus.document import CorpusError, Document, document_from_doc, ends_with_mark
from ..corpus.formats import (
    END_SIGN,
    EXTENSIONS,
    parse_docbin,
    parse_jsonl,
    parse_lines,
    parse_marked,
    read_documents,
    write_documents,
)

__all__ = [
    "END_SIGN",
    "EXTENSIONS",
    "CorpusError",
    "Document",
    "document_from_doc",
    "ends_with_mark",
    "parse_conllu",
    "parse_docbin",
    "parse_jsonl",
    "parse_lines",
    "parse_marked",
    "read_documents",
    "write_documents",
]
