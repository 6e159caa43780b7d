"""Gathers the evidence for each candidate of a text."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..core import context
from ..core.context import AT_MARK, AT_STRUCTURE, NO_LINE, NOTHING, SLOTS, UNREAD, Key
from ..core.scanner import Scanner
from ..detection import Scored
from ..engine import scan_rules, window_scorer
from ..lexicon.descriptors import Describer
from ..lexicon.lexicon import fold
from ..lexicon.priors import look_up
from ..lexicon.shapes import take_apart
from ..lexicon.tags import CATEGORIES
from ..model import LEXICON
from ..splitter import Splitter
from ..transcripts import UNPUNCTUATED
from . import occlusion
from .explanation import Candidate, Evidence, Explanation

_REASONS = {
    context.AT_MARK: "a mark",
    context.AT_MISSING_SPACE: "a mark with no space after it",
    context.AT_LINE_BREAK: "a line break with no mark",
    context.AT_SPACE: "a space with no mark",
}
_STRUCTURE = "a paragraph or another unit of the layout ends here"
_TOO_LONG = "the most natural cut in a sentence over max_length"
#: Rescoring is slow, and most gaps of a transcript are plainly no boundary.
_LEAST_RESCORED = 0.1
_LEAST_PRIOR = 0.005
_QUOTATION = ("", "inside a quotation", "ends a quotation", "ends a quotation")
_BRACKET = ("", *["inside brackets"] * 3, *["ends a bracket"] * 2)


class _Shown(NamedTuple):
    """Evidence before its token is looked up."""

    slot: str
    text: str
    weight: float | None
    is_token: bool = True


def explain(splitter: Splitter, text: str) -> Explanation:
    """The candidates of `splitter.boundaries(text)`, each with its evidence."""
    scored = splitter.score(text)
    rows = [*_reasons(splitter, text, scored)]
    facts = _look_up(splitter, {each.text for _, shown in rows for each in shown if each.is_token})
    candidates = []
    for offset, probability, (reason, shown) in zip(*scored[:2], rows, strict=True):
        evidence = []
        for slot, token, weight, is_token in shown:
            priors, notes = facts.get(token, ({}, ())) if is_token else ({}, ())
            evidence.append(Evidence(slot, token, dict(priors), notes, weight))
        label = splitter.label(probability)
        candidates.append(Candidate(offset, probability, label, reason, tuple(evidence)))
    options = splitter.options
    return Explanation(text, tuple(candidates), splitter.lang, options.t0, options.t1)


def _reasons(splitter: Splitter, text: str, scored: Scored) -> Iterator[tuple[str, list[_Shown]]]:
    """For each candidate, why it is one, and what the model that scored it was shown."""
    windows = _windows(splitter, text)
    model, options = splitter.model, splitter.options
    unlimited: dict[str, Any] = {**vars(options), "max_length": None}
    natural = Splitter(**unlimited, model=model).score(text) if options.max_length else scored
    probabilities = dict(zip(*natural[:2], strict=True))
    if model.system == "default" and UNPUNCTUATED in model.files:
        unlimited["mode"] = "unpunctuated"  # an excerpt may be too short for "auto" to choose it
    rescore = occlusion.Rescorer(Splitter(**unlimited, model=model))
    for offset, probability, kind in zip(*scored, strict=True):
        reason = _REASONS.get(kind, "a gap between words")
        if probabilities.get(offset) != probability:
            yield _TOO_LONG, []
        elif kind == AT_STRUCTURE:
            yield _STRUCTURE, []
        elif (offset, probability) in windows:
            yield reason, windows[offset, probability]
        else:
            wanted = probability >= min(_LEAST_RESCORED, options.t1) or kind == AT_MARK
            tokens = occlusion.tokens_around(text, offset)
            weights = rescore(text, offset, probability, tokens) if wanted else {}
            yield reason, [_Shown(slot, at[0], weights.get(slot)) for slot, at in tokens.items()]


def _windows(splitter: Splitter, text: str) -> dict[tuple[int, float], list[_Shown]]:
    """What the window network saw, by the offset and the probability that it gave."""
    model, options = splitter.model, splitter.options
    if model.system != "default":
        return {}
    found = Scanner(scan_rules(model, options)).feed(text, True)
    offsets = [at for at, k in zip(found.offsets, found.kinds, strict=True) if k != AT_STRUCTURE]
    scorer = window_scorer(model, options)
    weights = occlusion.in_windows(scorer, model.lexicon, found.keys)
    windows = {}
    for index, (offset, probability) in enumerate(zip(offsets, scorer(found.keys), strict=True)):
        keys = found.keys[index * len(SLOTS) : (index + 1) * len(SLOTS)]
        shown = [
            _show(slot, key, weight)
            for slot, key, weight in zip(SLOTS, keys, weights[index], strict=True)
            if key not in (NOTHING, UNREAD, NO_LINE)
        ]
        order = ("before", "mark", "after", "")
        shown.sort(key=lambda each: [each.slot.startswith(name) for name in order].index(True))
        windows[offset, probability] = shown
    return windows


def _show(slot: str, key: Key, weight: float) -> _Shown:
    slot = slot.replace("left", "before").replace("right", "after")  # true of every script
    if isinstance(key, str):
        return _Shown(slot, key.strip() or "(none)", weight, slot != "mark")
    if slot != "context":
        return _Shown(slot, "its length, indent and fit", weight, False)
    fields = dict(zip(context.CONTEXT_FIELDS, key, strict=True))
    facts = [_QUOTATION[fields["quotation"]], _BRACKET[fields["bracket"]]]
    if fields["words in line"] < 4:
        facts.append("early in a line")
    elif fields["since last mark"] < context.DISTANCES[55]:
        facts.append("soon after a mark")
    return _Shown(slot, ", ".join(filter(None, facts)) or "running text", weight, False)


def _look_up(
    splitter: Splitter, tokens: Iterable[str]
) -> dict[str, tuple[dict[str, float], tuple[str, ...]]]:
    """The priors and notes of each token, as the model's lexicon has them."""
    model = splitter.model
    words = {token: take_apart(token)[1] or token for token in tokens}
    if not words or LEXICON not in model.files:
        return {}
    priors = look_up(model.lexicon, [*words.values()], capital_nouns=model.language.capital_nouns)
    describer = (
        window_scorer(model, splitter.options).describe if model.system == "default" else None
    )
    facts = {}
    for (token, word), row, seen in zip(words.items(), priors.categories, priors.seen, strict=True):
        ranked = sorted(zip(CATEGORIES, row.tolist(), strict=True), key=lambda pair: -pair[1])
        classes = (
            describer.abbreviation_classes(fold(word)) if isinstance(describer, Describer) else ()
        )
        notes = [f"abbreviation ({', '.join(classes)})"] if classes else []
        if not seen and word.isalpha():
            notes.append("not in the lexicon")
        facts[token] = {name: round(p, 3) for name, p in ranked if p >= _LEAST_PRIOR}, tuple(notes)
    return facts
