"""CoNLL-U, parsed once for both of its uses: sentence ends and tagged words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ...core.schema.marks import UNSPACED_SET
from .document import CorpusError, Document, cut_into_documents
from .files import numbered_lines

_BREAK = re.compile(r"#\s*new(doc|par)(?:[\s_]+id)?\s*(?:=\s*(.*))?", re.IGNORECASE)
_TEXT = re.compile(r"#\s*text\s*=(.*)", re.IGNORECASE)
_ID = re.compile(r"([1-9][0-9]{0,8}|0(?=\.))(?:([-.])([0-9]{1,9}))?")
_UNSPACED = re.compile(f"[{UNSPACED_SET}]")
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|.)")
#: What a backslash and a letter stand for in `SpacesAfter`.
SPACE_ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n"}
_SAMPLE = 20  # sentences that show a treebank's habit


class Token(NamedTuple):
    """A surface token. A multiword token has the tags of its first part."""

    form: str
    upos: str
    xpos: str
    feats: str
    space_after: str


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
    breaks: list[str] = []  # those after a `# text`: its own if words follow, or else the next's
    for number, line in numbered_lines(lines):
        if not line:
            continue
        # A sentence is closed by the start of the next, so stray blank lines do no harm.
        if line.startswith("#"):
            if sentence.tokens or (sentence.text and _TEXT.match(line)):
                yield _finish(sentence)
                sentence, last_word, last_part = Sentence(), 0, 0
                _read_breaks(breaks, sentence)
            if match := _TEXT.match(line):
                sentence.text = match[1].strip()
            else:
                breaks.append(line)
            if not sentence.text:
                _read_breaks(breaks, sentence)
            continue
        _read_breaks(breaks, sentence)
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
        token = Token(form, upos, xpos, feats, _space_after(misc))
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
    """Read documents, with the whitespace that the file records, and a blank line at `# newpar`."""
    return conllu_documents(conllu_sentences(lines, source), spaced=spaced, exact=True)


def conllu_documents(
    sentences: Iterable[Sentence], *, spaced: bool = True, exact: bool = False
) -> list[Document]:
    """Join sentences into documents: by a space or, if `exact`, by what follows each last token.

    They go 40 to a document where there is no `# newdoc`, or one before every sentence.
    """
    sentences = list(sentences)
    space = " " if spaced else ""
    gaps = _gaps(sentences, space) if exact else [space] * len(sentences)
    runs: list[list[tuple[str, str]]] = [[]]
    for sentence, gap in zip(sentences, ["", *gaps], strict=False):
        if sentence.document is not None:
            runs.append([])
            gap = space
        is_short = sentence.new_paragraph and gap.count("\n") < 2
        runs[-1].append(("\n\n" if is_short else gap, sentence.text))
    if all(len(run) <= 1 for run in runs):
        runs = [[piece for run in runs for piece in run]]
    documents = [*cut_into_documents(runs[0]), *map(Document.from_pieces, runs[1:])]
    return [document for document in documents if document.ends]


def _gaps(sentences: list[Sentence], space: str) -> list[str]:
    """What follows each sentence.

    A treebank that was made a sentence at a time may record no space, or a line break, after most
    of them. That says nothing of the text, and would give every boundary away, so it is ignored.
    """
    gaps = [each.tokens[-1].space_after if each.tokens else " " for each in sentences]
    inner = [
        gap
        for gap, (sentence, following) in zip(gaps, pairwise(sentences), strict=False)
        if following.document is None
        and not following.new_paragraph
        and not _UNSPACED.search(sentence.text)
    ]
    habits = [gap for gap in ("", "\n", "\r\n") if inner.count(gap) > max(len(inner) / 2, _SAMPLE)]
    return [space if gap == " " or gap in habits else gap for gap in gaps]


def _space_after(misc: str) -> str:
    if "Space" not in misc:
        return " "
    fields = dict(item.strip().partition("=")[::2] for item in misc.split("|"))
    text = _ESCAPE.sub(_unescape, fields.get("SpacesAfter", ""))
    return "".join(filter(str.isspace, text)) or " " * (fields.get("SpaceAfter") != "No")


def _unescape(match: re.Match[str]) -> str:
    return SPACE_ESCAPES.get(match[1], "") if len(match[1]) == 1 else chr(int(match[1][1:], 16))


def _read_breaks(comments: list[str], sentence: Sentence) -> None:
    """Give a sentence the breaks among these comments, and clear them."""
    for match in filter(None, map(_BREAK.fullmatch, comments)):
        if match[1].lower() == "doc":
            sentence.document = match[2] or ""
        else:
            sentence.new_paragraph = True
    comments.clear()


def _finish(sentence: Sentence) -> Sentence:
    """Take the text from the tokens if there is none, or if only they record its whitespace."""
    if not sentence.text or any(t.space_after not in ("", " ") for t in sentence.tokens[:-1]):
        rebuilt = "".join(token.form + token.space_after for token in sentence.tokens).strip()
        if sentence.text.split() in ([], rebuilt.split()):
            sentence.text = rebuilt
    return sentence
