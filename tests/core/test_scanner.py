"""The scanner alone: which candidates it proposes, and that pieces never change them."""

import random

import pytest
import troublesome

from spacy_sbd import Splitter
from spacy_sbd.core.scan.judge import Recorder
from spacy_sbd.core.scan.recording import RecordingScanner
from spacy_sbd.core.scan.rules import Rules
from spacy_sbd.core.scan.scanner import Scanner
from spacy_sbd.core.schema.candidates import Kind
from spacy_sbd.core.schema.keys import NOTHING, SLOTS, UNREAD
from spacy_sbd.core.schema.limits import FENCE_LIMIT
from spacy_sbd.core.schema.marks import DOUBLE_QUOTES, OPENING_BRACKETS

PAIRS = DOUBLE_QUOTES + "'‘" + OPENING_BRACKETS
SIGNS = {
    Kind.AT_MARK: "§",
    Kind.AT_MISSING_SPACE: "+",
    Kind.AT_LINE_BREAK: "÷",
    Kind.AT_SPACE: "¬",
    Kind.AT_STRUCTURE: "¶",
}
SETTINGS = [
    {},
    {"hasty": True},
    {"kept_whole": PAIRS},
    {"kept_whole": PAIRS, "hasty": True, "line_breaks": "never"},
    {"line_breaks": "always"},
    {"spaced": False},
    {"spaced": False, "hasty": True},
    {"own_marks": ";|", "marks": ":", "doubtful_marks": ".,", "hasty": True},
    {"marked_by_spaces": True},
    {"marked_by_spaces": True, "hasty": True},
]


def rules(**settings):
    return Rules(frozenset(["The", "He", "We"]), "“„«「『", **settings)


def scan(pieces, **settings):
    """Offsets, kinds and keys. Checks on the way that `settled` keeps its promise."""
    reader, offsets, kinds, keys, fed = RecordingScanner(rules(**settings)), [], [], [], 0
    for number, piece in enumerate(pieces, 1):
        promised = reader.settled
        found = reader.feed(piece, number == len(pieces))
        fed += len(piece)
        assert all(promised <= offset <= fed for offset in found.offsets)
        assert promised <= reader.settled <= fed
        offsets += found.offsets
        kinds += found.kinds
        keys += found.keys
    assert offsets == sorted(set(offsets))
    assert len(keys) == len(SLOTS) * sum(kind != Kind.AT_STRUCTURE for kind in kinds)
    return offsets, kinds, keys


def check_signs(expected, **settings):
    """The text without its signs must have a candidate of that kind at each sign."""
    text = marked = "".join(char for char in expected if char not in SIGNS.values())
    offsets, kinds, _ = whole = scan([text], **settings)
    for offset, kind in zip(reversed(offsets), reversed(kinds), strict=True):
        marked = marked[:offset] + SIGNS[kind] + marked[offset:]
    assert marked == expected
    assert scan([*text, ""], **settings) == whole


@pytest.mark.parametrize(
    "expected",
    [
        "",
        " \n\n ",
        "One.§ Two?§ Three!¶ ",
        "Wait...§ what?!§ no . . .§ fine¶",
        "It costs 3.50 at example.com today.¶",
        'She said "stop."§ Then (quietly.)§ left.¶',
        "**Bold.**§ _Thin._§ Plain.¶",
        "Known.[12]§ Also.1,2§ Too.²§ Yes.¶",
        "Great! 😀§ See you :)§ bye¶",
        "It ended.+Then it began.¶",
        "it ended¬ The next began¶",
        "Call fields.Nested(x), os.Path.home, a.b or cfg.XmlReader as 'my.Any' now.+McKay did.¶",
        "A java.util.List did it.+Yes.+Then we left...so.+Then it ended.¶",
        "- 🚀 The launch went well 🎉§ We rest 😴§\n[INFO] The end¬ The next÷\n😴§\nso¶",
        "A title÷\nsome text.§\nMore.¶",
        "One¶\n\ntwo¶ \n \t\n three¶\n",
        "你好。§再见！§好¶",
        "<p>One.</p>§ <p>Two.</p>¶",
        "See http://a.org/Some.Page now.¶",
        "Run `a. b` or [c. d](e) or <a title='f. g'> now.¶",
        "Code:¶\n```\na. B\n\nc.\n```¶\nafter¶",
        "| a. B | c |¶\n| d | e |¶\nafter¶",
        "- ~~~~ sh\n  a. B\n  ~~~~¶\n- next¶",
        "> ```\n> a. B\n>\n> c\n> ```¶\nout of the quote¶",
        "> ```¶\n> a.§ B¶\n>\n> c÷\nout of the quote¶",
        "> One.§ Two÷\n> three.¶\n>\n> > Four.¶\n>¶",
        "ii. One÷\n3.\tTwo÷\nor÷\n4.§ Three, or ii.§ Four¶",
        "Title\n=====¶\nSome text.¶",
        "So÷\n$$\na. B\n$$÷\nholds, as \\[ c. D \\] does.¶",
        "Type \\[ first.§ Then \\[ c. D \\\\[2pt] e. F \\] holds.¶",
        "It froze.--§We left!—§They stayed.§ <!-- a note.--> Next¶",
        "It ended.\u2060§ \u200fNext.\u200c§ Last¶",
        "A ' good thing . '§ So it is¶",
        "Τι θες;§ Νερό.§ Take α; then β.¶",
        "Նա եկավ:§ Ժամը 12:30 է:¶",
        "ሰላም ነው::§ ደህና ነኝ፡፡§ አዎ¶",
        "好〔是。〕§走﹗§來\U00011047§好¶",
    ],
)
def test_candidates(expected):
    check_signs(expected)


@pytest.mark.parametrize(
    ("expected", "settings"),
    [
        ("one¶\ntwo.¶\nthree¶", {"line_breaks": "always"}),
        ("one\ntwo.§\nthree¶\n\nfour¶", {"line_breaks": "never"}),
        ('a "b. c."§ d (e. f) g.¶', {"kept_whole": PAIRS}),
        ('a "b.§ c" d (e. f) g.¶', {"kept_whole": OPENING_BRACKETS}),
        ("one;§ two &amp; three ;)§ four;§five¶", {"own_marks": ";"}),
        ("at 12:30 see http://a.org now:§ yes¶", {"own_marks": ":"}),
        ("ਇਹ ਹੈ |§ ਉਹ ਹੈ||§ ਹਾਂ¶", {"marks": "|"}),
        ("ฝนตก¬ เราอยู่บ้าน¬  ดี !§ จบ¶", {"marked_by_spaces": True}),
        ("never (closed.§ so cut.¶", {"kept_whole": PAIRS}),
    ],
)
def test_candidates_under_options(expected, settings):
    check_signs(expected, **settings)


def test_the_window_holds_the_tokens_on_each_side():
    text = "we saw it. then they left early"
    assert scan([text])[2][:7] == [NOTHING, "we", "saw", "it", "then", "they", "left"]
    assert scan([text], hasty=True)[2][4:7] == ["then", UNREAD, UNREAD]


@pytest.mark.parametrize("settings", SETTINGS, ids=range(len(SETTINGS)))
def test_pieces_do_not_change_candidates_or_keys(settings):
    rng = random.Random(repr(settings))
    for size, runs, count in [(30, 0, 150), (10, 0.2, 40), (600, 0.06, 3)]:
        for text in troublesome.texts(rng.random(), count, size, runs):
            pieces = troublesome.pieces(rng, text, 40 if len(text) > 1000 else None)
            assert scan([*pieces, ""], **settings) == scan([text], **settings), ascii(text)


@pytest.mark.parametrize("settings", SETTINGS, ids=range(len(SETTINGS)))
@pytest.mark.parametrize(
    "text",
    [
        *['". " a', '). " t', '. " . "c', "?[。 s\n||", "。[! "],
        *["（！<br >", "ού;す`@", "です.Tです/", "tc.WですW"],
    ],
)
def test_what_fuzzing_found(text, settings):
    whole = scan([text], **settings)
    assert scan([*text, ""], **settings) == whole
    assert not any(text[offset - 1].isspace() for offset in whole[0])


@pytest.mark.parametrize("opening", ["", "a "])
@pytest.mark.parametrize(
    "unit", ["Hi there. ", *'."(a \n\ufeff', "\r\n", "a\r\n", " 'a"], ids=ascii
)
def test_what_is_held_stays_small(opening, unit):
    reader, judge = Scanner(rules(kept_whole=PAIRS).settings), Recorder()
    reader.feed(opening, False, judge)
    for _ in range(20):
        reader.feed(unit * (1000 // len(unit)), False, judge)
    assert reader.held < 9000


def test_the_wait_for_a_fence_to_close_is_bounded():
    reader, judge = Scanner(rules().settings), Recorder()
    reader.feed("```\n" + "a" * (FENCE_LIMIT - 5), False, judge)
    assert reader.settled == 0
    reader.feed("aa", False, judge)
    assert reader.held < 9000


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("a) Cats b) Dogs c) Mice", ["a) Cats", "b) Dogs", "c) Mice"]),
        ("1. Red apples 2. Green pears", ["1. Red apples", "2. Green pears"]),
        ("(i) Red wine (iii) White wine", ["(i) Red wine (iii) White wine"]),
        ("We sell a) cats b) dogs", ["We sell a) cats b) dogs"]),
    ],
)
def test_a_list_on_one_line_is_cut_only_before_its_next_marker(text, items):
    assert Splitter().split(text) == items


@pytest.mark.parametrize(
    "expected",
    [
        "It is left.²,³§ Next one¶",
        "It holds.\\cite{ab:12}§ Next one¶",
        "〝行こう。〟§次だ¶",
        "قال ﴿نعم.﴾§ ثم ذهب¶",
        "保存します。§.envを開く¶",
        "都在这里。§*.log 很大¶",
        "pay it, provided that no\n        --------\ninterest is due¶",
        "3.2  Notices\n     -------¶\nThey are due¶",
        "It is\n\\begin{equation}\n\\begin{array}a. B\n\\end{array}\nc. D\n\\end{equation}÷\nso¶",
        "It is÷\n\\begin{itemize}÷\nso¶",
    ],
)
def test_notes_closers_names_stress_and_displays(expected):
    check_signs(expected)


def test_a_quotative_ties_a_question_or_a_quotation_to_its_sentence():
    words = frozenset(["라는", "という"])
    check_signs("왜? 라는 말.§ 라는 말?§ 라는데 왜¶", quotatives=words)
    check_signs(
        "「なぜ？」という声？§という事。§「なぜ？」§とても¶", quotatives=words, spaced=False
    )
