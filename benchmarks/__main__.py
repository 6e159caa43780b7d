"""Score and time spacy-sbd beside other splitters, and write JSON and Markdown tables."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

PARTS = (
    "accuracy",
    "languages",
    "informal",
    "transcripts",
    "transcript-languages",
    "auto",
    "calibration",
    "speed",
    "growth",
    "streaming",
    "pauses",
)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _named_path(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not name or not path or not (Path(path) / "config.cfg").is_file():
        raise argparse.ArgumentTypeError(f"expected NAME=FOLDER of a spaCy pipeline, not {text!r}")
    return name, path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--mirror", metavar="DIR", help="read the corpora from this folder; default: download")
    add("--documents", type=Path, metavar="DIR", help="real contracts and patents, for `auto`")
    add("--only", choices=PARTS, nargs="*", action="extend", help="run these parts; default: all")
    add("--output", type=Path, default="metrics", metavar="DIR", help="default: metrics")
    add(
        "--cache-peers",
        action="store_true",
        help="keep the peers' accuracy in the output folder and reuse it; timings are never kept",
    )
    add(
        "--pipeline",
        type=_named_path,
        action="append",
        default=[],
        metavar="NAME=FOLDER",
        help="also score this spaCy pipeline; may be repeated",
    )
    add("--repeats", type=_positive, default=3, metavar="N", help="of each timing; default: 3")
    add(
        "--file-mb",
        type=_positive,
        default=100,
        metavar="MB",
        help="size of the large text, for speed and the command line's peak memory; default: 100",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the chosen parts. A missed target is reported, and does not fail the run."""
    args = _parser().parse_args(arguments)
    from benchmarks import (
        accuracy,
        auto,
        calibration,
        growth,
        informal,
        languages,
        pauses,
        speed,
        streaming,
        transcript_languages,
    )
    from benchmarks.peers import saved_pipeline
    from benchmarks.scoring import Scorer
    from corpora.sources import SourceError, Sources

    try:
        sources = Sources(args.mirror)
        args.output.mkdir(parents=True, exist_ok=True)
        scorer = Scorer(args.output / "peers.json" if args.cache_peers else None)
        extra = [saved_pipeline(name, path) for name, path in args.pipeline]
        parts = {
            "accuracy": lambda: accuracy.english(sources, scorer, extra),
            "languages": lambda: languages.run(sources, scorer, extra),
            "informal": lambda: informal.run(sources, scorer),
            "transcripts": lambda: accuracy.transcripts(sources, scorer, extra),
            "transcript-languages": lambda: transcript_languages.run(sources),
            "auto": lambda: auto.run(sources, args.documents),
            "calibration": lambda: calibration.run(sources),
            "speed": lambda: speed.run(sources, args.repeats, args.file_mb),
            "growth": lambda: growth.run(sources, args.repeats, args.file_mb),
            "streaming": lambda: streaming.run(sources),
            "pauses": lambda: pauses.run(sources),
        }
        for name in dict.fromkeys(args.only or PARTS):
            report = parts[name]()
            report.write(args.output, name)
            print(f"# {name.capitalize()}\n\n{report.markdown()}", flush=True)
    except (SourceError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
