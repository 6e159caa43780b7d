"""Rebuild the bundled models from their pinned sources: `python -m recipes.bundle`.

The languages other than English share a network, so naming one of them rebuilds them all. The
network for transcripts is kept: it has a recipe of its own, `python -m recipes.unpunctuated`.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora import layouts
from corpora.sources import SourceError, Sources
from recipes.english import build as english_recipe
from recipes.languages import models
from spacy_sbd import bundled
from spacy_sbd.model import PUNCTUATED, Model

CODES = sorted(["en", bundled.GENERAL, *models.CODES])


def build(sources: Sources, wanted: Sequence[str], seed: int) -> Iterator[Model]:
    """English if it is wanted, and then all the other models if any is."""
    english = bundled.read("en")
    if "en" in wanted:
        if missing := layouts.missing_programs():
            raise SourceError(f"The English recipe needs the programs {', '.join(missing)}.")
        english = english_recipe.build(sources, seed)
        yield english
    if set(wanted) - {"en"}:
        yield from models.build(sources, english, seed)


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m recipes.bundle", description=__doc__)
    add = parser.add_argument
    add("--mirror", help="a folder with the sources; the extracts among them cannot be downloaded")
    add("--lang", nargs="*", type=str.lower, help="en, or any other code; by default both")
    add("--output", type=Path, default=bundled.DATA, help="where the languages' folders go")
    add("--seed", type=int, default=0)
    add("--compare", action="store_true", help="also score each language with the English network")
    args = parser.parse_args(argv)
    if unknown := ", ".join(sorted(set(args.lang or ()) - set(CODES))):
        parser.error(f"no folder in {bundled.DATA} has a language.json for {unknown}")
    try:
        sources, wanted = Sources(args.mirror), args.lang or CODES
        codes = CODES if set(wanted) - {"en"} else wanted
        names = (name for code in codes for name in sources.names(code, "ship"))
        if missing := [name for name in names if not sources.is_available(name)]:
            raise SourceError(
                f"{len(missing)} sources are missing, such as {missing[0]}. The extracts cannot be "
                "downloaded: give --mirror a folder that holds them (see recipes/README.md)."
            )
        for model in build(sources, wanted, args.seed):
            models.write(model, args.output)
            print(model.language.code, model.card["punctuated"]["scores"], flush=True)
            if args.compare and model.language.code != "en":
                other = model.replace({PUNCTUATED: bundled.read("en").files[PUNCTUATED]})
                print("  with the English network:", models.scores(sources, other), flush=True)
    except (SourceError, ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
