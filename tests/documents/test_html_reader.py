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
        ("<p>It rained. <!-- A browser shows no more.", ["It rained."]),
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
