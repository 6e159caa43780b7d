"""Rebuild the bundled models from their pinned sources: `python -m recipes.bundle`.

The languages other than English share a network, so naming one of them rebuilds them all. The
networks for transcripts are kept: they have their own recipe, `python -m recipes.unpunctuated`.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora import datasets, layouts
from corpora.sources import SourceError, Sources
from recipes import cards
from recipes.english import build as english_recipe
from recipes.gaps import build as gaps
from recipes.kinds import build as kinds
from recipes.languages import models
from spacy_sbd import bundled
from spacy_sbd.model import PUNCTUATED, Model
from spacy_sbd.training.punctuated.gaps import without_gaps
from spacy_sbd.transcripts import UNPUNCTUATED

CODES = sorted(["en", bundled.GENERAL, *models.CODES])
#: Lexicons and networks from nothing; continued training on more kinds of text; ends with no mark.
STAGES = ("base", "kinds", "gaps")


def base(sources: Sources, wanted: Sequence[str], seed: int) -> Iterator[Model]:
    """English if it is wanted, and then all the other models if any is."""
    english = bundled.read("en")
    if "en" in wanted:
        if missing := layouts.missing_programs():
            raise SourceError(f"The English recipe needs the programs {', '.join(missing)}.")
        english = english_recipe.build(sources, seed)
        yield english
    if set(wanted) - {"en"}:
        yield from models.build(sources, english, seed)


def _with_words(model: Model) -> Model:
    """With the bundled network for transcripts, if its language has one."""
    old = bundled.read(model.language.code) if model.language.code in bundled.languages() else model
    if UNPUNCTUATED not in old.files or UNPUNCTUATED in model.files:
        return model
    card = {"unpunctuated": old.card["unpunctuated"]}
    return model.replace({UNPUNCTUATED: old.files[UNPUNCTUATED]}, card=card)


def finished(sources: Sources, model: Model) -> Model:
    """The model with a manifest that fits its files, and the scores that it has now."""
    model = Model.create(model.files, config=model.config, card=model.card)
    if model.language.code == "en":
        scores = cards.scores(sources, model, "punctuated", datasets.ENGLISH)
    else:
        scores = models.scores(sources, model)
    return model.replace({}, card={"punctuated": {**model.card["punctuated"], "scores": scores}})


def build(sources: Sources, wanted: Sequence[str], seed: int, first: str = "base") -> list[Model]:
    """The stages from the `first` on. A later one starts from the bundled models."""
    stages = STAGES[STAGES.index(first) :]
    if "base" in stages:
        found = list(map(_with_words, base(sources, wanted, seed)))
    else:
        others = bool(set(wanted) - {"en"})
        found = [bundled.read(c) for c in CODES if (c in wanted if c == "en" else others)]
    found = list(map(without_gaps, found))
    if "kinds" in stages:
        found = list(kinds.build(sources, found, seed))
    found = [finished(sources, model) for model in gaps.build(sources, found, seed)]
    return sorted(found, key=lambda model: model.language.code != bundled.GENERAL)


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m recipes.bundle", description=__doc__)
    add = parser.add_argument
    add("--mirror", help="a folder with the sources; the extracts among them cannot be downloaded")
    add("--lang", nargs="*", type=str.lower, help="en, or any other code; by default both")
    add("--output", type=Path, default=bundled.DATA, help="where the languages' folders go")
    add("--from", dest="first", choices=STAGES, default="base", help="the stage to start at")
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
        for model in build(sources, wanted, args.seed, args.first):
            models.write(model, args.output)
            print(model.language.code, model.card["punctuated"]["scores"], flush=True)
            if args.compare and model.language.code != "en":
                other = model.replace({PUNCTUATED: bundled.read("en").files[PUNCTUATED]})
                print("  with the English network:", models.scores(sources, other), flush=True)
    except (SourceError, ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
