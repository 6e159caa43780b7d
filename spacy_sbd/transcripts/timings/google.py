"""Reads Google Speech-to-Text 1 and 2, whose JSON leaves out what is empty, zero or false."""

import re
from collections.abc import Mapping
from typing import Any

from .fields import get, label, listed, text_of
from .vendors import labelled, words_of
from .words import Word, as_written, joined, letters_of, with_spaces

_OF_FILE = ("inline_result.transcript.results", "transcript.results")
#: What may follow a Japanese word: a bar, and how the word is read.
_KANA_READING = re.compile(r"(?<=.)\|[\u30a0-\u30ff,]+\Z")


def responses(messages: list[Any]) -> list[Word]:
    """Responses of any kind, or their results."""
    files: list[list[Word]] = []
    results: list[Any] = []
    for message in messages:
        message = get(message, "response") or message  # of a long-running operation
        own = get(message, "results", *_OF_FILE)
        if isinstance(own, Mapping):  # a batch
            files += [_file(name, _checked(own[name])) for name in sorted(own)]
        else:
            results += own or [message]
    return joined([*files, _results(results)])


def loose_words(items: list[Any]) -> list[Word]:
    """Its words without their results, or its alternatives."""
    words = [word for item in items for word in listed(item, "words") or [item]]
    return with_spaces(words_of(words, _word))


def _checked(part: Any) -> Any:
    """An empty part is a silence, so one that is not Google's must not pass for empty."""
    if isinstance(part, str | float | int | list) or get(part, "words", "text", "segments"):
        raise TypeError(f"this is no part of a result that can be read: {part!r:.80}")
    return part


def _file(name: str, file: Any) -> list[Word]:
    if get(file, "error.code"):
        raise ValueError(f"the recogniser failed on {name}: {text_of(file, 'error.message'):.200}")
    results = listed(file, *_OF_FILE)
    if not results and (address := get(file, "cloud_storage_result.uri") or get(file, "uri")):
        raise ValueError(f"the words of {name} are not in this result: pass the JSON at {address}")
    return [word._replace(channel=f"{name} {word.channel}") for word in _results(results)]


def _word(item: Any) -> tuple[Any, ...]:
    start, end = get(item, "start_time", "start_offset"), get(item, "end_time", "end_offset")
    speaker = label(item, "speaker_label") or str(get(item, "speaker_tag") or "") or None
    text = _KANA_READING.sub("", text_of(item, "word"))
    return text, 0 if start is None and end is not None else start, end, speaker


def _results(results: list[Any]) -> list[Word]:
    live = any(get(result, "is_final") for result in results)
    kept: list[tuple[list[Word], str]] = []  # each result's words, and its transcript
    latest: dict[tuple[float | None, str], int] = {}  # by the first word
    begun = 0  # the first result of this recording
    for result in map(_checked, results):
        final, best = get(result, "is_final"), get(result, "alternatives.0")
        text, channel = text_of(best, "transcript"), str(get(result, "channel_tag") or "") or None
        words = words_of(listed(best, "words"), _word)
        if not words and text.strip():
            words = [Word(text, None, None)]
        if words and (final or not (live or final is False or get(result, "stability"))):
            words = labelled(words, None, channel)
            opening = words[0].start, letters_of(words[0].text)
            if words[0].speaker:
                first = begun if opening[0] is None else latest.get(opening, begun)
                text = _take_repeated(kept, first, words, text)
            elif opening[0] is None and kept and kept[-1][0][0].speaker:
                begun, latest = len(kept), {}
            latest[opening] = len(kept)
            kept.append((words, text))
    return joined([as_written(with_spaces(words), text) for words, text in kept])


def _take_repeated(
    kept: list[tuple[list[Word], str]], first: int, words: list[Word], text: str
) -> str:
    """Where speakers are told apart, a result may give all the words so far again.

    If these words do so from result `first` on, empty those results. Return all the words' text.
    """
    channel = words[0].channel
    own = (at for at in range(first, len(kept)) if kept[at][0])
    own = (at for at in own if not channel or kept[at][0][0].channel in (None, channel))
    if (at := next(own, None)) is None:
        return text
    old, letters = kept[at][0][0], letters_of("".join(word.text for word in words))
    has_more = len(letters) > len(letters_of(text))  # a transcript is only of what is new
    if old.start is None or words[0].start is None:
        repeats = has_more and letters.startswith(letters_of(kept[at][1]))
    else:
        repeats = old.start == words[0].start and (has_more or old[:3] == words[0][:3])
    texts = []
    for index in (at, *own) if repeats else ():
        texts.append(kept[index][1])
        kept[index] = [], ""
    return " ".join([*texts, text]) if has_more else text
