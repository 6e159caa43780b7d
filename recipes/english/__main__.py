"""Rebuild the English lexicon, and the network for punctuated English."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from corpora import layouts
from corpora.sources import SourceError, Sources
from recipes.english.build import build
from spacy_sbd.bundled import DATA
from spacy_sbd.model.saving import write_files


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m recipes.english", description=__doc__)
    add = parser.add_argument
    add("--mirror", required=True, help="a folder with the sources, the raw text among them")
    add("--cache", default="downloads", help="where labelled text, lexicons and layouts are kept")
    add("--output", type=Path, help="the model's folder; by default the bundled one")
    add("--seed", type=int, default=0)
    add("--without-priors", action="store_true", help="hide parts of speech from the network")
    args = parser.parse_args(argv)
    if args.without_priors and not args.output:
        parser.error("--without-priors is for a comparison: give it an --output")
    if missing := layouts.missing_programs():
        parser.exit(1, f"Laying out text needs the programs {', '.join(missing)}.\n")
    try:
        model = build(Sources(args.mirror, args.cache), args.seed, not args.without_priors)
        write_files(model.files, args.output or DATA / "en")
    except (SourceError, ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")
    for name, score in model.card["punctuated"]["scores"].items():
        print(f"{name}\t{score:.2f}")


if __name__ == "__main__":
    main()
