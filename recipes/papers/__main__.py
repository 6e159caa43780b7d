"""Run the experiments of both papers, and save the 1994 system as a spaCy pipeline."""

import argparse
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from corpora.report import Report
from corpora.sources import SourceError, Sources
from recipes.papers import priors, stevenson_gaizauskas, wsj
from recipes.papers.bench import Bench, Trial
from recipes.papers.palmer_hearst import Experiments
from recipes.papers.results import fill_in
from spacy_sbd.papers.palmer_hearst.settings import Settings
from spacy_sbd.papers.palmer_hearst.training import to_model
from spacy_sbd.training.corpus.document import Document

PARTS = ("palmer-hearst", "priors", "stevenson-gaizauskas")
#: A seed of the default architecture costs as much as some twenty of the 1994 network.
_PRIORS_SEEDS = 3
#: With only 107 test boundaries, the 2000 figures need more runs to settle.
_SPLITS_PER_SEED = 3


def save_pipeline(sources: Sources, bench: Bench, trial: Trial, folder: Path) -> None:
    """Save the network of a trial with the paper's settings as a pipeline of one component."""
    import spacy

    assert trial.run is not None
    card = {
        "sources": [sources.credit(name) for name in (wsj.BROWN, wsj.TREEBANK, wsj.CONLL)],
        "licence": "non-commercial use only, like its sources",
        "accuracy": round(float(trial.figures()["accuracy"]), 2),
    }
    nlp = spacy.blank("en")
    component = nlp.add_pipe("prior_pos_sbd")
    component.use_model(to_model(bench.files, Settings(), trial.run, **card))  # type: ignore[attr-defined]
    nlp.meta.update(name="palmer_hearst", license=card["licence"])
    folder.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(folder)


def run(args: argparse.Namespace) -> None:
    """Run the chosen parts, and write each report as soon as it is ready."""
    from recipes.papers import plots

    sources = Sources(args.mirror)
    lexicon, treebank = wsj.brown_lexicon(sources), wsj.treebank_documents(sources)
    bench = Bench([*treebank, *wsj.conll_documents(sources)], lexicon)
    args.metrics.mkdir(parents=True, exist_ok=True)
    for part in args.only:
        print(f"Running {part}", file=sys.stderr)
        if part == "palmer-hearst":
            experiments = Experiments(bench, args.seeds)
            save_pipeline(sources, bench, experiments.published[0], args.output)
            report = experiments.run()
            for folder in [args.metrics, *(page.parent for page in args.page if _has_plots(page))]:
                plots.draw(report.results, folder)
        elif part == "priors":
            report = priors.compare(sources, bench, min(args.seeds, _PRIORS_SEEDS))
        else:
            report, articles = Report({}), list(wsj.parsed_articles(sources).values())
            text = Document.join(s for document in treebank for s in document.sentences())
            stevenson_gaizauskas.table_3(report, articles, lexicon, _SPLITS_PER_SEED * args.seeds)
            stevenson_gaizauskas.kappa_tables(report, articles, text, args.seeds)
        report.write(args.metrics, part)
        print(report.markdown(), flush=True)
        for page in args.page:
            page.write_text(fill_in(page.read_text("utf-8-sig"), report), "utf-8")


def _has_plots(page: Path) -> bool:
    return ".svg" in page.read_text("utf-8-sig")


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m recipes.papers", description=__doc__)
    add = parser.add_argument
    add("--mirror", help="a folder with the corpora; without one they are downloaded")
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    add("--seeds", type=int, default=9, help="runs of each configuration (default: 9)")
    add("--metrics", type=Path, default=Path("metrics/papers"), help="for the tables and plots")
    add("--output", type=Path, default=Path("training/palmer-hearst"), help="for the pipeline")
    add("--page", nargs="+", type=Path, default=[], help="pages whose tables and plots to renew")
    args = parser.parse_args(argv)
    if args.seeds < 1:
        parser.error(f"--seeds must be at least 1, not {args.seeds}")
    for page in args.page:
        if not page.is_file():
            parser.error(f"--page: there is no file {page}")
    if not all(map(find_spec, ("matplotlib", "sklearn"))):
        parser.error('it needs matplotlib and scikit-learn: pip install -e ".[papers]"')
    try:
        run(args)
    except (SourceError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
