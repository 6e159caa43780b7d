"""JSON Lines: texts with spans, and both forms that `spacy-sbd split` writes, also corrected."""

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from .document import CorpusError, Document, ends_with_mark
from .files import numbered_lines


class _Line(NamedTuple):
    """A sentence on a line of its own. It has no span if its text was edited."""

    text: str
    span: tuple[int, int] | None
    file: object


def parse_jsonl(
    lines: str | Iterable[str], *, source: object = "<text>", allow_overlap: bool = False
) -> list[Document]:
    """Read a document a line, with `text` and `spans` or `sentences`, or a sentence a line."""
    documents: list[Document] = []
    run: list[_Line] = []
    for number, line in numbered_lines(lines):
        if not line:
            continue
        try:
            record = json.loads(line)
            fields = record if isinstance(record, dict) else {}
            if _is_sentence(fields, bool(run)):
                run.append(_sentence(fields, run[-1].file if run else None))
            else:
                documents += [*_join(run), _document(fields, allow_overlap)]
                run = []
        except json.JSONDecodeError as error:
            problem = f"not valid JSON: {error.msg} (column {error.colno})"
            raise CorpusError(problem, source, number) from error
        except (ValueError, RecursionError) as error:
            raise CorpusError(str(error), source, number) from error
    return [document for document in (*documents, *_join(run)) if document.ends]


def _is_sentence(fields: dict[str, Any], follows_one: bool) -> bool:
    """Among `split`'s sentences, a line that the user added needs only its text."""
    if not isinstance(fields.get("text"), str) or "spans" in fields or _listed(fields) is not None:
        return False
    return follows_one or all(_is_whole(fields.get(name)) for name in ("start", "end"))


def _sentence(fields: dict[str, Any], file: object) -> _Line:
    text, start, end = fields["text"], fields.get("start", ""), fields.get("end", "")
    fits = _is_whole(start) and _is_whole(end) and end - start == len(text)
    return _Line(text, (start, end) if fits else None, fields.get("file", file))


def _join(lines: list[_Line]) -> Iterator[Document]:
    """A document for each file. The offsets show how wide a gap was, but not what it held."""
    gaps = [b.span[0] - a.span[1] if a.span and b.span else 1 for a, b in pairwise(lines)]
    # Where most gaps are two wide, they are a typist's two spaces or Windows line ends.
    widest = 2 if gaps.count(2) > max(gaps.count(1) + gaps.count(0), 3) else 1
    is_punctuated = 3 * sum(ends_with_mark(line.text) for line in lines) > len(lines)
    pieces = [("", line.text) for line in lines[:1]]
    for (before, line), gap in zip(pairwise(lines), gaps, strict=True):
        if line.file != before.file or (gap < 0 and line.span and line.span[0] == 0):
            yield Document.from_pieces(pieces)
            pieces = []
        is_heading = (
            gap
            and not ends_with_mark(before.text)
            and (is_punctuated or not line.text[:1].isalnum())
        )
        space = "\n\n" if gap > widest else "\n" if is_heading else " " * (gap != 0)
        pieces.append((space, line.text))
    yield Document.from_pieces(pieces)


def _listed(fields: dict[str, Any]) -> list[Any] | None:
    """The sentences that `split` added to a record, under its own name or the user's."""
    if isinstance(fields.get("sentences"), list):
        return fields["sentences"]
    for value in reversed(fields.values()):
        first = value[0] if isinstance(value, list) and value else None
        if isinstance(first, dict) and {"text", "start", "end", "probability"} <= first.keys():
            return value
    return None


def _document(fields: dict[str, Any], allow_overlap: bool) -> Document:
    text, items = fields.get("text"), fields.get("spans")
    if (listed := _listed(fields)) is not None and not isinstance(items, list):
        return _from_sentences(fields, listed)
    if isinstance(text, str) and isinstance(items, list):
        return _from_spans(text, items, allow_overlap)
    if isinstance(text, str) and not text.strip() and [] in fields.values():
        return Document(text, ())
    raise ValueError(
        'expected an object with a string "text" and a list "spans", or a line that '
        "`spacy-sbd split` wrote"
    )


def _from_sentences(fields: dict[str, Any], items: list[Any]) -> Document:
    """Each item has a text, offsets or both. A user may have corrected only one of the two."""
    texts: list[Any] = [item.get("text") if isinstance(item, dict) else item for item in items]
    has_texts = all(isinstance(each, str) for each in texts)
    strings = [value for value in fields.values() if isinstance(value, str)]
    whole = _solid("".join(texts)) if has_texts else None
    text = next((each for each in strings if _solid(each) == whole), None)
    by_texts = None if text is None else _cut_after(text, texts)
    if text is None:
        text = (
            fields["text"] if isinstance(fields.get("text"), str) else max(["", *strings], key=len)
        )
    try:
        by_offsets = _from_spans(text, items, False)
    except ValueError:
        if by_texts is None:
            if has_texts and not any(isinstance(item, dict) and "end" in item for item in items):
                raise ValueError("the sentences do not add up to the text") from None
            raise
        return by_texts
    covered = _solid("".join(text[slice(*_span(item, len(text)))] for item in items))
    if by_texts is None or by_texts == by_offsets:
        return by_offsets
    if covered == _solid(text):
        raise ValueError(
            "the texts of the sentences and their offsets give different boundaries: correct "
            'both, or remove either "text" or "start" and "end" from each sentence'
        )
    return by_texts


def _solid(text: str) -> str:
    return "".join(text.split())


def _cut_after(text: str, sentences: list[Any]) -> Document:
    ends = [0, *(at for at, char in enumerate(text, 1) if not char.isspace())]
    return Document.from_cuts(text, (ends[n] for n in accumulate(map(len, map(_solid, sentences)))))


def _from_spans(text: str, items: list[Any], allow_overlap: bool) -> Document:
    spans = sorted(_span(item, len(text)) for item in items)
    spans = [(start, end) for start, end in spans if text[start:end].strip()]
    if text.strip() and not spans:
        raise ValueError('"spans" marks no sentence in the text')
    for first, second in pairwise(spans):
        if not allow_overlap and text[second[0] : first[1]].strip():
            raise ValueError(f"the spans {list(first)} and {list(second)} overlap")
    return Document.from_spans(text, spans)


def _span(item: object, length: int) -> tuple[int, int]:
    pair = [item.get("start"), item.get("end")] if isinstance(item, dict) else item
    if not isinstance(pair, list) or len(pair) != 2 or not all(map(_is_whole, pair)):
        raise ValueError(
            'a span must be [start, end] or {"start": ..., "end": ...} with whole numbers, '
            f"not {json.dumps(item)[:60]}"
        )
    if not 0 <= pair[0] <= pair[1] <= length:
        raise ValueError(f"the span {pair} is not within the text's {length} characters")
    return int(pair[0]), int(pair[1])


def _is_whole(number: object) -> bool:
    """Accept 3.0 as well as 3, since data frames write offsets so."""
    return type(number) is int or (isinstance(number, float) and number.is_integer())
