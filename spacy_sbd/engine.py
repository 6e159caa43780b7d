"""Puts a model's parts together into the detector that the options ask for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .detection import Detector, PunctuatedDetector
from .lexicon.abbreviations import collect
from .model import Model
from .models.window import WindowScorer
from .options import Options
from .text.marks import DOUBLE_QUOTES, OPENING_BRACKETS
from .text.paragraph import Rules


def scan_rules(model: Model, options: Options, hasty: bool = False) -> Rules:
    """What the scanner needs to know of the model and the options."""
    quotes = model.language.quotes
    closing = "".join(right for _, right in quotes)
    opening = "".join(left for left, _ in quotes) + "“„«「『"
    return Rules(
        starters=model.starters,
        opening_quotes="".join(char for char in opening if char not in closing),
        spaced=model.language.spaced,
        kept_whole=(DOUBLE_QUOTES + "'‘") * options.keep_quotes
        + OPENING_BRACKETS * options.keep_brackets,
        line_breaks=options.line_breaks,
        hasty=hasty,
    )


def window_scorer(model: Model, options: Options) -> WindowScorer:
    """The model's scorer, or one of its own for a user's abbreviations, which take precedence."""
    if not options.abbreviations:
        return model.scorer
    abbreviations = {**model.describer.abbreviations, **collect(options.abbreviations)}
    return WindowScorer(replace(model.describer, abbreviations=abbreviations), model.scorer.network)


def detector_factory(model: Model, options: Options, hasty: bool = False) -> Callable[[], Detector]:
    """A function that gives a new detector for each text."""
    if model.system != "default":
        from . import papers

        return papers.detector_factory(model, options)
    rules = scan_rules(model, options, hasty)
    return partial(PunctuatedDetector, rules, window_scorer(model, options))
