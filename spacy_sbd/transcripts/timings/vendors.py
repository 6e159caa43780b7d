"""A reader for each recogniser but Google: from its messages to their words."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from statistics import median
from typing import Any

from .fields import get, is_list, label, listed, seconds, text_of
from .words import Word, as_written, joined, lengths, with_spaces

Reader = Callable[[list[Any]], list[Word]]

#: What lists the parts of a plain result, finest first.
PARTS = ("words", "segments", "chunks", "word_segments", "utterances", "sentences", "paragraphs")
PLAIN_PARTS = (*PARTS, "results", "items")
DEEPEST = 16
_REST_OF_CHARACTER = re.compile(rb"[\x80-\xbf]*")


def words_of(items: Iterable[Any], fields: Callable[[Any], tuple[Any, ...]]) -> list[Word]:
    """`fields` gives an item's text, start and end, and perhaps its speaker and channel."""
    words = []
    for index, item in enumerate(items):
        text, start, end, *labels = fields(item)
        if not isinstance(text, str):
            raise ValueError(f"word {index} needs a string as its 'word' or 'text': {item!r:.80}")
        try:
            words.append(Word(text, seconds(start), seconds(end), *labels))
        except (TypeError, ValueError, OverflowError):
            times = f"{start!r:.40} to {end!r:.40}"
            raise ValueError(f"word {index}: a time must be a number of seconds: {times}") from None
    return words


def labelled(words: list[Word], speaker: str | None, channel: str | None) -> list[Word]:
    """The words, with these labels where they have none of their own."""
    return [word.labelled(speaker, channel) for word in words] if speaker or channel else words


def _within(words: list[Word], segment: Any) -> list[Word]:
    """The segment's times stand in for its outer words', which WhisperX leaves out for numbers."""
    if words and words[0].start is None:
        words[0] = words[0]._replace(start=seconds(get(segment, "start")))
    if words and words[-1].end is None:
        words[-1] = words[-1]._replace(end=seconds(get(segment, "end")))
    return words


def _plain_word(item: Any) -> tuple[Any, ...]:
    text = get(item, "punctuated_word", "word", "text", "transcript")
    return text, *_times(item), *_labels(item)


def _times(item: Any) -> tuple[Any, ...]:
    times = get(item, "timestamp")  # as the transformers pipeline has them
    if isinstance(times, list | tuple) and len(times) == 2:
        return tuple(times)
    return get(item, "start", "start_time"), get(item, "end", "end_time")


def _labels(item: Any) -> tuple[str | None, str | None]:
    return label(item, "speaker", "speaker_label", "speaker_id"), label(item, "channel")


def plain(items: list[Any], depth: int = 0) -> list[Word]:
    """Words, segments and results, as the Whispers, transformers and OpenAI give them."""
    if depth > DEEPEST:
        raise ValueError(f"the result is nested more than {DEEPEST} deep")
    found: list[list[Word]] = []
    for whole, run in groupby(((item, _parts(item)) for item in items), lambda p: p[1] is None):
        if whole:
            found.append(with_spaces(words_of((item for item, _ in run), _plain_word)))
            continue
        for item, parts in run:
            words = _within(labelled(plain(parts or [], depth + 1), *_labels(item)), item)
            found.append(as_written(words, text_of(item, "text", "transcript")))
    return joined(found)


def _parts(item: Any) -> list[Any] | None:
    """None for a word, and for a segment that lists no words."""
    if get(item, "word") is not None:
        return None
    if parts := listed(item, *PLAIN_PARTS):
        return parts
    return [] if is_list(get(item, *PARTS)) and not text_of(item, "text", "transcript") else None


def openai_events(events: list[Any]) -> list[Word]:
    """Deltas, and the text at an item's end, say again what its segments say."""
    segmented, said = set(), []
    for event in events:
        kind, item = text_of(event, "type"), label(event, "item_id")
        if kind.endswith(".segment"):
            segmented.add(item)
            said.append(event)
        elif kind.endswith(("transcript.text.done", "transcription.completed")):
            said += [] if item in segmented else [event]
            segmented.discard(item)
    return plain(said)


def livekit(events: list[Any]) -> list[Word]:
    """The events of its speech-to-text plugins, whose words are strings with times."""
    found = []
    for best in (get(e, "alternatives.0") for e in events if get(e, "type") == "final_transcript"):
        words = with_spaces(words_of(listed(best, "words"), _livekit_word))
        words = as_written(words, text_of(best, "text")) if words else plain([best] if best else [])
        found.append(labelled(words, *_labels(best)))
    return joined(found)


def _livekit_word(word: Any) -> tuple[Any, ...]:
    start, end = (t if isinstance(t, int | float) else None for t in _times(word))
    return str(word), start, end, *_labels(word)


def whisper_cpp(messages: list[Any]) -> list[Word]:
    """Its segments, end to end, are the bytes of the text: one may end inside a character."""
    found = []
    for is_result, run in groupby(messages, lambda item: get(item, "offsets") is None):
        for items in [get(item, "transcription") for item in run] if is_result else [run]:
            words = words_of(items, _cpp_word)
            found.append(with_spaces(_in_seconds(_whole_characters(words)), verbatim=True))
    return joined(found)


def _cpp_word(item: Any) -> tuple[Any, ...]:
    speaker, times = label(item, "speaker"), (get(item, "offsets.from"), get(item, "offsets.to"))
    return get(item, "text"), *times, None if speaker == "?" else speaker


def _whole_characters(words: list[Word]) -> list[Word]:
    """A character goes to the word in which it starts."""
    pieces, last = [word.text.encode("utf-8", "surrogateescape") for word in words], 0
    for at in range(1, len(words)):
        if words[at - 1].text.endswith("\ufffd") and words[at].text.startswith("\ufffd"):
            raise ValueError(
                "characters were lost when whisper.cpp's JSON was decoded with errors='replace'. "
                "Pass its bytes, or the open file."
            )
        size = _REST_OF_CHARACTER.match(pieces[at]).end()  # type: ignore[union-attr]
        pieces[last], pieces[at] = pieces[last] + pieces[at][:size], pieces[at][size:]
        if pieces[at]:
            last = at
        elif size:
            words[last] = words[last]._replace(end=words[at].end)
    return [Word(p.decode(errors="replace"), *w[1:]) for p, w in zip(pieces, words, strict=True)]


def _in_seconds(words: list[Word]) -> list[Word]:
    return [w._replace(start=w.start and w.start / 1000, end=w.end and w.end / 1000) for w in words]


def vosk(messages: list[Any]) -> list[Word]:
    """A partial result has no `text`, and that of a silence is empty."""
    best = [get(message, "alternatives.0") or message for message in messages]
    said = [(listed(item, "result"), text_of(item, "text")) for item in best]
    return plain([{"words": words, "text": text} for words, text in said])


def deepgram(messages: list[Any]) -> list[Word]:
    """Prerecorded audio, a channel at a time; live results; and the turns of Flux."""
    found = []
    for message in messages:
        is_bare = get(message, "type") == "Results" and listed(message, "words")
        if get(message, "event") == "EndOfTurn" or is_bare:
            found.append(plain([message]))
        elif get(message, "type") in (None, "Results") and get(message, "is_final") is not False:
            channels = listed(message, "results.channels", "channels")
            for number, channel in enumerate(channels or [get(message, "channel") or message]):
                name = str(number) if channels else label(message, "channel_index.0")
                found.append(labelled(plain(listed(channel, "alternatives")[:1]), None, name))
    return joined(found)


def assemblyai(messages: list[Any]) -> list[Word]:
    """A live turn comes again once it is punctuated, and its speakers may be revised later."""
    found: list[list[Word]] = []
    turns: dict[int, tuple[int, bool]] = {}  # where each is, and whether it is formatted
    for is_live, run in groupby(messages, lambda message: get(message, "type") is not None):
        if not is_live:
            found.append(_assemblyai_transcripts(list(run)))
        for message in run if is_live else ():
            kind, order = get(message, "type"), get(message, "turn_order")
            if kind == "Begin":
                turns = {}
            elif kind == "Turn" and get(message, "end_of_turn") is not False:
                words, formatted = _turn(message), get(message, "turn_is_formatted")
                at, was_formatted = turns.get(order, (len(found), True))
                if (was_formatted or not formatted) and found[at : at + 1] != [words]:
                    at = len(found)  # another session's
                found[at : at + 1], turns[order] = [words], (at, formatted)
            for revision in listed(message, "revisions"):
                if turn := turns.get(get(revision, "turn_order")):
                    found[turn[0]] = _revised(found[turn[0]], revision)
    return joined(found)


def _turn(turn: Any) -> list[Word]:
    """A live word's channel is the client's guess, so it counts only as a speaker does."""
    words = _in_seconds(plain([turn]))
    labels = [word.speaker or word.channel or "unknown" for word in words]
    return [
        Word(*word[:3], None if name.lower() == "unknown" else name)
        for word, name in zip(words, labels, strict=True)
    ]


def _revised(words: list[Word], revision: Any) -> list[Word]:
    speakers = {word.start: word.speaker for word in _turn(revision)}
    usual = label(revision, "speaker_label")
    return [word._replace(speaker=speakers.get(word.start) or usual) for word in words]


def _assemblyai_transcripts(items: list[Any]) -> list[Word]:
    """Its words without their transcript look like anyone's, but for their long, whole times."""
    if any(get(item, "status") in ("queued", "processing") for item in items):
        raise ValueError("the transcript is not finished: wait until its status is 'completed'")
    words = plain(
        [item for item in items if get(item, "status") is None or get(item, "text", *PARTS)]
    )
    whole = all(time % 1 == 0 for word in words for time in (word.start, word.end) if time)
    paces = [length / (len(text) or 1) for text, length in lengths(words)]
    long = paces and median(paces) > 2
    return _in_seconds(words) if whole and long else words


def aws(messages: list[Any]) -> list[Word]:
    """A job's result, live events, or their results or items."""
    found = []
    for is_item, run in groupby(messages, lambda item: _aws_text(item) is not None):
        if is_item:
            found.append(with_spaces(words_of(run, _aws_item)))
        for message in () if is_item else run:
            inner = get(message, "transcript_event", "value") or message
            results = get(inner, "transcript.results", "results", "channels")
            found.append(aws(results) if is_list(results) else _aws_result(results or inner))
    return joined(found)


def _aws_text(item: Any) -> Any:
    return get(item, "content", "alternatives.0.content")


def _aws_item(item: Any) -> tuple[Any, ...]:
    is_mark = get(item, "type", "item_type") == "punctuation"  # it takes no time
    times = (None, None) if is_mark else _times(item)
    labels = label(item, "speaker_label", "speaker"), label(item, "channel_label")
    return _aws_text(item), *times, *labels


def _aws_result(result: Any) -> list[Word]:
    if get(result, "is_partial"):
        return []
    best = get(result, "alternatives.0") or result
    words = words_of(listed(best, "items"), _aws_item)
    speakers = _aws_labels(listed(result, "speaker_labels.segments"), "speaker_label")
    channels = _aws_labels(listed(result, "channel_labels.channels"), "channel_label")
    words = [word.labelled(speakers.get(word[1:3]), channels.get(word[1:3])) for word in words]
    words = labelled(words, None, label(result, "channel_id", "channel_label"))
    return as_written(with_spaces(words), text_of(best, "transcript", "transcripts.0.transcript"))


def _aws_labels(parts: list[Any], name: str) -> dict[tuple[Any, ...], str | None]:
    """By the words' times: a job may give its labels only in lists of their own."""
    return {
        (seconds(get(item, "start_time")), seconds(get(item, "end_time"))): label(part, name)
        for part in parts
        for item in listed(part, "items")
        if get(item, "start_time") is not None
    }
