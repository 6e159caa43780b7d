"""Each recogniser's schema, and the text that its words spell."""

import io
import json
import random
from collections import namedtuple
from types import SimpleNamespace

import pytest

from spacy_sbd import Splitter
from spacy_sbd.transcripts.timings.results import read_words
from tests.timings import samples
from tests.timings.samples import ACROSS, APART, BOTH, EXPECTED, FIRST, SECOND, WORDS, found, vosk

SCHEMAS = [
    *("whisper", "whisperx", "whisper_cpp", "transformers", "openai", "google"),
    *("deepgram", "deepgram_live", "deepgram_turns", "assemblyai", "assemblyai_live"),
    *("aws", "aws_live"),
]


def as_objects(result):
    return json.loads(json.dumps(result), object_hook=lambda fields: SimpleNamespace(**fields))


def listed(pieces):
    return [{"word": w, "start": at / 4, "end": (at + 1) / 4} for at, w in enumerate(pieces)]


def spelt(result):
    return "".join(word.text for word in read_words(result)).strip()


@pytest.mark.parametrize("form", [lambda result: result, json.dumps, as_objects], ids=range(3))
@pytest.mark.parametrize("name", SCHEMAS)
def test_schemas(name, form):
    assert found(form(getattr(samples, name)())) == EXPECTED


def test_parts_of_results():
    deepgram = samples.deepgram()["results"]
    assert found(deepgram["channels"][0]["alternatives"][0]["words"]) == EXPECTED
    assert found(deepgram["utterances"]) == EXPECTED
    assert found(deepgram) == found(deepgram["channels"]) == EXPECTED
    assert found(deepgram["channels"][0]["alternatives"][0]) == EXPECTED
    assert found(samples.aws()["results"]["items"]) == found(samples.aws()["results"]) == EXPECTED
    assert found(samples.whisper_cpp()["transcription"]) == EXPECTED
    google = samples.google()["results"]
    assert found(google) == found([result["alternatives"][0] for result in google]) == EXPECTED
    assert found([w for result in google for w in result["alternatives"][0]["words"]]) == EXPECTED
    assert found(samples.assemblyai()["words"]) == EXPECTED
    assert found({"results": [samples.whisper()]}) == EXPECTED
    assert (
        found({"status": "completed", "utterances": [samples.assemblyai() | {"confidence": 0.9}]})
        == EXPECTED
    )
    assert found(samples.google(speakers=True)) == EXPECTED
    assert found(samples.openai() | {"words": None}) == EXPECTED


@pytest.mark.parametrize("name", SCHEMAS)
def test_two_recordings_in_one_list_lose_no_word(name):
    result = getattr(samples, name)()
    twice = result * 2 if isinstance(result, list) else [result] * 2
    assert found(twice) == found([result, result]) == EXPECTED * 2


def test_faster_whisper_returns_a_generator_and_facts():
    Info = namedtuple("Info", "language language_probability duration")
    segments = (segment for segment in as_objects(samples.whisper()["segments"]))
    assert found((segments, Info("en", 0.99, 4.0))) == EXPECTED
    assert found((iter([]), Info("en", 0.99, 4.0))) == []


def test_vosk():
    first, second = ("good morning ada", 0.5, 1.5), ("did you sleep well", 2.75, 4.0)
    results = [vosk(FIRST), '{"partial": "did"}', vosk([]), vosk(SECOND), vosk([])]
    assert found(vosk(SECOND)) == found(json.loads(vosk(SECOND))) == [second]
    assert found(results) == found(map(json.loads, results)) == [first, second]
    assert found("\n".join(results)) == [first, second]
    assert found({"alternatives": [json.loads(vosk(own)) for own in (SECOND, FIRST)]}) == [second]
    assert found(vosk([])) == found({"alternatives": [{"confidence": 1.0, "text": ""}]}) == []
    guess = {"partial": "did", "partial_result": json.loads(vosk(SECOND))["result"][:1]}
    assert Splitter().split_timed([vosk([]), guess, vosk(SECOND)]) == [(*second, 0, 4)]


def test_json_as_it_is_saved():
    saved = "\ufeff\r\n" + json.dumps(samples.openai(), indent=1).replace("\n", "\r\n") + "\r\n\r\n"
    for form in (saved, saved.encode(), io.StringIO(saved), io.BytesIO(saved.encode())):
        assert found(form) == EXPECTED
    assert found(saved[1:].encode("utf-16")) == EXPECTED


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ([" Mm", "-hmm."], "Mm-hmm."),
        ([" $1", ",000", ",000."], "$1,000,000."),
        ([" The", " U", ".S", ".", " grew", " 3", ".5", "%."], "The U.S. grew 3.5%."),
        (["สวัส", "ดี", "ครับ", " วัน", "นี้"], "สวัสดีครับ วันนี้"),
        (["我们", "用", " Python", "写", "。"], "我们用 Python写。"),
        ([" I", "trained."], "I trained."),  # WhisperX: the segment's first space only
        (["I", "trained."], "I trained."),
        (["It", "was", "-5", "degrees"], "It was -5 degrees"),
        (["Er", "rief", "„", "Halt", "!", "“", "»", "Ja", "«"], "Er rief „Halt!“ »Ja«"),
        (["Say", '"', "hi", '"', "(", "or", "‘", "bye", "’", ")"], 'Say "hi" (or ‘bye’)'),
        (["wait", ".", "”", "¿", "Qué", "?", "$", "5"], "wait.” ¿Qué? $5"),
        (["用", "iPhone", "，", "好"], "用 iPhone，好"),
        (["안녕", "하세요", "여러분"], "안녕 하세요 여러분"),
    ],
)
def test_spaces_between_pieces(pieces, text):
    assert spelt(listed(pieces)) == text


def test_a_segments_text_settles_its_spaces():
    segment = {"text": " Itrained, O'Neil.", "words": listed(["I", "trained,", "O", "'Neil."])}
    assert spelt({"segments": [segment]}) == "Itrained, O'Neil."


def test_marks_come_from_the_text_even_where_it_spells_words_otherwise():
    text = 'She said, "It is $21." Well-known firms agree, don\'t they?'
    words = [
        "She",
        "said",
        "It",
        "is",
        "twenty",
        "one",
        "dollars",
        "Well",
        "known",
        "firms",
        "agree",
        "don't",
        "they",
    ]
    assert Splitter().split_timed({"text": text, "words": listed(words)}) == [
        ('She said, "It is $21."', 0, 1.75, 0, 7),
        ("Well-known firms agree, don't they?", 1.75, 3.25, 7, 13),
    ]


@pytest.mark.parametrize(
    "shares",
    [
        ["Er", " rief:", " „Halt.“", " »Komm!«", " Gut."],
        ["Il", " dit :", " « Non ! »", " C'", "est", " 5 €.", " Oui"],
        ["他", "说：", "“等。”", "【注意】", "好。"],
    ],
)
def test_each_word_gets_its_own_marks(shares):
    words = listed("".join(filter(str.isalnum, share)) for share in shares)
    read = read_words({"text": "".join(shares), "words": words})
    assert [word.text.strip() for word in read] == list(map(str.strip, shares))


def test_a_segments_times_stand_in_for_those_of_its_outer_words():
    words = [{"word": "20"}, {"word": "is", "start": 2, "end": 3}, {"word": "20."}]
    assert found({"segments": [{"start": 1, "end": 4, "words": words}]}) == [("20 is 20.", 1, 4)]


def test_openais_live_session_gives_each_of_the_users_items_once():
    kind = "conversation.item.input_audio_transcription"
    events = [
        {"type": f"{kind}.completed", "item_id": "a", "transcript": "Hi there."},
        {"type": "response.output_text.done", "item_id": "b", "text": "I am the agent."},
        {"type": f"{kind}.segment", "item_id": "c", "text": "Bye now.", "start": 1, "end": 2},
        {"type": f"{kind}.completed", "item_id": "c", "transcript": "Bye now."},
    ]
    assert found(events) == [("Hi there.", None, None), ("Bye now.", 1, 2)]


def test_a_text_that_is_not_that_of_the_words_is_ignored():
    result = {"text": "Nothing, I fear. Sorry!", "words": listed(["we", "left", "early"])}
    assert spelt(result) == "we left early"


def test_a_text_that_lacks_words_loses_none():
    words = ["it", "rained", "all", "day", "so", "we", "stayed", "at", "home", "and", "read"]
    result = {"text": "It rained all day. So we stayed at home.", "words": listed(words)}
    assert spelt(result).endswith("at home. and read")
    result["words"] = listed(["um", *words[:4], "uh", *words[4:-2]])
    assert spelt(result) == "um It rained all day. uh So we stayed at home."


@pytest.mark.parametrize("at", range(len(WORDS)))
def test_a_reversed_pair_of_times_is_put_in_order(at):
    words = [{"word": w, "start": a, "end": b} for w, a, b in WORDS]
    words[at] |= {"start": words[at]["end"], "end": words[at]["start"]}
    assert found(words) == EXPECTED


def test_a_time_that_its_neighbours_contradict_is_dropped():
    words = [{"word": w, "start": a, "end": b} for w, a, b in WORDS]
    words[4]["end"] = words[5]["start"] = 0
    assert found(words) == EXPECTED


@pytest.mark.parametrize("in_items", [True, False])
def test_aws_channels(in_items):
    result = samples.aws([word for own in ACROSS for word in own])
    items = result["results"]["items"]
    channels = [{"channel_label": f"ch_{n}", "items": items[2 * n : 2 * n + 2]} for n in (0, 1)]
    if in_items:
        for at, item in enumerate(items):
            item["channel_label"] = f"ch_{at // 2}"
    else:
        result["results"]["channel_labels"] = {"channels": channels, "number_of_channels": 2}
    assert found(result) == found({"channels": channels}) == APART


def test_aws_speakers_in_a_list_of_their_own():
    result = samples.aws()
    said = [item for item in result["results"]["items"] if "start_time" in item]
    segments = [
        {"speaker_label": "a", "items": said[:3]},
        {"speaker_label": "b", "items": said[3:]},
    ]
    result["results"]["speaker_labels"] = {"segments": segments}
    assert "".join(word.speaker or "." for word in read_words(result)) == "aa.a.bbbb."
    assert found(samples.aws([])) == []


def test_channels_are_told_apart():
    channels = [{"alternatives": [{"words": listed([w for w, _, _ in own])}]} for own in BOTH]
    names = [word.channel for word in read_words({"results": {"channels": channels}})]
    assert names == ["0"] * len(FIRST) + ["1"] * len(SECOND)


@pytest.mark.parametrize(
    ("result", "error", "message"),
    [
        ([{"text": w, "start": a * 1e3, "end": b * 1e3} for w, a, b in WORDS], ValueError, "1000"),
        ({"status": "error", "error": "no audio", "words": None}, ValueError, "failed: no audio"),
        ({"status": "processing", "audio_url": "a.wav"}, ValueError, "not finished"),
        ([{"type": "Error", "code": "X", "description": "bad audio"}], ValueError, "bad audio"),
        ([{"BadRequestException": {"Message": "no audio"}}], ValueError, "no audio"),
        ({"error": {"code": 3, "message": "bad rate"}}, ValueError, "bad rate"),
        ('[{"word": "café"}]'.encode("latin-1"), ValueError, "not UTF-8"),
        ([{"type": "text", "value": "Hi", "ts": 0}], ValueError, "word 0 needs"),
        ({"results": {"words": [{"word": "Hi"}]}}, TypeError, "no part of a result"),
        ({"response": "Hi"}, TypeError, "no part of a result"),
        ({"transcription": "Hi"}, ValueError, "word 0 needs"),
        ({"text": "Good morning."}, TypeError, "ask the recogniser"),
        ('{"words": [', ValueError, "looks like JSON"),
        ("[" * 100_000, ValueError, "looks like JSON"),
        ("[" * 30 + "]" * 30, ValueError, "nested"),
        ([{"alternatives": [{"content": 5}]}], ValueError, "word 0 needs"),
    ],
    ids=range(16),
)
def test_what_cannot_be_read_is_named(result, error, message):
    with pytest.raises(error, match=message):
        found(result)


@pytest.mark.parametrize("restore", [False, True])
def test_any_pieces_and_times_lose_no_letter_and_no_word(restore):
    rng, splitter = random.Random(0), Splitter(max_length=25)
    pieces = [
        "",
        " ",
        "\n",
        " we",
        "left",
        " Mr.",
        ",",
        ".",
        "?",
        "好",
        "。",
        "ดี",
        "-",
        "3",
        " a b",
        "`",
    ]
    times = [None, 0, 0.1, 0.3, 0.5, 2.5, 9.0, -1, float("nan"), float("inf")]
    for _ in range(150):
        words = [
            {"word": rng.choice(pieces), "start": rng.choice(times), "end": rng.choice(times)}
            for _ in range(rng.randrange(1, 25))
        ]
        text = "".join(word["word"] for word in words)
        result = {"words": words, "text": rng.choice(["", text, f"“{text.title()}.”"])}
        sentences = splitter.split_timed(result, restore=restore)
        letters = [c for s in sentences for c in s.text.lower() if c.isalnum()]
        assert letters == [c for c in text.lower() if c.isalnum()]
        assert all(
            0 < len(s.text) <= 25 and (s.start is None or s.start <= s.end) for s in sentences
        )
        if sentences:
            assert {i for s in sentences for i in range(s.first, s.stop)} == set(range(len(words)))


def test_words_under_a_vendors_type_are_not_taken_for_its_silence():
    words = [{"word": "it", "start": 0, "end": 1}, {"word": "rained", "start": 1, "end": 2}]
    assert [w.text.strip() for w in read_words({"type": "Results", "words": words})] == [
        "it",
        "rained",
    ]
