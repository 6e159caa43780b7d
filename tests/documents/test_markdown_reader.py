import pytest

FORMAT = "markdown"


@pytest.mark.parametrize(
    "source, clean",
    [
        ("A *b* __c__ ~~d~~ `e`.", "A b c e."),
        ('See [the *guide*](a.html "Its. Title") now.', "See the guide now."),
        ("See [the guide][g] now.\n\n[g]: a.html", "See the guide now."),
        ("See <https://a.org/b?c> now.", "See https://a.org/b?c now."),
        (r"Fish &amp; chips \*cost\* &#36;5.", "Fish & chips *cost* $5."),
        ("It costs $5 or $6 here.", "It costs $5 or $6 here."),
        ("Let $x_1 * y_1$ be odd.", "Let x_1 * y_1 be odd."),
        ("Press <kbd>Enter</kbd> <!-- now -->here.", "Press Enter here."),
        ("Run git clone <url> first.", "Run git clone <url> first."),
        ("It is true[^1] of [^a-z] too.", "It is true of [^a-z] too."),
        ("An ![icon](i.png) icon.", "An icon."),
        ("> > It was\n> > wrapped.", "It was wrapped."),
        ("- [x] It is done.", "It is done."),
        ("---\ntitle: A. B\n---\nIt rained.", "It rained."),
        ("::: note\nIt rained.\n:::\n{: .warning :}", "It rained."),
        ('<div align="center">\nIt <b>rained</b>.\n</div>', "It rained."),
        ("雨が\n降った", "雨が降った"),
        ("It *never [closes(a `b.", "It *never [closes(a `b."),
    ],
)
def test_clean_text(texts, source, clean):
    assert texts(source) == [clean]


def test_kinds_and_headings(read):
    source = (
        "Guide\n=====\n\n## Setup {#setup}\n\n1. Get it. Run it.\n\nThen:\n\n    a. B()\n\n"
        "## Data\n\n| x | y |\n|---|---|\n| One. Two. | `a\\|b` | extra |\n\n$$\nx = 1.\n$$\n\n"
        "```py\nif a:\n\n    b. C\n```\n"
    )
    setup, data = ("Guide", "Setup"), ("Guide", "Data")
    assert [(s.kind, s.text, s.headings) for s in read(source)] == [
        ("heading", "Guide", ()),
        ("heading", "Setup", ("Guide",)),
        ("list item", "Get it.", setup),
        ("list item", "Run it.", setup),
        ("prose", "Then:", setup),
        ("code", "a. B()", setup),
        ("heading", "Data", ("Guide",)),
        ("table row", "x | y", data),
        ("table row", "One. Two. | a|b | extra", data),
        ("mathematics", "x = 1.", data),
        ("code", "if a:\n\n    b. C", data),
    ]


def test_a_span_takes_in_the_markup_at_its_edges(read):
    source = "> **It rained.** We\r\n> left [early.](a.html)\r\n"
    spans = [source[s.start : s.end] for s in read(source)]
    assert spans == ["**It rained.**", "We\r\n> left [early.](a.html)"]


def test_no_sentence_ends_in_inline_code(texts):
    found = texts("Type `echo Stop. Then go.` and wait. `ls` shows the rest.")
    assert found == ["Type echo Stop. Then go. and wait.", "ls shows the rest."]


def test_nesting_up_to_the_limit_is_read_and_beyond_it_refused(texts):
    assert texts(">" * 100 + " Deep.") == texts("- " * 50 + "Deep.") == ["Deep."]
    with pytest.raises(ValueError, match=r"line 3 .* nested too deeply: the limit is 100"):
        texts("Fine.\n\n" + ">" * 100_000 + " Deep.")


@pytest.mark.parametrize("opener, closer", [("[", "](a)"), ("![", "]"), ("*a ", " b*")])
def test_deep_inline_markup_keeps_its_text(texts, opener, closer):
    assert "word" in " ".join(texts(opener * 300 + "word" + closer * 300))


@pytest.mark.parametrize(
    "source",
    [
        "From $$ to $$$ here.",
        "It is US$5 and R$ 6 here.",
        "Pay 5$ or 6$ here.",
        "Pay $5 or 20$ here.",
        "Pay $5-US$ 20 here.",
        "import duties rose from 'May'.",
        "Use List<String> and {name} here.",
        "[x] marks the spot.",
        "[!NOTE] opens an alert.",
        "Use the <script> tag here.",
        "!!! What a day it was",
        "It is 2*3*4 or 2**3**4 here.",
        "Let f(x){a=1} hold.",
        "export default Values are set.",
    ],
)
def test_what_only_looks_like_markup_stays(texts, source):
    assert texts(source) == [source]


@pytest.mark.parametrize("opener", ["<!-- So", "<script> So", "<STYLE> So", "<?php So"])
def test_html_without_its_end_swallows_nothing(texts, opener):
    assert texts(f"<!-- Hidden -->\n\n{opener}\n\n# Rain\n\nIt *fell*.") == [
        opener,
        "Rain",
        "It fell.",
    ]


@pytest.mark.parametrize("rule", ["---", "+++"])
def test_sentences_between_two_rules_are_no_front_matter(texts, rule):
    assert "Note: we met." in " ".join(texts(f"{rule}\nNote: we met.\n\n{rule}\nIt rained."))


def test_a_year_is_no_number_of_an_item(texts):
    assert " ".join(texts("1986. A good year\n\nSo:\n\n1. Rain")) == "1986. A good year So: Rain"


def test_scripts_cells_and_struck_text(texts, left_out):
    source = "It had 10<sup>6</sup> of H<sub>2</sub>O, <del>not</del> in ~~*May*~~ June[^1]."
    assert texts(source) == ["It had 10⁶ of H₂O, in June."]
    assert left_out(source) == ["not", "May", "1"]
    table = "> | a | b | c |\n> |-|-|-|\n> | 1 | | 3 |\n> || 2 ||\n> - | | 3\n"
    assert texts(table)[:3] == ["a | b | c", "1 | | 3", "| 2 |"]
    assert texts("<table>\n\n<td>1</td><td>2</td>\n\n</table>") == ["1 | 2"]


@pytest.mark.parametrize(
    "matter",
    [
        '---\ntitle: "Rain: a tale"\ntags:\n- wet\n---',
        "---\n\ndate: 2020\ntitle: >-\n  Rain: a\n  tale\n---",
        "+++\ntitle = 'Rain: a tale'\n+++",
    ],
)
def test_the_title_of_front_matter_heads_the_headings(read, left_out, matter):
    source = f"{matter}\n# May\n\nIt fell."
    assert [(s.text, s.headings) for s in read(source)][1:] == [
        ("It fell.", ("Rain: a tale", "May"))
    ]
    assert "title" in left_out(source)[0]


def test_the_title_of_a_container_is_text(texts):
    source = ":::tip Do this first\nGo.\n:::\n:::note[A *note*]\nStop.\n:::"
    assert texts(source) == ["Do this first", "Go.", "A note", "Stop."]


MDX = """\
import Tabs from '@theme/Tabs';
import {A,
  B} from "./b"
export const sizes = {
  small: 1,

  large: 2}

<Tabs values={[{label: 'x > y'}]}
  onChange={() => go()}>
  <Tab title="On a Mac">
      Run `it` **now**.
      - Then wait.
      ```sh
      ls -l
      ```
  </Tab>
</Tabs>
{/* one

two */}
<Note>Press <Key code={1}>Ctrl</Key> <Icon/>{/* three */} twice.</Note>
"""


def test_mdx(read):
    found = read(MDX)
    assert [(s.kind, s.text) for s in found] == [
        ("prose", "On a Mac"),
        ("prose", "Run it now."),
        ("list item", "Then wait."),
        ("code", "ls -l"),
        ("prose", "Press Ctrl twice."),
    ]
    assert MDX[found[0].start : found[0].end] == "On a Mac"


def test_a_footnote_s_mark_stays_in_a_row(texts):
    source = "| Age | Source |\n|-|-|\n| 12[^1] | [^1] |\n\n[^1]: A guess.\n"
    assert texts(source) == ["Age | Source", "12[1] | [1]", "A guess."]


def test_two_comparisons_are_no_tag(texts):
    assert texts("Stop if a<b and c>d.") == ["Stop if a<b and c>d."]
