"""CoNLL-U, parsed once for both of its uses: sentence ends and tagged words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .document import CorpusError, Document, cut_into_documents
from .files import numbered_lines

_BREAK = re.compile(r"#\s*new(doc|par)(?:[\s_]+id)?\s*(?:=\s*(.*))?", re.IGNORECASE)
_TEXT = re.compile(r"#\s*text\s*=(.*)", re.IGNORECASE)
_ID = re.compile(r"([1-9][0-9]{0,8}|0(?=\.))(?:([-.])([0-9]{1,9}))?")


class Token(NamedTuple):
    """A surface token. A multiword token has the tags of its first part."""

    form: str
    upos: str
    xpos: str
    feats: str
    space_after: bool


@dataclass
class Sentence:
    """A sentence, and the breaks before it. `document` is the id given by `# newdoc`."""

    tokens: list[Token] = field(default_factory=list)
    text: str = ""
    document: str | None = None
    new_paragraph: bool = False


def conllu_sentences(lines: str | Iterable[str], source: object = "<text>") -> Iterator[Sentence]:
    """Yield the sentences of CoNLL-U text. Empty nodes are skipped."""
    sentence = Sentence()
    last_word = last_part = 0
    for number, line in numbered_lines(lines):
        if not line:
            continue
        # A sentence is closed by the start of the next, so stray blank lines do no harm.
        if line.startswith("#"):
            if sentence.tokens or (sentence.text and _starts_sentence(line)):
                yield _finish(sentence)
                sentence, last_word, last_part = Sentence(), 0, 0
            _read_comment(line, sentence)
            continue
        columns = line.split("\t")
        identifier = _ID.fullmatch(columns[0])
        if len(columns) != 10 or not identifier:
            raise CorpusError(
                "expected a word number from 1 and nine more columns, separated by tabs, "
                f"but found {len(columns)} in all, starting with {columns[0][:20]!r}",
                source,
                number,
            )
        word, kind = int(identifier[1]), identifier[2]
        if kind == ".":
            continue
        if word <= last_word:
            yield _finish(sentence)
            sentence, last_word, last_part = Sentence(), 0, 0
        _, form, _, upos, xpos, feats, *_, misc = columns
        if not form.strip():
            raise CorpusError("the word (the second column) is empty", source, number)
        token = Token(form, upos, xpos, feats, "SpaceAfter=No" not in misc)
        if kind == "-":
            sentence.tokens.append(token._replace(upos=""))
            last_part = int(identifier[3])
            continue
        last_word = word
        if word > last_part:
            sentence.tokens.append(token)
        elif not (whole := sentence.tokens[-1]).upos:
            sentence.tokens[-1] = token._replace(form=whole.form, space_after=whole.space_after)
    if sentence.tokens or sentence.text:
        yield _finish(sentence)


def parse_conllu(
    lines: str | Iterable[str], *, spaced: bool = True, source: object = "<text>"
) -> list[Document]:
    """Read documents: `# text` lines joined by a space, with a blank line at `# newpar`."""
    return conllu_documents(conllu_sentences(lines, source), spaced=spaced)


def conllu_documents(sentences: Iterable[Sentence], *, spaced: bool = True) -> list[Document]:
    """Join sentences into documents.

    They go 40 to a document where there is no `# newdoc`, or one before every sentence.
    """
    runs: list[list[tuple[str, str]]] = [[]]
    space = " " if spaced else ""
    for sentence in sentences:
        if sentence.document is not None:
            runs.append([])
        runs[-1].append(("\n\n" if sentence.new_paragraph else space, sentence.text))
    if all(len(run) <= 1 for run in runs):
        runs = [[piece for run in runs for piece in run]]
    documents = [*cut_into_documents(runs[0]), *map(Document.from_pieces, runs[1:])]
    return [document for document in documents if document.ends]


def _starts_sentence(comment: str) -> bool:
    return bool(_TEXT.match(comment) or _BREAK.fullmatch(comment))


def _read_comment(line: str, sentence: Sentence) -> None:
    if match := _TEXT.match(line):
        sentence.text = match[1].strip()
    elif match := _BREAK.fullmatch(line):
        if match[1].lower() == "doc":
            sentence.document = match[2] or ""
        else:
            sentence.new_paragraph = True


def _finish(sentence: Sentence) -> Sentence:
    if not sentence.text:
        sentence.text = "".join(t.form + " " * t.space_after for t in sentence.tokens).strip()
    return sentence
