"""What a user gives to train on: documents, answers from review files, and any tags."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from ..files import StrPath, extension, read_text
from ..lexicon.lexicon import Tagged
from . import corpus
from .corpus import review
from .corpus.conllu import conllu_sentences
from .corpus.document import CorpusError, Document, ends_with_mark
from .corpus.files import corpus_files
from .corpus.review import Answer
from .tagged import parse_tagged_conllu

EXTENSIONS = (*corpus.EXTENSIONS, review.EXTENSION)


@dataclass
class Labelled:
    """Labelled text, and where it came from."""

    documents: list[Document] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    #: The tagged words of the sentences that came from a treebank, by their text.
    tags: dict[str, Tagged] = field(default_factory=dict)
    sources: list[Path] = field(default_factory=list)
    unanswered: int = 0

    @property
    def name(self) -> str | None:
        """What to call it in an error."""
        return ", ".join(map(str, self.sources)) or None

    @property
    def sentences(self) -> int:
        """The number of sentences in the documents."""
        return sum(len(document.ends) for document in self.documents)

    @property
    def boundaries(self) -> int:
        """The sentence ends, but for each document's last."""
        return self.sentences - len(self.documents)

    @property
    def amount(self) -> str:
        """How much there is, in words."""
        return amount(self.sentences, len(self.answers))

    def tagged(self) -> list[Tagged]:
        """Those of the sentences that have tags."""
        sentences = (text for document in self.documents for text in document.sentences())
        return [self.tags[text] for text in sentences if text in self.tags]

    def fingerprint(self) -> str:
        """A SHA-256 of the text and labels, which does not depend on how a file was saved."""
        content = [[(d.text, d.ends) for d in self.documents], self.answers]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def select(self, wanted: Sequence[bool]) -> "Labelled":
        """Divide it into `len(wanted)` equal runs of sentences, and keep those that are wanted."""
        parts, total = len(wanted), self.sentences
        documents, done = [], 0
        for document in self.documents:
            kept = [wanted[(done + n) * parts // total] for n in range(len(document.ends))]
            done += len(kept)
            first = 0
            for keep, run in groupby(kept):
                last = first + len(list(run))
                if keep:
                    documents.append(excerpt(document, first, last))
                first = last
        answers = [answer for n, answer in enumerate(self.answers) if wanted[n % parts]]
        return replace(self, documents=documents, answers=answers)


#: A file or folder, a Document, several of either, or what `read_labelled` made of them.
Corpus = StrPath | Document | Iterable[StrPath | Document] | Labelled


def amount(sentences: int, answers: int) -> str:
    """Such as "58 sentences and 1 answer"."""
    counts = {"sentence": sentences, "answer": answers}
    return " and ".join(f"{n:,} {name}{'s' * (n != 1)}" for name, n in counts.items() if n)


def excerpt(document: Document, first: int, last: int) -> Document:
    """The sentences from `first` up to, but not including, `last`."""
    ends = document.ends[first:last]
    start = document.ends[first - 1] if first else 0
    text = document.text[start : ends[-1]]
    text = text.lstrip() if first else text
    return Document(text, tuple(end - ends[-1] + len(text) for end in ends))


def as_items(source: Corpus) -> list[StrPath | Document]:
    """The paths and Documents of a corpus, as a list."""
    single = isinstance(source, str | os.PathLike | Document) or not isinstance(source, Iterable)
    items = [source] if single else list(source)  # type: ignore[arg-type]
    for item in items:
        if not isinstance(item, str | os.PathLike | Document):
            raise TypeError(f"a corpus is paths or Documents, not {type(item).__name__}")
    return items  # type: ignore[return-value]


def read_labelled(source: Corpus, *, spaced: bool = True) -> Labelled:
    """Read files in any of the corpus formats, review files, and folders of them."""
    if isinstance(source, Labelled):
        return source
    labelled = Labelled()
    for item in as_items(source):
        if isinstance(item, Document):
            cleaned = Document.from_cuts(item.text, item.ends)
            labelled.documents += [cleaned] if cleaned.ends else []
            continue
        if not os.path.exists(item) and _is_text(str(item)):
            raise CorpusError("a corpus is paths or Documents; for text, use Document.join")
        labelled.sources.append(Path(item))
        files = corpus_files(item, EXTENSIONS)
        if any(extension(file) != review.EXTENSION for file in files):
            labelled.documents += corpus.read_documents(item, spaced=spaced)
        for file in files:
            _read_extras(file, labelled)
    if not labelled.documents and not labelled.answers:
        problem = "it holds no sentences"
        if labelled.unanswered:
            problem = "no question is answered yet: replace the ? in each [?] by y or n"
        raise CorpusError(problem if labelled.sources else "the corpus is empty", labelled.name)
    return labelled


def _is_text(name: str) -> bool:
    """Whether what names no file is more like a sentence than a path."""
    return "\n" in name or len(name) > 255 or (" " in name and ends_with_mark(name))


def _read_extras(file: Path, labelled: Labelled) -> None:
    """Add what documents do not hold: the answers of a review file, or a treebank's tags."""
    if extension(file) == review.EXTENSION:
        answers, unanswered = review.parse_review(read_text(file), file)
        labelled.answers += answers
        labelled.unanswered += unanswered
    elif extension(file) == ".conllu":
        text = read_text(file)
        texts = [sentence.text for sentence in conllu_sentences(text, file) if sentence.tokens]
        try:
            labelled.tags.update(zip(texts, parse_tagged_conllu(text, source=file), strict=True))
        except CorpusError:  # it has just been read without error, so it only lacks tags
            return
