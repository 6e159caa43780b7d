"""The flags that several commands share."""

import argparse
import codecs
from collections.abc import Callable
from dataclasses import fields
from typing import TypeAlias

from ..lexicon.abbreviation_lists import read_argument
from ..options import LINE_BREAKS, MODES, Options
from ..splitter import Splitter

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_splitter_flags(parser: argparse.ArgumentParser) -> None:
    """Add the options of `Splitter`, under the same names. `make_splitter` reads them."""
    group = parser.add_argument_group("how to split")
    add = group.add_argument
    add("-l", "--lang", metavar="CODE", help="the language of the bundled model (default: en)")
    add("-m", "--model", metavar="FOLDER", help="a trained model, or a pipeline with its options")
    add("--mode", type=str.lower, choices=MODES, help="the kind of text (default: auto)")
    add("--t0", metavar="P", help="a probability below this is no boundary (default: 0.5)")
    add("--t1", metavar="P", help="a probability from this up is a boundary (default: 0.5)")
    add_abbreviations_flag(group)
    add("--keep-quotes", action=argparse.BooleanOptionalAction, help="never cut inside a quotation")
    add("--keep-brackets", action=argparse.BooleanOptionalAction, help="never cut inside brackets")
    add(
        "--line-breaks",
        type=str.lower,
        choices=LINE_BREAKS,
        help="whether a single line break ends a sentence (default: auto)",
    )
    add("--max-length", metavar="N", help="cut sentences of more than N characters")
    add("--marks", metavar="CHARACTERS", help="more characters that end a sentence, such as ';'")


def make_splitter(args: argparse.Namespace) -> Splitter:
    """The splitter that the flags of `add_splitter_flags` ask for."""
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    given["abbreviations"] = args.abbreviations and read_abbreviations(args.abbreviations)
    options = {name: value for name, value in given.items() if value is not None}
    if args.model is None:
        return Splitter("en" if args.lang is None else args.lang, **options)
    if args.lang is not None:
        raise ValueError("give --lang or --model, not both: a model has its own language")
    return Splitter.load(args.model, **options)


def add_abbreviations_flag(parser: argparse._ActionsContainer) -> None:
    """Add `--abbreviations`. `read_abbreviations` reads its value."""
    parser.add_argument(
        "--abbreviations",
        action="append",
        metavar="LIST|FILE",
        help="more abbreviations, with commas or in a text, CSV or JSON file; may be repeated",
    )


def read_abbreviations(values: list[str] | None) -> list[tuple[str, str]]:
    """The (entry, class) pairs of `--abbreviations`: each value is a file or a list."""
    return [pair for value in values or () for pair in read_argument(value)]


def add_encoding_flag(parser: argparse.ArgumentParser) -> None:
    """Add `--encoding`, whose value is ready for `open`."""
    parser.add_argument(
        "--encoding",
        type=_encoding,
        default="utf-8",
        metavar="NAME",
        help="the encoding of the input (default: as its byte order mark says, or UTF-8)",
    )


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        problem = f"{name!r} is not a text encoding such as utf-8, utf-16, cp1252 or latin-1"
        raise argparse.ArgumentTypeError(problem) from None
    known = codecs.lookup(name).name
    return "utf-8-sig" if known == "utf-8" else known


def at_least(least: int) -> Callable[[str], int]:
    """The `type` of a flag that counts something."""

    def convert(value: str) -> int:
        if not value.isdecimal() or int(value) < least:
            problem = f"must be a whole number of at least {least}, not {value!r}"
            raise argparse.ArgumentTypeError(problem)
        return int(value)

    return convert
