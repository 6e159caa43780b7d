"""When units come out: the early clause, lengths, pauses, spans and interruptions."""

import asyncio
import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sbd import Splitter, bundled
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import train_unpunctuated

LONG = "The old harbour was closed to all ships because a storm had broken the outer wall."
FILLER = "Let me look that up for you."


def timed(speech, text):
    """Each unit, with the number of words that had been fed."""
    words = re.findall(r"\s*\S+", text)
    units = [(unit, fed) for fed, word in enumerate(words, 1) for unit in speech.feed(word)]
    return units + [(unit, None) for unit in speech.flush()]


def test_only_the_first_sentence_is_cut_early():
    units = timed(Splitter().speech(), f"{LONG} {LONG}")
    assert units[0][1] <= 11
    assert units[0][0] in ("The old harbour was closed to all ships", "The old harbour")
    assert [f"{units[0][0]} {units[1][0]}", units[2][0]] == [LONG, LONG]
    assert list(Splitter().speech(first_words=None).split(LONG)) == [LONG]


@pytest.mark.parametrize(
    ("lang", "first", "rest"),
    [
        ("en", "If you ask me,", " the train is the better way to get there."),
        ("en", "On March 3, 2020, in Paris,", " the two of them signed the treaty."),
        ("en", "It was a long, hot summer", " when the two of them first met."),
        ("en", FILLER, " It will take a moment."),
        ("en", "I can do that for you, John.", " It will take a moment."),
        ("de", "Ich bin mir nicht sicher,", " ob der Zug heute noch fährt."),
        ("fr", "Voici ce que je propose :", " nous partons demain avant le lever du soleil."),
        ("ru", "Я не совсем уверен,", " что поезд сегодня ещё пойдёт."),
        ("zh", "如果明天不下雨的话，", "我们就一起去公园散步。"),
        ("ja", "明日の天気が良ければ、", "一緒に公園へ散歩に行きましょう。"),
    ],
)
def test_the_first_unit_ends_at_a_natural_gap(lang, first, rest):
    units = list(Splitter(lang).speech().split(first + rest))
    assert units[0].removesuffix(" in Paris,") == first.removesuffix(" in Paris,")
    assert len(units) == 2


def test_each_text_has_its_early_clause():
    speech = Splitter().speech()
    assert timed(speech, LONG) == timed(speech, LONG)


def test_short_units_are_joined_with_a_pause_between():
    speech = Splitter().speech(min_length=12)
    assert list(speech.split("Yes. We need it all.\n- Eggs\n- Milk\n- Flour\n- Tea")) == [
        *("Yes. We need it all.", "Eggs. Milk. Flour", "Tea")
    ]
    assert list(speech.split("# 总结\n今天天气很好。")) == ["总结。今天天气很好。"]


@pytest.mark.parametrize(
    ("lang", "text"), [("en", f"Yes. {LONG} " * 3), ("en", "x" * 200), ("zh", "天气很好" * 50)]
)
def test_no_unit_is_over_the_maximum(lang, text):
    units = list(Splitter(lang).speech(max_length=40, min_length=30).split(text))
    assert max(map(len, units)) <= 40
    assert "".join(units).replace(" ", "") == text.replace(" ", "")
    assert list(Splitter(lang, max_length=40).speech(min_length=30).split(text)) == units


def test_the_maximum_is_met_where_a_network_of_characters_sees_an_end():
    chance = random.Random(0)
    parts = ["巡逻队", "卡车", "3号船"], ["前往", "停在", "需要在"], ["大桥", "北门", "GPS基地"]
    calls = ["".join(map(chance.choice, parts)) + "完毕" for _ in range(120)]
    corpus = Document.join((call + "。" for call in calls[20:]), "")
    model = train_unpunctuated(bundled.load("yue"), [corpus])
    speech, text = (
        Splitter(model=model).speech(max_length=30, first_words=None),
        "".join(calls[:20]),
    )
    units = list(speech.split(text))
    assert "".join(units) == text and max(map(len, units)) <= 30
    assert all(unit.endswith("完毕") for unit in units)
    assert list(speech.split(iter(text))) == units


@pytest.mark.parametrize("space", ["", " ", "\n"])
@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", FILLER, FILLER),
        ("en", "Sure.", "Sure."),
        ("en", "Let me check:", "Let me check:"),
        ("en", "let me check.", "let me check."),
        ("en", "- **One moment, please.**", "One moment, please."),
        ("en", 'She said "wait here."', 'She said "wait here."'),
        ("en", "Got it! 👍", "Got it!"),
        ("en", "Let me see...", "Let me see..."),
        ("de", "Ich sehe kurz nach.", "Ich sehe kurz nach."),
        ("zh", "我帮你查一下。", "我帮你查一下。"),
        ("ja", "少々お待ちください。", "少々お待ちください。"),
    ],
)
def test_a_pause_releases_a_finished_sentence(lang, text, expected, space):
    speech = Splitter(lang).speech(first_words=None)
    assert speech.feed(text + space) + speech.pause() == [expected]
    assert speech.pause() == []
    assert speech.feed(" It is sunny in Rome.") + speech.flush() == ["It is sunny in Rome."]


@pytest.mark.parametrize(
    ("lang", "text", "rest"),
    [
        ("en", "Please ask Dr.", " Smith about it."),
        ("en", "Please ask Dr. ", "Smith about it."),
        ("en", "The value is 3.", "14 or so."),
        ("en", "We are at step 3. ", ""),
        ("en", "It costs $120.", "50 in all."),
        ("en", "It was John F. ", "Kennedy who said so."),
        ("en", "Take fruit, e.g. ", "apples."),
        ("en", "We leave at 10:", "30 sharp."),
        ("en", "Let me look that", " up."),
        ("en", "Let me look th", "at up."),
        ("de", "Wir sehen uns am 3. ", "Oktober wieder."),
        ("zh", "我帮你查", "一下。"),
    ],
)
def test_a_pause_holds_what_may_go_on(lang, text, rest):
    speech = Splitter(lang).speech()
    assert speech.feed(text) + speech.pause() == []
    assert speech.feed(rest) + speech.flush() == [(text + rest).strip()]


@pytest.mark.parametrize(
    ("text", "rest"),
    [("1.", " Go on."), ("```\nx = y.", "z\n```\nGo on."), ("[Go on.](https://a.", "org/b)")],
)
def test_a_pause_in_markup_says_none_of_it(text, rest):
    speech = Splitter().speech()
    assert speech.feed(text) + speech.pause() == []
    assert speech.feed(rest) + speech.flush() == ["Go on."]


def test_a_pause_in_the_next_word_releases_the_sentence_before_it():
    speech = Splitter().speech(first_words=None)
    assert speech.feed("It rained all day. W") + speech.pause() == ["It rained all day."]
    assert speech.feed("e stayed at home.") + speech.flush() == ["We stayed at home."]


def test_a_closing_quote_after_a_pause_is_not_said():
    speech = Splitter().speech()
    assert speech.feed('He said "wait here.') + speech.pause() == ['He said "wait here.']
    assert speech.feed('" Then he left.') + speech.flush() == ["Then he left."]


def test_spans_are_in_the_source():
    text = "## The plan\r\n\r\nWe **leave** at [noon](http://a.b). Fish &amp; $x^2$\n```sh\nls\n```"
    units = Splitter().speech(announce={"CODE": "Here is code."}, min_length=0).advance(text, True)
    assert [(unit.text, text[unit.start : unit.end], unit.kind) for unit in units] == [
        ("The plan", "The plan", "prose"),
        ("We leave at noon.", "We **leave** at [noon](http://a.b).", "prose"),
        ("Fish & x²", "Fish &amp; $x^2", "prose"),
        ("Here is code.", "```sh", "code"),
    ]


def test_reset_drops_the_rest():
    speech = Splitter().speech()
    speech.feed("It rained all day. We stayed\n```\ncode [and")
    speech.reset()
    assert speech.advance("A new reply.", final=True) == [("A new reply.", 0, 12, "prose")]
    units = speech.split([f"{FILLER} " * 5, "And more."])
    assert next(units) == FILLER
    speech.reset()
    assert list(units) == speech.flush() == []


def test_the_async_form_speaks_during_a_silence():
    async def talk():
        speech, pauses = Splitter().speech(), asyncio.Queue()
        advance = speech.advance

        def watched(piece="", final=False, *, quiet=False):
            if quiet:
                pauses.put_nowait(None)
            return advance(piece, final, quiet=quiet)

        async def reply():
            yield FILLER
            while not units:  # as a model does while it writes a tool call
                yield ""
                await asyncio.sleep(0)
            await pauses.get()
            yield " Ask Dr."
            await pauses.get()
            yield " Smith."

        speech.advance, units = watched, []
        async for unit in speech.asplit(reply(), timeout=0.01):
            units.append(unit)
        return units

    assert asyncio.run(asyncio.wait_for(talk(), 60)) == [FILLER, "Ask Dr. Smith."]


def test_the_async_form_passes_errors_on_and_leaves_no_task():
    async def failing():
        yield f"{FILLER} It is"
        raise ConnectionError

    async def endless():
        while True:
            yield f"{FILLER} "

    async def talk():
        speech, units = Splitter().speech(), []
        with pytest.raises(ConnectionError):
            async for unit in speech.asplit(failing(), timeout=None):
                units.append(unit)
        assert units + speech.flush() == [FILLER, "It is"]
        async for _ in speech.asplit(endless()):
            speech.reset()
        assert len(asyncio.all_tasks()) == 1

    asyncio.run(talk())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"first_words": 0}, "first_words"),
        ({"max_length": 0}, "max_length"),
        ({"min_length": 50, "max_length": 40}, "must not exceed"),
        ({"announce": True}, "must map"),
        ({"announce": {"tables": "A table."}}, "'table'"),
        ({"announce": {"code": "..."}}, "must be words"),
    ],
)
def test_bad_settings(arguments, message):
    with pytest.raises(ValueError, match=message):
        Splitter().speech(**arguments)


def test_a_piece_must_be_text():
    with pytest.raises(TypeError, match="not NoneType"):
        Splitter().speech().feed(None)


def _pieces(text, cuts):
    return [text[a:b] for a, b in pairwise([0, *sorted(cuts), len(text)])]


CUTS = st.lists(st.integers(0, 200), max_size=30)
MARKUP = [
    *("It rained", "Dr.", "We", "because", "天气", "3", "1. ", "- ", "# ", "> ", "    ", "😀"),
    *("```", "$$", "\\[", "\\]", "\\(", "\\)", "**", "](", "<b>", "---", "http://a.b", "\\frac"),
    "<think>", "</think>", "❌", "✅", "[x] ", " | ", "\n-|-\n",
    "&amp;", *" " * 8, *"\n\n\n\r.,!。`$*_[]()<>|\\{}\ufeff",
]  # fmt: skip


@settings(max_examples=150)
@given(st.lists(st.sampled_from(MARKUP), max_size=60).map("".join), CUTS)
def test_any_text_gives_the_same_sound_units_in_any_pieces(text, cuts):
    speech = Splitter().speech(max_length=30, announce={"math": "Formula."})
    units = list(speech.units(text))
    assert list(speech.units(_pieces(text, cuts))) == units
    for unit in units:
        assert any(map(str.isalnum, unit.text)) and len(unit.text) <= 30
        assert 0 <= unit.start < unit.end <= len(text)
    assert all(a.start <= b.start and a.end <= b.end for a, b in pairwise(units))


PROSE = ["It rained.", "Dr. Lee", "**we left**", "[the map](a.b)", "and,", "Go!", "\n\n", "\n- so"]


@given(st.lists(st.sampled_from(PROSE), max_size=30).map(" ".join), CUTS)
def test_no_word_is_lost_or_repeated_wherever_the_source_pauses(text, cuts):
    speech, units = Splitter().speech(max_length=50), []
    for piece in _pieces(text, cuts):
        units += speech.feed(piece) + speech.pause()
    heard = re.findall(r"\w+", " ".join(units + speech.flush()))
    assert heard == re.findall(r"\w+", text.replace("(a.b)", ""))
