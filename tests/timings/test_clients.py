"""The samples pass the vendors' own validation, and their clients' objects are read."""

import json
from datetime import datetime
from types import SimpleNamespace
from typing import get_args

import pytest

from spacy_sbd.transcripts.timings.results import read_words
from tests.timings import samples
from tests.timings.samples import ACROSS, APART, EXPECTED, WORDS, found


def client(module):
    return pytest.importorskip(module, reason="needs the extra `recognisers`")


def test_openai():
    types = client("openai.types.audio")
    assert found(types.TranscriptionVerbose.model_validate(samples.openai())) == EXPECTED
    segments = [
        {"id": name, "speaker": name, "type": "transcript.text.segment", "text": samples.text(own)}
        | samples.span(own)
        for name, own in zip("AB", samples.BOTH, strict=True)
    ]
    result = samples.openai() | {"segments": segments}
    del result["words"]
    assert found(types.TranscriptionDiarized.model_validate(result)) == EXPECTED


def test_deepgram():
    response = client("deepgram.types").ListenV1Response
    assert found(response.model_validate(samples.deepgram())) == EXPECTED
    live = client("deepgram.listen.v1.types")
    kinds = {"Results": live.ListenV1Results, "UtteranceEnd": live.ListenV1UtteranceEnd}
    assert found(kinds[m["type"]].model_validate(m) for m in samples.deepgram_live()) == EXPECTED
    turn = client("deepgram.listen.v2.types").ListenV2TurnInfo
    assert found(map(turn.model_validate, samples.deepgram_turns())) == EXPECTED


def test_assemblyai():
    response = client("assemblyai.types").TranscriptResponse
    assert found(response(**samples.assemblyai())) == EXPECTED
    live = client("assemblyai.streaming.v3")
    kinds = {"Begin": live.BeginEvent, "Turn": live.TurnEvent, "Termination": live.TerminationEvent}
    assert found(kinds[m["type"]](**m) for m in samples.assemblyai_live()) == EXPECTED


def in_every_form(messages):
    """What the objects give, which their dicts and their lines of JSON must give too."""
    result = found(messages)
    assert found([message.model_dump(mode="json") for message in messages]) == result
    assert found("\n".join(m.model_dump_json(exclude_none=True) for m in messages)) == result
    return result


def notices(union, *others):
    """A message of every type that the client knows, but for these."""
    values = {str: "x", int: 0, float: 0.0, datetime: datetime(2025, 1, 1)}
    return [
        kind.model_construct(
            **{n: values.get(f.annotation) for n, f in kind.model_fields.items() if f.is_required()}
        )
        for kind in get_args(union)
        if not kind.__name__.endswith(others)
    ]


def among(messages, extra):
    return [*extra, *(m for message in messages for m in (message, *extra))]


def test_openais_stream_says_each_word_once():
    types = client("openai.types.audio")
    events = []
    for name, own in zip("AB", samples.BOTH, strict=True):
        text, facts = samples.text(own), {"id": name, "speaker": name} | samples.span(own)
        events += [
            types.TranscriptionTextDeltaEvent(type="transcript.text.delta", delta=text),
            types.TranscriptionTextSegmentEvent(type="transcript.text.segment", text=text, **facts),
        ]
    done = types.TranscriptionTextDoneEvent(type="transcript.text.done", text=samples.text(WORDS))
    assert in_every_form([*events, done]) == EXPECTED
    assert found(types.Transcription(text="")) == []


def test_every_notice_of_deepgram():
    v1, v2 = (client(f"deepgram.listen.v{n}.socket_client") for n in (1, 2))
    results = [m for m in samples.deepgram_live() if m["type"] == "Results"]
    for union, kind, messages in [
        (v1.V1SocketClientResponse, v1.ListenV1Results, results),
        (v2.V2SocketClientResponse, v2.ListenV2TurnInfo, samples.deepgram_turns()),
    ]:
        extra = notices(union, "Results", "TurnInfo", "Error")
        assert len(extra) >= 4
        assert in_every_form(among(list(map(kind.model_validate, messages)), extra)) == EXPECTED
        assert all(found(notice) == [] for notice in extra)
        assert found(among(messages, [{"type": "OfNextYear"}])[1:]) == EXPECTED


def test_deepgrams_live_channels():
    kind = client("deepgram.listen.v1.types").ListenV1Results
    _, first, _, second = samples.deepgram_live()
    for at, (message, own) in enumerate(zip((first, second), ACROSS, strict=True)):
        message["channel_index"] = [at, 2]
        message["channel"]["alternatives"] = [samples.deepgram_alternative(own)]
    silence = first | {"channel": {"alternatives": [samples.deepgram_alternative([])]}}
    assert in_every_form([kind.model_validate(m) for m in (first, silence, second)]) == APART


def assemblyai_turns():
    live = client("assemblyai.streaming.v3.models")
    return live, [live.TurnEvent(**m) for m in samples.assemblyai_live() if m["type"] == "Turn"]


def test_every_notice_of_assemblyai():
    live, turns = assemblyai_turns()
    extra = notices(live.EventMessage, "TurnEvent", "ErrorEvent", "BeginEvent")
    assert len(extra) >= 7
    assert in_every_form(among(turns, extra)) == EXPECTED
    assert all(found(notice) == [] and found([notice, *turns]) == EXPECTED for notice in extra)
    with pytest.raises(ValueError, match="failed: no credit"):
        found([*turns, live.ErrorEvent(error="no credit")])


def test_a_formatted_turn_replaces_the_plain_one_however_late():
    _, turns = assemblyai_turns()
    assert in_every_form([turns[at] for at in (0, 1, 3, 4, 2, 5, 5)]) == EXPECTED


def test_assemblyais_speakers_are_revised():
    live, turns = assemblyai_turns()
    turns = [turn.model_copy(update={"speaker_label": "A"}) for turn in turns]
    words = [turns[-1].words[0].model_copy(update={"speaker": "C"})]
    item = live.SpeakerRevisionItem(turn_order=1, speaker_label="B", words=words)
    messages = [*turns, live.SpeakerRevisionEvent(revisions=[item])]
    assert "".join(word.speaker for word in read_words(messages)) == "AAACBBB"
    assert in_every_form(messages) == EXPECTED


def test_assemblyais_other_results():
    types, result = client("assemblyai.types"), samples.assemblyai()
    facts = {"text": result["text"], "words": result["words"], "confidence": 1.0}
    assert (
        found(types.SyncTranscriptResponse(audio_duration_ms=1, session_id="", **facts)) == EXPECTED
    )
    whole = [facts | {"start": 500, "end": 4000}]
    assert (
        found(types.ParagraphsResponse(paragraphs=whole, confidence=1, audio_duration=4))
        == EXPECTED
    )
    assert found(types.TranscriptResponse(**result | {"text": "", "words": None})) == []


def aws_events(messages):
    parser = client("amazon_transcribe.deserialize").TranscribeStreamingEventParser()
    headers = {":message-type": "event", ":event-type": "TranscriptEvent"}
    payloads = (json.dumps(message["TranscriptEvent"]) for message in messages)
    return [parser.parse(SimpleNamespace(headers=headers, payload=own)) for own in payloads]


def test_aws_live():
    silence = {"TranscriptEvent": {"Transcript": {"Results": []}}}
    messages = among(samples.aws_live(), [silence])
    events = aws_events(messages)
    assert found(events) == found(m["TranscriptEvent"] for m in messages) == EXPECTED
    assert found(result for event in events for result in event.transcript.results) == EXPECTED
    assert found(events[0]) == found(silence) == found(silence["TranscriptEvent"]) == []


def test_aws_live_channels():
    messages = samples.aws_live(*ACROSS)[1:]
    for at, message in enumerate(messages):
        message["TranscriptEvent"]["Transcript"]["Results"][0]["ChannelId"] = f"ch_{at}"
    assert found(aws_events(messages)) == found(messages) == APART


def test_livekits_events():
    agents = pytest.importorskip("livekit.agents", reason="needs the livekit extra")
    stt, word = agents.stt, agents.types.TimedString

    def events(own, words):
        said = stt.SpeechData("en", samples.text(own), own[0][1], own[-1][2], words=words)
        return [stt.SpeechEvent(kind, alternatives=[said]) for kind in stt.SpeechEventType]

    first, second = samples.BOTH
    timed = [word(samples.bare(text), start, end) for text, start, end in first]
    timed[1] = word("morning")
    assert found([*events(first, timed), *events(second, None)]) == EXPECTED
