"""For `spacy train`: a reader of every corpus format, and any language's own tokenizer."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..options import whole_number
from ..training.corpus import read_documents
from ..training.corpus.document import Document
from ..training.corpus.writers import as_doc

#: Languages that put no space between sentences.
_UNSPACED = ("ja", "zh")


def make_example(nlp: Language, document: Document) -> Example:
    """An Example whose reference is tokenized a sentence at a time, so no start is in a token."""
    return Example(nlp.tokenizer(document.text), as_doc(nlp, document))


def make_tokenizer() -> Callable[[Language], Any]:
    """`spacy_sbd.LanguageTokenizer.v1`: the default of `nlp.lang`, so one config serves all."""

    def create(nlp: Language) -> Any:
        own = {"tokenizer": nlp.default_config["nlp"]["tokenizer"]}
        return registry.resolve(own)["tokenizer"](nlp)

    return create


def make_reader(
    path: Any, limit: int = 0, spaced: bool | None = None
) -> Callable[[Language], Iterator[Example]]:
    """`spacy_sbd.Corpus.v1`.

    Args:
        path: A corpus file, or a folder of them.
        limit: Read only this many documents; 0 for all.
        spaced: Whether a space goes between sentences; by default, as the language has it.
    """
    most = whole_number("limit", limit, least=0) or None

    def read(nlp: Language) -> Iterator[Example]:
        if not isinstance(path, str | os.PathLike):  # only now: `spacy debug config` needs none
            raise ValueError(
                f"the corpus path must be a file or a folder, not {path!r}: "
                "give --paths.train and --paths.dev"
            )
        with_spaces = nlp.lang not in _UNSPACED if spaced is None else spaced
        for document in read_documents(path, spaced=with_spaces)[:most]:
            yield make_example(nlp, document)

    return read
