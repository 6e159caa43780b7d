"""`spacy-sbd split`: its flags, and the formats that they choose."""

import argparse
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from ..errors import InputError
from ..files import extension
from . import flags, reading, writing
from .formats import FORMATS, Formatter, Result
from .job import READERS, Job

#: The progress bar appears after this many seconds.
PROGRESS_DELAY = 1.0
#: The formats that the names of files stand for. Any other name is "text".
_INPUT_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl"}
_OUTPUT_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".conllu": "conllu", ".spacy": "docbin"}


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "split",
        help="split text into sentences",
        description="Split files or standard input into a sentence a line, into JSON Lines "
        "with offsets and probabilities, or into a corpus to correct and train on.",
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="may end in .gz (default: -, standard input)")
    add("-o", "--output", default=writing.STDOUT, metavar="FILE", help="write to this file")
    add(
        "-f",
        "--format",
        type=str.lower,
        choices=FORMATS,
        help="of the output (default: as its extension says, else jsonl for JSON Lines, else text)",
    )
    add(
        "--input-format",
        type=str.lower,
        choices=tuple(READERS),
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
        help="split in up to N processes; 0 for one a core (default: 1)",
    )
    add("--keep-going", action="store_true", help="name each bad file or line, and go on")
    add("--no-progress", action="store_true", help="show no progress bar")
    flags.add_splitter_flags(parser)


def run(args: argparse.Namespace) -> int:
    """Split every input."""
    names = args.files or [reading.STDIN]
    formats = _input_formats(args, names)
    usual = "jsonl" if "jsonl" in formats else "text"
    formatter = Formatter(
        flags.make_splitter(args),
        format=args.format or _OUTPUT_FORMATS.get(extension(args.output), usual),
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
        job = Job(formatter, output)
        if (processes := _processes(args.processes)) > 1:
            from . import workers

            job.workers = stack.enter_context(workers.start(formatter, processes))
        for name, form in zip(names, formats, strict=True):
            try:
                READERS[form](job, reading.read_pieces(name, args.encoding, progress), name)
            except InputError as error:
                job.drain()
                job.emit(Result(problems=(str(error),)))
        job.finish()
    return int(job.failed)


def _input_formats(args: argparse.Namespace, names: list[str]) -> list[str]:
    if args.field is not None and args.input_format not in (None, "jsonl"):
        raise ValueError(
            f"--field is for JSON Lines input, not for --input-format {args.input_format}"
        )
    if args.input_format or args.field is not None:
        return [args.input_format or "jsonl"] * len(names)
    formats = [_INPUT_FORMATS.get(extension(name), "text") for name in names]
    kinds = {form == "jsonl": name for name, form in zip(names, formats, strict=True)}
    if len(kinds) > 1:
        raise ValueError(
            f"{kinds[True]} is JSON Lines, but {reading.title(kinds[False])} seems to be text: "
            "split them apart, or give --input-format"
        )
    return formats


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


def _processes(asked: int) -> int:
    """More processes than cores only cost memory, and Windows can wait for no more than 61."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min(asked or cores, max(cores, 2), 61 if os.name == "nt" else sys.maxsize)


@contextmanager
def _progress_bar(size: int | None) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    with tqdm(total=size, unit="B", unit_scale=True, delay=PROGRESS_DELAY, leave=False) as bar:
        yield bar.update
