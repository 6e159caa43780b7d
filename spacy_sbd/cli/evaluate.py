"""`spacy-sbd evaluate`: scores against a gold corpus, the errors, and agreement."""

import argparse
import json
from typing import TYPE_CHECKING, Any

from ..splitter import Splitter
from ..tables import table, visible
from . import flags

if TYPE_CHECKING:
    from ..training.corpus.document import Document
    from ..training.evaluation.metrics import Score

Record = dict[str, Any]
_SHARES = {"precision": "precision", "recall": "recall", "f1": "F1", "sents_f": "sents_f"}
_COUNTS = ("correct", "false", "missed")


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "evaluate",
        help="score a model or a segmentation, or measure agreement",
        description="Score a model, or other segmentations, against gold corpora, and show the "
        "errors. With --agreement, compare several segmentations of one text.",
    )
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPUS", help="a .txt, .conllu, .jsonl, .spacy or folder")
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "-p",
        "--predicted",
        action="append",
        metavar="CORPUS",
        help="score this segmentation of the same text in place of a model; may be repeated",
    )
    task.add_argument(
        "--agreement",
        action="store_true",
        help="measure how well the corpora agree with each other",
    )
    add(
        "--errors",
        type=lambda value: None if value.lower() == "all" else flags.at_least(0)(value),
        default=argparse.SUPPRESS,
        metavar="N|all",
        help="how many errors to show for each score (default: 10, or all with --json)",
    )
    add("--json", action="store_true", help="print JSON")
    add = parser.add_argument_group("with --agreement").add_argument
    add(
        "--gaps",
        type=str.lower,
        choices=("words", "marks", "characters"),
        help="for kappa, a decision is made after each of these (default: words)",
    )
    add("--words-only", action="store_true", help="ignore letter case and punctuation")
    flags.add_splitter_flags(parser)


def run(args: argparse.Namespace) -> int:
    """Print the scores or the agreement."""
    if args.agreement:
        result = _agreement(args)
    elif args.gaps or args.words_only:
        raise ValueError("--gaps and --words-only need --agreement")
    else:
        result = {"scores": _scores(args)}
    if args.json:
        print(json.dumps(result, indent=2, ensure_ascii=False))
    else:
        print(_show_agreement(result) if args.agreement else _show_scores(result["scores"]))
    return 0


def _scores(args: argparse.Namespace) -> list[Record]:
    from ..training.corpus import read_documents
    from ..training.evaluation.comparison import score_segmentation

    if args.predicted and len(args.corpora) > 1:
        raise ValueError("--predicted is scored against one gold corpus; repeat it for each file")
    splitter = flags.make_splitter(args)
    spaced = splitter.model.language.spaced
    limit = getattr(args, "errors", None if args.json else 10)
    records = []
    for path in args.corpora:
        gold = read_documents(path, spaced=spaced)
        for other in args.predicted or ():
            score = score_segmentation(gold, read_documents(other, spaced=spaced), (path, other))
            records.append(_record(path, other, score, limit))
        if not args.predicted:
            score, probabilities = _score_model(splitter, gold)
            records.append(_record(path, args.model or splitter.lang, score, limit))
            for error in records[-1]["errors"]:
                error["probability"] = probabilities[error["document"]].get(error["offset"])
    return records


def _score_model(
    splitter: Splitter, gold: "list[Document]"
) -> "tuple[Score, list[dict[int, float]]]":
    """The score, and for each document the probability at each candidate's offset."""
    from ..training.evaluation.metrics import score_ends

    scored = [splitter.score(document.text) for document in gold]
    score = score_ends(gold, (each.ends(splitter.options.t1) for each in scored))
    return score, [dict(zip(each.offsets, each.probabilities, strict=True)) for each in scored]


def _record(corpus: str, system: str, score: "Score", limit: int | None) -> Record:
    errors = [error._asdict() for error in score.errors[:limit]]
    return {"corpus": corpus, "system": system, **score.as_dict(), "errors": errors}


def _show_scores(records: list[Record]) -> str:
    rows = [["corpus", "system", *_SHARES.values(), "error rate", *_COUNTS]]
    listings = []
    for record in records:
        rate = record["error_rate"]
        rows.append(
            [
                record["corpus"],
                record["system"],
                *(f"{100 * record[name]:.2f}" for name in _SHARES),
                "-" if rate is None else f"{rate:.2f}",
                *(str(record[name]) for name in _COUNTS),
            ]
        )
        if record["errors"]:
            listings.append(_show_errors(record))
    return "\n\n".join([table(rows, numbers_from=2), *listings])


def _show_errors(record: Record) -> str:
    errors, total = record["errors"], record["false"] + record["missed"]
    rows = []
    for error in errors:
        row = [error["kind"]]
        if "probability" in error:
            probability = error["probability"]
            row.append("no candidate" if probability is None else f"{probability:.3f}")
        rows.append([*row, f"{visible(error['before'])} ‖ {visible(error['after'].lstrip(' '))}"])
    more = f" (the first {len(errors)} of {total}; --errors all shows the rest)"
    heading = f"Errors of {record['system']} on {record['corpus']}{more * (len(errors) < total)}:"
    return f"{heading}\n{table(rows)}"


def _agreement(args: argparse.Namespace) -> Record:
    from ..training.agreement import agreement
    from ..training.corpus import read_documents

    segmentations = [
        [sentence for document in read_documents(path) for sentence in document.sentences()]
        for path in args.corpora
    ]
    found = agreement(
        segmentations, gaps=args.gaps or "words", words_only=args.words_only, names=args.corpora
    )
    return {"corpora": args.corpora, **found.as_dict()}


def _show_agreement(result: Record) -> str:
    names = result["corpora"]
    counts = [(name, str(count)) for name, count in zip(names, result["boundaries"], strict=True)]
    pairs = [["reference", "other", "precision", "recall", "F1", "kappa"]]
    for pair in result["pairs"]:
        shares = (f"{100 * pair[name]:.2f}" for name in ("precision", "recall", "f"))
        pairs.append(
            [names[pair["reference"]], names[pair["other"]], *shares, f"{pair['kappa']:.3f}"]
        )
    return (
        f"{table([('corpus', 'boundaries'), *counts], numbers_from=1)}\n\n"
        f"{table(pairs, numbers_from=2)}\n\n"
        f"All {len(names)}, over {result['gaps']} gaps: kappa {result['kappa']:.3f} (observed "
        f"{result['observed']:.3f}, by chance {result['chance']:.3f}), "
        f"mean F1 {100 * result['f']:.2f}"
    )
