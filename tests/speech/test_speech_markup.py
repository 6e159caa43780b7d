"""What is said for Markdown."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sbd import Splitter
from spacy_sbd.documents.markdown import read_markdown
from spacy_sbd.documents.prose import HEADING, RUNNING
from spacy_sbd.speech.latex import plain

ANNOUNCE = {"code": "Code.", "table": "Table.", "math": "Formula."}


def said(text, **settings):
    """The units, which must be the same whole, by the character, and with Windows line ends."""
    splitter = Splitter(line_breaks="never")  # so that only Markdown's rules end a block
    speech = splitter.speech(first_words=None, min_length=0, **settings)
    units = list(speech.split(text))
    assert list(speech.split(iter(text))) == units
    assert list(speech.split(iter("\ufeff" + text.replace("\n", "\r\n")))) == units
    return units


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "It is **very bold** and *quite slanted* and __so__ _on_.",
            "It is very bold and quite slanted and so on.",
        ),
        ("It was **never closed.", "It was never closed."),
        ("Read [the long guide](https://a.org/x_(y) 'A. Title') now.", "Read the long guide now."),
        ("Read [the guide][guide] now.", "Read the guide now."),
        ("See ![a cat](cat.png) this.", "See this."),
        ("Go to the site (https://example.com/a?b=c) now.", "Go to the site now."),
        ("The site is this: https://example.com/a", "The site is this: example.com/a"),
        (
            "Go to https://www.a.org/b?c or to `http://localhost:80/`.",
            "Go to a.org or to localhost:80.",
        ),
        (
            "Go to www.nasa.gov/missions or write to bo@nasa.gov.",
            "Go to nasa.gov/missions or write to bo@nasa.gov.",
        ),
        ("It boils [1] at once[2][3], they say[^note].", "It boils 1 at once, they say."),
        ("It boils quickly [1, 2].", "It boils quickly."),
        ("It boils【4:0†source】 here [[2]](https://a.org).", "It boils here."),
        ("The answer is [1, 2] for x[1].", "The answer is 1, 2 for x 1."),
        ("Read `cell[row][column]` now.", "Read cell row column now."),
        ("As Lee et al. [12], we do.", "As Lee et al., we do."),
        ("Well done 🎉👍🏽 my 👨‍👩‍👧 friend ❤️.", "Well done my friend."),
        ("Call `my_func()` with `**kwargs` in a `<div>`.", "Call my_func() with kwargs in a div."),
        ("Use `SELECT * FROM t` here.", "Use SELECT ∗ FROM t here."),
        (
            "So 2*3*4 and 2 * 3 and 2 \\* 3 and 2**3 hold.",
            "So 2×3×4 and 2 × 3 and 2 × 3 and 2^3 hold.",
        ),
        ("Fish &amp; chips in C# are #1.", "Fish & chips in C# are #1."),
        ("A <b>bold</b> <span class='a b'>word</span>, if 1 < 2.", "A bold word, if 1 < 2."),
        ("It costs $5 or $10, or 5 $ in Québec.", "It costs $5 or $10, or 5 $ in Québec."),
        (
            "So $x^2 + 1$ and \\( f(x) \\le \\pi \\) and $2 \\times 3$.",
            "So x² + 1 and f(x) ≤ π and 2 × 3.",
        ),
        ("So $ a_1 = 2 $ and \\(n\\) and \\[ y = 3 \\] hold.", "So a1 = 2 and n and y = 3 hold."),
        ("Press [1] for sales or [2] for help.", "Press 1 for sales or 2 for help."),
        ("Go to gate [4].", "Go to gate 4."),
        ("It lowers costs [4].", "It lowers costs."),
        ("Sort the array [1, 2, 3], or x[1][2].", "Sort the array 1, 2, 3, or x 1 2."),
        ("请按[1]，或【2】转人工。", "请按1，或【2】转人工。"),
        ("So x = row[1], or my_list[2], is a F*ct.", "So x = row 1, or my_list 2, is a F*ct."),
        ("Ring [112](tel:112) now.", "Ring 112 now."),
        ("Press * or # or **#**, then (*) and *.", "Press * or # or #, then (*) and *."),
        ("Dial *67, \\*#06# or ##21# for *24 hours*.", "Dial *67, *#06# or ##21# for 24 hours."),
        ("Use *123*4# or ***72** now.", "Use *123*4# or *72 now."),
        ("It is Ab3*xy_9, not width*height.", "It is Ab3*xy_9, not width*height."),
        ("Of 10<sup>6</sup> or 10⁻³, 5 meters².", "Of 10^6 or 10^−3, 5 meters²."),
        ("On the 1<sup>st</sup> of May.", "On the 1st of May."),
        (
            "Press <Select> or <Pause> for <your address>.",
            "Press Select or Pause for your address.",
        ),
        ("If a<b and c>d, use List<String>.", "If a<b and c>d, use List String."),
        ("Use items[2], argv[1] or myList[3].", "Use items 2, argv 1 or myList 3."),
        ("Set scores[3] to it.", "Set scores 3 to it."),
        ("After users[0] comes users[1].", "After users 0 comes users 1."),
        ("It aids memory[1] and values[2] too.", "It aids memory and values too."),
        ("It lowers costs[3].", "It lowers costs."),
        ("कीमत कम है[2]।", "कीमत कम है।"),
        ("See our site (www.example.com/help).", "See our site (example.com/help)."),
        ("An A* beats *plan A* here.", "An A* beats plan A here."),
        ("It is in C:\\Users\\Bo now.", "It is in C:\\Users\\Bo now."),
        (">= 18 is the rule.", ">= 18 is the rule."),
        ("So 5 ➕ 3 ➖ 2 ✖️ 4 holds.", "So 5 + 3 − 2 × 4 holds."),
        ("Food: ⭐⭐⭐, view: ★★★★☆, wow ⭐⭐.", "Food: 3, view: 4/5, wow."),
        ("Take ❷ or 3️⃣ in C♯.", "Take 2 or 3 in C♯."),
        ("这是**重点**和*要点* 内容[1]。", "这是重点和要点 内容。"),
        ("می\u200cخواهم क्\u200dष", "می\u200cخواهم क्\u200dष"),
    ],
)
def test_inline_markup(text, expected):
    assert said(text) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Title #\nThe text\n\n---\n\nMore\n====\nEnd", ["Title", "The text", "More", "End"]),
        (
            "Buy:\n- eggs\n* milk\n  and tea\n1. one\n2) two\n- [x] done",
            ["Buy:", "eggs", "milk and tea", "one", "two", "done"],
        ),
        ("42.", ["42."]),
        ("1.", ["1."]),
        ("- 5\n- 7", ["5", "7"]),
        ("> [!NOTE]\n> It is\n> wrapped.\n\n• Dot\n✅ Tick", ["It is wrapped.", "Dot", "Tick"]),
        ("A.\n```py\nx = 1. Y\n\n~~~\n```\nB.", ["A.", "Code.", "B."]),
        ("- A\n  ```\n  x\n  ```\n\n  ```\n  y\n  ```\n- B", ["A", "Code.", "B"]),
        ("```markdown\n# T\n```sh\nls\n```\nInside.\n```\nB.", ["Code.", "B."]),
        ("Try this: ```python\nx = 1\n```\nB.", ["Try this:", "Code.", "B."]),
        ("A.\n```\nnever closed", ["A.", "Code."]),
        ("A.\n\n    x = 1\n\n    return x\n\nB.", ["A.", "Code.", "B."]),
        ("A.\n\n    It is only indented.", ["A.", "It is only indented."]),
        ("```a``` b.\n\n```math\nx\n```", ["a b.", "Formula."]),
        ("1. A\n\n    More of it\n", ["A", "More of it"]),
        ("A.\n| a | b |\n|---|:-:|\n| c. D | e |\nB.", ["A.", "Table.", "B."]),
        ("A.\n\nname | age\n--- | ---\nBo | 3\n\nB | C", ["A.", "Table.", "B C"]),
        ("A:\n$$\nx = 1\n$$\nB:\n\\[ y^2 \\]\nC.", ["A:", "Formula.", "B:", "Formula.", "C."]),
        ("So \\[\nx = 1\n\\] it is.", ["So", "Formula.", "it is."]),
        ("\\begin{align}\nx &= 1\n\\end{align}\nB.", ["Formula.", "B."]),
        ("$$\nx = 1\n\nIt was never closed.", ["Formula.", "It was never closed."]),
        ("$$ is slang for money.", ["is slang for money."]),
        ("A.\n\n[1]: https://a.org 'Title'\n<!-- no\nword -->\n<div>\nB.\n</div>", ["A.", "B."]),
        ("<think>\nLet me see.\n\nYes.\n</think>\nB.", ["B."]),
        ("<table>\n<tr><td>a</td></tr>\n</table>\nB.", ["Table.", "B."]),
        (
            "It is low  \nand so is this,  \nor not \nat all",
            ["It is low", "and so is this, or not at all"],
        ),
        (
            "A:\nimport os\n\n# Why.\ndef f(x):\n  Do it.\nf(1)\nIt is f(1).",
            ["A:", "Code.", "It is f(1)."],
        ),
        ("A:\n.box {\n  top: 0;\n}\n\nNotes\n- f(x)", ["A:", "Code.", "Notes", "f(x)"]),
        ("#include <a.h>\nint n;\n-----\n# Notes", ["Code.", "Notes"]),
        ("  const a = 1;\n  That sets it\n\n## Next", ["Code.", "That sets it", "Next"]),
        ("***\n\n🎉\n\n...\n\n- \n\n[^1]", []),
        ("[1]", ["1"]),
        ("・朝\n・夜", ["朝", "夜"]),
        ("```py\nusers = []\n```\nTake users[2].", ["Code.", "Take users 2."]),
        ("It is so. <think>Is it? No.</think> B.", ["It is so.", "B."]),
        ("<reasoning>\nHm.\n</reasoning>\nB.\n</think>\n\nC.", ["B.", "C."]),
        ('<tool_call>\n{"name": "go"}\n</tool_call>\nB.', ["B."]),
        ("<think> tags end at </think> here.", ["think tags end at here."]),
        ("Your code is:\n\n    482913", ["Your code is:", "482913"]),
        ("Your code is:\n```\nAB-4829\n```\nB.", ["Your code is:", "AB-4829", "B."]),
        ("```text\nBo Lee\n4 Elm Rd. (rear)\n```\nB.", ["Bo Lee", "4 Elm Rd. (rear)", "B."]),
        ("```\nThe plan\nx = f(1)\nMore\n```\nB.", ["The plan", "Code.", "B."]),
        ("```\nSELECT name\n```\nB.", ["Code.", "B."]),
        ("A.\n\n~~~\n\nand so on\n\n- B\n\n~~~\nC.", ["A.", "and so on", "B", "C."]),
        ("~~~\nx = 1\nfoo\n~~~\nand on", ["Code.", "and on"]),
        ("~~~\nx = 1\nIt was no fence.", ["Code.", "It was no fence."]),
        ("~~~ Part one ~~~\n\nB.", ["Part one", "B."]),
        ("```\nls -l```\nB.\n```\nTom```\nx = 1\n\nC.", ["Code.", "B.", "Tom x = 1", "C."]),
        ("Pay\n\n    $40 to #12\n\n```\nbo@a.org\n```", ["Pay", "$40 to #12", "bo@a.org"]),
        ("A.\n\n    <emphasis>B.</emphasis>", ["A.", "<emphasis>B.</emphasis>"]),
        ("~~~\n\n```py\nIt is\n```\nB.", ["Code.", "B."]),
        (
            "Say\n● one\n(iv) two\n[1] Sales\n[2] Help",
            ["Say", "one", "(iv) two", "1 Sales", "2 Help"],
        ),
        ("| and so we went | on", ["and so we went on"]),
        ("[Locker]: 0042", ["Locker: 0042"]),
        ("<script> tags are run.\n\nB.", ["script tags are run.", "B."]),
        ("Choose one:\n\n1. Sales\n2. Help", ["Choose one:", "1. Sales", "2. Help"]),
        ("Menu:\n1. A\n\nSteps:\n1. B", ["Menu:", "1. A", "Steps:", "B"]),
    ],
)
def test_blocks(text, expected):
    assert said(text, announce=ANNOUNCE) == expected
    assert said(text) == [unit for unit in expected if unit not in ANNOUNCE.values()]


@pytest.mark.parametrize(
    "line",
    [
        *("import duties are high", "from here import goods by sea", "use a spoon;", "let x = 5;"),
        *("class starts at noon:", "f(x) = 2x + 1", "public class sizes grew", "y = sin(x)"),
    ],
)
def test_prose_that_begins_like_code_is_said(line):
    assert said(line) == [line]


BLOCKS = [
    *("Plain *words* here.", "Two\nlines", "Run\n    # on\n    and on", "## A `head`", "Top\n==="),
    *("- [one](a.b)\n  - two", "1. first\n2) second", "> cited\n> > twice", "- [x] done", "***"),
    *("```py\ncode\n\nmore\n```", "~~~~\n~~~\ncode\n~~~~", "> ```\n> code\n> ```", "$$\nx\n$$"),
    *("| cell | cell |\n|---|--:|\n| cell | cell |", "cell | cell\n:-- | --", "<!-- hidden -->"),
    *("[label]: https://a.org", "<p>in <i>tags</i></p>", "Fish &amp; \\*chips\\*", "::: note"),
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(BLOCKS), max_size=8).map("\n\n".join))
def test_the_words_said_are_those_of_the_markdown_readers_prose(text):
    prose = read_markdown(text)
    shown = [prose.text[b.start : b.end] for b in prose.blocks if b.kind in (*RUNNING, HEADING)]
    assert re.findall(r"\w+", " ".join(said(text))) == re.findall(r"\w+", " ".join(shown))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Call ext. [204].", "ext. 204."),
        ("Hello.\n<!-- a note\n\nIt is all here.", "Hello. It is all here."),
        ("[x] marks the spot.", "x marks"),
        ("Come at 5~~6 today.", "5 6"),
        ("Your password is:\n```\ncorrect horse\n```", "correct horse"),
        ("Say this:\n```text\nopen the door\n```", "open the door"),
        ("~~~ welcome\nIt is all here.", "It is all here."),
        ("<style> Is what matters.\n\nIt is all here.", "It is all here."),
        ("\\begin{quote} It is all here. \\end{quote}", "It is all here."),
    ],
)
def test_what_is_not_surely_markup_is_said(text, words):
    assert words in " ".join(said(text))


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("de", "3. Oktober ist ein Feiertag."),
        ("de", "1. Mai ist ein Feiertag."),
        ("fi", "1. toukokuuta on vappu."),
    ],
)
def test_a_number_that_continues_no_list_is_said(lang, text):
    speech = Splitter(lang).speech()
    assert list(speech.split(text)) == list(speech.split("- " + text)) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<think>\nLet me see.\n\nIt is noon.\n\n- Go **on**", ["It is noon.", "Go on"]),
        ("<think>It is noon.", ["It is noon."]),
        ("So. <think>Hm.\n\nIt is.\n\n<think>Hm.\n\nGo on.", ["So.", "It is.", "Go on."]),
        ("<table>\n<tr><td>a</td>\n\nIt is noon.", ["Table.", "It is noon."]),
        ("<pre>\nx = 1\n\nSo.\n\n<style>\np {}\n\nGo on.", ["Code.", "So.", "Go on."]),
        ("<script>\nrun()", []),
        ("<think>", []),
    ],
)
def test_a_block_that_is_never_closed_ends_with_its_first_paragraph(text, expected):
    assert said(text, announce=ANNOUNCE) == expected


def test_what_follows_such_a_block_has_its_spans():
    text = "<think>\r\nHm.\r\n\r\nIt is noon.\r\nGo on, please."
    spans = [text[unit.start : unit.end] for unit in Splitter().speech().units(text)]
    assert spans == ["It is noon.", "Go on, please."]


@pytest.mark.parametrize("before", ["", "Here are the plans.\n", "Here are the plans.\n\n"])
@pytest.mark.parametrize(
    "header",
    [
        "Plan name | Price per month, in dollars | Storage in all | Best for whom",
        "Plan | What you pay. In all | Notes  ",
        "Name|Age in years, at the start of it|Town or city",
    ],
)
def test_no_part_of_a_header_without_outer_pipes_is_said(before, header):
    speech = Splitter().speech()
    units = speech.split(iter(f"{before}{header}\n--- | --- | ---\na | b | c\n\nPick one."))
    assert list(units) == [*filter(None, [before.strip()]), "Pick one."]


def test_a_header_that_has_begun_to_be_said_is_finished():
    units = Splitter().speech().split("If you ask me, the price of it | Size\n--- | ---\na | b")
    assert list(units) == ["If you ask me,", "the price of it Size"]
    units = Splitter().speech().split("Is it free? | Size of it\n--- | ---\na | b")
    assert list(units) == ["Is it free?", "Size of it"]


def test_a_bar_in_prose_holds_it_only_until_the_next_line_or_a_pause():
    speech = Splitter().speech(first_words=None)
    assert speech.feed("Go to Home | Help. It is there") == []
    assert speech.feed(" for you\nBo ") == ["Go to Home Help."]
    speech.reset()
    assert speech.feed("Go to Home | Help now.") + speech.pause() == ["Go to Home Help now."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- ✅ Tea\n- ❌ Milk\n- ✔️ Jam\n✗ **Eggs**", ["Tea", "No: Milk", "Yes: Jam", "No: Eggs"]),
        ("**Wi-Fi:** ✅\nPool ❌  \nGym ✅", ["Wi-Fi: yes", "Pool no", "Gym yes"]),
        ("Pets ✓, smoking ✗.", ["Pets yes, smoking no."]),
        ("- [x] Fly\n- [ ] Pack\n- [X] Pay", ["Fly", "No: Pack", "Yes: Pay"]),
        ("- [ ] Fly\n- [ ] Pack", ["Fly", "Pack"]),
        ("❌ **No** pets", ["No pets"]),
        ("✅ It is booked ✅", ["It is booked"]),
        ("Click the ❌ to close it.", ["Click the ✗ to close it."]),
    ],
)
def test_ticks_and_crosses_are_said_where_they_carry_meaning(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(("lang", "no"), [("de", "Nein"), ("ja", "いいえ"), ("yo", "✗")])
def test_a_cross_is_said_in_the_language_of_the_text(lang, no):
    assert list(Splitter(lang).speech().split("❌ WLAN")) == [f"{no}: WLAN"]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{a+b}{2} \cdot \sqrt[3]{x}", "(a+b)/2 × ∛x"),
        (r"\left( x_{i}^{n+1} \right)", "( x i^(n+1) )"),
        (r"90^\circ \approx 1.57 \text{ rad}", "90° ≈ 1.57 rad"),
        (r"\Delta \lambda = \sin \varphi", "Δ λ = sin φ"),
        (r"\boxed{50\%}", "50%"),
        ("{" * 5000 + r"x \frac", "x frac"),
    ],
)
def test_latex(latex, expected):
    assert plain(latex) == expected
