"""Gathers the evidence for each candidate of a text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..core.scan.recording import RecordingScanner
from ..core.schema.candidates import Kind
from ..core.schema.categories import CATEGORIES
from ..core.schema.first_stage import SETTLED
from ..core.schema.keys import CONTEXT_FIELDS, DISTANCES, NO_LINE, NOTHING, SLOTS, UNREAD, Key
from ..engine.detection import Scored
from ..engine.factory import detector_factory, scan_rules, window_scorer
from ..labels import label
from ..lexicon.descriptors import Describer, take_apart
from ..lexicon.lexicon import fold
from ..lexicon.priors import look_up
from ..model import LEXICON, PUNCTUATED, Model
from ..options import Options
from . import occlusion
from .candidate import Candidate, Evidence
from .explanation import Explanation

_REASONS: dict[int, str] = {
    Kind.AT_MARK: "a mark",
    Kind.AT_MISSING_SPACE: "a mark with no space after it",
    Kind.AT_LINE_BREAK: "a line break with no mark",
    Kind.AT_SPACE: "a space with no mark",
}
_STRUCTURE = "a paragraph or another unit of the layout ends here"
_PLAIN = ", in a plain case that the first stage settles"
_TOO_LONG = "the most natural cut in a sentence over max_length"
#: Most gaps of a transcript are plainly no boundary. Their weights would only be noise.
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


def explain(model: Model, options: Options, text: str, scored: Scored, lang: str) -> Explanation:
    """The candidates that the model and the options gave for a text, each with its evidence."""
    rows = [*_reasons(model, options, text, scored)]
    distinct = {each for _, shown in rows for each in shown}
    facts = _look_up(model, options, {each.text for each in distinct if each.is_token})
    evidence = {}
    for each in distinct:
        priors, notes = facts.get(each.text, ({}, ())) if each.is_token else ({}, ())
        evidence[each] = Evidence(each.slot, each.text, dict(priors), notes, each.weight)
    t0, t1 = options.t0, options.t1
    candidates = (
        Candidate(offset, p, label(p, t0, t1), reason, tuple(map(evidence.__getitem__, shown)))
        for offset, p, (reason, shown) in zip(*scored[:2], rows, strict=True)
    )
    return Explanation(text, tuple(candidates), lang, t0, t1)


def _reasons(
    model: Model, options: Options, text: str, scored: Scored
) -> Iterator[tuple[str, list[_Shown]]]:
    """For each candidate, why it is one, and what the model that scored it was shown."""
    new_detector = detector_factory(model, replace(options, max_length=None))

    def score(text: str) -> Scored:
        return new_detector().feed(text, True)

    natural = dict(zip(*(score(text) if options.max_length else scored)[:2], strict=True))
    windows = _windows(model, options, text)
    least = min(_LEAST_RESCORED, options.t1)
    others = {
        offset: probability >= least or kind == Kind.AT_MARK
        for offset, probability, kind in zip(*scored, strict=True)
        if natural.get(offset) == probability
        and kind != Kind.AT_STRUCTURE
        and (offset, probability) not in windows
    }
    near = occlusion.Neighbours(text if others else "", others)
    words = [text[start:stop] for start, stop in near.tokens]
    wanted = {offset: natural[offset] for offset in others if others[offset]}
    weights = occlusion.by_rescoring(text, score, near, wanted)
    for offset, probability, kind in zip(*scored, strict=True):
        reason = _REASONS.get(kind, "a gap between words")
        if offset in others:
            around = near.around(offset)
            yield reason, [_Shown(s, words[n], weights.get((offset, s))) for s, n in around]
        elif natural.get(offset) != probability:
            yield _TOO_LONG, []
        elif kind == Kind.AT_STRUCTURE:
            yield _STRUCTURE, []
        else:
            is_plain, shown = windows[offset, probability]
            yield reason + _PLAIN * is_plain, shown


def _windows(
    model: Model, options: Options, text: str
) -> dict[tuple[int, float], tuple[bool, list[_Shown]]]:
    """By offset and probability: whether the first stage settled a candidate, and its window."""
    if PUNCTUATED not in model.files:
        return {}
    found = RecordingScanner(scan_rules(model, options)).feed(text, True)
    offsets = [
        at for at, k in zip(found.offsets, found.kinds, strict=True) if k != Kind.AT_STRUCTURE
    ]
    scorer = window_scorer(model, options)
    weights = occlusion.in_windows(scorer, model.lexicon, model.language, found.keys)
    plain = (abs(scorer.margins(found.keys)) >= SETTLED).tolist()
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
        windows[offset, probability] = plain[index], shown
    return windows


def _show(slot: str, key: Key, weight: float) -> _Shown:
    slot = slot.replace("left", "before").replace("right", "after")  # true of every script
    if isinstance(key, str):
        return _Shown(slot, key, weight)
    if isinstance(key.value, str):
        return _Shown(slot, key.value.strip() or "(none)", weight, False)
    if slot != "context":
        return _Shown(slot, "its length, indent and fit", weight, False)
    fields = dict(zip(CONTEXT_FIELDS, key.value, strict=True))
    facts = [_QUOTATION[fields["quotation"]], _BRACKET[fields["bracket"]]]
    if fields["words in line"] < 4:
        facts.append("early in a line")
    elif fields["since last mark"] < DISTANCES[55]:
        facts.append("soon after a mark")
    return _Shown(slot, ", ".join(filter(None, facts)) or "running text", weight, False)


def _look_up(
    model: Model, options: Options, tokens: Iterable[str]
) -> dict[str, tuple[dict[str, float], tuple[str, ...]]]:
    """The priors and notes of each token, as the model's lexicon has them."""
    words = {token: take_apart(token)[1] or token for token in tokens}
    if not words or LEXICON not in model.files:
        return {}
    priors = look_up(model.lexicon, [*words.values()], capital_nouns=model.language.capital_nouns)
    describer = window_scorer(model, options).describe if PUNCTUATED in model.files else None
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
