"""Google's own classes, and each form of JSON that they write."""

from datetime import timedelta

import pytest

from spacy_sbd.transcripts.timings.results import read_words
from tests.timings.samples import ACROSS, APART, EXPECTED, FIRST, SECOND, WORDS, found, text

REASON = "needs the extra `recognisers`"
v1 = pytest.importorskip("google.cloud.speech_v1", reason=REASON)
v2 = pytest.importorskip("google.cloud.speech_v2", reason=REASON)
json_format = pytest.importorskip("google.protobuf.json_format", reason=REASON)

FORMS = {
    "object": lambda m: m,
    "protobuf": lambda m: type(m).pb(m),
    "JSON with defaults": lambda m: type(m).to_json(m),
    "dict": lambda m: type(m).to_dict(m),
    "JSON without defaults": lambda m: json_format.MessageToJson(type(m).pb(m)),
}
both = pytest.mark.parametrize("version", [v1, v2], ids=["v1", "v2"])


@pytest.fixture(params=FORMS.values(), ids=FORMS)
def form(request):
    return request.param


def result(version, words, transcript=None, labels=None, **more):
    names = ("start_time", "end_time") if version is v1 else ("start_offset", "end_offset")
    listed = [
        {"word": word, **(labels or {})}
        | {name: timedelta(seconds=time) for name, time in zip(names, times, strict=True) if time}
        for word, *times in words
    ]
    said = text(words) if transcript is None else transcript
    return {"alternatives": [{"transcript": said, "words": listed}], **more}


@both
def test_silence_and_empty_alternatives(version, form):
    billed = {"total_billed_time": timedelta(seconds=1)} if version is v1 else {"metadata": {}}
    assert found(form(version.RecognizeResponse())) == []
    assert found(form(version.RecognizeResponse(**billed))) == []
    empty = [{}, {"alternatives": [{}]}, {"language_code": "en"}]
    results = [*empty, result(version, FIRST), *empty, result(version, SECOND)]
    assert found(form(version.RecognizeResponse(results=results))) == EXPECTED
    assert found(map(form, version.RecognizeResponse(results=results).results)) == EXPECTED


@both
def test_a_first_word_at_zero(version, form):
    response = version.RecognizeResponse(results=[result(version, [("Hi", 0, 1), ("all.", 1, 2)])])
    assert found(form(response)) == [("Hi all.", 0, 2)]


@both
def test_a_stream(version, form):
    results = [
        result(version, [], "good", stability=0.5),
        result(version, FIRST[:2]),  # not even a stability
        result(version, FIRST, is_final=True),
        result(version, [], is_final=True),
        result(version, SECOND, is_final=True),
    ]
    messages = [{"speech_event_type": 2}, {}, *({"results": [own]} for own in results)]
    assert found(form(version.StreamingRecognizeResponse(m)) for m in messages) == EXPECTED


@pytest.mark.parametrize("labels", [{"speaker_tag": 1}, {"speaker_label": "1"}], ids=str)
@pytest.mark.parametrize("transcript", ["", text(WORDS)], ids=["empty", "whole"])
@pytest.mark.parametrize("timed", [True, False])
def test_the_last_result_repeats_the_words_with_their_speakers(form, labels, transcript, timed):
    parts = [result(v1, own if timed else [], text(own)) for own in (FIRST, SECOND)]
    results = [{"alternatives": [{}]}, *parts, result(v1, WORDS, transcript * timed, labels)]
    response = form(v1.RecognizeResponse(results=results))
    assert found(response) == EXPECTED
    assert found([response, response]) == EXPECTED * 2
    assert {word.speaker for word in read_words(response)} == {"1"}


@both
@pytest.mark.parametrize("repeats", [True, False])
def test_a_stream_with_speakers_says_each_word_once(version, form, repeats):
    labels, edges = {"speaker_label": "1"}, [(0, 3), (3, 5), (5, 7)]
    results = [
        result(version, WORDS[0 if repeats else a : b], text(WORDS[a:b]), labels, is_final=True)
        for a, b in edges
    ]
    assert found(form(version.StreamingRecognizeResponse(results=[r])) for r in results) == EXPECTED


def test_a_word_that_is_said_again_is_kept(form):
    said = [[("Yes.", 0, 0)], [("Yes,", 0, 0), ("please.", 0, 0)]]  # with no times
    results = [result(v2, own, labels={"speaker_label": "1"}) for own in said]
    assert [s[0] for s in found(form(v2.RecognizeResponse(results=results)))] == [
        "Yes.",
        "Yes, please.",
    ]


@both
def test_channels(version, form):
    results = [result(version, own, channel_tag=tag) for tag, own in enumerate(ACROSS, 1)]
    assert found(form(version.RecognizeResponse(results=results))) == APART


def test_a_batch(form):
    def file(words):
        return {"inline_result": {"transcript": {"results": [result(v2, words)]}}}

    files = {"gs://b": file(ACROSS[1]), "gs://a": file(ACROSS[0]), "gs://silence": {}}
    response = v2.BatchRecognizeResponse(results=files)
    assert found(form(response)) == APART
    assert found(form(response.results["gs://a"])) == APART[:1]
    for own, message in [
        ({"error": {"code": 3, "message": "too long"}}, "gs://a: too long"),
        ({"cloud_storage_result": {"uri": "gs://out"}}, "JSON at gs://out"),
    ]:
        with pytest.raises(ValueError, match=message):
            found(form(v2.BatchRecognizeResponse(results={"gs://a": own})))
