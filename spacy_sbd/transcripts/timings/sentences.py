"""The sentences of a recogniser's result: the marks, the words and the pauses each have a say."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...core.schema.candidates import Kind
from ...core.schema.marks import DOUBLE_QUOTES, OPENING_BRACKETS
from ...engine.detection import Scored
from ...engine.factory import detector_factory, limited
from ...model import Model
from ...offsets import Mapped
from ...options import Options
from .. import UNPUNCTUATED
from ..detector import TranscriptDetector
from ..reader import Enclosed
from ..restoring import restore_sentences, restorer
from ..stretches import lacks_marks
from . import TimedSentence
from .pauses import PauseModel, pause_model
from .results import read_words
from .tokens import Tokens, tokens_of
from .words import Word, is_unspaced

#: Added to the logit where the speaker changes. It is no verdict, because labels often lag.
_NEW_SPEAKER = 4.0
#: Where a punctuated result has no mark, the probability of an end is a half after a silence of so
#: many seconds, and its logit rises by so much a second.
_SILENCE, _PER_SECOND = 2.5, 4.0
#: In a transcript, each second of silence beyond the first figure adds at least the second, up to
#: the third.
_LONG_PAUSE, _AT_LEAST, _AT_MOST = 1.5, 8.0, 4.0
#: In a script without spaces, a recogniser's token of at most so many characters is one word.
_ONE_WORD, _NEVER = 6, -2000.0
#: The most that the times add to the logit of a mark, so that "Dr." and a hesitation end nothing.
_AT_MARKS = 2.5


class _Replay:
    """A detector that gives the candidates of a whole text, which are known."""

    settled = 0

    def __init__(self, scored: Scored) -> None:
        self._scored = scored

    def feed(self, piece: str, final: bool) -> Scored:
        """All the candidates. The piece must be the whole text."""
        return Scored([], [], []).extend(self._scored)  # the caller may empty it


def _raised(scored: Scored, logits: Mapping[int, float]) -> Scored:
    odds = np.exp(np.clip([logits.get(offset, 0) for offset in scored.offsets], 0, _AT_MARKS))
    known = np.array(scored.probabilities)
    return scored._replace(probabilities=(known * odds / (known * odds + (1 - known))).tolist())


def _with_gaps(scored: Scored, gaps: Mapping[int, float]) -> Scored:
    """The candidates together with more gaps. Where both stand, the surer counts."""
    found: dict[int, tuple[float, int]] = {at: (p, Kind.AT_SPACE) for at, p in gaps.items()}
    for offset, probability, kind in zip(*scored, strict=True):
        found[offset] = max(probability, gaps.get(offset, 0)), kind
    offsets = sorted(found)
    return Scored(offsets, [found[at][0] for at in offsets], [found[at][1] for at in offsets])


def _open_gaps(tokens: Tokens, logits: np.ndarray, kept_whole: str) -> dict[int, float]:
    """The probabilities that are worth reporting, outside whatever is kept whole."""
    enclosed = Enclosed(0, kept_whole)
    enclosed.feed(tokens.text, True)
    edges = np.array(enclosed.spans, np.intp).ravel()
    ends = np.array(tokens.ends)
    kept = (edges.searchsorted(ends, "right") % 2 == 0) & (logits > -6)
    return dict(zip(ends[kept].tolist(), (1 / (1 + np.exp(-logits[kept]))).tolist(), strict=True))


class _Text:
    """What the marks and the word network, if there is one, say of the tokens."""

    def __init__(self, tokens: Tokens, model: Model, options: Options) -> None:
        has_network = model.system == "default" and UNPUNCTUATED in model.files
        own = replace(options, mode="punctuated" if has_network else options.mode, max_length=None)
        self._marks = detector_factory(model, own)().feed(tokens.text, True)
        self.is_bare = options.mode != "punctuated" and lacks_marks(
            tokens.text, self._marks, len(tokens.ends)
        )
        self.reads_words = has_network and options.mode != "punctuated"
        self.kept_whole = (DOUBLE_QUOTES + "'‘") * options.keep_quotes
        self.kept_whole += OPENING_BRACKETS * options.keep_brackets
        self._always = self.is_bare or options.mode == "unpunctuated"
        self._tokens, self._model = tokens, model

    def scored(self, added: np.ndarray) -> Scored:
        """The candidates, with these logits added after the tokens. No mark is weakened."""
        text, ends = self._tokens[:2]
        biases = dict(zip(ends, added.tolist(), strict=True))
        scored = _raised(self._marks, biases)
        if not self.reads_words:
            return scored
        for start, end in pairwise([0, *ends]):
            if end - start <= _ONE_WORD and is_unspaced(text[end - 1]):
                biases |= dict.fromkeys(range(start + 1, end), _NEVER)
        inner = partial(_Replay, scored)
        detector = TranscriptDetector(inner, self._model, self.kept_whole, self._always, biases)
        return detector.feed(text, True)

    def likely(self) -> np.ndarray:
        """The probability of an end after each token, without the times."""
        ends = self._tokens.ends
        found = dict(zip(*self.scored(np.zeros(len(ends)))[:2], strict=True))
        return np.array([found.get(end, 0.0) for end in ends[:-1]] + [0.0])


def likely_ends(tokens: Tokens, model: Model) -> np.ndarray:
    """The probabilities to which `PauseModel.evidence` adds, under the default options."""
    return _Text(tokens, model, Options()).likely()


def _changes(labels: np.ndarray) -> np.ndarray:
    """Whether the next token has another label than the last one that had any."""
    known, changes = np.flatnonzero(labels >= 0), np.zeros(len(labels), bool)
    changes[known[1:] - 1] = labels[known[1:]] != labels[known[:-1]]
    return changes


def score_tokens(tokens: Tokens, model: Model, options: Options, pauses: PauseModel) -> Scored:
    """The candidates of the text, with what the times say of them. `max_length` is not applied."""
    text, timing = _Text(tokens, model, options), tokens.timing
    gaps, turns = np.nan_to_num(timing.gaps), _NEW_SPEAKER * _changes(timing.speakers)
    added = pauses.evidence(timing, text.likely())
    least = np.minimum(_AT_LEAST * (gaps - _LONG_PAUSE), _AT_MOST)
    scored = text.scored(np.where(least > 0, np.maximum(added, least), added) + turns)
    logits = _PER_SECOND * (gaps - _SILENCE)
    if not text.is_bare and tokens.text != tokens.text.lower():  # it would have given a capital
        small = [tokens.text[end : end + 2].lstrip()[:1].islower() for end in tokens.ends]
        logits[small] = -_SILENCE * _PER_SECOND
    if text.is_bare and not text.reads_words and model.system == "default":
        logits = np.maximum(logits, pauses.logits(timing))
    sure = dict.fromkeys(np.array(tokens.ends)[_changes(tokens.channels)].tolist(), 1.0)
    return _with_gaps(scored, _open_gaps(tokens, logits + turns, text.kept_whole) | sure)


def _restored(model: Model, text: str, bounds: list[int]) -> Mapped:
    """The text with its marks and capitals. What is added belongs to the character before it."""
    parts = restore_sentences(model, [text[start:end] for start, end in pairwise(bounds)])
    edges, place = [], 0  # of the runs, in the new text and in the old
    for part, (start, end) in zip(parts, pairwise(bounds), strict=True):
        edges.append((place, at := start))
        for char in part:
            place += 1
            if at < end and (char == text[at] or char.isalpha()):
                at += 1
                continue
            if at > edges[-1][1]:
                edges.append((place - 2, at - 1))
            elif at > start:  # a second mark after the same character
                edges.pop()
            edges.append((place, at))
    new, old = zip(*edges, (place, len(text)), strict=True)
    return Mapped("".join(parts), list(pairwise(new)), list(pairwise(old)))


def _times(word: Word, start: int, end: int, size: int) -> tuple[float | None, float | None]:
    """The times of the part of a word between two offsets in it, as if it were said evenly."""
    if word.start is None or word.end is None or size <= 0:
        return word.start, word.end
    pace = (word.end - word.start) / size
    return word.start + pace * max(start, 0), word.start + pace * end if end < size else word.end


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
            times: list[float] = []
            for at in (at for at in range(first, min(stop, len(words))) if words[at].text):
                place = (ends[at - 1] if at else 0) + words[at].text.startswith(" ")
                own = _times(words[at], start - place, end - place, ends[at] - place)
                times += (time for time in own if time is not None)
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
        restored = _restored(model, text, [0, *scored.ends(options.t1), len(text)])
        text, ends = restored.text, list(map(restored.length_before, ends))
        scored = scored._replace(offsets=list(map(restored.length_before, scored.offsets)))
    scored = limited(partial(_Replay, scored), model, options)().feed(text, True)
    return _sentences(text, [0, *scored.ends(options.t1), len(text)], words, ends)
