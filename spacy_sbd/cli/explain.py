"""`spacy-sbd explain`: why each candidate was decided as it was."""

import argparse
import json
import os
from contextlib import suppress
from dataclasses import replace

from ..documents import readers
from ..files import extension
from ..model import Model
from . import flags, reading, writing

#: An explanation is held in memory, and is many times as long as its text.
MAX_CHARS = 200_000


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "explain",
        help="show why each candidate is or is not a boundary",
        description="For each candidate, show its probability and label, the priors of the tokens "
        "around it, and which of them weighed most.",
    )
    source = parser.add_mutually_exclusive_group().add_argument
    source("file", nargs="?", metavar="FILE", help="text or a document (default: standard input)")
    source("-t", "--text", help="explain this text")
    form = parser.add_mutually_exclusive_group().add_argument
    form("--html", metavar="FILE", help="write one self-contained page; - for standard output")
    form("--json", action="store_true", help="print JSON Lines, a candidate a line")
    parser.add_argument(
        "--min-probability",
        type=_probability,
        default=0,
        metavar="P",
        help="leave out the candidates below P",
    )
    parser.add_argument(
        "--max-chars",
        type=flags.at_least(1),
        default=MAX_CHARS,
        metavar="N",
        help=f"refuse a longer text (default: {MAX_CHARS})",
    )
    flags.add_encoding_flag(parser)
    flags.add_splitter_flags(parser)


def _probability(value: str) -> float:
    with suppress(ValueError):
        if 0 <= float(value) <= 1:
            return float(value)
    raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, not {value!r}")


def _read(name: str, encoding: str, limit: int, model: Model) -> str:
    """A text, or enough of it to pass the limit. HTML, PDF and subtitles give their clean text."""
    reading.refuse_fields([name])
    if (format := readers.format_of(name)) not in ("text", "markdown"):
        return readers.read(reading.read_document(name, format, encoding), format, model).text
    text = ""
    for piece in reading.read_pieces(name, encoding):
        if len(text := text + piece) > limit:
            break
    return text


def run(args: argparse.Namespace) -> int:
    """Print the explanation, or write the page."""
    splitter = flags.make_splitter(args)
    name, text = args.file or reading.STDIN, args.text
    output = writing.STDOUT if args.html is None else args.html
    if text is None:
        writing.refuse_overwriting(output, [name])
        if args.html and args.file is None and extension(args.html) in (".txt", ".md"):
            raise ValueError(f"--html names the page to write: `explain {output} --html page.html`")
        text = _read(name, args.encoding, args.max_chars, splitter.model)
    if len(text) > args.max_chars:
        raise ValueError(
            f"{reading.title(name) if args.text is None else 'the text'} has more than "
            f"{args.max_chars:,} characters: explain a part of it, or raise --max-chars"
        )
    explanation = splitter.explain(text)
    shown = tuple(each for each in explanation if each.probability >= args.min_probability)
    explanation = replace(explanation, candidates=shown)
    with writing.open_output(output) as file:
        if args.html is not None:
            source = "" if name == reading.STDIN else f" in {os.path.basename(name)}"
            file.write(explanation.to_html(f"Sentence boundaries{source}"))
        elif args.json:
            for candidate in explanation:
                print(json.dumps(candidate.as_dict(), ensure_ascii=False), file=file)
        elif explanation:
            print(explanation, file=file)
    return 0
