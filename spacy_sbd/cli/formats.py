"""What `split` writes for a text, or for lines of JSON."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..corpus.document import Document
from ..splitter import Splitter
from ..stream import Sentence
from .reading import title
from .sections import Reader, Seams, Section

#: The formats of the output: those written a sentence at a time, and a whole document at a time.
LINE_FORMATS, CORPUS_FORMATS = ("text", "jsonl"), ("marked", "conllu", "docbin")
FORMATS = LINE_FORMATS + CORPUS_FORMATS

_quote = json.JSONEncoder(ensure_ascii=False).encode
# Numbers are copied as they were written, so their values are not needed, however long.
_parse = json.JSONDecoder(parse_int=float).decode
_JSON_TYPES = {type(None): "null", bool: "true or false", float: "a number", list: "a list"}


class Result(NamedTuple):
    """Some output, and what was wrong with the input for it."""

    output: str = ""
    problems: tuple[str, ...] = ()
    documents: tuple[tuple[str, Document], ...] = ()  #: for a corpus format, with their names
    seams: Seams | None = None  #: of a section


def one_line(text: str) -> str:
    """A text with a space for each line break and the whitespace around it."""
    lines = text.splitlines()
    return lines[0] if len(lines) == 1 else " ".join(filter(None, map(str.strip, lines)))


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

    def sentences(self, sentences: Iterable[Sentence], name: str, shift: int = 0) -> str:
        """A line for each sentence of a file, whose offsets count from `shift`."""
        if self.format == "text":
            return "".join([one_line(sentence.text) + "\n" for sentence in sentences])
        file = _quote(name)
        return "".join([f'{{{_members(each, shift)}, "file": {file}}}\n' for each in sentences])

    def section(self, section: Section, name: str) -> Result:
        """The output for a section of a plain file, if its seams hold."""
        sentences, seams = Reader(self.splitter, section.start).read(section)
        return Result(self.sentences(sentences, name, section.start), seams=seams)

    def document(self, text: str, name: str) -> Result:
        """A whole text as a document of a corpus, unless it is blank."""
        ends = tuple(end for _, end in self.splitter.spans(text))
        return Result(documents=((name, Document(text, ends)),) if ends else ())

    def records(self, lines: str, name: str, first: int) -> Result:
        """The output for lines of JSON, the first of which has this number."""
        output, problems = [], []
        documents: list[tuple[str, Document]] = []
        for number, line in enumerate(lines.split("\n"), first):
            # Files that were joined with `cat` have a byte order mark at the start of each.
            if not (line := line.lstrip("\ufeff").strip()):
                continue
            try:
                text = self._text_of(line)
            except ValueError as error:
                problems.append(f"{title(name)}, line {number}: {error}")
                if self.keep_going:
                    continue
                break
            if self.format in CORPUS_FORMATS:
                documents += self.document(text, f"{name}:{number}").documents
            else:
                output.append(self._record(line, self._split(text), name))
        return Result("".join(output), tuple(problems), tuple(documents))

    def _split(self, text: str) -> list[Sentence]:
        return self.splitter.stream().advance(text, final=True)

    def _record(self, line: str, sentences: list[Sentence], name: str) -> str:
        """The line itself with one more field, so that no other field changes in any way."""
        if self.format == "text":
            return self.sentences(sentences, name)
        items = ", ".join([f"{{{_members(sentence)}}}" for sentence in sentences])
        return f"{line[:-1]}, {_quote(self.output_field)}: [{items}]}}\n"

    def _text_of(self, line: str) -> str:
        try:
            record = _parse(line)
        except json.JSONDecodeError as error:
            problem = f"not valid JSON: {error.msg} (column {error.colno})"
            raise ValueError(f"{problem}; each line must be one whole object") from None
        except RecursionError:
            raise ValueError("the JSON is nested too deeply") from None
        if not isinstance(record, dict):
            raise ValueError("expected a JSON object on each line")
        if self.field not in record:
            fields = ", ".join(_quote(name[:40]) for name in list(record)[:10]) or "none"
            raise ValueError(
                f"there is no field {_quote(self.field)}; name the text's field with --field "
                f"(this line has {fields})"
            )
        if not isinstance(text := record[self.field], str):
            found = _JSON_TYPES.get(type(text), "an object")
            raise ValueError(f"the field {_quote(self.field)} is {found}, not a string")
        if self.format == "jsonl" and self.output_field in record:
            raise ValueError(
                f"there is already a field {_quote(self.output_field)}; "
                "name another for the sentences with --output-field"
            )
        return text
