"""The steps of `spacy project run train`. They hand results on in `training/prepared`.

A project file cannot leave an option out, so here an empty value means that it is not given.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from spacy_sbd.cli.messages import describe, report
from spacy_sbd.files import write_bytes
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.options import TRAINED_MODES, whole_number
from spacy_sbd.training import starting
from spacy_sbd.training.corpus import write_documents
from spacy_sbd.training.corpus.document import CorpusError
from spacy_sbd.training.folds import hold_back
from spacy_sbd.training.labelled import read_labelled
from spacy_sbd.training.lexicons import build_lexicon, load_lexicon, save_lexicon
from spacy_sbd.training.transcripts.spelling import as_transcript

FOLDER = Path("training", "prepared")
TRAIN, DEV, TAGS = FOLDER / "train.jsonl", FOLDER / "dev.jsonl", FOLDER / "tags.json"
BASE, SETTINGS, LEXICONS = FOLDER / "base", FOLDER / "language.json", FOLDER / "lexicons"
#: The lexicon that takes the place of the starting model's, and the counts of `tagged`.
LEXICON, COUNTS = LEXICONS / "lexicon.npz", LEXICONS / "counts.npz"
METRICS = Path("metrics", "train.json")


def convert(args: argparse.Namespace) -> None:
    """Copy the starting model, and write the corpus as a part to train on and one to score on."""
    settings = starting.with_code({}, args.lang)
    base = starting.load_base(args.base, settings.get("code"))
    training, language = starting.read_corpus(args.corpus, base, settings)
    if args.dev:
        dev = read_labelled(args.dev, spaced=language.spaced)
    elif divided := hold_back(training, whole_number("seed", args.seed, 0)):
        training, dev = divided
    else:
        raise CorpusError("it is too short to hold a fifth back: set dev", args.corpus)
    for part in (training, dev):
        if part.answers:
            raise CorpusError(
                "the workflow takes no review files: use `spacy-sbd train`", part.name
            )
    base.save(BASE)
    write_bytes(SETTINGS, language.to_json().encode())
    write_documents(training.documents, TRAIN)
    spoken = args.mode == "unpunctuated"
    write_documents(map(as_transcript, dev.documents) if spoken else dev.documents, DEV)
    write_bytes(TAGS, json.dumps(training.tags).encode())
    print(f"{training.sentences:,} sentences to train on, {dev.sentences:,} to score on")


def lexicon(args: argparse.Namespace) -> None:
    """Copy the given lexicon, and count the tagged text. `fit` counts the corpus's own tags."""
    spaced = starting.read_settings(SETTINGS).get("spaced", True)
    made: dict[Path, Lexicon | None] = {
        LEXICON: args.lexicon and load_lexicon(args.lexicon),
        COUNTS: args.tagged and build_lexicon(args.tagged, tagset=args.tagset, spaced=spaced),
    }
    LEXICONS.mkdir(exist_ok=True)
    for path, counts in made.items():
        path.unlink(missing_ok=True)
        if counts is not None:
            save_lexicon(counts, path)
            print(f"{len(counts):,} words in {path}")


def fit(args: argparse.Namespace) -> None:
    """Train as `spacy-sbd train --dev` does, and save a pipeline and its scores."""
    from spacy_sbd.training.adapt import train

    result = train(
        replace(read_labelled(TRAIN), tags=json.loads(TAGS.read_bytes())),
        args.output,
        base=BASE,
        settings=SETTINGS,
        mode=args.mode,
        lexicon=LEXICON if LEXICON.exists() else None,
        counts=COUNTS if COUNTS.exists() else None,
        dev=DEV,
        from_scratch=args.scratch == "true",
        epochs=args.epochs,
        seed=args.seed,
        pipeline=True,
    )
    write_bytes(METRICS, json.dumps(result.as_dict(), indent=2).encode())
    print(result)


def _optional(value: str) -> str | None:
    return value or None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m recipes.workflow", description=__doc__)
    add = parser.add_argument
    add("step", choices=("convert", "lexicon", "fit"))
    for name in ("dev", "lang", "base", "tagged", "lexicon", "epochs"):
        add(f"--{name}", type=_optional)
    add("--corpus", default="assets/sample.txt")
    add("--output", default="training/model-best")
    add("--mode", type=str.lower, choices=TRAINED_MODES, default="punctuated")
    add("--scratch", type=str.lower, choices=("true", "false"), default="false")
    add("--tagset", default="penn")
    add("--seed", default=0)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one step. project.yml describes the options."""
    args = _parser().parse_args(arguments)
    try:
        {"convert": convert, "lexicon": lexicon, "fit": fit}[args.step](args)
    except (ValueError, OSError) as error:
        report("error", describe(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
