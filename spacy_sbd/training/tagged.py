"""A released import path for what is in `spacy_sbd.corpus.tagged`."""

from ..corpus.tagged import parse_tagged_conllu, parse_tagged_text, read_tagged

__all__ = ["parse_tagged_conllu", "parse_tagged_text", "read_tagged"]
