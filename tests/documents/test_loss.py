"""Whatever a person sees in a generated document is in the output, and no number is changed."""

from itertools import count
from random import Random

import pytest

from benchmarks import loss_readings
from benchmarks.loss import Loss, compare, words
from spacy_sbd.documents import read_file

#: Markup around what is seen. Each `@` becomes a word or a number that occurs nowhere else.
INLINE = {
    "html": "@|@.|<b>@</b>|<a href=a>@</a>|@<sup>#</sup>|@<sub>#</sub>|<del>@</del>|<code>@</code>"
    "|<button>@</button>|@<br>@|@&nbsp;@|<q>@</q>|<span>@<!-- x --></span>|<i>@|$#|<s>#</s>",
    "markdown": "@|@.|**@**|[@](a)|@<sup>#</sup>|~~@~~|`@`|$#|US$ #|@ &amp; @|<kbd>@</kbd>|\\*@",
    "subtitles": "@|@.|<i>@</i>|@ &amp; @|# → #|C:\\New\\home|[@]|@\n@",
}
BLOCKS = {
    "html": "<p>%|<h2>%</h2>|<ul><li>%<li>%</ul>|<nav>%</nav>|<footer>%</footer>|<pre>%\n%</pre>"
    "|<table><tr><th>%<th>%<tr><td><td>%</table>|<table>@<td>%</table>|<div>%<div>%</div>%</div>",
    "markdown": "%\n\n|## %\n\n|- %\n- %\n\n|> %\n> %\n\n|---\n\nNote: %\n\n---\n\n"
    "|¦%¦%¦\n¦-¦-¦\n¦¦%¦\n\n|<div>\n\n%\n\n</div>\n\n",
    "subtitles": "00:01.000 --> 00:02.000\n%\n\n|00:02.000 --> 00:03.000\n<v Ann>%\n- %\n\n",
}


def document(format, seed):
    """A source, and the words and numbers that were put into it."""
    random, numbers, put = Random(seed), count(100), []

    def filled(character):
        if character == "%":
            parts = random.choices(INLINE[format].split("|"), k=random.randint(1, 4))
            return "".join(map(filled, " ".join(parts)))
        if character in "@#":
            number = next(numbers)
            word = "q" + "".join(chr(97 + int(digit)) for digit in str(number))
            put.append(word if character == "@" and random.random() < 0.6 else str(number))
            return put[-1]
        return character

    blocks = "".join(random.choices(BLOCKS[format].split("|"), k=8)).replace("##", "\0")
    source = "".join(map(filled, blocks)).replace("\0", "##").replace("¦", "|")
    return "WEBVTT\n\n" * (format == "subtitles") + source, " ".join(put)


def output(splitter, source, format):
    return [sentence.text for sentence in splitter.sentences(source, format, furniture=True)]


@pytest.mark.parametrize("format", BLOCKS)
def test_nothing_that_was_put_in_is_lost(splitter, format):
    for seed in range(100):
        source, put = document(format, seed)
        loss = compare(put, output(splitter, source, format))
        assert not loss.missing, source
        assert not any(word[0].isdecimal() for word in loss.added), source


@pytest.mark.slow
@pytest.mark.skipif(not loss_readings.has_programs(), reason="needs Chromium and pandoc")
@pytest.mark.parametrize("format", BLOCKS)
def test_nothing_that_a_browser_shows_is_lost_and_nothing_is_added(splitter, format):
    sources, puts = zip(*(document(format, seed) for seed in range(20)), strict=True)
    for source, put, seen in zip(
        sources, puts, loss_readings.readings(sources, format), strict=True
    ):
        loss = compare(seen, output(splitter, source, format))
        assert loss.words and not loss.missing, source
        assert set(loss.added) <= set(put.split()), source  # a browser draws a list's numbers


def test_the_measure_sees_a_changed_number():
    assert words("ﬁne 10⁶ H₂O 1,000.5 雨が") == [
        "fine",
        "10",
        "6",
        "h",
        "2",
        "o",
        "1,000.5",
        "雨",
        "が",
    ]
    loss = compare("It held 10⁶ cells.", ["It held 106 cells."])
    assert (loss.words, loss.lost_numbers, loss.percent, list(loss.added)) == (5, 2, 40, ["106"])


@pytest.mark.slow
@pytest.mark.skipif(not loss_readings.has_programs(), reason="needs Chromium and pandoc")
def test_real_articles_are_whole(splitter, real_documents):
    articles = [
        p.with_name("expected.html") for p in sorted(real_documents.rglob("source.html"))[::8]
    ]
    loss = Loss()
    for path, seen in zip(
        articles, loss_readings.readings([*map(read_file, articles)], "html"), strict=True
    ):
        loss += compare(seen, output(splitter, read_file(path.with_name("source.html")), "html"))
    assert loss.words > 10_000 and loss.percent <= 0.1 and not loss.lost_numbers
