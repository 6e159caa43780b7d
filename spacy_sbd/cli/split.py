"""`spacy-sbd split`: text or JSON Lines to sentences, in constant memory."""

import argparse
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TextIO

from ..filenames import extension
from . import flags, reading, writing
from .formats import Formatter, Result
from .messages import report
from .sections import sections

if TYPE_CHECKING:
    from .workers import Workers

#: The characters in one job of a worker process.
JOB_SIZE = 1 << 18
#: The progress bar appears after this many seconds.
PROGRESS_DELAY = 1.0
_FORMATS = ("text", "jsonl")
_JSONL_EXTENSIONS = (".jsonl", ".ndjson")


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "split",
        help="split text into sentences",
        description="Split files or standard input into a sentence a line, or into JSON Lines "
        "with offsets and probabilities.",
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="may end in .gz (default: -, standard input)")
    add("-o", "--output", default=writing.STDOUT, metavar="FILE", help="write to this file")
    add(
        "-f",
        "--format",
        type=str.lower,
        choices=_FORMATS,
        help="of the output (default: jsonl for JSON Lines input or a .jsonl output, else text)",
    )
    add(
        "--input-format",
        type=str.lower,
        choices=_FORMATS,
        help="default: jsonl with --field or for .jsonl and .ndjson files, else text",
    )
    add("--field", metavar="NAME", help="read JSON Lines with the text here (default: text)")
    add(
        "--output-field",
        default="sentences",
        metavar="NAME",
        help="the field that is added to each record (default: sentences)",
    )
    flags.add_encoding_flag(parser)
    add(
        "-j",
        "--processes",
        type=flags.at_least(0),
        default=1,
        metavar="N",
        help="split in N processes, or in one a core for 0 (default: 1)",
    )
    add("--keep-going", action="store_true", help="name each bad file or line, and go on")
    add("--no-progress", action="store_true", help="show no progress bar")
    flags.add_splitter_flags(parser)


def run(args: argparse.Namespace) -> int:
    """Split every input."""
    names = args.files or [reading.STDIN]
    records = _reads_records(args, names)
    jsonl = records or extension(args.output) in _JSONL_EXTENSIONS
    formatter = Formatter(
        flags.make_splitter(args),
        jsonl=args.format == "jsonl" if args.format else jsonl,
        field="text" if args.field is None else args.field,
        output_field=args.output_field,
        keep_going=args.keep_going,
    )
    size = _total_size(names, args.keep_going)
    writing.refuse_overwriting(args.output, names)
    with ExitStack() as stack:
        output = stack.enter_context(writing.open_output(args.output))
        shown = not args.no_progress and sys.stderr.isatty() and not output.isatty()
        progress = stack.enter_context(_progress_bar(size)) if shown else lambda size: None
        job = _Job(formatter, output)
        if (processes := args.processes or _cores()) > 1:
            from . import workers

            job.workers = stack.enter_context(workers.start(formatter, processes, job.emit))
        for name in names:
            pieces = reading.read_pieces(name, args.encoding, progress)
            try:
                (job.split_records if records else job.split_text)(pieces, name)
            except reading.InputError as error:
                job.emit(Result("", (str(error),)))
    return int(job.failed)


def _reads_records(args: argparse.Namespace, names: list[str]) -> bool:
    if args.field is not None and args.input_format == "text":
        raise ValueError("--field is for JSON Lines input, not for --input-format text")
    if args.input_format or args.field is not None:
        return args.input_format != "text"
    kinds = {extension(name) in _JSONL_EXTENSIONS: name for name in names}
    if len(kinds) > 1:
        raise ValueError(
            f"{kinds[True]} is JSON Lines, but {reading.title(kinds[False])} seems to be text: "
            "split them apart, or give --input-format"
        )
    return True in kinds


def _total_size(names: list[str], keep_going: bool) -> int | None:
    """The bytes to be read, if that is known. A missing file is found before any work is done."""
    sizes = []
    for name in names:
        try:
            found = reading.status(name)
            sizes.append(found.st_size if found and stat.S_ISREG(found.st_mode) else -1)
        except OSError:
            if not keep_going:
                raise
    return None if -1 in sizes else sum(sizes)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress_bar(size: int | None) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    with tqdm(total=size, unit="B", unit_scale=True, delay=PROGRESS_DELAY, leave=False) as bar:
        yield bar.update


class _Job:
    """One run of the command: where its results go, and whether anything went wrong."""

    def __init__(self, formatter: Formatter, output: TextIO) -> None:
        self.formatter, self.output = formatter, output
        self.workers: Workers | None = None
        self.failed = False

    def emit(self, result: Result) -> None:
        """Write a result at once, so that a slow pipe's sentences are not held up."""
        self.output.write(result.output)
        self.output.flush()
        for problem in result.problems:
            if not self.formatter.keep_going:
                raise ValueError(problem)
            self.failed = True
            report("error", problem)

    def split_text(self, pieces: Iterator[str], name: str) -> None:
        """Split a plain file. Workers get whole sections; the rest is streamed here."""
        formatter, stream = self.formatter, self.formatter.splitter.stream()
        if self.workers is None or formatter.splitter.model.system != "default":
            for piece in pieces:  # the papers' systems read across the ends of paragraphs
                self.emit(Result(formatter.sentences(stream.advance(piece), name)))
            self.emit(Result(formatter.sentences(stream.advance("", final=True), name)))
            return
        for part in sections(pieces, JOB_SIZE):
            if part.opens and part.closes:
                self.workers.submit(Formatter.section, part.text, name, part.start)
            else:
                sentences = stream.advance(part.text, final=part.closes)
                self.workers.drain()
                self.emit(Result(formatter.sentences(sentences, name, part.start)))

    def split_records(self, pieces: Iterator[str], name: str) -> None:
        """Split a file of JSON Lines."""
        for number, lines in reading.line_batches(pieces, JOB_SIZE if self.workers else 0):
            if self.workers is None:
                self.emit(self.formatter.records(lines, name, number))
            elif lines == reading.PAUSE:
                self.workers.drain()
            else:
                self.workers.submit(Formatter.records, lines, name, number)
