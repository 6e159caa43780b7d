"""The samples pass the vendors' own validation, and their clients' objects are read."""

import pytest

from tests.timings import samples
from tests.timings.samples import EXPECTED, found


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
