"""The sentences of a recogniser's result: the marks, the words and the pauses each have a say."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...core.context import AT_LINE_BREAK, AT_SPACE
from ...core.marks import CLOSING_BRACKETS, DOUBLE_QUOTES, MARKS, OPENING_BRACKETS, SINGLE_QUOTES
from ...engine.detection import Scored
from ...engine.factory import detector_factory, limited
from ...model import Model
from ...options import Options
from .. import UNPUNCTUATED
from ..detector import TranscriptDetector
from ..reader import Enclosed
from ..restoring import restore_sentences, restorer
from ..stretches import ENOUGH
from . import TimedSentence
from .pauses import PRIOR, PauseModel, pause_model
from .results import read_words
from .tokens import Tokens, tokens_of
from .words import Word

#: Added to the logit where the speaker changes. It is no verdict, because labels often lag.
_NEW_SPEAKER = 4.0
#: Where a punctuated result has no mark, the probability of an end is a half after a silence of so
#: many seconds, and its logit rises by so much a second.
_SILENCE, _PER_SECOND = 2.5, 4.0
#: In a transcript, each second of silence beyond the first figure adds at least the second.
_LONG_PAUSE, _AT_LEAST = 1.5, 8.0
#: How much of the times' evidence is added at a mark. It is never taken away.
_AT_MARKS = 0.5
_TOKEN = re.compile(r"\S+")
_MARKS, _CLOSERS = frozenset(MARKS), DOUBLE_QUOTES + SINGLE_QUOTES + CLOSING_BRACKETS


class _Replay:
    """A detector that gives the candidates of a whole text, which are known."""

    settled = 0

    def __init__(self, scored: Scored) -> None:
        self._scored = scored

    def feed(self, piece: str, final: bool) -> Scored:
        """All the candidates. The piece must be the whole text."""
        return self._scored


def _raised(scored: Scored, logits: Mapping[int, float]) -> Scored:
    odds = np.exp([logits.get(offset, 0) for offset in scored.offsets])
    known = np.array(scored.probabilities)
    return scored._replace(probabilities=(known * odds / (known * odds + (1 - known))).tolist())


def _with_gaps(scored: Scored, gaps: Mapping[int, float]) -> Scored:
    """The candidates together with more gaps. Where both stand, the surer counts."""
    found = {offset: (probability, AT_SPACE) for offset, probability in gaps.items()}
    for offset, probability, kind in zip(*scored, strict=True):
        found[offset] = max(probability, gaps.get(offset, 0)), kind
    offsets = sorted(found)
    return Scored(offsets, [found[at][0] for at in offsets], [found[at][1] for at in offsets])


def _is_bare(tokens: Tokens, scored: Scored) -> bool:
    """Whether the recogniser does not punctuate."""
    marks = sum(
        probability >= 0.5
        and (
            kind < AT_LINE_BREAK or tokens.text[max(at - 3, 0) : at].rstrip(_CLOSERS)[-1:] in _MARKS
        )
        for at, probability, kind in zip(*scored, strict=True)
    )
    return marks * ENOUGH < len(tokens.ends)


def _open_gaps(tokens: Tokens, logits: np.ndarray, kept_whole: str) -> dict[int, float]:
    """The probabilities that are worth reporting, outside whatever is kept whole."""
    enclosed = Enclosed(0, kept_whole)
    enclosed.feed(tokens.text, True)
    edges = np.array(enclosed.spans, np.intp).ravel()
    ends = np.array(tokens.ends)
    kept = (edges.searchsorted(ends, "right") % 2 == 0) & (logits > -6)
    return dict(zip(ends[kept].tolist(), (1 / (1 + np.exp(-logits[kept]))).tolist(), strict=True))


def score_tokens(tokens: Tokens, model: Model, options: Options, pauses: PauseModel) -> Scored:
    """The candidates of the text, with what the times say of them. `max_length` is not applied."""
    text, ends, timing = tokens
    reads_words = model.system == "default" and UNPUNCTUATED in model.files
    mode = "punctuated" if reads_words else options.mode
    scored = detector_factory(model, replace(options, mode=mode, max_length=None))().feed(
        text, True
    )
    bare = options.mode != "punctuated" and _is_bare(tokens, scored)
    kept_whole = (DOUBLE_QUOTES + "'‘") * options.keep_quotes
    kept_whole += OPENING_BRACKETS * options.keep_brackets

    speakers = timing.speakers
    changes = (speakers[1:] != speakers[:-1]) & (speakers[1:] >= 0) & (speakers[:-1] >= 0)
    turns = _NEW_SPEAKER * np.append(changes, False)
    alone = pauses.evidence(timing) + turns
    scored = _raised(scored, dict(zip(ends, (_AT_MARKS * alone.clip(0)).tolist(), strict=True)))
    logits = _PER_SECOND * (np.nan_to_num(timing.gaps) - _SILENCE) + turns
    if reads_words and options.mode != "punctuated":
        added = pauses.evidence(timing, tokens.reading(model, pauses))
        least = _AT_LEAST * (np.nan_to_num(timing.gaps) - _LONG_PAUSE)
        added = np.where(least > 0, np.maximum(added, least), added) + turns
        biases = dict(zip(ends, added.tolist(), strict=True))
        always = bare or options.mode == "unpunctuated"
        detector = TranscriptDetector(partial(_Replay, scored), model, kept_whole, always, biases)
        scored = detector.feed(text, True)
    elif bare and model.system == "default":
        logits = np.maximum(logits, PRIOR + alone)
    return _with_gaps(scored, _open_gaps(tokens, logits, kept_whole))


def _bounds(scored: Scored, text: str, threshold: float) -> list[int]:
    cuts = (
        at for at, p in zip(scored.offsets, scored.probabilities, strict=True) if p >= threshold
    )
    return [0, *cuts, len(text)]


class _Moves:
    """From offsets in a text to those in the same text with marks added after some words."""

    def __init__(self, parts: Sequence[str], restored: Sequence[str]) -> None:
        self._places, self._added, start = [], [0], 0
        for part, changed in zip(parts, restored, strict=True):
            for old, new in zip(_TOKEN.finditer(part), changed.split(), strict=True):
                if len(new) != len(old[0]):
                    self._places.append(start + old.end())
                    self._added.append(self._added[-1] + len(new) - len(old[0]))
            start += len(part)

    def __call__(self, offsets: Sequence[int]) -> list[int]:
        return [at + self._added[bisect_right(self._places, at)] for at in offsets]


def _sentences(
    text: str, bounds: list[int], words: list[Word], ends: list[int]
) -> list[TimedSentence]:
    """`ends` are the offsets at which the words end. An empty word goes with the one before it."""
    sentences: list[TimedSentence] = []
    for start, end in pairwise(bounds):
        if sentence := text[start:end].strip():
            start = end - len(text[start:end].lstrip())
            end = start + len(sentence)
            first = bisect_right(ends, start) if sentences else 0
            stop = max(bisect_left(ends, end) + 1, bisect_right(ends, end))
            own = [word for word in words[first:stop] if word.text]
            times = [time for word in own for time in word[1:3] if time is not None]
            began, ended = min(times, default=None), max(times, default=None)
            sentences.append(TimedSentence(sentence, began, ended, first, stop))
    return sentences


def split_timed(
    result: Any, model: Model, options: Options, restore: bool = False
) -> list[TimedSentence]:
    """The sentences of a recogniser's result; with `restore`, with marks and capitals added."""
    if restore:
        restorer(model)  # refuses a model that cannot, whatever the result
    words = read_words(result)
    tokens = tokens_of(words)
    if not tokens.ends:
        return []
    text, ends = tokens.text, list(accumulate(len(word.text) for word in words))
    scored = score_tokens(tokens, model, options, pause_model())
    if restore:
        parts = [text[a:b] for a, b in pairwise(_bounds(scored, text, options.t1))]
        restored = restore_sentences(model, parts)
        moved = _Moves(parts, restored)
        text, ends = "".join(restored), moved(ends)
        scored = scored._replace(offsets=moved(scored.offsets))
    scored = limited(partial(_Replay, scored), model, options)().feed(text, True)
    return _sentences(text, _bounds(scored, text, options.t1), words, ends)
