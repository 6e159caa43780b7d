"""`spacy-sbd chunk`: runs of whole sentences under a limit, as JSON Lines."""

import argparse

from ..cutting.chunks import DEFAULT_CHARS, Budget
from . import flags, split


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "chunk",
        help="cut documents into chunks for retrieval",
        description="Cut text, Markdown, HTML, PDF or subtitles into runs of whole sentences. "
        "Each is a line of JSON with its clean text, offsets, headings, pages and times.",
    )
    parser.add_argument(
        "--max-chars",
        type=flags.at_least(1),
        default=DEFAULT_CHARS,
        metavar="N",
        help=f"the most characters in a chunk (default: {DEFAULT_CHARS})",
    )
    parser.add_argument(
        "--overlap",
        type=flags.at_least(0),
        default=0,
        metavar="N",
        help="repeat whole sentences of the last chunk, up to N characters (default: 0)",
    )
    split.add_job_flags(parser, "chunks")


def run(args: argparse.Namespace) -> int:
    """Chunk every input."""
    budget = Budget(args.max_chars, None, None, args.overlap)
    return split.run_job(args, split.inputs_of(args), format="jsonl", budget=budget)
