"""Paragraphs, code fences and table rows."""

import pytest

from spacy_sbd.core.cleaning import LEAD, Buffer
from spacy_sbd.core.layout import CLOSED, FENCE_LIMIT, OPEN, UNIT, Layout
from spacy_sbd.core.primitives import Source


def regions(text, step=None, last=True):
    buffer, layout, found = Buffer(), Layout(), []
    step = step or len(text)
    for start in range(0, len(text), step):
        stop = min(start + step, len(text))
        buffer.append(Source(text), start, stop)
        ended = last and stop == len(text)
        while (kind := layout.advance(buffer.store.chars, buffer.size, ended)) > OPEN:
            found.append((kind, text[layout.start - LEAD : layout.stop - LEAD].rstrip()))
    return found


@pytest.mark.parametrize("step", [None, 1, 3])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \n ", []),
        ("a\nb\n\nc\n \t\n\n  d", [(CLOSED, "a\nb"), (CLOSED, "c"), (CLOSED, "d")]),
        ("a\n```py\nb\n\nc\n```\nd", [(CLOSED, "a"), (UNIT, "```py\nb\n\nc\n```"), (CLOSED, "d")]),
        ("````\n```\na\n```\n````\nb", [(UNIT, "````\n```\na\n```\n````"), (CLOSED, "b")]),
        ("  ~~~\na\n```\n  ~~~  \nb", [(UNIT, "~~~\na\n```\n  ~~~"), (CLOSED, "b")]),
        ("```\nnever\n\nclosed", [(UNIT, "```\nnever\n\nclosed")]),
        ("```a``` is inline\n\nb", [(CLOSED, "```a``` is inline"), (CLOSED, "b")]),
        ("a\n\n~~~\n\nb", [(CLOSED, "a"), (CLOSED, "~~~"), (CLOSED, "b")]),
        ("a\n\n~~~ \n \nb", [(CLOSED, "a"), (CLOSED, "~~~"), (CLOSED, "b")]),
        ("Title\n~~~~~\ntext", [(CLOSED, "Title\n~~~~~\ntext")]),
        ("a\n| b | c |\n|---|---|", [(CLOSED, "a"), (UNIT, "| b | c |"), (UNIT, "|---|---|")]),
        ("1. ```\n   a\n   ```\nb", [(UNIT, "1. ```\n   a\n   ```"), (CLOSED, "b")]),
        ("- ```\n  never\n\nclosed", [(UNIT, "- ```\n  never"), (CLOSED, "closed")]),
        ("~~~~~~~~ c\na\n~~~\n~~~~~~~~", [(UNIT, "~~~~~~~~ c\na\n~~~\n~~~~~~~~")]),
        ("Run it:\n~~~~\na\n\n~~~~", [(CLOSED, "Run it:"), (UNIT, "~~~~\na\n\n~~~~")]),
        ("```````\na\n\nb\n```````", [(UNIT, "```````\na\n\nb\n```````")]),
        ("~~~~~~~~\nAnn\n\nb", [(CLOSED, "~~~~~~~~\nAnn"), (CLOSED, "b")]),
        ("a\n| no row\nb", [(CLOSED, "a\n| no row\nb")]),
    ],
)
def test_regions(text, expected, step):
    assert regions(text, step) == expected


@pytest.mark.parametrize("step", [None, 7001])
def test_an_unclosed_fence_ends_at_the_limit(step):
    text = "```\n" + "a" * FENCE_LIMIT + "\n\nb"
    assert regions(text, step) == [(UNIT, text[:FENCE_LIMIT]), (CLOSED, "aaaa"), (CLOSED, "b")]


def test_a_blank_line_closes_a_paragraph_at_once():
    assert regions("one\n\n", last=False) == [(CLOSED, "one")]
