"""One short recording in each recogniser's schema. The content is model-written.

test_clients.py and test_google.py check the samples against the clients' own types.
"""

import json

from spacy_sbd import Splitter

#: A word as it is written, its start and its end.
FIRST = [("Good", 0.5, 0.75), ("morning,", 0.75, 1.25), ("Ada.", 1.25, 1.5)]
SECOND = [("Did", 2.75, 3.0), ("you", 3.0, 3.125), ("sleep", 3.125, 3.5), ("well?", 3.5, 4.0)]
BOTH = (FIRST, SECOND)
WORDS = FIRST + SECOND
EXPECTED = [("Good morning, Ada.", 0.5, 1.5), ("Did you sleep well?", 2.75, 4.0)]
#: Two people whose words, end to end, would make one sentence.
ACROSS = [("I", 0.5, 0.75), ("want", 0.75, 1.0)], [("a", 1.0, 1.25), ("ticket", 1.25, 1.5)]
APART = [("I want", 0.5, 1.0), ("a ticket", 1.0, 1.5)]


def found(result):
    return [sentence[:3] for sentence in Splitter().split_timed(result)]


def bare(word):
    return word.strip(",.?")


def text(words):
    return " ".join(word for word, _, _ in words)


def span(words):
    return {"start": words[0][1], "end": words[-1][2]}


def segment(words, number=0):
    facts = {"id": number, "seek": 0, "tokens": [1], "temperature": 0.0, "avg_logprob": -0.2}
    facts |= {"compression_ratio": 1.0, "no_speech_prob": 0.0}
    return {**facts, **span(words), "text": " " + text(words)}


def whisper():
    segments = [
        segment(own, number)
        | {"words": [{"word": " " + w, "start": a, "end": b, "probability": 1} for w, a, b in own]}
        for number, own in enumerate(BOTH)
    ]
    return {"text": " " + text(WORDS), "segments": segments, "language": "en"}


def whisperx():
    def listed(words):
        return [{"word": w, "start": a, "end": b, "score": 0.9} for w, a, b in words]

    segments = [{**span(own), "text": " " + text(own), "words": listed(own)} for own in BOTH]
    return {"segments": segments, "word_segments": listed(WORDS)}


def whisper_cpp():
    items = [
        {"text": " " + w, "offsets": {"from": int(1000 * a), "to": int(1000 * b)}}
        for w, a, b in WORDS
    ]
    return {"result": {"language": "en"}, "transcription": items}


def transformers():
    chunks = [{"text": " " + w, "timestamp": (a, b)} for w, a, b in WORDS]
    return {"text": " " + text(WORDS), "chunks": chunks}


def openai():
    return {
        "task": "transcribe",
        "language": "english",
        "duration": 4.0,
        "text": text(WORDS),
        "words": [{"word": bare(w), "start": a, "end": b} for w, a, b in WORDS],
        "segments": [segment(own, number) for number, own in enumerate(BOTH)],
    }


def deepgram_alternative(words):
    listed = [
        {"word": bare(w).lower(), "start": a, "end": b, "confidence": 0.9, "punctuated_word": w}
        for w, a, b in words
    ]
    return {"transcript": text(words), "confidence": 0.9, "words": listed}


def deepgram():
    metadata = {"request_id": "1", "sha256": "", "created": "2025-01-01T00:00:00Z", "duration": 4}
    metadata |= {"channels": 1, "models": [], "model_info": {}}
    channel = {"alternatives": [deepgram_alternative(WORDS), deepgram_alternative(FIRST)]}
    utterances = [span(own) | deepgram_alternative(own) for own in BOTH]
    return {"metadata": metadata, "results": {"channels": [channel], "utterances": utterances}}


def deepgram_live():
    def message(words, final):
        model = {"name": "", "version": "", "arch": ""}
        return {
            "type": "Results",
            "channel_index": [0, 1],
            "start": words[0][1],
            "duration": 1.0,
            "is_final": final,
            "channel": {"alternatives": [deepgram_alternative(words)]},
            "metadata": {"request_id": "1", "model_info": model, "model_uuid": ""},
        }

    end = {"type": "UtteranceEnd", "channel": [0, 1], "last_word_end": 1.5}
    return [message(FIRST[:2], False), message(FIRST, True), end, message(SECOND, True)]


def deepgram_turns():
    def message(words, event, number):
        listed = [{"word": w, "confidence": 0.9, "start": a, "end": b} for w, a, b in words]
        facts = {"request_id": "1", "sequence_id": 0, "turn_index": number}
        facts |= {"audio_window_start": 0, "audio_window_end": 4, "end_of_turn_confidence": 0.5}
        return {
            "type": "TurnInfo",
            "event": event,
            "transcript": text(words),
            "words": listed,
        } | facts

    events = ("Update", "EagerEndOfTurn", "EndOfTurn")
    return [message(own, event, number) for number, own in enumerate(BOTH) for event in events]


def _assemblyai_words(words, **more):
    return [
        {"text": w, "start": int(1000 * a), "end": int(1000 * b), "confidence": 0.9, **more}
        for w, a, b in words
    ]


def assemblyai():
    facts = {"id": "1", "status": "completed", "audio_url": "call.wav", "error": None}
    return facts | {"text": text(WORDS), "words": _assemblyai_words(WORDS, speaker=None)}


def assemblyai_live():
    def turn(words, number, ended, formatted):
        words = words if formatted else [(bare(w).lower(), a, b) for w, a, b in words]
        return {
            "type": "Turn",
            "turn_order": number,
            "turn_is_formatted": formatted,
            "end_of_turn": ended,
            "end_of_turn_confidence": 0.9,
            "transcript": text(words),
            "words": _assemblyai_words(words, word_is_final=True),
        }

    stages = [(False, False), (True, False), (True, True)]
    turns = [turn(own, number, *stage) for number, own in enumerate(BOTH) for stage in stages]
    return [{"type": "Begin", "id": "1", "expires_at": 0}, *turns, {"type": "Termination"}]


def aws(words=WORDS):
    items = []
    for word, start, end in words:
        times = {"start_time": str(start), "end_time": str(end)}
        choices = [{"confidence": "0.9", "content": bare(word)}]
        items.append({"type": "pronunciation", "alternatives": choices, **times})
        if word != bare(word):
            choices = [{"confidence": "0.0", "content": word[-1]}]
            items.append({"type": "punctuation", "alternatives": choices})
    results = {"transcripts": [{"transcript": text(words)}], "items": items}
    return {"jobName": "call", "status": "COMPLETED", "results": results}


def aws_live(first=FIRST, second=SECOND):
    def event(words, partial):
        items = []
        for word, a, b in words:
            items.append(
                {"Type": "pronunciation", "Content": bare(word), "StartTime": a, "EndTime": b}
            )
            if word != bare(word):
                items.append(
                    {"Type": "punctuation", "Content": word[-1], "StartTime": b, "EndTime": b}
                )
        result = {
            "IsPartial": partial,
            "Alternatives": [{"Transcript": text(words), "Items": items}],
        }
        return {"TranscriptEvent": {"Transcript": {"Results": [result]}}}

    return [event(first[:1], True), event(first, False), event(second, False)]


def google(speakers=False):
    def result(words, **more):
        listed = [
            {"word": w, "startTime": f"{a}s", "endTime": f"{b}s", **more} for w, a, b in words
        ]
        return {"alternatives": [{"transcript": "" if more else text(words), "words": listed}]}

    return {"results": [*map(result, BOTH), *[result(WORDS, speakerTag=1)] * speakers]}


def vosk(words):
    """What `Result()` returns after `SetWords(True)`."""
    words = [(bare(w).lower(), a, b) for w, a, b in words]
    listed = [{"conf": 1.0, "end": b, "start": a, "word": w} for w, a, b in words]
    return json.dumps({"result": listed, "text": text(words)} if words else {"text": ""}, indent=2)
