"""`spacy-sbd abbreviations`: propose abbreviations from unlabelled text."""

import argparse
from pathlib import Path

from ..files import write_bytes
from ..lexicon.abbreviations import collect
from ..splitter import Splitter
from .flags import Subparsers, add_encoding_flag, at_least
from .reading import refuse_fields
from .writing import STDOUT


def add_parser(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "abbreviations",
        help="propose abbreviations from unlabelled text",
        description="List the words that are followed by a period more often than chance allows, "
        "in the format that --abbreviations reads.",
    )
    add = parser.add_argument
    add("files", nargs="+", help="text files or documents, or folders of text files")
    add("-o", "--output", default=STDOUT, metavar="FILE", help="a new file to write")
    known = parser.add_mutually_exclusive_group().add_argument
    known("-l", "--lang", metavar="CODE", help="leave out what this model knows (default: en)")
    known("-m", "--model", metavar="FOLDER", help="leave out what this trained model knows")
    known("--all", action="store_true", help="leave nothing out")
    add("--min-count", type=at_least(1), default=2, metavar="N", help="fewest periods (default: 2)")
    add_encoding_flag(parser)


def run(args: argparse.Namespace) -> int:
    """Print or save the proposals."""
    from ..training.abbreviations import format_proposals, propose_abbreviations
    from ..training.raw import read_blocks

    refuse_fields(args.files)
    if args.output != STDOUT and Path(args.output).exists():
        raise ValueError(f"{args.output} exists and may hold your edits: choose another name")
    splitter = Splitter(args.lang or "en", model=args.model)
    model = splitter.model
    texts = (
        block.text for block in read_blocks(args.files, args.encoding, progress=True, model=model)
    )
    known = {*model.describer.abbreviations, *collect(splitter.options.abbreviations)}
    proposals = propose_abbreviations(
        texts, () if args.all else known, args.min_count, model.starters
    )
    if args.output == STDOUT:
        print(format_proposals(proposals), end="")
    else:
        write_bytes(Path(args.output), format_proposals(proposals).encode())
        print(f"Abbreviations proposed in {args.output}: {len(proposals):,}")
    return 0
