import re
from itertools import pairwise
from types import SimpleNamespace

import pytest

from spacy_sbd import ModelError, Splitter, bundled
from spacy_sbd.transcripts.timings import sentences
from spacy_sbd.transcripts.timings.pauses import pause_model
from spacy_sbd.transcripts.timings.results import read_words
from spacy_sbd.transcripts.timings.tokens import tokens_of
from tests.transcripts.conftest import SPOKEN


@pytest.fixture
def transcript():
    return " ".join(SPOKEN)


def timed(text, pauses=None, space=" "):
    words, now = [], 0.0
    for index, word in enumerate(text.split()):
        words.append({"word": space + word, "start": now, "end": now + 0.25})
        now += 0.25 + (pauses or {}).get(index, 0)
    return words


def test_sentences_have_times_and_word_indexes():
    assert Splitter().split_timed(timed("It rained. We left early.", {1: 1})) == [
        ("It rained.", 0, 0.5, 0, 2),
        ("We left early.", 1.5, 2.25, 2, 5),
    ]


def test_without_pauses_the_sentences_are_those_of_split(transcript):
    splitter = Splitter()
    assert [s.text for s in splitter.split_timed(timed(transcript))] == splitter.split(transcript)


def test_a_long_pause_favours_a_boundary():
    unpunctuated = Splitter(mode="unpunctuated")
    text = "we stayed at home all day because of the rain"
    assert len(unpunctuated.split_timed(timed(text, {5: 0.1}))) == 1
    assert unpunctuated.split_timed(timed(text, {5: 2}))[0].text == "we stayed at home all day"
    assert len(unpunctuated.split_timed(timed(text, {8: 0.8}))) == 1


def test_every_form_gives_the_same(transcript):
    splitter, words = Splitter(), timed(transcript, {20: 2})
    objects = [SimpleNamespace(**word) for word in words]
    forms = [
        timed(transcript, {20: 2}, space=""),
        [{"text": w["word"], "start": str(w["start"]), "end": w["end"]} for w in words],
        {"text": transcript, "segments": [{"words": words[:7]}, {"words": words[7:]}]},
        {"words": words, "segments": [{"text": transcript, "start": 0, "end": 99}]},
        {"chunks": [{"text": w["word"], "timestamp": (w["start"], w["end"])} for w in words]},
        iter([SimpleNamespace(text="", words=objects[:7]), SimpleNamespace(words=objects[7:])]),
        SimpleNamespace(words=objects),
    ]
    expected = splitter.split_timed(words)
    assert all(splitter.split_timed(form) == expected for form in forms)


def test_pieces_of_a_word_are_joined_as_whisper_meant():
    words = [
        {"word": w, "start": i, "end": i + 1} for i, w in enumerate([" It", " is", " 3", ".5"])
    ]
    assert Splitter().split_timed(words) == [("It is 3.5", 0, 4, 0, 4)]


def test_words_without_times_are_kept():
    words = timed("It cost 20. We paid.")
    words[2] = {"word": " 20."}
    assert Splitter().split_timed(words)[0] == ("It cost 20.", 0, 0.5, 0, 3)
    assert Splitter().split_timed([{"word": "Hi"}]) == [("Hi", None, None, 0, 1)]


def test_segments_without_words_count_as_words():
    segments = [{"text": " It rained and", "start": 0, "end": 2}, {"text": " we left.", "end": 4}]
    assert Splitter().split_timed({"segments": segments}) == [
        ("It rained and we left.", 0, 4, 0, 2)
    ]


def test_a_script_without_spaces():
    assert Splitter("zh").split_timed(timed("下雨 了。 我们 走 了。", space="")) == [
        ("下雨了。", 0, 0.5, 0, 2),
        ("我们走了。", 0.5, 1.25, 2, 5),
    ]


@pytest.mark.parametrize(
    ("lang", "said", "space"),
    [
        ("de", "wir waren den ganzen tag zu hause | es hat lange geregnet", " "),
        ("zh", "我们 今天 一直 在 家里 | 外面 下 了 很 大 的 雨", ""),
        ("ja", "今日 は 家 に いまし た | 外 は 雨 でし た", ""),
    ],
)
def test_a_pause_helps_the_word_network_of_any_language(lang, said, space):
    if "unpunctuated.npz" not in bundled.load(lang).files:
        pytest.skip(f"needs a word network for {lang}")
    first, second = (part.split() for part in said.split("|"))
    splitter, odds = Splitter(lang), []
    for pause in 0, 1:
        words = timed(" ".join(first + second), {len(first) - 1: pause}, space="")
        tokens = tokens_of(read_words(words))
        scored = sentences.score_tokens(tokens, splitter.model, splitter.options, pause_model())
        odds.append(scored.probabilities[scored.offsets.index(tokens.ends[len(first) - 1])])
    assert tokens.text.strip() == space.join(first + second)
    assert odds[1] > odds[0]
    eager = Splitter(lang, t0=1e-5, t1=1e-5).split_timed(words)  # still cuts no word in two
    assert [at for s in eager for at in range(s.first, s.stop)] == list(range(len(words)))


def test_max_length_holds(transcript):
    words = timed(transcript, {3: 3})
    found = Splitter(max_length=30).split_timed(words)
    assert max(len(sentence.text) for sentence in found) <= 30
    assert [i for s in found for i in range(s.first, s.stop)] == list(range(len(words)))


@pytest.mark.parametrize("empty", [[], {"segments": []}, {"words": []}, [{"word": " "}]])
def test_nothing(empty):
    assert Splitter().split_timed(empty) == []


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        ("some text", TypeError, "not str"),
        ({"text": "some text"}, TypeError, "'segments'"),
        (None, TypeError, "not NoneType"),
        (["some", "text"], ValueError, "word 0 needs"),
        ([{"word": "a"}, {"word": "b", "start": "soon"}], ValueError, "word 1: a time"),
    ],
)
def test_bad_input_is_named(words, error, message):
    with pytest.raises(error, match=message):
        Splitter().split_timed(words)


def test_restoring_keeps_the_cuts_times_and_indexes(transcript):
    splitter, words = Splitter(), timed(transcript, {9: 1, 26: 0.8})
    plain, restored = splitter.split_timed(words), splitter.split_timed(words, restore=True)
    assert [s[1:] for s in restored] == [s[1:] for s in plain]
    assert [re.sub("[.,?]", "", s.text).lower() for s in restored] == [s.text for s in plain]
    assert all(s.text[0].isupper() and s.text[-1] in ".?" for s in restored)


def test_restoring_leaves_a_punctuated_result_alone():
    words = timed("It rained, so we left. Did you stay?")
    assert Splitter().split_timed(words, restore=True) == Splitter().split_timed(words)


def test_max_length_counts_restored_marks_and_adds_none(transcript):
    words = timed(transcript)
    whole = Splitter().split_timed(words, restore=True)
    parts = Splitter(max_length=24).split_timed(words, restore=True)
    assert max(len(part.text) for part in parts) <= 24
    assert " ".join(s.text for s in parts) == " ".join(s.text for s in whole)
    assert [len(s.text.split()) for s in parts] == [s.stop - s.first for s in parts]


def test_a_model_that_cannot_restore_says_so():
    with pytest.raises(ModelError, match="restoring needs"):
        Splitter("fi").split_timed([], restore=True)


def test_a_speaker_who_hesitates_does_not_break_a_punctuated_sentence():
    words = timed("We went to the old market. It was shut.", {3: 1.5})
    assert [s.stop for s in Splitter().split_timed(words)] == [6, 9]


def test_a_new_speaker_favours_a_boundary():
    words = timed("we stayed at home all day because of the rain")
    assert len(Splitter().split_timed(words)) == 1
    turns = [word | {"speaker": "AB"[at > 5]} for at, word in enumerate(words)]
    assert [s.stop for s in Splitter().split_timed(turns)] == [6, 10]


@pytest.mark.parametrize("options", [{}, {"mode": "punctuated"}, {"keep_brackets": True}])
def test_no_sentence_spans_two_channels(options):
    words = timed("I went (to the market) today.")
    turns = [word | {"channel": at > 3} for at, word in enumerate(words)]
    assert [s.stop for s in Splitter(**options).split_timed(turns)] == [4, 6]


@pytest.mark.parametrize(
    ("parts", "restored", "expected"),
    [
        (["sí", " qué tal"], ["Sí.", " ¿Qué tal?"], ["Sí.", " ¿Qué", " tal?"]),
        (["qué", " ya voy"], ["¿Qué?", " Ya, voy."], ["¿Qué?", " Ya,", " voy."]),
        (["ça va", " oui"], ["Ça va\u202f?", " Oui."], ["Ça", " va\u202f?", " Oui."]),
        (["好我走", "了"], ["好，我走。", "了。"], ["好，", "我", "走。", "了。"]),
    ],
)
def test_restored_marks_stay_with_their_words(monkeypatch, parts, restored, expected):
    monkeypatch.setattr(sentences, "restore_sentences", lambda *_: restored)
    text = "".join(parts)
    mapped = sentences._restored(None, text, [0, len(parts[0]), len(text)])
    ends = [word.end() for word in re.finditer(r"[a-zà-ÿ]+|\S", text)]
    assert [
        mapped.text[a:b] for a, b in pairwise(map(mapped.length_before, [0, *ends]))
    ] == expected


def test_a_pause_does_not_cut_what_is_kept_whole():
    words = timed("he said (we left it was late) and went home", {3: 3})
    assert 4 in [s.stop for s in Splitter().split_timed(words)]
    assert 4 not in [s.stop for s in Splitter(keep_brackets=True).split_timed(words)]


def test_the_sentences_of_a_segment_divide_its_time():
    result = {"segments": [{"text": " It rained. We walked.", "start": 1, "end": 22}]}
    assert [(s.start, s.end) for s in Splitter().split_timed(result)] == [(1, 11), (12, 22)]


def test_a_long_hesitation_does_not_cut_what_the_recogniser_wrote_as_one_sentence():
    starts = {"I": 0, "went": 0.3, "to": 0.6, "the": 0.9, "store.": 4, "It": 4.5, "shut.": 4.8}
    words = [{"word": word, "start": at, "end": at + 0.2} for word, at in starts.items()]
    assert [s.text for s in Splitter().split_timed(words)] == ["I went to the store.", "It shut."]
