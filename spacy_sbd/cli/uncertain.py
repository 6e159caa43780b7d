"""`spacy-sbd uncertain`: export the least certain candidates for a person to decide."""

import argparse

from ..splitter import Splitter
from . import flags, reading


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "uncertain",
        help="export the least certain candidates for review",
        description="Write the candidates that the model is least sure of to a file. Answer them "
        "in any editor, and give the file to `spacy-sbd train`.",
    )
    add = parser.add_argument
    add("files", nargs="+", help="text files or documents, or folders of text files")
    add("-o", "--output", required=True, metavar="FILE.review", help="a new file to write")
    add(
        "-n",
        "--count",
        type=flags.at_least(1),
        default=100,
        metavar="N",
        help="of questions (default: 100)",
    )
    which = parser.add_mutually_exclusive_group().add_argument
    which("-l", "--lang", metavar="CODE", help="the language of the bundled model (default: en)")
    which("-m", "--model", metavar="FOLDER", help="a trained model, or a saved pipeline with one")
    flags.add_abbreviations_flag(parser)
    flags.add_encoding_flag(parser)


def run(args: argparse.Namespace) -> int:
    """Write the review file."""
    from ..training.corpus.review import check_review_path, write_review
    from ..training.questions import least_certain
    from ..training.raw import read_blocks

    reading.refuse_fields(args.files)
    check_review_path(args.output)
    splitter = Splitter(
        args.lang or "en",
        "punctuated",
        abbreviations=flags.read_abbreviations(args.abbreviations),  # type: ignore[arg-type]
        model=args.model or None,
    )
    blocks = read_blocks(args.files, args.encoding, progress=True, model=splitter.model)
    questions = least_certain(splitter, blocks, args.count)
    if not questions:
        raise ValueError("there is nothing to ask: the text has no candidate inside a paragraph")
    write_review(questions, args.output)
    print(f"Questions written to {args.output}: {len(questions):,}. Answer each [?] with y or n.")
    return 0
