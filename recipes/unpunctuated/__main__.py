"""Build the English model's part for unpunctuated text: `python -m recipes.unpunctuated`."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from corpora import datasets
from corpora.sources import SourceError, Sources
from recipes import cards
from recipes.unpunctuated.text import PARTS, names
from spacy_sbd import bundled
from spacy_sbd.errors import ModelError
from spacy_sbd.model import Model
from spacy_sbd.model.saving import check_destination
from spacy_sbd.transcripts import UNPUNCTUATED

_EPOCHS = 9


def with_card(sources: Sources, model: Model, content: bytes, teacher: dict[str, str]) -> Model:
    """The model with this part, and with its data and its scores on the test sets in the card."""
    model = model.replace({UNPUNCTUATED: content})
    scores = cards.scores(sources, model, "unpunctuated", datasets.TRANSCRIPTS)
    used = sorted({name for part in PARTS.values() for name in names(sources, part)})
    data = [*cards.credits(sources, used), teacher]
    return model.replace({}, card={"unpunctuated": {"data": data, "scores": scores}})


def main(arguments: list[str] | None = None) -> None:
    """Add the part to the bundled English model, and save that."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise SystemExit("This recipe needs PyTorch: pip install '.[teacher]'")
    from recipes.unpunctuated.build import Plan, train
    from recipes.unpunctuated.teacher import CREDIT

    parser = argparse.ArgumentParser(prog="python -m recipes.unpunctuated", description=__doc__)
    parser.add_argument("--mirror", help="a folder with the sources")
    parser.add_argument("--output", type=Path, default=bundled.DATA / "en", help="a model folder")
    parser.add_argument(
        "--work", type=Path, default=Path("build/unpunctuated"), help="a folder for checkpoints"
    )
    for name, default in Plan._field_defaults.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), default=default)
    parser.add_argument("--epochs", type=int, help=f"scales the student's steps; {_EPOCHS} is all")
    args = parser.parse_args(arguments)
    if args.epochs is not None:
        args.student_steps = max(args.student_steps * args.epochs // _EPOCHS, 1)
    plan = Plan(*(getattr(args, name) for name in Plan._fields))
    try:
        check_destination(args.output)
        sources, model = Sources(args.mirror), bundled.load("en")
        model = with_card(sources, model, train(sources, model.lexicon, plan, args.work), CREDIT)
        model.write(args.output)
    except (SourceError, ModelError) as error:
        parser.exit(1, f"{error}\n")
    print(model.card["unpunctuated"]["scores"])


if __name__ == "__main__":
    main()
