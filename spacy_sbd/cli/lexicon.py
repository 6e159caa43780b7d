"""`spacy-sbd lexicon`: build or extend a lexicon."""

import argparse

from ..files import UTF8
from .flags import Subparsers, add_encoding_flag, at_least
from .reading import refuse_fields


def add_parser(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "lexicon",
        help="build or extend a lexicon",
        description="Count the parts of speech of words, for `spacy-sbd train --lexicon`.",
    )
    add = parser.add_argument
    add("files", nargs="+", help="CoNLL-U or word/TAG text, or raw text with --tagger; or folders")
    add("-o", "--output", required=True, metavar="FILE.npz", help="where to save the lexicon")
    add("--extend", metavar="CODE|FOLDER|FILE", help="add to a model's lexicon, or to a saved one")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--tagset",
        type=str.lower,
        choices=("penn", "brown", "ud"),
        default="penn",
        help="the tags of word/TAG text (default: penn)",
    )
    source.add_argument("--tagger", metavar="NAME", help="a spaCy pipeline that tags raw text")
    add("--min-count", type=at_least(1), default=1, metavar="N", help="leave out rarer words")
    add("--unspaced", action="store_true", help="count characters, for Chinese or Japanese")
    add_encoding_flag(parser)


def run(args: argparse.Namespace) -> int:
    """Build the lexicon and save it."""
    from ..training.lexicons import build_lexicon, check_lexicon_path, save_lexicon

    if args.tagger is None and args.encoding != UTF8:
        raise ValueError("--encoding is for raw text, with --tagger: tagged files must be UTF-8")
    refuse_fields(args.files)
    check_lexicon_path(args.output)
    lexicon = build_lexicon(
        args.files,
        tagset=args.tagset,
        tagger=args.tagger,
        extend=args.extend,
        spaced=False if args.unspaced else None,
        min_count=args.min_count,
        encoding=args.encoding,
    )
    save_lexicon(lexicon, args.output)
    print(f"Saved a lexicon of {len(lexicon):,} words to {args.output}")
    return 0
