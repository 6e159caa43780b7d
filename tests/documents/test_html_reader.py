import pytest

FORMAT = "html"


@pytest.mark.parametrize(
    "unread",
    [
        "<script>\nif (a < b) write('<p>No.</p>')\n</script>",
        "<STYLE>\np { color: red }\n</STYLE>",
        "<!-- One.\nTwo.\n<p> -->",
        '<!DOCTYPE html PUBLIC\n"-//W3C//DTD">\n<?xml a\n?>',
        "<head><title>A page.</title></head>",
        "<nav><a href=a>Home</a></nav>",
        '<div role="navigation">Home</div>',
        '<p hidden>No.</p><p style="display: none">No.</p>',
        "<svg><title>No.</title><desc>No.</desc></svg>",
        '<dt><a class="fn-backref" href="#id1">1</a></dt>',
        "<div></div\n>",
    ],
)
def test_what_is_not_prose_is_left_out_and_shifts_nothing(read, unread):
    source = f"{unread}\n<p>It rained.\n</p>\n{unread}\n<p>We left.</p>"
    found = [(s.text, source[s.start : s.end]) for s in read(source)]
    assert found == [("It rained.",) * 2, ("We left.",) * 2]


@pytest.mark.parametrize(
    "source, clean",
    [
        ("Fish &amp; chips cost &pound;5&#x21;", ["Fish & chips cost £5!"]),
        ("Go to a?b&copyright=1 for &nothing; now.", ["Go to a?b&copyright=1 for &nothing; now."]),
        ('<a title="A > b. C">It</a> ra<b>in</b>ed.', ["It rained."]),
        ('It is so.<sup><a href="#n">[1]</a></sup> We left.', ["It is so.", "We left."]),
        ("He said <q>no</q> twice.", ["He said “no” twice."]),
        ("one<br><br>two<div>three</div>four", ["one", "two", "three", "four"]),
        ("If a < b and b<3, stop.", ["If a < b and b<3, stop."]),
        ("<p>It rained.<p><b>We left.</i></div>", ["It rained.", "We left."]),
        ("<p>It rained. <!-- We left.", ["It rained.", "We left."]),
        ("<SCRIPT>a()<p>It rained.<style>p {}<div>We left.", ["It rained.", "We left."]),
        ("<title>Rain<p>It rained.<iframe src=a><p>We left.", ["It rained.", "We left."]),
        ("<script>a('<style>', '<p>No.')</script><p>It rained.", ["It rained."]),
        ("<table><tr><td><td>$5<tr><td>7<td></table>", ["| $5", "7 |"]),
        ("<nav>Home<p>It rained.", ["Home", "It rained."]),
        ("<tr><td><p>It rained.<p>So.<p>Yes.<td>x", ["It rained.", "So.", "Yes.", "x"]),
    ],
)
def test_clean_text(texts, source, clean):
    assert texts(source) == clean


def test_kinds_and_headings(read):
    source = (
        '<h1>Guide<a class="headerlink" href="#g">¶</a></h1><h3>Deep</h3><h2>Setup</h2>'
        "<ul><li>Get it. Run it.<li>Stop</ul><pre>if a:\n  <b>b. C</b> &lt; 1</pre>"
        "<table><tr><th>x<th>y<tr><td>One. Two.<td>2</table>"
        '<p><span class="math display">\\[x = 1\\]</span>'
    )
    setup = ("Guide", "Setup")
    assert [(s.kind, s.text, s.headings) for s in read(source)] == [
        ("heading", "Guide", ()),
        ("heading", "Deep", ("Guide",)),
        ("heading", "Setup", ("Guide",)),
        ("list item", "Get it.", setup),
        ("list item", "Run it.", setup),
        ("list item", "Stop", setup),
        ("code", "if a:\n  b. C < 1", setup),
        ("table row", "x | y", setup),
        ("table row", "One. Two. | 2", setup),
        ("mathematics", "x = 1", setup),
    ]


@pytest.mark.parametrize("tag", ["<div>", "<b>", "<ul><li>", "<table><tr><td>"])
def test_nesting_has_no_limit(texts, tag):
    assert texts(tag * 3000 + "Deep.") == ["Deep."]


@pytest.mark.parametrize(
    "source, clean",
    [
        ("10<sup>-3</sup> m<sup><i>2</i></sup> of H<sub>2</sub>O", "10⁻³ m² of H₂O"),
        ("10<sup>1.5</sup> V<sub>max</sub> e<sup>iπ + 1</sup>", "10^1.5 V_max e^(iπ + 1)"),
        ("2<sup>2<sup>n</sup></sup> of <sup>14</sup>C", "2^(2ⁿ) of ¹⁴C"),
        ("The 1<sup>st</sup> Acme<sup>®</sup> <sup>small print</sup>", "The 1st Acme® small print"),
        ('10<span style="vertical-align: super">6</span>', "10⁶"),
        ("Press <button>OK</button>, <button>1</button><button>2</button>", "Press OK, 1 2"),
        (
            '<input type=submit value="Go &amp; see"><input type=hidden value=x><input value=Ann>',
            "Go & see Ann",
        ),
        ("<svg><text>10</text><text>20</text></svg>", "10 20"),
        ("<div role=tabpanel hidden>The other tab</div>", "The other tab"),
        ("<div><template shadowrootmode=open>Shown</template></div>", "Shown"),
        ('<?xml version="1.0"?><title/><script src="a"/><p><![CDATA[Shown]]></p>', "Shown"),
        ("<textarea>Type <td> or <b/> here</textarea>", "Type <td> or <b/> here"),
        ("<header><h1>The only title</h1></header>", "The only title"),
        ("<article><footer>By Ann</footer></article>", "By Ann"),
        ("<header><main>All of it</main></header>", "All of it"),
        ('<div class="nav">No guess</div>', "No guess"),
    ],
)
def test_what_is_seen_keeps_its_meaning(texts, source, clean):
    assert texts(source) == [clean]


def test_raised_note_marks_end_with_their_sentence(texts):
    source = "It is so.<sup>1</sup> We left.<sup>2,3</sup> They came.<sup>4–6</sup> It rained."
    assert texts(source) == ["It is so.¹", "We left.²,³", "They came.⁴⁻⁶", "It rained."]


@pytest.mark.parametrize(
    "formula, clean",
    [
        ("<math><msup><mn>10</mn><mn>6</mn></msup><mo>=</mo><mi>x</mi></math>", "10⁶ = x"),
        ("<math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "2 1/2"),
        ("<math display=block><msqrt><mi>x</mi><mo>+</mo><mn>1</mn></msqrt></math>", "√(x+1)"),
        ("<mjx-container><svg></svg><math><mi>x</mi></math></mjx-container>", "x"),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "x^2"),
        ('<img class="math" alt="{\\displaystyle x^{2}}">', "x^{2}"),
        (
            '<span class="katex"><math><semantics><mi>x</mi><annotation>x</annotation></semantics>'
            '</math><span class="katex-html">x</span></span>',
            "x",
        ),
    ],
)
def test_a_formula_stays_in_its_sentence(texts, formula, clean):
    assert texts(f"<p>So {formula} is even.") == [f"So {clean} is even."]


@pytest.mark.parametrize(
    "furniture",
    [
        *(f"<{tag}>Not this</{tag}>" for tag in "nav header footer del s dialog video".split()),  # noqa: SIM905
        *(f"<div role={role}>Not this</div>" for role in ("banner", "contentinfo")),
        "<noscript><p>Not <b>this</b></noscript>",
        "<iframe><p>Not this</p></iframe>",
        "<div role=dialog aria-hidden=true>Not this</div>",
        '<span style="text-decoration: line-through">Not this</span>',
        '<header><h1><a href="/">Not this</a></h1></header>',
    ],
)
def test_furniture_is_given_to_whoever_asks(splitter, texts, furniture):
    source = f"<h2>Rain</h2><p>It rained.</p>{furniture}<p>We left.</p>"
    assert texts(source) == ["Rain", "It rained.", "We left."]
    found = splitter.sentences(source, FORMAT, furniture=True)[2]
    assert (found.text, found.kind, found.headings) == ("Not this", "furniture", ("Rain",))
    assert source[found.start : found.end].startswith("Not ")


def test_what_is_left_out_leaves_no_hole(texts, left_out):
    source = "<p>It was <del>$10</del> $8<s>!</s>, in <select><option>a<option selected>b</select>."
    assert (texts(source), left_out(source)) == (["It was $8, in b."], ["$10", "!", "a"])
    assert texts("<pre>a<button>Copy</button>\n b</pre>") == ["a\n b"]


@pytest.mark.parametrize("hidden", ["<noscript>{}</noscript>", "<div hidden>{}</div>"])
def test_a_page_that_is_hidden_as_a_whole_is_read(texts, hidden):
    assert texts(hidden.format("<p>It rained.</p>" * 40) + "Wait") == ["It rained."] * 40 + ["Wait"]


def test_every_cell_keeps_its_column(texts):
    rows = (
        "<th><th>A<th>B",
        "<td rowspan=2>x<td colspan=2>1",
        "<td>2<td>3",
        "<td colspan=2>y<td>4",
        "<td><td><td>5",
        "<td>z<td><img alt=Yes><td>",
    )
    found = texts("<table><tr>" + "<tr>".join(rows))
    assert found == ["| A | B", "x | 1", "| 2 | 3", "y | | 4", "| | 5", "z | Yes |"]
    assert texts("<table><tr><td><img><td>It rained. We left.") == ["It rained.", "We left."]


@pytest.mark.parametrize(
    "mark",
    [
        '<sup><a href="#n">[1]</a></sup>',
        '<a href="#n"><sup>1</sup></a>',
        '<a role="doc-noteref"><span class="fn-bracket">[</span>1<span>]</span></a>',
    ],
)
def test_a_footnote_s_mark_leaves_a_sentence_and_stays_in_a_row(texts, mark):
    source = f"<p>It was 12{mark} then.<table><tr><th>Age<th>Source<tr><td>12{mark}<td>{mark}"
    assert texts(source) == ["It was 12 then.", "Age | Source", "12[1] | [1]"]


def test_roles_count_as_elements_do(read):
    head = "<div role=row><div role=columnheader>In</div><div role=columnheader>Out</div></div>"
    row = "<div role=row><span role=cell>12</span><span role=cell>34</span></div>"
    found = read(f"<div role=heading aria-level=3>Rent</div><div role=table>{head}{row}</div>")
    rows = [("table row", "In | Out"), ("table row", "12 | 34")]
    assert [(s.kind, s.text) for s in found] == [("heading", "Rent"), *rows]


@pytest.mark.parametrize("sign", ["¶", "§", "&#8203;"])
def test_a_heading_s_link_to_itself_is_no_part_of_it(texts, sign):
    assert texts(f'<h2>Rain<a href="#rain">{sign}</a></h2>') == ["Rain"]


def test_the_title_heads_the_headings(read):
    assert read("<title>A &amp; B</title><h1>Rain</h1>It fell.")[-1].headings == ("A & B", "Rain")
    assert read("<title>Rain</title><h1>Rain</h1>It fell.")[-1].headings == ("Rain",)


def test_offsets_hold_where_the_parser_moves_and_merges_text(read):
    source = "\ufeff<table><tr><td>1<td>2</tr>\r\nIt\0 &amp;\r\n</x>rained 😀.</table><b>A<p>B</b>"
    assert [source[s.start : s.end] for s in read(source)] == [
        "1<td>2",
        "It\0 &amp;\r\n</x>rained 😀.",
        "<b>A",
        "B",
    ]
    assert [s.start for s in read("<p><b>It rained.<p>We left.")] == [3, 19]
