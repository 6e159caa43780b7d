"""The tags that steer a voice."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sbd import Splitter

SLOW = '<prosody rate="slow">'


def said(text, **settings):
    speech = Splitter().speech(**{"first_words": None} | settings)
    units = list(speech.split(text))
    assert list(speech.split(iter(text))) == units
    return units


@pytest.mark.parametrize(
    ("text", "without"),
    [
        ('Wait <break time="1.5s"/> for one<break/>two.', "Wait for one two."),
        ('Dial <say-as interpret-as="telephone">*72#_1_</say-as>.', "Dial *72#_1_."),
        ('On the <sub alias="World Wide Web">WWW</sub> now.', "On the WWW now."),
        ('Say <phoneme alphabet="ipa" ph="tə.ˈmɑː">tomato</phoneme>.', "Say tomato."),
        ("It is un<emphasis>believ</emphasis>able!", "It is unbelievable!"),
        ('<mark name="a. B"/>Hear <audio src="https://a.org/b_c_.mp3"/> it.', "Hear it."),
        ('<mstts:express-as style="sad">So sorry.</mstts:express-as>', "So sorry."),
        ("<speak><p><s>Tom &amp; Jo</s><s>are in</s></p></speak>", "Tom & Jo are in"),
        ('<emotion value="happy" /> It is <spell>AB12</spell>.', "It is AB12."),
        ('<speed ratio="1.2"/><volume ratio="2"/>Go on.', "Go on."),
        ('<expr type="expression" label="Calm. If a > b"/> Go on.', "Go on."),
        ('<expr type="sound" label="laugh"> It is <expr type="spell">A*1</expr>.', "It is A*1."),
        ("[laughs] That is [clears throat][sighs] good. [softly]", "That is good."),
        ("It is <laugh> good, <short pause> yes.", "It is good, yes."),
        ("<<soft tone>> It is [[pause 500]] ^^back^^ up.", "It is back up."),
        ("It is <<slow: A, ^^B^^ 7>>.", "It is A, B 7."),
        ("It is spell(A_B*1), <750> said {k1Ast0m}.", "It is A_B*1, said k1Ast0m."),
        ("The card is <card>4111 22</card>, <#0.5#> yes.", "The card is 4111 22, yes."),
        ("Type your [account name] here.", "Type your account name here."),
        ('He said "<emphasis>stop</emphasis>" twice.', 'He said "stop" twice.'),
        ("今天<emphasis>天气</emphasis>很好。", "今天天气很好。"),
    ],
)
def test_tags_pass_unchanged_or_are_dropped(text, without):
    assert said(text) == [text]
    assert said(text, tags="drop") == [without]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{SLOW}It is **very** <b>good</b>.</prosody>", f"{SLOW}It is very good.</prosody>"),
        ("**<emphasis>It is</emphasis>** so.", "<emphasis>It is</emphasis> so."),
        ("Write `<break/>` or `[laughs]`.", "Write break or laughs."),
        ("So $a<b$ and $c>d$ hold.", "So a<b and c>d hold."),
        ("<p><s>It is a sentence.</s></p>", "It is a sentence."),
        ("Go to https://a.org<break/> now.", "Go to a.org<break/> now."),
        (
            f"{SLOW}<emphasis>Badly nested.</prosody></emphasis>",
            f"{SLOW}<emphasis>Badly nested.</emphasis></prosody>",
        ),
        ("It \U000f0000is &#xF0001;no tag.", "It is no tag."),
    ],
)
def test_markdown_and_html_are_still_removed(text, expected):
    assert said(text) == [expected]


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        *((SLOW, "</prosody>"), ("<spell>", "</spell>"), ("<<slow: ", ">>"), ("^^", "^^")),
        *(('<mood is="calm">', "</mood>"), ("<aside2>", "</aside2>"), ("spell(", ")")),
    ],
)
def test_no_unit_ends_inside_a_pair(opener, closer):
    pair = f"{opener}If you ask me, it rained all day. We stayed at home.{closer}"
    assert said(f"{pair} Then we left.", first_words=8) == [pair, "Then we left."]


def test_a_tag_between_sentences_goes_with_the_next_and_the_last_with_the_last():
    units = ["It rained all day.", '<break time="1s"/> We stayed at home. [sighs]']
    assert said(" ".join(units)) == units
    assert said("<break/>\n\nIt rained.") == ["<break/> It rained."]
    assert said("[laughs]") == ["[laughs]"]
    assert said("[laughs]", tags="drop") == []


def test_a_pair_that_fits_is_not_cut_for_length():
    pair = "<emphasis>over the hills, and far away</emphasis>"
    units = said(f"We walked for days and days {pair} with the dog.", max_length=60)
    assert any(pair in unit for unit in units) and max(map(len, units)) <= 60


@pytest.mark.parametrize("end", ["</prosody>", ""])
def test_a_long_or_unclosed_pair_is_closed_and_opened_again(end):
    speech = Splitter().speech(max_length=80)
    early = speech.feed(SLOW + "This is one sentence. " * 6)
    unit = f"{SLOW}This is one sentence. This is one sentence.</prosody>"
    assert early == [unit] * 2
    assert speech.feed(end) + speech.flush() == [unit.replace("</", " </" if end else "</")]


def test_a_tag_is_whole_even_if_it_is_over_the_maximum():
    tag = f'<expr type="expression" label="{"very " * 60}calm"/>'
    assert said(f"{tag} It rained all day.", max_length=40) == [f"{tag} It rained all day."]


@pytest.mark.parametrize(
    "opener", ["<b", "<name>", "<<a: ", "^^a", "[[a", "spell(", "<spell>", "*7"]
)
def test_what_never_closes_holds_nothing_for_long(opener):
    assert Splitter().speech().feed(f"Take {opener} " + "it as it comes. " * 40)


@pytest.mark.parametrize("space", [" ", "\n\n"])
def test_tags_without_words_do_not_pile_up(space):
    units = Splitter().speech().feed(f"<break/>{space}" * 400)
    assert "".join(units).count("<break/>") > 200


def test_a_pause_waits_inside_a_tag_or_a_pair_only():
    speech = Splitter().speech()
    assert speech.feed('<expr type="expression" label="Calm.') + speech.pause() == []
    assert speech.feed('"/> Hold on.') + speech.pause() == [
        '<expr type="expression" label="Calm."/> Hold on.'
    ]
    assert speech.feed(f" {SLOW}One moment, please.") + speech.pause() == []
    assert speech.feed("</prosody>") + speech.pause() == [f"{SLOW}One moment, please.</prosody>"]
    assert speech.feed(" Say your <name> now. ") + speech.pause() == ["Say your name now."]
    assert speech.feed("<spell>Stay A.") + speech.pause() == []
    assert speech.feed("B*1</spell>") + speech.flush() == ["<spell>Stay A.B*1</spell>"]


def test_a_units_span_takes_in_its_tags():
    text = "- <spell>AB12</spell> is it. [laughs]\n"
    (unit,) = Splitter().speech(first_words=None).units(text)
    assert text[unit.start : unit.end] == unit.text == text[2:-1]


def test_a_bad_setting():
    with pytest.raises(ValueError, match="'drop'"):
        Splitter().speech(tags="strip")


CUTS = st.lists(st.integers(0, 400), max_size=40)
PLAIN = ["It rained.", "Dr. Lee", "we left,", "**Go on!**", "\n\n", "\n- so", '<break time="1s"/>']
XML = [*PLAIN, SLOW, "</prosody>", "<emphasis>", "</emphasis>", "<spell>A. B</spell>"]
ANY = [
    *XML, *"<>[]()^*#`$ \n", "<<warm>>", "<<slow: ", ">>", "[[pause 5]]", "[laughs]", "^^",
    "spell(", "<spell>", "</spell>", "<a b=\"", '">', "<card>", "</card>", "<speak>", "<s>",
    "&amp;", "~~~", "```", "*72", "[1]", "天气。", "    ",
]  # fmt: skip


def _pieces(text, cuts):
    return [text[a:b] for a, b in pairwise([0, *sorted(cuts), len(text)])]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(ANY), max_size=40).map("".join), CUTS, st.booleans())
def test_any_tags_give_the_same_units_in_any_pieces(text, cuts, keep):
    speech = Splitter().speech(max_length=60, tags="keep" if keep else "drop")
    units = list(speech.units(text))
    assert list(speech.units(_pieces(text, cuts))) == units
    for unit in units:
        assert 0 <= unit.start < unit.end <= len(text)
        assert not re.search("[\ufdd0-\ufdef\ufeff\U000f0000-\U000fffff]", unit.text)


@settings(max_examples=100)
@given(st.lists(st.sampled_from(XML), max_size=30).map(" ".join), CUTS, st.booleans())
def test_each_unit_is_well_formed_and_no_word_or_break_is_lost(text, cuts, quiet):
    speech, units = Splitter().speech(max_length=200), []
    for piece in _pieces(text, cuts):
        units += speech.feed(piece) + (speech.pause() if quiet else [])
    units += speech.flush()
    trees = [ElementTree.fromstring(f"<speak>{unit}</speak>") for unit in units]
    heard = " ".join("".join(tree.itertext()) for tree in trees)
    assert re.findall(r"\w+", heard) == re.findall(r"\w+", re.sub("<.*?>", "", text))
    assert "".join(units).count("<break") == text.count("<break")
