"""Inline code, links, tags, quotations and brackets."""

import pytest

from spacy_sbd.core.scan.enclosures import enclosure_end
from spacy_sbd.core.schema.limits import PAIR_LIMIT as LIMIT
from spacy_sbd.core.schema.limits import UNDECIDED


def markup_end(text, at, stop, closed):
    return enclosure_end(text[:stop], at, closed)


def pair_end(text, at, stop, closed):
    return enclosure_end(text[:stop], at, closed, text[at])


def check(find, enclosed, rest):
    """`find` gives the end, and on part of the text either that or no answer yet."""
    text = enclosed + rest
    assert find(text, 0, len(text), True) == len(enclosed)
    for stop in range(1, len(text)):
        assert find(text, 0, stop, False) in (UNDECIDED, len(enclosed))


@pytest.mark.parametrize(
    ("enclosed", "rest"),
    [
        ("`a. B`", " c"),
        ("``a. B``", " c"),
        ("[a. B](http://c.d)", " e"),
        ('<a href="b. C">', "d"),
        ("", "``a quotation,'' he said `"),
        ("", "[a. B] (c)"),
        ("", "<3 and a > b"),
        ("", "`never closed"),
    ],
)
def test_markup(enclosed, rest):
    check(markup_end, enclosed, rest)


@pytest.mark.parametrize(
    ("enclosed", "rest"),
    [
        ('"a. B"', ' c "d"'),
        ("“a. B”", " c"),
        ("„a. B“", " c"),
        ("「a。b」", "c"),
        ("'it's so. B'", " c"),
        ("(a (b. C) d)", " e)"),
        ("", "(never closed"),
        ("", "(" + "a" * LIMIT + ")"),
    ],
)
def test_pairs(enclosed, rest):
    check(pair_end, enclosed, rest)


def test_the_wait_for_a_closing_mark_is_bounded():
    text = "(" + "a " * LIMIT
    assert pair_end(text, 0, LIMIT - 1, False) == UNDECIDED
    assert pair_end(text, 0, LIMIT, False) == 0


def test_addresses(interpreted):
    is_address = interpreted("scan.enclosures").is_address
    as_chars = interpreted("text.spelling").as_chars
    halves = ["http://a", "Org", "first", "Last@b.org", "ended", "Then"]
    found = [half for half in halves if is_address(as_chars(half).chars, 0, len(half))]
    assert found == ["http://a", "Last@b.org"]
