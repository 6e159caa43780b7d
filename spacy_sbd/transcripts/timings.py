"""Sentences from a recogniser's words, with their times. A long pause favours a boundary."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from ..core.context import AT_SPACE
from ..detection import Scored
from ..engine import detector_factory, limited
from ..model import Model
from ..options import Options

#: A pause counts from this many seconds. Each further second adds PAUSE_WEIGHT to the logit.
SHORTEST_PAUSE, PAUSE_WEIGHT, LONGEST_PAUSE = 0.2, 4.0, 3.0
#: The probability of a boundary at a gap that is no candidate: only a pause of seconds cuts there.
_NO_CANDIDATE = 1e-4


class TimedSentence(NamedTuple):
    """A sentence of the words `first` to `stop - 1`. Its times are None if none of them has one."""

    text: str
    start: float | None
    end: float | None
    first: int
    stop: int


class TimedWord(NamedTuple):
    """A word as the recogniser wrote it, with its times in seconds."""

    text: str
    start: float | None
    end: float | None


def _field(item: Any, *names: str) -> Any:
    for name in names:
        value = item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)
        if value is not None:
            return value
    return None


def _flatten(item: Any) -> Iterator[Any]:
    """The words of a result, of a segment, or of a list of either segments or words."""
    parts = _field(item, "words") or _field(item, "segments", "chunks", "words")
    parts = item if parts is None else parts
    if isinstance(parts, str | bytes | Mapping) or not isinstance(parts, Iterable):
        raise TypeError(
            "words must be a list of words with 'word', 'start' and 'end', or a result with "
            f"'segments' or 'words', not {type(item).__name__}"
        )
    for part in parts:
        yield from _field(part, "words") or [part]


def _seconds(value: Any, index: int) -> float | None:
    try:
        seconds = math.nan if value is None else float(value)
    except (TypeError, ValueError):
        raise ValueError(
            f"word {index}: a time must be a number of seconds, not {value!r}"
        ) from None
    return seconds if math.isfinite(seconds) else None


def read_words(result: Any) -> list[TimedWord]:
    """The words in what a recogniser returned. A segment without words counts as one."""
    words = []
    for index, item in enumerate(_flatten(result)):
        text = _field(item, "word", "text")
        if not isinstance(text, str):
            raise ValueError(f"word {index} needs a string as its 'word' or 'text': {item!r:.80}")
        times = _field(item, "timestamp")  # as the transformers pipeline has them
        if not isinstance(times, list | tuple) or len(times) != 2:
            times = _field(item, "start"), _field(item, "end")
        start, end = (_seconds(time, index) for time in times)
        if start is not None and end is not None and end < start:
            raise ValueError(f"word {index} ({text!r}) ends at {end}, before its start at {start}")
        words.append(TimedWord(text, start, end))
    return words


def _join(words: list[TimedWord], spaced: bool) -> tuple[str, list[int], list[int]]:
    """The text, and each word's start and end in it."""
    # Whisper puts the space before a word, so that a piece without one continues the last.
    own_spaces = not spaced or 2 * sum(word.text[:1] == " " for word in words[1:]) >= len(words) - 1
    pieces, starts, ends, length = [], [], [], 0
    for word in words:
        text = word.text.strip()
        space = " " if text and length and (word.text[0].isspace() or not own_spaces) else ""
        pieces.append(space + text)
        starts.append(length + len(space))
        ends.append(length := length + len(space) + len(text))
    return "".join(pieces), starts, ends


def _pauses(words: list[TimedWord], text: str, ends: list[int], spaced: bool) -> dict[int, float]:
    """What the pause after a word adds to the logit, by the offset of the word's end."""
    added = {}
    for word, following, end in zip(words, words[1:], ends, strict=False):
        if word.end is not None and following.start is not None and 0 < end < len(text):
            pause = min(following.start - word.end, LONGEST_PAUSE) - SHORTEST_PAUSE
            if pause > 0 and (text[end] == " " or not spaced):
                added[end] = PAUSE_WEIGHT * pause
    return added


def _favour(scored: Scored, added: Mapping[int, float]) -> Scored:
    """The candidates with their logits raised."""
    found = {offset: (p, kind) for offset, p, kind in zip(*scored, strict=True)}
    for offset, logit in added.items():
        probability, kind = found.get(offset, (_NO_CANDIDATE, AT_SPACE))
        raised = max(probability, _NO_CANDIDATE) * math.exp(logit)
        found[offset] = raised / (raised + 1 - probability), kind
    offsets = sorted(found)
    return Scored(offsets, [found[at][0] for at in offsets], [found[at][1] for at in offsets])


class _Replay:
    """A detector that gives the candidates of a whole text, which are known."""

    settled = 0

    def __init__(self, scored: Scored) -> None:
        self._scored = scored

    def feed(self, piece: str, final: bool) -> Scored:
        """All the candidates. The piece must be the whole text."""
        return self._scored


def split_timed(result: Any, model: Model, options: Options) -> list[TimedSentence]:
    """The sentences of a recogniser's result."""
    words, spaced = read_words(result), model.language.spaced
    text, starts, ends = _join(words, spaced)
    scored = detector_factory(model, replace(options, max_length=None))().feed(text, True)
    scored = _favour(scored, _pauses(words, text, ends, spaced))
    scored = limited(partial(_Replay, scored), model, options)().feed(text, True)
    cuts = [at for at, p in zip(*scored[:2], strict=True) if p >= options.t1]
    sentences = []
    for start, end in pairwise([0, *cuts, len(text)]):
        if sentence := text[start:end].strip():
            start = end - len(text[start:end].lstrip())
            first, stop = bisect_right(ends, start), bisect_left(starts, start + len(sentence))
            times = [time for word in words[first:stop] for time in word[1:] if time is not None]
            began, ended = min(times, default=None), max(times, default=None)
            sentences.append(TimedSentence(sentence, began, ended, first, stop))
    return sentences
