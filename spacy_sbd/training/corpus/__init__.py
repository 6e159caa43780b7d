"""Read and write corpora with sentence ends. docs/formats.md describes the formats.

Each `parse_*` function takes a string or an iterable of lines; `source` names it in errors.
"""

import json
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path

from ...files import StrPath, extension, read_bytes, read_text, write_bytes
from .conllu import parse_conllu
from .document import (
    END_SIGN,
    CorpusError,
    Document,
    cut_into_documents,
    document_from_doc,
    ends_with_mark,
)
from .files import corpus_files, corpus_format, numbered_lines
from .jsonl import parse_jsonl

EXTENSIONS = (".txt", ".conllu", ".jsonl", ".spacy")


def read_documents(path: StrPath, *, spaced: bool = True) -> list[Document]:
    """Read a corpus file, or all those in a folder and below it. The extension names the format.

    Pass `spaced=False` for a script that puts no space between sentences.
    """
    documents = [doc for file in corpus_files(path, EXTENSIONS) for doc in _read_file(file, spaced)]
    if not documents:
        raise CorpusError("it holds no sentences", path)
    return documents


def _read_file(path: Path, spaced: bool) -> list[Document]:
    kind = corpus_format(path)
    if kind == ".spacy":
        return parse_docbin(read_bytes(path), source=path)
    text = read_text(path)
    if kind == ".conllu":
        return parse_conllu(text, spaced=spaced, source=path)
    if kind == ".jsonl":
        return parse_jsonl(text, source=path)
    if END_SIGN in text:
        return parse_marked(text, source=path)
    return parse_lines(text, spaced=spaced)


def parse_lines(lines: str | Iterable[str], *, spaced: bool = True) -> list[Document]:
    """Read a sentence a line, with a blank line between documents.

    A line with no end mark, such as a heading, keeps its line break. In a file that has blank
    lines after every sentence, only a wider gap starts a document.
    """
    filled = [(number, line) for number, line in numbered_lines(lines) if line]
    step = min((b[0] - a[0] for a, b in pairwise(filled)), default=1)
    space = " " if spaced else ""
    runs = [[("", line)] for _, line in filled[:1]]
    for (before, previous), (number, line) in pairwise(filled):
        if number - before > step:
            runs.append([])
        runs[-1].append((space if ends_with_mark(previous) else "\n", line))
    return [document for run in runs for document in cut_into_documents(run)]


def parse_marked(lines: str | Iterable[str], *, source: object = "<text>") -> list[Document]:
    """Read text in its own layout, with `‖` after every sentence and `===` between documents."""
    blocks: list[list[tuple[int, str]]] = [[]]
    for number, line in numbered_lines(lines):
        if line == "===":
            blocks.append([])
        elif line or blocks[-1]:
            blocks[-1].append((number, line))
    documents = []
    for block in filter(None, blocks):
        *pieces, rest = "\n".join(line for _, line in block).split(END_SIGN)
        if rest.strip():
            last = max(number for number, line in block if line)
            raise CorpusError(
                f"a document ends without {END_SIGN}. A file that contains this sign is read "
                "as marked text, which needs it after every sentence",
                source,
                last,
            )
        documents.append(Document.from_cuts("".join(pieces), accumulate(map(len, pieces))))
    return [document for document in documents if document.ends]


def parse_docbin(data: bytes, *, source: object = "<bytes>") -> list[Document]:
    """Read a serialized DocBin whose Docs have sentence starts or a parse."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        docs = list(DocBin().from_bytes(data).get_docs(Vocab()))
    except Exception as error:  # zlib, msgpack, NumPy and spaCy each have their own
        raise CorpusError(f"not a DocBin that spaCy can read: {error}", source) from error
    for number, doc in enumerate(docs, 1):
        if len(doc) > 1 and not doc.has_annotation("SENT_START"):
            raise CorpusError(f"Doc {number} has no sentence boundaries set", source)
    return [document for document in map(document_from_doc, docs) if document.ends]


def write_documents(documents: Iterable[Document], path: StrPath) -> None:
    """Write JSON Lines with spans, packed if the name ends in `.gz`. The file is replaced whole."""
    path = Path(path)
    if extension(path) != ".jsonl":
        raise CorpusError("documents are written as JSON Lines: use .jsonl or .jsonl.gz", path)
    records = (
        {"text": d.text, "spans": [{"start": start, "end": end} for start, end in d.spans()]}
        for d in documents
    )
    text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    # A lone surrogate has no UTF-8 form, and its backslash form is also its JSON escape.
    write_bytes(path, text.encode("utf-8", "backslashreplace"))
