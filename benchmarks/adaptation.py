"""The figures of docs/adapting.md: `python -m benchmarks.adaptation --mirror DIR`.

The bundled models have learned from law and from every treebank, so they cannot show what
adapting to something new gains. This trains a starting model on English web text alone.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from benchmarks.web_model import web_model
from corpora import documents as corpora
from corpora.report import markdown_table
from corpora.sources import SourceError, Sources
from spacy_sbd import ModelError, Splitter, bundled, train
from spacy_sbd.cli.flags import at_least
from spacy_sbd.model import Model
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.corpus.review import format_review
from spacy_sbd.training.evaluation.metrics import Score
from spacy_sbd.training.labelled import Labelled, excerpt
from spacy_sbd.training.questions import least_certain
from spacy_sbd.training.raw import Block
from spacy_sbd.training.report import errors, evaluate

SIZES = (50, 200, 1000)
QUESTIONS = 100
#: Each is learned from its dev and test files, which are all that the sources have of it.
TREEBANKS = {"de": "de_gsd", "ru": "ru_gsd", "fi": "fi_tdt", "cs": "cs_cac"}
_RUN = 10  # consecutive sentences are sampled together

Row = Sequence[object]


def sample(documents: list[Document], size: int, seed: int) -> list[Document]:
    """`size` sentences, in runs taken at random from the documents."""
    runs = [
        excerpt(document, first, first + _RUN)
        for document in documents
        for first in range(0, len(document.ends) - _RUN + 1, _RUN)
    ]
    return Random(seed).sample(runs, size // _RUN)


def answered_review(model: Model, documents: list[Document]) -> str:
    """A review file of the model's least certain candidates, answered from the corpus's labels."""
    texts = [document.text for document in documents]
    blocks = [Block(text, Path(str(index)), 1) for index, text in enumerate(texts)]
    parts = []
    for question in least_certain(Splitter(model=model, mode="punctuated"), blocks, QUESTIONS):
        document = documents[int(question.place.partition(",")[0])]
        is_end = document.text.index(question.text) + question.offset in document.ends
        parts.append(format_review([question]).replace("\n[?]", "\n[y]" if is_end else "\n[n]"))
    return "".join(parts)


def _plain_lines(document: Document) -> Document:
    """Without carriage returns, as `read_blocks` gives a file's text."""
    starts = (0, *document.ends)
    pieces = [
        document.text[a:b].replace("\r", "") for a, b in zip(starts, document.ends, strict=False)
    ]
    return Document.from_cuts("".join(pieces), accumulate(map(len, pieces)))


def domain_rows(sources: Sources, start: Model, seeds: int, scratch: Path) -> Iterator[Row]:
    """Errors on court decisions and on ordinary text, against the amount of labelled law."""
    names = [name for name in sources.names("en", "ship") if "legal" in name]
    law = [_plain_lines(d) for name in names for d in corpora.documents(sources, name)]
    tests = [
        Labelled(corpora.documents(sources, f"en/{name}.gz"))
        for name in ("savelka-scotus.json", "news.txt", "en_ewt-ud-test.conllu")
    ]

    def row(title: str, runs: Sequence[tuple[Model, float]]) -> Row:
        scores = [[evaluate(model, test) for model, _ in runs] for test in tests]
        seconds = mean(seconds for _, seconds in runs)
        cells = [_errors(scores[0]), _f1(scores[0]), *map(_f1, scores[1:])]
        return [title, *cells, f"{seconds:.1f}" if seconds else ""]

    yield ["labelled law", "errors on law", "F1 on law", "F1 on news", "F1 on web text", "seconds"]
    yield row("none", [(start, 0)])
    for size in SIZES:
        runs = [_timed(sample(law, size, seed), base=start, seed=seed) for seed in range(seeds)]
        yield row(f"{size:,} sentences", runs)
    review = scratch / "law.review"
    review.write_text(answered_review(start, law), "utf-8")
    yield row(f"{QUESTIONS} answers", [_timed(review, base=start)])
    most = sample(law, SIZES[-1], 0)
    yield row(
        f"{SIZES[-1]:,} sentences, from scratch", [_timed(most, base=start, from_scratch=True)]
    )
    yield row("bundled model", [(bundled.read("en"), 0)])
    yield row(f"bundled model and {SIZES[-1]:,} sentences", [_timed(most)])


def language_rows(sources: Sources, start: Model, scratch: Path) -> Iterator[Row]:
    """Errors on each language's news, before and after the English model learns a treebank."""
    yield ["treebank", "sentences", "boundaries in news", "before", "after", "bundled model"]
    for code, name in TREEBANKS.items():
        path = scratch / f"{name}.conllu"
        parts = [sources.text(f"{code}/{name}-ud-{part}.conllu.gz") for part in ("dev", "test")]
        path.write_text("\n".join(parts), "utf-8")
        report = train(path, None, base=start, lang=code)
        news = Labelled(corpora.held_out(sources, code))
        models = [
            start,
            report.model,
            *([bundled.read(code)] if code in bundled.languages() else []),
        ]
        scores = [evaluate(model, news) for model in models]
        cells = [f"{_errors([score])} (F1 {_f1([score])})" for score in scores]
        yield [name, f"{report.sentences:,}", f"{news.sentences - len(news.documents):,}", *cells]


def _timed(corpus: Path | list[Document], **options: Any) -> tuple[Model, float]:
    """The model that `train` makes, and the processor time that it takes."""
    started = time.process_time()
    return train(corpus, None, **options).model, time.process_time() - started


def _errors(scores: list[Score]) -> str:
    counts = [errors(score) for score in scores]
    spread = f" ({min(counts)}–{max(counts)})" if len(counts) > 1 else ""
    return f"{mean(counts):.0f}{spread}"


def _f1(scores: list[Score]) -> str:
    return f"{100 * mean(score.f1 for score in scores):.1f}"


def _print_table(rows: Iterator[Row]) -> None:
    header, *body = ([str(cell) for cell in row] for row in rows)
    print(markdown_table(header, body), flush=True)


def main() -> None:
    """Print the two tables as Markdown."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.adaptation", description=__doc__)
    parser.add_argument("--mirror", metavar="DIR", help="read the corpora here; default: download")
    parser.add_argument("--seeds", type=at_least(1), default=3, help="samples of each size")
    parser.add_argument("--start", type=Path, metavar="DIR", help="keep the starting model here")
    args = parser.parse_args()
    try:
        sources = Sources(args.mirror)
        kept = args.start is not None and args.start.exists()
        start = Model.load(args.start) if kept else web_model(sources)
        if args.start is not None and not kept:
            start.save(args.start)
        with tempfile.TemporaryDirectory() as scratch:
            _print_table(domain_rows(sources, start, args.seeds, Path(scratch)))
            _print_table(language_rows(sources, start, Path(scratch)))
    except (SourceError, ModelError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
