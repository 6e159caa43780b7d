"""Tells whose each message is, and gives the words that the recogniser's own reader finds."""

import math
import re
from itertools import groupby
from statistics import median
from typing import Any

from . import google, vendors
from .fields import get, is_list, parsed, text_of
from .vendors import DEEPEST, PARTS, Reader
from .words import Word, joined

#: The `type` of each live message. Both services also send SpeechStarted, Warning and Error.
_LIVE = {
    vendors.assemblyai: "Begin Turn Heartbeat Silence SpeakerRevision LLMGatewayResponse "
    "Termination SpeechStarted Warning",
    vendors.deepgram: "Results Metadata UtteranceEnd Connected TurnInfo ConfigureSuccess "
    "ConfigureFailure",
}
_BY_TYPE = {kind: reader for reader, kinds in _LIVE.items() for kind in kinds.split()}
#: Fields that show whose any other message is. The first reader that has one counts.
_SIGNS: dict[Reader, str] = {
    vendors.plain: "results.0.word results.0.words results.0.text results.0.segments items.0.word",
    vendors.whisper_cpp: "transcription offsets",
    vendors.vosk: "partial result.0.word alternatives.0.text",
    vendors.deepgram: "results.channels channels.0.alternatives channel.alternatives "
    "alternatives.0.words.0.start",
    vendors.aws: "results.items transcript_event value.transcript transcript.results.0.is_partial "
    "results.0.is_partial is_partial items content alternatives.0.content channels.0.items "
    "results.0.alternatives.0.content",
    google.responses: "results response alternatives inline_result transcript.results is_final "
    "speech_event_type total_billed_time result_end_time result_end_offset channel_tag "
    "metadata.total_billed_duration",
    vendors.assemblyai: "audio_url",
}
#: No recogniser gives most of its words so many seconds, nor as few milliseconds.
_TOO_LONG = 45
_SURROGATE = re.compile(r"[\udc80-\udcff]")


def _check(item: Any) -> None:
    """Refuse a message that reports a failure."""
    error = text_of(item, "error", "error.message", "err_msg", "value.message")
    if get(item, "type") == "Error":
        error = error or text_of(item, "description") or "no reason given"
    if isinstance(item, dict) and str(name := next(iter(item), "")).endswith("Exception"):  # AWS
        error = f"{name}: {text_of(item[name], 'message')}"
    if error:
        raise ValueError(f"the recogniser failed: {error:.200}")


def _reader(item: Any, last: Reader | None) -> Reader:
    """`last` read the message before it."""
    if type(item) is dict and "word" in item and "start" in item:
        return vendors.plain
    _check(item)
    kind = text_of(item, "type")
    if last in _LIVE and kind and get(item, "words", "text", "channel.alternatives") is None:
        return vendors.assemblyai if kind == "Begin" else last  # a notice, perhaps a new one
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    if kind.startswith("transcript.") or (
        "." in kind and ("audio" in kind or not text_of(item, "text"))
    ):
        return vendors.openai_events
    for reader, signs in _SIGNS.items():
        if get(item, *signs.split()) is not None:
            return reader
    if get(item, "text") == "" and get(item, "start", "end", "timestamp", *PARTS) is None:
        return vendors.vosk  # or anyone's silence
    if isinstance(item, dict) and item.keys() <= {"metadata", "requestId", "languageCode"}:
        return google.responses  # all that is left of a silence
    word = get(item, *(f"{name}.0" for name in PARTS)) or item
    if get(word, "word") is None:
        return vendors.assemblyai if get(word, "confidence") is not None else vendors.plain
    is_google = get(word, "start_time", "end_time", "start_offset", "end_offset") is not None
    return google.loose_words if is_google or last is google.loose_words else vendors.plain


def _read(items: Any, depth: int = 0) -> list[Word]:
    if depth > DEEPEST:
        raise ValueError(f"the result is nested more than {DEEPEST} deep")
    known: list[tuple[Reader | None, Any]] = []
    found, reader = [], None
    for item in map(parsed, items):
        if type(item) is not dict and is_list(item):
            known.append((None, item))
        elif get(item, "language_probability") is None or get(item, *PARTS) is not None:
            known.append((reader := _reader(item, reader), item))  # not faster-whisper's `info`
    for reader, run in groupby(known, lambda pair: pair[0]):
        own = [item for _, item in run]
        found += [reader(own)] if reader else [_read(item, depth + 1) for item in own]
    return joined(found)


def _check_unit(words: list[Word]) -> None:
    timed = [(w.text, w.end - w.start) for w in words if w.start is not None and w.end is not None]
    lengths = [length for text, length in timed if len(text) < 20]
    if 2 * len(lengths) > len(timed) and median(lengths) > _TOO_LONG:
        raise ValueError(
            f"times must be in seconds, but most words last about {median(lengths):g}. "
            "If they are in milliseconds, divide them by 1000."
        )


def _mended(words: list[Word]) -> list[Word]:
    """A reversed pair of times is put in order, less any time that its neighbours contradict.

    Another speaker's words contradict nothing: two may speak at once.
    """
    for at, word in enumerate(words):
        if word.start is None or word.end is None:
            continue
        near = [other for other in words[max(at - 1, 0) : at + 2] if other[3:] == word[3:]]
        before = words[at - 1].start if at and near[0] is not word else None
        after = near[-1].end if near[-1] is not word else None
        low, high = -math.inf if before is None else before, math.inf if after is None else after
        if word.end < word.start or word.start < low <= word.end:
            start, end = (time if low <= time <= high else None for time in (word.start, word.end))
            if start is not None and end is not None:
                start, end = end, start
            words[at] = word._replace(start=start, end=end)
    return words


def read_words(result: Any) -> list[Word]:
    """The words of a result, with their spaces, and their times in seconds."""
    result = parsed(result)
    if not is_list(result):
        if _reader(result, None) is vendors.plain and not is_list(
            get(result, *PARTS, "results", "items")
        ):
            raise TypeError(
                "words must be a list of words with 'word', 'start' and 'end', or a result with "
                f"'segments' or 'words', not {type(result).__name__}"
                + ". It has text but no times: ask the recogniser for those of its words."
                * bool(text_of(result, "text", "transcript"))
            )
        result = [result]
    words = _read(result)
    if _SURROGATE.search("".join(word.text for word in words)):
        raise ValueError("the result is not UTF-8: open its file with the encoding that it has")
    _check_unit(words)
    return _mended(words)
