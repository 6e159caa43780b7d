"""One run of `split` or `chunk`: how each input is read, and where the results go."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from ..cutting.chunker import Chunker
from ..cutting.chunks import Budget
from ..errors import InputError
from . import reading
from .formats import Formatter, Result
from .messages import report
from .sections import Joiner, Section, sections

if TYPE_CHECKING:
    from ..training.corpus import Document
    from .workers import Workers

#: The characters in one job of a worker process.
JOB_SIZE = 1 << 18


class Input(NamedTuple):
    """A file to read."""

    name: str
    format: str  #: of its text, or of the text in each of its records
    has_records: bool  #: whether it is JSON Lines


class Job:
    """Writes results in the order of the input, and knows whether anything went wrong."""

    def __init__(self, formatter: Formatter, output: TextIO) -> None:
        if formatter.format == "docbin" and output.isatty():
            raise ValueError("a DocBin is not text: name a file for it, as in -o corpus.spacy")
        self.formatter, self.output = formatter, output
        self.workers: Workers | None = None
        self.failed = False
        self._documents: list[Document] = []  # for a DocBin, which is written at the end
        self._written = 0  # documents

    def read(self, source: Input, encoding: str, progress: reading.Progress) -> None:
        """Split one input."""
        name, format, has_records = source
        pieces = reading.read_pieces(name, encoding, progress)
        if has_records:
            _read_records(self, pieces, name, format)
        elif format == "text" and self.formatter.streams:
            _read_text(self, pieces, name)
        elif format == "text" and self.formatter.budget:
            _chunk_text(self, pieces, name, self.formatter.budget)
        elif format == "text":
            self.run(Formatter.whole, "".join(pieces), name, format)
        else:
            text = reading.read_document(name, format, encoding, progress)
            self.run(Formatter.whole, text, name, format)

    def run(self, method: Callable[..., Result], *arguments: Any) -> None:
        """Call a method of the Formatter, in a worker if there is one, and emit its result."""
        if self.workers is None:
            self.emit(method(self.formatter, *arguments))
        else:
            self.workers.submit(self.emit, method, *arguments)

    def drain(self) -> None:
        """Emit the results of all that the workers were given."""
        if self.workers is not None:
            self.workers.drain()

    def emit(self, result: Result) -> None:
        """Write a result at once, so that a slow pipe's sentences are not held up."""
        problems = [*self._write_documents(result.documents), *result.problems]
        self.output.write(result.output)
        self.output.flush()
        for problem in problems:
            if not self.formatter.keep_going:
                raise ValueError(problem)
            self.failed = True
            report("error", problem)

    def finish(self) -> None:
        """Write whatever is still due."""
        self.drain()
        if self.formatter.format == "docbin":
            from ..training.corpus.writers import docbin_bytes

            self.output.buffer.write(docbin_bytes(self._documents, self.formatter.splitter.lang))

    def _write_documents(self, documents: tuple[tuple[str, "Document"], ...]) -> Iterator[str]:
        """Write documents of a corpus, and yield what is wrong with those that the format lacks."""
        for name, document in documents:
            from ..training.corpus import writers

            try:
                if self.formatter.format == "docbin":
                    self._documents.append(document)
                elif self.formatter.format == "conllu":
                    self.output.write(writers.conllu_text(document, name))
                else:
                    text = writers.marked_text(document)
                    self.output.write(writers.DOCUMENT_BREAK * bool(self._written) + text)
                self._written += 1
            except InputError as error:
                yield f"{reading.title(name)}: {error}"


def _read_text(job: Job, pieces: Iterator[str], name: str) -> None:
    """Plain text, in constant memory."""
    formatter = job.formatter
    if job.workers is None:
        stream = formatter.splitter.stream()
        for piece in pieces:
            job.emit(Result(formatter.sentences(stream.advance(piece), name)))
        job.emit(Result(formatter.sentences(stream.advance("", final=True), name)))
    else:
        _share_text(job, job.workers, pieces, name)


def _chunk_text(job: Job, pieces: Iterator[str], name: str, budget: Budget) -> None:
    """Plain text, in constant memory. A worker gets a file that is no more than one job."""
    head = ""
    while job.workers and len(head) < JOB_SIZE:
        if (piece := next(pieces, None)) is None:
            return job.run(Formatter.whole, head, name, "text")
        head += piece
    job.drain()
    formatter, splitter = job.formatter, job.formatter.splitter
    chunker = Chunker(splitter.stream(), budget, splitter.model, splitter.score)
    for piece in chain([head], pieces):
        job.emit(Result(formatter.chunks(chunker.advance(piece), name)))
    job.emit(Result(formatter.chunks(chunker.advance("", final=True), name)))


def _share_text(job: Job, workers: "Workers", pieces: Iterator[str], name: str) -> None:
    joiner = Joiner(job.formatter.splitter)

    def take(section: Section, result: Result) -> None:
        if redone := joiner.redo(section, result.seams):
            sentences, shift = redone
            result = Result(job.formatter.sentences(sentences, name, shift))
        job.emit(result)

    for section in sections(pieces, JOB_SIZE):
        if section.is_whole:
            workers.submit(partial(take, section), Formatter.section, section, name)
        else:
            workers.drain()
            take(section, Result())


def _read_records(job: Job, pieces: Iterator[str], name: str, format: str) -> None:
    """JSON Lines."""
    for number, lines in reading.line_batches(pieces, JOB_SIZE if job.workers else 0):
        if lines == reading.PAUSE:
            job.drain()
        else:
            job.run(Formatter.records, lines, name, number, format)
