"""Tells whose each message is, and gives the words that the recogniser's own reader finds."""

import math
import re
from itertools import groupby
from statistics import median
from typing import Any

from . import google, vendors
from .fields import get, is_list, parsed, text_of
from .vendors import DEEPEST, PARTS, PLAIN_PARTS, Reader
from .words import Word, joined, lengths

#: The `type` of each live message. AssemblyAI and Deepgram both send SpeechStarted and Warning.
_LIVE = {
    vendors.assemblyai: "Begin Turn Heartbeat Silence SpeakerRevision LLMGatewayResponse "
    "Termination SpeechStarted Warning",
    vendors.deepgram: "Results Metadata UtteranceEnd Connected TurnInfo ConfigureSuccess "
    "ConfigureFailure",
    vendors.livekit: "start_of_speech interim_transcript preflight_transcript final_transcript "
    "recognition_usage end_of_speech",
}
_BY_TYPE = {kind: reader for reader, kinds in _LIVE.items() for kind in kinds.split()}
_OPENAI = re.compile(r"(?:transcript|conversation|response)\.")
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
    has_words = get(item, "words", "text", "channel.alternatives", "alternatives") is not None
    if last in _LIVE and kind and not has_words:
        return vendors.assemblyai if kind == "Begin" else last  # a notice, perhaps a new one
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    if _OPENAI.match(kind) or ("." in kind and not text_of(item, "text")):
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


def _check_shape(result: Any) -> None:
    if _reader(result, None) is not vendors.plain or is_list(get(result, *PLAIN_PARTS)):
        return
    message = (
        "words must be a list of words with 'word', 'start' and 'end', or a result with "
        f"'segments' or 'words', not {type(result).__name__}"
    )
    if text_of(result, "text", "transcript"):
        message += ". It has text but no times: ask the recogniser for those of its words."
    raise TypeError(message)


def _check_unit(words: list[Word]) -> None:
    timed = lengths(words)
    short = [length for text, length in timed if len(text) < 20]  # the others may be segments
    if 2 * len(short) > len(timed) and median(short) > _TOO_LONG:
        raise ValueError(
            f"times must be in seconds, but most words last about {median(short):g}. "
            "If they are in milliseconds, divide them by 1000."
        )


def _mended(words: list[Word]) -> list[Word]:
    """A reversed pair of times is put in order, less any time that its neighbours contradict.

    Another speaker's words contradict nothing: two may speak at once.
    """
    untimed = Word("", None, None)
    for at, (word, after) in enumerate(zip(words, [*words[1:], untimed], strict=False)):
        if word.start is None or word.end is None:
            continue
        before = words[at - 1] if at else untimed
        low = (
            before.start if before.start is not None and before.labels == word.labels else -math.inf
        )
        high = after.end if after.end is not None and after.labels == word.labels else math.inf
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
        _check_shape(result)
        result = [result]
    words = _read(result)
    if _SURROGATE.search("".join(word.text for word in words)):
        raise ValueError("the result is not UTF-8: open its file with the encoding that it has")
    _check_unit(words)
    return _mended(words)
