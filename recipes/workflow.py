"""The steps of `spacy project run train`. They hand results on in `training/prepared`.

A project file cannot leave an option out, so here an empty value means that it is not given.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_sbd.cli.messages import describe, report
from spacy_sbd.corpus.document import CorpusError
from spacy_sbd.corpus.files import write_bytes
from spacy_sbd.corpus.formats import write_documents
from spacy_sbd.corpus.labelled import Labelled, read_labelled
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import Model
from spacy_sbd.options import TRAINED_MODES
from spacy_sbd.training import starting
from spacy_sbd.training.lexicons import build_lexicon, load_lexicon, save_lexicon
from spacy_sbd.training.report import as_transcript

FOLDER = Path("training", "prepared")
TRAIN, DEV = FOLDER / "train.jsonl", FOLDER / "dev.jsonl"
BASE, TAGS, LEXICON = FOLDER / "base", FOLDER / "tags.json", FOLDER / "lexicon.npz"
METRICS = Path("metrics", "train.json")


def convert(args: argparse.Namespace) -> None:
    """Copy the starting model, and write the corpus as a part to train on and one to score on."""
    base = starting.load_base(args.base, args.lang)
    training = _read(args.corpus, base)
    if args.dev:
        dev = _read(args.dev, base)
    else:
        held = [part % 5 == 4 for part in range(10)]
        training, dev = training.select([not part for part in held]), training.select(held)
        if dev.sentences == len(dev.documents):
            raise CorpusError("it is too short to hold a fifth back: set dev", args.corpus)
    base.save(BASE)
    write_documents(training.documents, TRAIN)
    spoken = args.mode == "unpunctuated"
    write_documents(map(as_transcript, dev.documents) if spoken else dev.documents, DEV)
    write_bytes(TAGS, json.dumps(training.tagged()).encode())
    print(f"{training.sentences:,} sentences to train on, {dev.sentences:,} to score on")


def _read(path: str, base: Model) -> Labelled:
    labelled = read_labelled(path, spaced=base.language.spaced)
    if labelled.answers:
        raise CorpusError("the workflow takes no review files: use `spacy-sbd train`", path)
    return labelled


def lexicon(args: argparse.Namespace) -> None:
    """Add the counts of any tagged text to the given lexicon, or to the starting model's."""
    base = Model.load(BASE)
    spaced = base.language.spaced
    parts = [load_lexicon(args.lexicon)] if args.lexicon else []
    if args.tagged:
        parts.append(build_lexicon(args.tagged, tagset=args.tagset, spaced=spaced))
    if tagged := json.loads(TAGS.read_bytes()):
        # Without the words that it has once, the corpus holds unknown words as new text will.
        parts.append(Lexicon.build(tagged, spaced=spaced).pruned(2))
    code = starting.with_code({}, args.lang).get("code", base.language.code)
    if not parts or (code == base.language.code and not args.lexicon):
        parts.append(base.lexicon)
    total = sum(parts[1:], parts[0])
    save_lexicon(total, LEXICON)
    print(f"{len(total):,} words in the lexicon")


def fit(args: argparse.Namespace) -> None:
    """Train, and save a pipeline and its scores."""
    from spacy_sbd.training.adapt import train

    result = train(
        TRAIN,
        args.output,
        lang=args.lang,
        base=BASE,
        mode=args.mode,
        lexicon=LEXICON,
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
