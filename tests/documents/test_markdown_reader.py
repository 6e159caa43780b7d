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
