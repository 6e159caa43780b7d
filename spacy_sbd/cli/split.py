"""`spacy-sbd split`: its flags, the formats that they choose, and the run that `chunk` shares."""

import argparse
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .. import documents
from ..errors import InputError
from ..files import extension
from . import flags, reading, writing
from .formats import CORPUS_FORMATS, FORMATS, LINE_FORMATS, SUBTITLE_FORMATS, Formatter, Result
from .job import Input, Job

#: The progress bar appears after this many seconds.
PROGRESS_DELAY = 1.0
#: The formats that the names of output files stand for.
_OUTPUT_FORMATS = {
    **dict.fromkeys(reading.RECORDS, "jsonl"),
    **{".conllu": "conllu", ".spacy": "docbin", ".srt": "srt", ".vtt": "vtt"},
}


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "split",
        help="split text into sentences",
        description="Split text, HTML, PDF, subtitles or Markdown into a sentence a line, into "
        "JSON Lines with offsets, into subtitles, or into a corpus to correct and train on.",
    )
    parser.add_argument(
        "-f",
        "--format",
        type=str.lower,
        choices=FORMATS,
        help="of the output (default: as its extension says, else jsonl for JSON Lines, else text)",
    )
    parser.add_argument(
        "--restore", action="store_true", help="give unpunctuated subtitles marks and capitals"
    )
    parser.add_argument(
        "--furniture",
        action="store_true",
        help="also write what a document's reader leaves out, such as navigation and running heads",
    )
    add_job_flags(parser, "sentences")


def add_job_flags(parser: argparse.ArgumentParser, output_field: str) -> None:
    """Add the flags that `inputs_of` and `run_job` read, and those of the splitter."""
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="may end in .gz (default: -, standard input)")
    add("-o", "--output", default=writing.STDOUT, metavar="FILE", help="write to this file")
    add(
        "--input-format",
        type=str.lower,
        choices=(*documents.FORMATS, "jsonl"),
        help="of the files, or of the text in JSON Lines (default: as the extension says)",
    )
    add("--field", metavar="NAME", help="read JSON Lines with the text here (default: text)")
    add(
        "--lang-field",
        metavar="NAME",
        help="read JSON Lines with each record's language here; --lang is for those without one",
    )
    add(
        "--output-field",
        default=output_field,
        metavar="NAME",
        help=f"the field that is added to each record (default: {output_field})",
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
    add(
        "--keep-going",
        action="store_true",
        help="name each bad file or line, go on, and exit with 1",
    )
    add("--no-progress", action="store_true", help="show no progress bar")
    flags.add_splitter_flags(parser)


def run(args: argparse.Namespace) -> int:
    """Split every input."""
    inputs = inputs_of(args)
    format = _output_format(args, inputs)
    return run_job(args, inputs, format=format, restore=args.restore, furniture=args.furniture)


def run_job(args: argparse.Namespace, inputs: list[Input], **settings: Any) -> int:
    """Write what a Formatter with these settings makes of every input. Returns the exit status."""
    if args.lang_field is not None and args.model is not None:
        raise ValueError("give --lang-field or --model, not both: a model has its own language")
    formatter = Formatter(
        flags.make_splitter(args),
        field="text" if args.field is None else args.field,
        output_field=args.output_field,
        keep_going=args.keep_going,
        lang_field=args.lang_field,
        default_lang=args.lang,
        **settings,
    )
    names = [source.name for source in inputs]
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
        for source in inputs:
            try:
                job.read(source, args.encoding, progress)
            except InputError as error:
                job.drain()
                job.emit(Result(problems=(str(error),)))
        job.finish()
    return int(job.failed)


def inputs_of(args: argparse.Namespace) -> list[Input]:
    """The inputs with their formats."""
    asked = args.input_format
    names_fields = args.field is not None or args.lang_field is not None
    if names_fields and asked == "text":
        flag = "--lang-field" if args.field is None else "--field"
        raise ValueError(f"{flag} is for JSON Lines input, not for --input-format text")
    inputs = []
    for name in args.files or [reading.STDIN]:
        if extension(name) in reading.TABLES and asked is None:
            raise ValueError(
                f"{name} is a table, whose cells would run together: save it as JSON Lines, "
                "or give --input-format text"
            )
        is_named_so = extension(name) in reading.RECORDS and asked != "text"
        if is_named_so or asked == "jsonl" or names_fields:
            inputs.append(Input(name, "text" if asked in (None, "jsonl") else asked, True))
        else:
            inputs.append(Input(name, asked or documents.format_of(name), False))
    kinds = {source.has_records: source.name for source in inputs}
    if len(kinds) > 1:
        raise ValueError(
            f"{kinds[True]} is JSON Lines, but {reading.title(kinds[False])} seems not to be: "
            "split them apart, or give --input-format text or jsonl"
        )
    return inputs


def _output_format(args: argparse.Namespace, inputs: list[Input]) -> str:
    timed = all(source.format == "subtitles" for source in inputs)
    has_records, ending = inputs[0].has_records, extension(args.output)
    if ending in reading.TABLES and args.format is None:
        raise ValueError(f"split writes no {ending} table: name a .jsonl or .txt file")
    format = args.format or _OUTPUT_FORMATS.get(ending, "jsonl" if has_records else "text")
    if format in SUBTITLE_FORMATS and (not timed or has_records or len(inputs) > 1):
        raise ValueError(
            f"{format} output needs the times of one file of subtitles: "
            "name a .srt or .vtt file, or give --input-format subtitles"
        )
    if args.restore and not timed:
        raise ValueError("--restore is for subtitles; for a transcript, use `spacy-sbd restore`")
    if args.restore and format in CORPUS_FORMATS:
        raise ValueError(f"--restore changes the text, which the format {format} keeps as it is")
    if args.furniture and format not in LINE_FORMATS:
        raise ValueError(f"--furniture is for the formats text and jsonl, not {format}")
    if args.lang_field is not None and format == "docbin":
        raise ValueError("a DocBin has one language: give --lang in place of --lang-field")
    return format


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
def _progress_bar(size: int | None) -> Iterator[reading.Progress]:
    from tqdm import tqdm

    with tqdm(total=size, unit="B", unit_scale=True, delay=PROGRESS_DELAY, leave=False) as bar:
        yield bar.update
