"""A `Doc` of a document's clean prose, and the way from its tokens back to the source."""

import re
from bisect import bisect_right
from collections.abc import Collection
from operator import itemgetter

import numpy as np
from spacy.attrs import IDX, IS_SPACE, SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..documents.prose import HEADING, KINDS, LIST_ITEM, PROSE, Block, Prose
from ..documents.sentences import Divided, DocumentSentence, divide
from ..options import one_of
from ..splitter import Splitter
from .component import splitter_of
from .retokenizing import split_tokens

_KEY = "sbd_source"
#: The parts of a `Prose` that lead back to the source.
_MAP = ("text", "runs", "sources", "page_starts", "timed", "voices")
_WORDS = re.compile(r"[^\s\ufeff]+(?: [^\s\ufeff]+)*")


def prose_doc(
    nlp: Language,
    text: str,
    format: str = "text",
    *,
    kinds: Collection[str] = (PROSE, HEADING, LIST_ITEM),
    splitter: Splitter | None = None,
) -> Doc:
    """A tokenized Doc of a document's clean text, with its sentences set. Pass it to `nlp`.

    Args:
        format: As for `Splitter.sentences`.
        kinds: The kinds of sentence to keep.
        splitter: Finds the sentences: by default the pipeline's `prior_pos_sbd`, or else the
            bundled model for its language.
    """
    kept = {one_of("kinds", kind, KINDS) for kind in ([kinds] if isinstance(kinds, str) else kinds)}
    splitter = splitter or splitter_of(nlp)
    document = divide(text, format, splitter.score, splitter.model, splitter.options)
    clean, starts, shifts = _joined(document, kept)
    doc = nlp.make_doc(clean)
    if len(doc):
        if not np.isin(starts, doc.to_array(IDX).view(np.int64)).all():
            split_tokens(doc, starts[1:])
        offsets, spaces = doc.to_array([IDX, IS_SPACE]).T
        solid = np.flatnonzero(spaces == 0)
        firsts = offsets[solid].astype(np.int64).searchsorted(starts)
        marks = np.full(len(doc), -1, np.int64)
        marks[solid[firsts[firsts < len(solid)]]] = marks[0] = 1
        doc.from_array([SENT_START], marks.view(np.uint64))  # type: ignore[arg-type]
    doc.user_data[_KEY] = {
        "length": len(clean),
        "shifts": shifts,
        "blocks": [tuple(block[:4]) for block in document.prose.blocks],
        "map": {name: getattr(document.prose, name) for name in _MAP},
    }
    return doc


def _joined(document: Divided, kinds: set[str]) -> tuple[str, list[int], list[tuple[int, int]]]:
    """The sentences as one text, where each starts, and offsets in that text and in the prose."""
    prose = document.prose.text
    parts: list[str] = []
    starts, shifts, length, last = [], [], 0, 0
    for (start, end), block in zip(document.spans, document.blocks, strict=True):
        matches = _WORDS.finditer(prose, start, end) if block.kind in kinds else ()
        for index, match in enumerate(matches):
            gap = " " if parts else ""
            if parts and not index:
                if prose.count("\n", last, start) > (document.format == "text"):
                    gap = "\n\n"
                elif last == start and not prose[last - 1].isascii():  # a script without spaces
                    gap = ""
            length += len(gap)
            if not index:
                starts.append(length)
            shifts.append((length, match.start()))
            parts += gap, match[0]
            length, last = length + len(match[0]), match.end()
    return "".join(parts), starts, shifts


def source_of(part: Span | Token) -> DocumentSentence:
    """Where a sentence, entity, token or other span of a `prose_doc` stands in the document."""
    doc = part.doc
    stored = doc.user_data.get(_KEY)
    length = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    if stored is None or stored["length"] != length:
        raise ValueError(
            "source_of needs part of a whole Doc that prose_doc made. "
            "A DocBin keeps the map only with store_user_data=True."
        )
    first = part.idx if isinstance(part, Token) else part.start_char
    text, prose = part.text, Prose(**stored["map"])
    if not stored["shifts"]:
        return DocumentSentence("", 0, 0, PROSE, ())

    def place(offset: int) -> int:
        own, other = stored["shifts"][bisect_right(stored["shifts"], offset, key=itemgetter(0)) - 1]
        return min(other + offset - own, len(prose.text))

    size = len(text.strip())
    start = place(first + (len(text) - len(text.lstrip()) if size else 0))
    end = place(first + len(text.rstrip()) - 1) + 1 if size else start
    block = Block(*stored["blocks"][bisect_right(stored["blocks"], start, key=itemgetter(0)) - 1])
    sentence = DocumentSentence(
        text.strip(),
        *prose.source_span(start, end),
        block.kind,
        tuple(block.headings),
        prose.page(start),
        prose.times(start, end),
    )
    return sentence._replace(speaker=prose.speaker(start))
