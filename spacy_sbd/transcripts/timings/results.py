"""Finds the words in what a recogniser returned, as JSON, as dicts or as its client's objects."""

import json
import math
import re
from collections.abc import Hashable, Iterable, Mapping
from datetime import timedelta
from io import IOBase
from typing import Any

import numpy as np

from .words import Word, as_written, opened, with_spaces

#: What lists the parts of a result, finest first. Of several alternatives only the best is read.
_PARTS = (
    *("words", "segments", "chunks", "word_segments"),  # the Whispers, Deepgram, AssemblyAI, Google
    *("result", "items", "Items", "transcription"),  # Vosk, AWS, AWS live, whisper.cpp
    *("channels", "results", "Results", "utterances", "sentences"),
)
_ALTERNATIVES = ("alternatives", "Alternatives")
#: What holds a single result.
_WRAPPERS = ("results", "channel", "transcript", "Transcript", "TranscriptEvent")
_WORD = ("punctuated_word", "word", "content", "Content")
_TEXT = ("text", "transcript", "Transcript")
_START = ("start", "start_time", "startTime", "StartTime", "start_offset", "startOffset")
_END = ("end", "end_time", "endTime", "EndTime", "end_offset", "endOffset")
_SPEAKER = ("speaker", "speaker_label", "speakerLabel", "Speaker", "speaker_id")
_TAG = ("speaker_tag", "speakerTag")
_CHANNEL = ("channel_tag", "channelTag", "channel_id", "ChannelId", "channel")
#: Deepgram's and AssemblyAI's live messages that hold no words.
_NOTICES = ("Metadata", "SpeechStarted", "UtteranceEnd", "Connected", "Begin", "Termination")
_NEXT_VALUE = re.compile(r"[\s\ufeff]*(?=[^\s\ufeff])").match
_DEEPEST = 16
#: No recogniser gives most of its words so many seconds, nor as few milliseconds.
_TOO_LONG = 45


def _field(item: Any, *names: str) -> Any:
    if type(item) is dict or isinstance(item, Mapping):
        for name in names:
            if (value := item.get(name)) is not None:
                return value
    else:
        for name in names:
            if (value := getattr(item, name, None)) is not None and not callable(value):
                return value
    return None


def _is_list(value: Any) -> bool:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return False
    # Named tuples and pydantic's models can be iterated too.
    return not any(hasattr(type(value), name) for name in ("_fields", "model_fields", "__fields__"))


def _parsed(value: Any) -> Any:
    """Vosk returns JSON, and so does a web service. Several values in a row make a list."""
    if isinstance(value, bytes):
        value = value.decode("utf-8")
    start = _NEXT_VALUE(value) if isinstance(value, str) else None
    if not start or value[start.end()] not in "{[":
        return value
    found, decoder = [], json.JSONDecoder()
    try:
        while start:
            item, end = decoder.raw_decode(value, start.end())
            found.append(item)
            start = _NEXT_VALUE(value, end)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the result looks like JSON, but is not: {error}") from None
    return found[0] if len(found) == 1 else found


def _is_empty(item: Any) -> bool:
    """Whether a live result is a guess that a later one replaces, or only a notice."""
    if _field(item, "is_partial", "IsPartial") or _field(item, "partial") is not None:
        return True
    if _field(item, "is_final", "isFinal", "end_of_turn") is False:
        return True
    if _field(item, "stability") and not _field(item, "is_final", "isFinal"):  # Google omits false
        return True
    kind = _field(item, "type")
    return kind in _NOTICES or (kind == "TurnInfo" and _field(item, "event") != "EndOfTurn")


def _parts(item: Any) -> list[Any] | None:
    """What a result or a segment is made of; None for anything else."""
    if _is_list(item):
        parts = list(map(_parsed, item))
        # faster-whisper returns its segments together with facts about the audio.
        if len(parts) == 2 and _field(parts[1], "language_probability") is not None:
            return parts[:1] if _is_list(parts[0]) else parts
        return _last_of_each_turn(parts)
    if isinstance(error := _field(item, "error", "err_msg"), str) and error:
        raise ValueError(f"the recogniser failed: {error:.200}")
    if _is_empty(item):
        return []
    found = None
    for name in _PARTS:
        if _is_list(value := _field(item, name)) and (found := list(value)):
            return _without_summary(found) if name == "results" else found
    if _is_list(value := _field(item, *_ALTERNATIVES)):
        best = list(value)[:1]
        return None if best and _field(best[0], "content") is not None else best
    for name in _WRAPPERS:
        value = _field(item, name)
        if value is not None and not isinstance(value, str | int) and not _is_list(value):
            return [value]
    return None if _text(item) else found


def _last_of_each_turn(parts: list[Any]) -> list[Any]:
    """AssemblyAI sends a live turn again once it has punctuated it."""
    if not parts or _field(parts[0], "type") not in ("Begin", "Turn"):
        return parts
    turns = [(_field(part, "turn_order"), part) for part in parts if not _is_empty(part)]
    following = [order for order, _ in turns[1:]] + [None]
    pairs = zip(turns, following, strict=False)
    return [part for (order, part), after in pairs if order is None or order != after]


def _without_summary(results: list[Any]) -> list[Any]:
    """When Google tells speakers apart, its last result repeats all the words, with speakers."""

    def first_word(result: Any) -> Any:
        best = next(iter(_field(result, "alternatives") or ()), None)
        return next(iter(_field(best, "words") or ()), None)

    first, last = first_word(results[0]), first_word(results[-1])
    repeats = _field(last, *_TAG) and _field(first, *_START) == _field(last, *_START)
    return results[-1:] if repeats else results


def _text(item: Any) -> str:
    """The text that a result gives beside its words."""
    text = _field(item, *_TEXT)
    return text if isinstance(text, str) else ""


class _Reader:
    def __init__(self) -> None:
        self.count = 0
        #: Whether every word so far has AssemblyAI's fields, and whole numbers for its times.
        self.like_assemblyai = True

    def read(self, item: Any, parts: list[Any], speaker: Hashable, depth: int) -> list[Word]:
        """The words of an item that has these parts."""
        if depth > _DEEPEST:
            raise ValueError(f"the result is nested more than {_DEEPEST} deep")
        speaker = _speaker(item, speaker)
        by_channel = _is_list(_field(item, "channels"))
        words: list[Word] = []
        run: list[Word] = []
        for number, part in enumerate(parts):
            inner = None if isinstance(_field(part, *_WORD), str) else _parts(part)
            if inner is None and not _is_silence(part):
                run.append(self._word(part, speaker))
            elif inner:
                words += opened(with_spaces(run), words)
                own = self.read(part, inner, number if by_channel else speaker, depth + 1)
                words += opened(own, words)
                run = []
        words += opened(with_spaces(run), words)
        return as_written(words, text) if words and (text := _text(item)) else words

    def _word(self, item: Any, speaker: Hashable) -> Word:
        index, self.count = self.count, self.count + 1
        text = _field(item, *_WORD, *_TEXT)
        if text is None and _is_list(choices := _field(item, *_ALTERNATIVES)):
            text = _field(next(iter(choices)), "content")
        if not isinstance(text, str):
            raise ValueError(f"word {index} needs a string as its 'word' or 'text': {item!r:.80}")
        times, unit = _field(item, "timestamp"), 1  # as the transformers pipeline has them
        if (offsets := _field(item, "offsets")) is not None:  # whisper.cpp
            times, unit = (_field(offsets, "from"), _field(offsets, "to")), 1000
        elif not isinstance(times, list | tuple) or len(times) != 2:
            times = _field(item, *_START), _field(item, *_END)
        if _field(item, "type", "Type", "item_type") == "punctuation":  # it takes no time
            times = None, None
        self.like_assemblyai = (
            self.like_assemblyai
            and _field(item, "word") is None
            and _field(item, "confidence") is not None
            and not any(isinstance(time, float | str) for time in times)
        )
        start, end = _seconds(times[0], index, unit), _seconds(times[1], index, unit)
        return Word(text, start, end, _speaker(item, speaker))


def _is_silence(item: Any) -> bool:
    """Vosk's result for an utterance without words."""
    return type(item) is dict and item.get("text") == "" and item.keys() <= {"text", "result"}


def _speaker(item: Any, default: Hashable) -> Hashable:
    label = _field(item, *_SPEAKER)
    if label is None or label == "":
        label = _field(item, *_TAG) or _field(item, *_CHANNEL) or None
    return str(label) if isinstance(label, str | int) else default


def _seconds(value: Any, index: int, unit: int) -> float | None:
    if isinstance(value, timedelta):
        return value.total_seconds()
    try:
        number = value.removesuffix("s") or None if isinstance(value, str) else value
        seconds = math.nan if number is None else float(number) / unit
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"word {index}: a time must be a number of seconds, not {value!r:.80}"
        ) from None
    return seconds if math.isfinite(seconds) else None


def _in_seconds(words: list[Word], like_assemblyai: bool) -> list[Word]:
    timed = [(w.text, w.end - w.start) for w in words if w.start is not None and w.end is not None]
    if not timed:
        return words
    if like_assemblyai and np.median([length / (len(text) or 1) for text, length in timed]) > 2:
        return [
            Word(w.text, w.start and w.start / 1000, w.end and w.end / 1000, w[3]) for w in words
        ]
    lengths = [length for text, length in timed if len(text) < 20]
    if 2 * len(lengths) > len(timed) and np.median(lengths) > _TOO_LONG:
        raise ValueError(
            f"times must be in seconds, but most words last about {np.median(lengths):g}. "
            "If they are in milliseconds, divide them by 1000."
        )
    return words


def _mended(words: list[Word]) -> list[Word]:
    """A reversed pair of times is put in order, less any time that its neighbours contradict."""
    for at, word in enumerate(words):
        if word.start is None or word.end is None:
            continue
        before = words[at - 1].start if at else None
        after = words[at + 1].end if at + 1 < len(words) else None
        low, high = -math.inf if before is None else before, math.inf if after is None else after
        if word.end < word.start or word.start < low <= word.end:
            start, end = (time if low <= time <= high else None for time in (word.start, word.end))
            if start is not None and end is not None:
                start, end = end, start
            words[at] = word._replace(start=start, end=end)
    return words


def read_words(result: Any) -> list[Word]:
    """The words of a result, with their spaces, and their times in seconds."""
    result = _parsed(result.read() if isinstance(result, IOBase) else result)
    parts = [] if _is_silence(result) else _parts(result)
    if parts is None:
        raise TypeError(
            "words must be a list of words with 'word', 'start' and 'end', or a result with "
            f"'segments' or 'words', not {type(result).__name__}"
            + ". It has text but no times: ask the recogniser for those of its words."
            * bool(_text(result))
        )
    reader = _Reader()
    words = reader.read(result, parts, None, 0)
    return _mended(_in_seconds(words, reader.like_assemblyai))
