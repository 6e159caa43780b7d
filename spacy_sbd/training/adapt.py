"""`train`: from labelled text to a saved model, in one call. docs/adapting.md is its guide."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from .. import bundled
from ..files import StrPath
from ..lexicon.abbreviation_lists import as_pairs, read_argument
from ..lexicon.lexicon import Lexicon
from ..model import Model
from ..options import TRAINED_MODES, one_of, whole_number
from . import starting
from .checks import check_corpus, check_scores, check_start
from .descent import Progress
from .destination import check_output, save_pipeline
from .folds import hold_back
from .labelled import Corpus, Labelled, read_labelled
from .lexicons import load_lexicon
from .marks import unknown_marks, with_marks
from .punctuated.tuning import Tuning, with_abbreviations
from .report import Change, Report, compare
from .synthesis import example_documents

_ORDINARY_DOCUMENTS = 100


def train(
    corpus: Corpus,
    output: StrPath | None,
    *,
    lang: str | None = None,
    base: Model | StrPath | None = None,
    mode: str = "punctuated",
    lexicon: Lexicon | StrPath | None = None,
    abbreviations: StrPath | Iterable[Any] | Mapping[str, str] | None = None,
    settings: starting.Settings | None = None,
    dev: Corpus | None = None,
    from_scratch: bool = False,
    epochs: int | None = None,
    seed: int = 0,
    pipeline: bool = False,
    progress: bool = True,
    counts: Lexicon | StrPath | None = None,
) -> Report:
    """Adapt a model to labelled text, save it, and report its scores before and after.

    Args:
        corpus: Files or folders in any corpus format, review files, or Documents.
        output: The folder to write, whole or not at all. With None, see the report's `model`.
        lang: The language of the text: by default that of `base`, or English. One that has no
            bundled model starts from the general model.
        base: The model to start from: a Model, a folder, or a bundled language's code. A saved
            pipeline's abbreviations join the model's, and its other options go to a new pipeline.
        mode: "punctuated", or "unpunctuated" to train for transcripts.
        lexicon: A Lexicon or `.npz` file to use in place of the starting model's. Without one,
            the tags of CoNLL-U in the corpus are counted.
        abbreviations: More abbreviations: a list, a mapping from each to its class, or a file or
            string as `--abbreviations` takes.
        settings: Fields of `language.json`, as a file or a mapping. For a new language, the
            others are guessed from the corpus.
        dev: Labelled text to score on. Without it a fifth of the corpus is held back from a
            trial run, which gives the scores, and the saved model is then trained on all of it.
        from_scratch: Start from random weights, and rehearse nothing.
        epochs: Passes over the corpus. By default they depend on its size and on the mode.
        seed: The same seed and corpus give the same model on one machine.
        pipeline: Write a spaCy pipeline that `spacy.load` opens, not a bare model folder.
        progress: Show a progress bar, if standard error is a terminal.
        counts: A Lexicon or `.npz` file whose counts are added to the lexicon. They replace a
            starting model's that is of another language.

    Raises:
        CorpusError: A file cannot be read, or has too few boundaries or no non-boundaries.
        ModelError: The starting model cannot be read, or the destination cannot be used.
    """
    mode = one_of("mode", mode, TRAINED_MODES)
    epochs = None if epochs is None else whole_number("epochs", epochs)
    seed = whole_number("seed", seed, 0) % 2**31
    folder = None if output is None else Path(output).expanduser()
    if folder is not None:
        check_output(folder, pipeline)
    given, listed = starting.read_settings(settings), _abbreviations(abbreviations)
    inherited = {} if base is None else starting.options_of(base)
    given = starting.with_code(given, lang)
    first = starting.load_base(base, given.get("code"))
    listed = (*_abbreviations(inherited.pop("abbreviations", None)), *listed)
    labelled, language = starting.read_corpus(corpus, first, given)
    held_back = None if dev is None else read_labelled(dev, spaced=language.spaced)

    start = with_abbreviations(starting.for_language(first, language), listed, "Given by the user.")
    if lexicon is not None:
        start = starting.with_counts(start, load_lexicon(lexicon), alone=True)
    if counts is not None:
        foreign = lexicon is None and language.code != first.language.code
        start = starting.with_counts(start, load_lexicon(counts), alone=foreign)
    learns_marks = mode == "punctuated" and "doubtful_marks" not in given
    marks = unknown_marks(labelled, start) if learns_marks else ""
    start = with_marks(start, marks)
    tuning = Tuning(first, start, mode, lexicon is None, from_scratch, epochs, seed)
    warnings = [*check_corpus(labelled, start, mode, bool(marks)), *check_start(tuning, labelled)]

    trial = None
    if held_back is None and (divided := hold_back(labelled, seed)):
        rest, held_back = divided
        with _bar("Trial run", progress) as step:
            trial, _ = tuning.run(rest, step)
    with _bar("Training", progress) as step:
        model, learned = tuning.run(labelled, step)
    report = Report(
        model,
        folder,
        labelled.sentences,
        len(labelled.answers),
        compare(first, trial or model, held_back, mode) if held_back else None,
        _on_ordinary_text(tuning, model),
        [proposal.entry for proposal in sorted(learned, key=lambda found: -found.dotted)],
        warnings,
        marks,
    )
    report.warnings += check_scores(report)
    report.model = model.replace({}, _card(tuning, labelled, report, trial is not None))
    if folder is not None and pipeline:
        save_pipeline(
            report.model, folder, inherited | ({"mode": mode} if mode == "unpunctuated" else {})
        )
    elif folder is not None:
        report.model.save(folder)
    return report


def _abbreviations(given: Any) -> tuple[tuple[str, str], ...]:
    """The user's abbreviations as checked (entry, class) pairs."""
    listed = read_argument(given) if isinstance(given, str) else as_pairs(given)
    for entry, _ in listed:
        if "#" in entry or entry.lstrip().startswith("["):
            raise ValueError(f"a saved abbreviation cannot hold # or start with [: {entry!r}")
    return listed


@contextmanager
def _bar(title: str, shown: bool) -> Iterator[Progress]:
    with tqdm(desc=title, unit=" steps", leave=False, disable=not shown or None) as bar:

        def step(done: int, total: int, loss: float) -> None:
            bar.total = total
            bar.set_postfix_str(f"loss {loss:.3f}", refresh=False)
            bar.update(done - bar.n)

        yield step


def _on_ordinary_text(tuning: Tuning, model: Model) -> Change | None:
    """The package has ordinary text only in the bundled languages."""
    if not tuning.same_language or model.language.code not in bundled.languages():
        return None
    documents = example_documents(model.language, _ORDINARY_DOCUMENTS, 2 * tuning.seed)
    return compare(tuning.base, model, Labelled(documents), tuning.mode)


def _card(tuning: Tuning, labelled: Labelled, report: Report, trial: bool) -> dict[str, Any]:
    """The card's record of this run. The entries of the starting model keep their credits."""
    run = {
        "mode": tuning.mode,
        "started_from": tuning.base.language.code,
        "from_scratch": tuning.from_scratch,
        "files": [path.resolve().name for path in labelled.sources],
        "sha256": labelled.fingerprint(),
        "sentences": report.sentences,
        "answers": report.answers,
        "lexicon_words": len(report.model.lexicon),
        "abbreviations_learned": len(report.abbreviations),
        "marks_learned": report.marks,
        "epochs": tuning.epochs,
        "seed": tuning.seed,
        "scores": report.scores(),
        "held_back_scores_are_of": "a trial run without that text" if trial else "this run",
    }
    return {"adapted": [*report.model.card.get("adapted", []), run]}
