"""A text with its true sentence ends: what training and scoring work on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...core.schema.marks import CLOSING_BRACKETS, CLOSING_QUOTES, MARKS
from ...errors import InputError

if TYPE_CHECKING:
    from spacy.tokens import Doc

#: Quotes, brackets and emphasis that may stand between a mark and the end of its sentence.
CLOSERS = CLOSING_QUOTES + CLOSING_BRACKETS + "*_"
#: What follows every sentence in marked text.
END_SIGN = "‖"
#: A run of sentences with no document breaks is cut into documents of this length.
SENTENCES_PER_DOCUMENT = 40
#: A corpus file cannot be read. The message names the file and, if known, the line.
CorpusError = InputError


@dataclass(frozen=True)
class Document:
    """A text and, for every sentence, the offset after its last non-space character."""

    text: str
    ends: tuple[int, ...]

    def spans(self) -> list[tuple[int, int]]:
        """Return the start and end of each sentence, without the whitespace around it."""
        return [
            (end - len(self.text[start:end].lstrip()), end)
            for start, end in zip((0, *self.ends), self.ends, strict=False)
        ]

    def sentences(self) -> list[str]:
        """Return the sentences, stripped."""
        return [self.text[start:end] for start, end in self.spans()]

    @classmethod
    def join(cls, sentences: Iterable[str], separator: str = " ") -> Document:
        """Join sentences into one text. They are stripped, and blank ones are dropped."""
        return cls.from_pieces((separator, sentence) for sentence in sentences)

    @classmethod
    def from_pieces(cls, pieces: Iterable[tuple[str, str]]) -> Document:
        """Join (separator before, sentence) pairs. The first separator is left out."""
        parts: list[str] = []
        ends: list[int] = []
        for separator, sentence in pieces:
            if sentence := sentence.strip():
                parts.append(separator + sentence if parts else sentence)
                ends.append((ends[-1] if ends else 0) + len(parts[-1]))
        return cls("".join(parts), tuple(ends))

    @classmethod
    def from_cuts(cls, text: str, cuts: Iterable[int]) -> Document:
        """Cut a text at offsets that may be unordered, repeated or inside whitespace."""
        ends = []
        start = 0
        for cut in sorted({*cuts, len(text)}):
            if cut > start:
                if length := len(text[start:cut].rstrip()):
                    ends.append(start + length)
                start = cut
        return cls(text, tuple(ends))

    @classmethod
    def from_spans(cls, text: str, spans: Iterable[tuple[int, int]]) -> Document:
        """Cut a text at the ends of character spans, which may overlap or leave gaps.

        Text that no span covers is a sentence of its own, unless it is only symbols on the
        line of the next sentence, such as a bullet.
        """
        cuts = []
        covered = 0
        for start, end in sorted(spans):
            if not text[start:end].strip():
                continue
            if re.search(r"[^\W_]|\S[^\S\n]*\n", text[covered:start]):
                cuts.append(start)
            cuts.append(end)
            covered = max(covered, end)
        return cls.from_cuts(text, cuts)


def ends_with_mark(sentence: str) -> bool:
    """Tell whether a sentence ends in a mark, which closing quotes and brackets may follow."""
    return sentence.rstrip().rstrip(CLOSERS + " \u00a0\u202f").endswith(tuple(MARKS))


def cut_into_documents(pieces: Sequence[tuple[str, str]]) -> list[Document]:
    """Make documents of 40 sentences from (separator before, sentence) pairs."""
    return [
        Document.from_pieces(pieces[start : start + SENTENCES_PER_DOCUMENT])
        for start in range(0, len(pieces), SENTENCES_PER_DOCUMENT)
    ]


def document_from_doc(doc: Doc) -> Document:
    """Take the text and sentence starts of a spaCy Doc. Unset tokens start no sentence."""
    return Document.from_cuts(doc.text, (token.idx for token in doc if token.is_sent_start))
