"""`spacy-sbd train`: adapt a model to labelled text, or to a new language."""

import argparse
import json

from ..options import TRAINED_MODES
from .flags import Subparsers, add_abbreviations_flag, at_least, read_abbreviations
from .messages import report


def add_parser(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "train",
        help="adapt a model to your own text or language",
        description="Adapt a model to labelled text, and report its scores before and after.",
    )
    add = parser.add_argument
    add(
        "corpus",
        nargs="+",
        help="files or folders: .txt with a sentence a line, .conllu, .jsonl, .spacy or .review",
    )
    add("-o", "--output", required=True, metavar="FOLDER", help="where to save the model")
    add("-l", "--lang", metavar="CODE", help="the language (default: that of --base, or en)")
    add("-m", "--base", "--model", metavar="CODE|FOLDER", help="the model to start from")
    add(
        "--mode",
        type=str.lower,
        choices=TRAINED_MODES,
        default="punctuated",
        help="the kind of text to train for (default: punctuated)",
    )
    add("--lexicon", metavar="FILE", help="a lexicon to use in place of the starting model's")
    add_abbreviations_flag(parser)
    add("--settings", metavar="FILE", help="a language.json (default: guessed for a new language)")
    add(
        "--dev",
        action="append",
        metavar="CORPUS",
        help="labelled text to score on (default: a fifth of the corpus, in a trial run)",
    )
    add("--from-scratch", action="store_true", help="start from random weights")
    add("--epochs", type=at_least(1), metavar="N", help="passes over the corpus (default: by size)")
    add("--seed", type=at_least(0), default=0, metavar="N", help="the random seed (default: 0)")
    add("--pipeline", action="store_true", help="save a spaCy pipeline, not a bare model")
    add("--json", action="store_true", help="print the report as JSON")


def run(args: argparse.Namespace) -> int:
    """Train, and print the report."""
    from ..training.adapt import train

    result = train(
        args.corpus,
        args.output,
        lang=args.lang,
        base=args.base,
        mode=args.mode,
        lexicon=args.lexicon,
        abbreviations=read_abbreviations(args.abbreviations),
        settings=args.settings,
        dev=args.dev,
        from_scratch=args.from_scratch,
        epochs=args.epochs,
        seed=args.seed,
        pipeline=args.pipeline,
    )
    as_json = json.dumps(result.as_dict(), indent=2, ensure_ascii=False)
    print(as_json if args.json else result.summary(), flush=True)
    for warning in result.warnings:
        report("warning", warning)
    return 0
