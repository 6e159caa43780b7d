"""Puts a model's parts together into the detector that the options ask for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..core.scan.rules import Rules
from ..core.schema.marks import DOUBLE_QUOTES, DOUBTFUL_MARKS, MARKS, OPENING_BRACKETS
from ..errors import ModelError
from ..lexicon.abbreviations import collect
from ..model import Model
from ..networks.window import WindowScorer
from ..options import Options
from ..transcripts import UNPUNCTUATED
from ..transcripts.detector import TranscriptDetector
from ..transcripts.stretches import limits
from .detection import Detector, PunctuatedDetector
from .whole import QuickText, WholeText


def scan_rules(model: Model, options: Options, hasty: bool = False) -> Rules:
    """What the scanner needs to know of the model and the options."""
    quotes = model.language.quotes
    closing = "".join(right for _, right in quotes)
    opening = "".join(left for left, _ in quotes) + "“„«「『〝"
    return Rules(
        starters=model.starters,
        opening_quotes="".join(char for char in opening if char not in closing),
        spaced=model.language.spaced,
        kept_whole=(DOUBLE_QUOTES + "'‘") * options.keep_quotes
        + OPENING_BRACKETS * options.keep_brackets,
        line_breaks=options.line_breaks,
        hasty=hasty,
        marks="".join(mark for mark in model.language.marks if mark not in MARKS),
        doubtful_marks=model.language.doubtful_marks + DOUBTFUL_MARKS,
        own_marks="".join(mark for mark in options.marks if mark not in MARKS),
        quotatives=frozenset(model.language.quotatives.split()),
        marked_by_spaces=model.language.marked_by_spaces,
    )


def window_scorer(model: Model, options: Options) -> WindowScorer:
    """The model's scorer, or one of its own for a user's abbreviations, which take precedence."""
    if not options.abbreviations:
        return model.scorer
    abbreviations = {**model.describer.abbreviations, **collect(options.abbreviations)}
    describer = replace(model.describer, abbreviations=abbreviations)
    return WindowScorer(describer, model.scorer.network, model.scorer.gaps)


def detector_factory(model: Model, options: Options, hasty: bool = False) -> Callable[[], Detector]:
    """A function that gives a new detector for each text."""
    return limited(_sentence_factory(model, options, hasty), model, options)


def limited(
    factory: Callable[[], Detector], model: Model, options: Options
) -> Callable[[], Detector]:
    """The factory's detectors, made to honour `max_length`."""
    if options.max_length is None:
        return factory
    from ..cutting.limit import LimitDetector

    return partial(LimitDetector, factory, model, options.max_length, options.t1)


def whole_text(model: Model, options: Options) -> tuple[Callable[[], Detector], WholeText]:
    """`detector_factory`, and the quickest way to the same candidates for a whole text."""
    if model.system != "default" or options.max_length or options.mode == "unpunctuated":
        factory = detector_factory(model, options)
        return factory, WholeText(factory, options.t1)
    rules, scorer = scan_rules(model, options), window_scorer(model, options)
    factory = _default_factory(model, options, rules, scorer)
    lengthy = limits(model.language.spaced) if _reads_transcripts(model, options) else None
    revise = partial(TranscriptDetector, model=model, kept_whole=rules.kept_whole, always=False)
    return factory, QuickText(factory, options.t1, scorer.reader(rules.settings, lengthy), revise)


def _reads_transcripts(model: Model, options: Options) -> bool:
    return options.mode != "punctuated" and UNPUNCTUATED in model.files


def _sentence_factory(model: Model, options: Options, hasty: bool) -> Callable[[], Detector]:
    if model.system != "default":
        from .. import papers

        return papers.detector_factory(model, options)
    rules = scan_rules(model, options, hasty)
    return _default_factory(model, options, rules, window_scorer(model, options))


def _default_factory(
    model: Model, options: Options, rules: Rules, scorer: WindowScorer
) -> Callable[[], Detector]:
    punctuated = partial(PunctuatedDetector, rules, scorer)
    always = options.mode == "unpunctuated"
    if always and UNPUNCTUATED not in model.files:
        raise ModelError(
            "mode='unpunctuated' needs a model with a part for transcripts, and this one, for "
            f"{model.language.code!r}, has none. `spacy-sbd train --mode unpunctuated` makes one "
            "from any punctuated text."
        )
    if not _reads_transcripts(model, options):
        return punctuated
    return partial(TranscriptDetector, punctuated, model, rules.kept_whole, always)
