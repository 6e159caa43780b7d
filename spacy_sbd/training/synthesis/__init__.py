"""Seeded training text: real sentences dressed in the phenomena that corpora have too few of."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ... import bundled
from ...lexicon.abbreviations import collect
from ...lexicon.descriptors import Describer
from ...lexicon.language import Language
from ..corpus import parse_marked
from ..corpus.document import Document
from . import marked
from .layouts import Writer
from .material import Material, holds_several
from .templates import Templates


def read_examples(code: str, pattern: str = "*") -> tuple[list[str], list[Document]]:
    """The model-written sentences and documents that ship for a language."""
    sentences: list[str] = []
    documents: list[Document] = []
    for path in sorted((bundled.DATA / code / "examples").glob(f"{pattern}.txt")):
        text = path.read_text("utf-8")
        if path.name.startswith(("sentences", "everyday")):
            sentences += filter(None, text.splitlines())
        else:
            documents += parse_marked(text, source=path)
    return sentences, documents


def synthesise(
    describer: Describer,
    sentences: Iterable[str],
    examples: tuple[Sequence[str], Sequence[Document]],
    count: int,
    seed: int,
) -> tuple[list[Document], Describer]:
    """`count` documents, and a describer that also knows the abbreviations made up for them."""
    random, language = Random(seed), describer.language
    hard, written = examples
    sentences = [sentence for sentence in sentences if not holds_several(sentence, describer)]
    material = Material([*sentences, *hard], describer, random)
    templates = Templates(material, language.code)
    writer = Writer(material, templates, hard)
    share = min(0.2, len(written) / 1500)
    documents = []
    for _ in range(count):
        # The written documents are full of rare traps. In one case those look like ordinary ends.
        is_written = random.random() < share
        text = marked.mark(random.choice(written)) if is_written else writer.document()
        recase = not is_written or random.random() < 0.25
        documents.append(marked.unmark(marked.restyled(text, random, language, recase)))
    custom = collect((entry, "custom") for entry in templates.custom)
    return documents, replace(describer, abbreviations={**custom, **describer.abbreviations})


def example_documents(language: Language, count: int, seed: int) -> list[Document]:
    """Varied text from the package's own examples, for a model to rehearse while it adapts."""
    code = language.code if language.code in bundled.languages() else bundled.GENERAL
    examples = read_examples(code)
    sentences = [sentence for document in examples[1] for sentence in document.sentences()]
    return synthesise(bundled.read(code).describer, sentences, examples, count, seed)[0]
