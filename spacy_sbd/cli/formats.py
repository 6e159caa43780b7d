"""What `split` and `chunk` write for a text, a document, or lines of JSON."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ..cutting.chunker import Piece
from ..cutting.chunks import Budget
from ..documents.chunks import chunk_document, plain_chunks
from ..documents.cues import write_subtitles
from ..documents.sentences import Divided, divide
from ..errors import InputError
from ..options import Options
from ..splitter import Splitter
from ..stream import Sentence
from .reading import title
from .sections import Reader, Seams, Section

if TYPE_CHECKING:
    from ..training.corpus import Document

#: The formats of the output: those written a sentence at a time, and a whole document at a time.
LINE_FORMATS, CORPUS_FORMATS = ("text", "jsonl"), ("marked", "conllu", "docbin")
SUBTITLE_FORMATS = ("srt", "vtt")
FORMATS = LINE_FORMATS + CORPUS_FORMATS + SUBTITLE_FORMATS

_quote = json.JSONEncoder(ensure_ascii=False).encode
# Numbers are copied as they were written, so their values are not needed, however long.
_parse = json.JSONDecoder(parse_int=float).decode
_JSON_TYPES = {type(None): "null", bool: "true or false", float: "a number", list: "a list"}


class Result(NamedTuple):
    """Some output, and what was wrong with the input for it."""

    output: str = ""
    problems: tuple[str, ...] = ()
    documents: tuple[tuple[str, "Document"], ...] = ()  #: for a corpus format, with their names
    seams: Seams | None = None  #: of a section


def one_line(text: str) -> str:
    """A text with a space for each line break and the whitespace around it."""
    lines = text.splitlines()
    return lines[0] if len(lines) == 1 else " ".join(filter(None, map(str.strip, lines)))


def _lines(texts: Iterable[str]) -> str:
    return "".join([one_line(text) + "\n" for text in texts])


def _members(sentence: Sentence, shift: int = 0) -> str:
    text, start, end, probability = sentence
    return (
        f'"text": {_quote(text)}, "start": {start + shift}, "end": {end + shift}, '
        f'"probability": {round(probability, 6)}'
    )


@dataclass(frozen=True)
class Formatter:
    """Splits input and gives the output for it. Each worker process has a copy."""

    splitter: Splitter
    format: str
    field: str
    output_field: str
    keep_going: bool
    budget: Budget | None = None  #: for chunks in place of sentences
    restore: bool = False
    furniture: bool = False
    lang_field: str | None = None
    default_lang: str | None = None  #: for a record that names none

    @property
    def streams(self) -> bool:
        """Whether plain text can be written before all of it is read."""
        return self.format in LINE_FORMATS and self.budget is None

    def sentences(self, sentences: Iterable[Sentence], name: str, shift: int = 0) -> str:
        """A line for each sentence of a file, whose offsets count from `shift`."""
        if self.format == "text":
            return _lines(sentence.text for sentence in sentences)
        file = _quote(name)
        return "".join([f'{{{_members(each, shift)}, "file": {file}}}\n' for each in sentences])

    def chunks(self, pieces: Iterable[Piece], name: str) -> str:
        """A line for each chunk of a plain file."""
        return "".join([_quote(c._asdict() | {"file": name}) + "\n" for c in plain_chunks(pieces)])

    def section(self, section: Section, name: str) -> Result:
        """The output for a section of a plain file, if its seams hold."""
        sentences, seams = Reader(self.splitter, section.start).read(section)
        return Result(self.sentences(sentences, name, section.start), seams=seams)

    def whole(self, text: str, name: str, format: str) -> Result:
        """The output for all of a file."""
        try:
            if self.format in CORPUS_FORMATS:
                return Result(documents=self._documents(text, name, format))
            if self.format in SUBTITLE_FORMATS:
                sentences = self.splitter.sentences(text, format, restore=self.restore)
                return Result(write_subtitles(sentences, self.format))
            items = self._items(text, format)
        except InputError as error:
            return Result(problems=(f"{title(name)}: {error}",))
        if self.format == "text":
            return Result(_lines(item["text"] for item in items))
        return Result("".join([_quote(item | {"file": name}) + "\n" for item in items]))

    def _divide(self, text: str, format: str) -> Divided:
        splitter = self.splitter
        return divide(text, format, splitter.score, splitter.model, splitter.options)

    def _items(self, text: str, format: str) -> list[dict[str, Any]]:
        """The fields of each sentence or chunk of a document."""
        splitter = self.splitter
        if self.budget is None:
            found = splitter.sentences(text, format, restore=self.restore, furniture=self.furniture)
            return [sentence._asdict() for sentence in found]
        document = self._divide(text, format)
        chunks = chunk_document(document, self.budget, splitter.model, splitter.score)
        return [chunk._asdict() for chunk in chunks]

    def _documents(self, text: str, name: str, format: str) -> tuple[tuple[str, "Document"], ...]:
        """A whole text, or a document's clean text, for a corpus. A blank one is left out."""
        from ..training.corpus import Document

        if format == "text":
            spans = self.splitter.spans(text)
        else:
            document = self._divide(text, format)
            text, spans = document.prose.text, document.spans
        return ((name, Document(text, tuple(end for _, end in spans))),) if spans else ()

    def records(self, lines: str, name: str, first: int, format: str) -> Result:
        """The output for lines of JSON, the first of which has this number."""
        output, problems = [], []
        documents: list[tuple[str, Document]] = []
        for number, line in enumerate(lines.split("\n"), first):
            # Files that were joined with `cat` have a byte order mark at the start of each.
            if not (line := line.lstrip("\ufeff").strip()):
                continue
            try:
                record = _parsed(line)
                text, formatter = self._text_of(record), self._for_language_of(record)
                if self.format in CORPUS_FORMATS:
                    documents += formatter._documents(text, f"{name}:{number}", format)
                else:
                    output.append(formatter._record(line, text, format))
            except ValueError as error:
                problems.append(f"{title(name)}, line {number}: {error}")
                if not self.keep_going:
                    break
        return Result("".join(output), tuple(problems), tuple(documents))

    def _record(self, line: str, text: str, format: str) -> str:
        """The line itself with one more field, so that no other field changes in any way."""
        if format == "text" and self.streams:
            sentences = self.splitter.stream().advance(text, final=True)
            if self.format == "text":
                return _lines(sentence.text for sentence in sentences)
            items = [f"{{{_members(sentence)}}}" for sentence in sentences]
        elif self.format == "text":
            return _lines(item["text"] for item in self._items(text, format))
        else:
            items = list(map(_quote, self._items(text, format)))
        return f"{line[:-1]}, {_quote(self.output_field)}: [{', '.join(items)}]}}\n"

    def _for_language_of(self, record: dict[str, Any]) -> "Formatter":
        if self.lang_field is None:
            return self
        if (lang := record.get(self.lang_field)) in (None, ""):
            if self.default_lang is None:
                problem = f"there is no language in the field {_quote(self.lang_field)}"
                raise ValueError(f"{problem}; name one for such records with --lang")
            return self
        lang = _string(record, self.lang_field)
        return replace(self, splitter=_splitter_for(lang, self.splitter.options))

    def _text_of(self, record: dict[str, Any]) -> str:
        if self.field not in record:
            fields = ", ".join(_quote(name[:40]) for name in list(record)[:10]) or "none"
            raise ValueError(
                f"there is no field {_quote(self.field)}; name the text's field with --field "
                f"(this line has {fields})"
            )
        text = _string(record, self.field)
        if self.format == "jsonl" and self.output_field in record:
            raise ValueError(
                f"there is already a field {_quote(self.output_field)}; "
                "name another for the result with --output-field"
            )
        return text


def _parsed(line: str) -> dict[str, Any]:
    try:
        record = _parse(line)
    except json.JSONDecodeError as error:
        problem = f"not valid JSON: {error.msg} (column {error.colno})"
        raise ValueError(f"{problem}; each line must be one whole object") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise ValueError("expected a JSON object on each line")
    return record


def _string(record: dict[str, Any], field: str) -> str:
    if not isinstance(value := record[field], str):
        found = _JSON_TYPES.get(type(value), "an object")
        raise ValueError(f"the field {_quote(field)} is {found}, not a string")
    return value


@lru_cache(maxsize=256)
def _splitter_for(lang: str, options: Options) -> Splitter:
    return Splitter(lang, **vars(options))
