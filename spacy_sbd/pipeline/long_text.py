"""Run a text that is longer than `nlp.max_length` through a pipeline."""

from collections.abc import Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..options import whole_number
from ..splitter import Splitter
from .component import splitter_of

#: spaCy's parser and entity recognizer need about 1 GB of memory for a piece of this size.
DEFAULT_CHARS = 100_000
#: The most characters that a language's tokenizer takes. Sudachi's limit is 49,149 bytes of UTF-8.
_TOKENIZER_CHARS = {"ja": 49_149 // 4}


def pipe_long_text(
    nlp: Language,
    text: str,
    max_chars: int | None = None,
    *,
    splitter: Splitter | None = None,
    batch_size: int = 1,
    **settings: Any,
) -> Iterator[tuple[Doc, int]]:
    """Yield a Doc for each piece of a text, with the piece's offset. The pieces join to the text.

    Pieces end where sentences do, at a heading or paragraph if possible. Only a sentence or a
    run of whitespace that is itself longer than a piece is cut.

    Args:
        max_chars: The most characters in a piece: by default 100,000, or `nlp.max_length` if less.
            A Japanese piece is also short enough for Sudachi.
        splitter: Finds the sentences: by default the pipeline's `prior_pos_sbd`, or else the
            bundled model for its language.
        settings: Passed to `nlp.pipe`, as `batch_size` is.
    """
    default = min(DEFAULT_CHARS, nlp.max_length)
    limit = whole_number("max_chars", default if max_chars is None else max_chars)
    if limit > nlp.max_length:
        raise ValueError(f"max_chars ({limit}) must not exceed nlp.max_length ({nlp.max_length})")
    limit = min(limit, _TOKENIZER_CHARS.get(nlp.lang or "", limit))
    splitter = splitter or splitter_of(nlp)
    pieces = _pieces(text, splitter.chunks(text, limit), limit)
    return nlp.pipe(pieces, as_tuples=True, batch_size=batch_size, **settings)


def _pieces(text: str, chunks: list[tuple[int, int]], limit: int) -> Iterator[tuple[str, int]]:
    """Widen chunks to cover the whitespace too: after a chunk if there is room, else before."""
    start = 0
    stops = [*(first for first, _ in chunks), len(text)][1:] or [len(text)]
    for (first, last), stop in zip(chunks or [(len(text), len(text))], stops, strict=True):
        while last - start > limit:
            end = min(start + limit, first)
            yield text[start:end], start
            start = end
        if start < (end := min(stop, start + limit)):
            yield text[start:end], start
        start = end
    for at in range(start, len(text), limit):
        yield text[at : at + limit], at
