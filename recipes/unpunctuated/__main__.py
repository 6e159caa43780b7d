"""Build the bundled models' parts for unpunctuated text: `python -m recipes.unpunctuated`.

A run that has ended trains nothing more: it only puts its networks into the models again.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from corpora.sources import SourceError, Sources
from recipes.unpunctuated.install import install
from recipes.unpunctuated.languages.text import BUNDLED, SHARES
from recipes.unpunctuated.plan import Plan
from spacy_sbd import bundled
from spacy_sbd.errors import ModelError


def build(
    sources: Sources, wanted: Sequence[str], plan: Plan, work: Path
) -> Iterator[tuple[str, bytes]]:
    """The content of `unpunctuated.npz` for each language that is wanted."""
    plan.claim(work)
    if "en" in wanted:
        from recipes.unpunctuated.build import train as english

        yield "en", english(sources, bundled.load("en").lexicon, plan, work)
    if others := [code for code in wanted if code != "en"]:
        from recipes.unpunctuated.languages.build import train

        yield from train(sources, others, plan, work)


def main(arguments: list[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m recipes.unpunctuated", description=__doc__)
    add = parser.add_argument
    add("--mirror", help="a folder with the sources")
    add("--lang", nargs="+", choices=["en", *SHARES], default=["en", *BUNDLED])
    add("--output", type=Path, default=bundled.DATA, help="where the languages' folders go")
    add("--work", type=Path, default=Path("build/unpunctuated"), help="a folder for checkpoints")
    for name, default in Plan._field_defaults.items():
        shown = "no limit" if default == math.inf else default
        add(f"--{name.replace('_', '-')}", type=type(default), default=default, help=f"{shown}")
    args = parser.parse_args(arguments)
    if not (find_spec("torch") and find_spec("transformers")):
        parser.exit(1, "This recipe needs PyTorch: pip install '.[teacher]'\n")
    plan = Plan(*(getattr(args, name) for name in Plan._fields))
    try:
        sources = Sources(args.mirror)
        for code, content in build(sources, args.lang, plan, args.work):
            print(code, install(sources, code, content, args.output), flush=True)
    except (SourceError, ModelError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
