"""`Chunker` gives the chunks of `Splitter.chunks`, however the text arrives."""

import random
import zlib

import pytest
import troublesome

from spacy_sbd import Splitter
from spacy_sbd.cutting.chunker import Chunker
from spacy_sbd.cutting.chunks import Budget
from spacy_sbd.documents.chunks import plain_chunks

PARTS = [
    *["It rained all day. ", "We stayed at home with the cat, which was bored. "] * 4,
    *("\n\n", "\n", "\r\n\r\n", "\n\n# Rain. Snow\n\n", "\n\nCats\n----\n", "\n\nA title\n\n"),
    *("Run this:\n", "\n```py\nx = 1\n\ny = 2\n```\n", "\n- One. Two.\n", "\n| a | b |\n"),
    *("\n```\n", "\n> ```\n> a\n> ```\n", "\n<h2>Tea</h2>\n"),
    "Then, " + "on and on, " * 30 + "it went. ",
]


def erratic(text):
    return len(text) // 3 + zlib.crc32(ascii(text).encode()) % 4


def chunker(splitter, max_chars=None, limit=None, length=None, overlap=0):
    budget = Budget(max_chars, limit, length, overlap)
    return Chunker(splitter.stream(), budget, splitter.model, splitter.score)


@pytest.mark.parametrize("seed", range(8))
def test_the_chunks_are_those_of_the_whole_text(seed):
    splitter, rng = Splitter(), random.Random(seed)
    parts = PARTS * 5 + list(troublesome.texts(str(seed), 10, size=20, runs=0))
    text = "Start. " + "".join(rng.choices(parts, k=700)).replace("\ufeff", "")
    settings = {"limit": 70, "length": erratic} if seed % 2 else {"max_chars": 150 * (seed + 1)}
    settings["overlap"] = 40 * (seed % 3 > 0)
    feed, found, at = chunker(splitter, **settings), [], 0
    while at < len(text):
        size = rng.choice([0, 1, 7, 100, 1500])
        found += feed.advance(text[at : at + size])
        at += size
    assert len(found) > 5
    found += feed.advance("", final=True)
    assert [piece[:2] for piece in found] == splitter.chunks(text, **settings)
    assert repr(plain_chunks(found)) == repr(splitter.chunks(text, format="text", **settings))


@pytest.mark.parametrize("unit", ["It rained all day. ", "# Rain\n\nIt fell.\n\n", "- It fell.\n"])
def test_what_is_held_does_not_grow(unit):
    feed, done = chunker(Splitter()), 0
    for count in range(1, 100):
        done = max([done, *(piece.end for piece in feed.advance(unit * 100))])
        assert count * 100 * len(unit) - done < 20_000
        assert sum(map(len, feed._held)) < 20_000


def test_an_empty_text():
    assert chunker(Splitter()).advance(" \n", final=True) == []
