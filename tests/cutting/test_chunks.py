"""`Splitter.chunks`."""

import random
import zlib
from itertools import pairwise

import pytest
import troublesome

from spacy_sbd import Splitter

A, B, C, D = "It rained all day.", "We stayed at home.", "The cat was bored.", "She went to sleep."
FENCE = "```python\nx = 1. + y\n\nprint(x)\n```"


def chunks(text, *arguments, **settings):
    return [text[start:end] for start, end in Splitter().chunks(text, *arguments, **settings)]


def words(text):
    return len(text.split())


def erratic(text):
    """A length that neither adds up nor rises with the text."""
    return len(text) // 3 + zlib.crc32(ascii(text).encode()) % 4


def test_whole_sentences_up_to_the_limit():
    text = f" {A} {B} {C}\n"
    assert chunks(text) == [text.strip()]
    assert chunks(text, 37) == [f"{A} {B}", C]
    assert chunks(text, max_chars=36) == [A, B, C]
    assert chunks(text, limit=8, length=words) == [f"{A} {B}", C]
    assert chunks(text, 36, limit=8, length=words) == [A, B, C]
    assert chunks("") == chunks(" \n") == []


def test_a_length_function_lifts_the_default_limit_on_characters():
    assert len(chunks(f"{A} " * 100)) == 2
    assert len(chunks(f"{A} " * 100, limit=400, length=words)) == 1


@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n"])
def test_paragraphs_are_preferred(newline):
    text = f"{A} {B}{newline * 2}{C} {D}"
    assert chunks(text, 65) == [f"{A} {B}", f"{C} {D}"]


def test_but_not_at_the_price_of_a_tiny_chunk():
    assert chunks(f"Yes.\n\n{A} {B} {C} {D}", 65) == [f"Yes.\n\n{A} {B} {C}", D]


@pytest.mark.parametrize(
    "heading", ["## Cats", "Cats\n----", "Cats", "**Cats**", "<h2>Cats</h2>", "# Why? Because."]
)
def test_a_heading_opens_its_chunk(heading):
    text = f"{A} {B}\n\n{heading}\n\n{C}\n\n{D}"
    for limit in range(55, len(text)):
        assert chunks(text, limit) == [f"{A} {B}", f"{heading}\n\n{C}\n\n{D}"]


def test_a_higher_heading_is_the_better_cut():
    second = f"# Two\n\n{C}\n\n### Three\n\n{D}"
    assert chunks(f"# One\n\n{A} {B}\n\n{second}", 90)[1] == second


def test_a_heading_leaves_even_a_tiny_chunk():
    heading = "# A heading that is long enough"
    assert chunks(f"Yes.\n\n{heading}\n\n{A}", 52) == ["Yes.", f"{heading}\n\n{A}"]


def test_a_heading_takes_the_start_of_a_sentence_that_must_be_cut():
    text = "# Rain\n\nIt rained all day on the hills, and we stayed at home with the cat."
    assert chunks(text, 45)[0] == "# Rain\n\nIt rained all day on the hills,"


def test_a_heading_stands_alone_rather_than_cut_a_sentence_that_fits():
    assert chunks(f"# Rain\n\n{A}", 20) == ["# Rain", A]


def test_a_fence_that_fits_is_whole_and_keeps_its_introduction():
    assert chunks(f"{A} {B}\n\nRun this:\n{FENCE}\n{C}", 55)[1] == f"Run this:\n{FENCE}"


def test_a_fence_over_the_limit_is_cut_at_its_lines():
    lines = ["```", *(f"value_{n} = f({n}, 2); g()" for n in range(20)), "```"]
    found = chunks("\n".join(lines), 60)
    assert [line for chunk in found for line in chunk.splitlines()] == lines


def test_a_sentence_over_the_limit_is_cut_at_a_clause():
    first, second = "We stayed at home with the cat,", "because it rained on the hills all day."
    assert chunks(f"{first} {second}", 45) == [first, second]


def test_a_word_over_the_limit_is_cut_but_not_from_its_accents():
    assert chunks("a" * 30, 10) == ["a" * 10] * 3
    assert chunks("e\u0301" * 4, 5) == ["e\u0301" * 2] * 2


def test_overlap():
    text = f"{A} {B} {C} {D}"
    expected = [f"{A} {B}", f"{B} {C}", f"{C} {D}"]
    assert chunks(text, 40, overlap=18) == expected
    assert chunks(text, limit=8, length=words, overlap=7) == expected
    assert chunks(text, 40, overlap=17) == [f"{A} {B}", f"{C} {D}"]


def test_overlap_gives_way_to_a_new_sentence_and_to_a_section():
    long = "We stayed at home with the old cat."
    assert chunks(f"{A} {B} {long}", 40, overlap=20) == [f"{A} {B}", long]
    assert chunks(f"{A} {B}\n\n# Cats\n\n{C}", 50, overlap=20)[1] == f"# Cats\n\n{C}"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_chars": 0}, "max_chars must be a whole number"),
        ({"max_chars": 2.5}, "max_chars must be a whole number"),
        ({"overlap": -1}, "overlap must be a whole number"),
        ({"max_chars": 10, "overlap": 10}, "must be less than"),
        ({"length": len}, "go together"),
        ({"limit": 10}, "go together"),
        ({"limit": 10, "length": 10}, "length must be a function"),
        ({"limit": 2, "length": lambda text: 3 * len(text)}, "too small.*'I' at offset 0"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        chunks(A, **settings)


@pytest.mark.parametrize("unit", [f"{A} ", f"# B\n\n{A}\n\n", "a", "so ", "```\nx\n"], ids=ascii)
def test_the_length_function_sees_bounded_text_a_linear_number_of_times(unit):
    def measured(size):
        sizes = []
        text = unit * (size // len(unit))
        chunks(text, limit=50, length=lambda text: sizes.append(len(text)) or len(text) / 4)
        assert max(sizes) < 4 * 200
        return len(sizes)

    assert measured(20_000) < 11 * measured(2000)


@pytest.mark.parametrize("length", [len, words, erratic])
def test_chunks_of_any_text(length):
    splitter, rng = Splitter(), random.Random(1)
    for text in troublesome.texts(length.__name__, 250, size=80, runs=0.005):
        limit = rng.choice([4, 10, 30, 100])
        overlap = rng.choice([0, rng.randrange(limit)])
        settings = {"max_chars": limit} if length is len else {"limit": limit, "length": length}
        found = splitter.chunks(text, overlap=overlap, **settings)
        case = ascii((text, limit, overlap))
        covered, kept = 0, []
        for start, end in found:
            assert text[start:end] == text[start:end].strip() != "", case
            assert length(text[start:end]) <= limit, case
            assert start >= covered or (overlap and length(text[start:covered]) <= overlap), case
            kept += text[max(start, covered) : end].split()
            covered = end
        assert "".join(kept) == "".join(text.split()), case
        assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(found)), case
        for start, end in splitter.spans(text):
            if length(text[start:end]) <= limit:
                assert not any(start < cut < end for span in found for cut in span), case


def test_a_tokenizer_in_place_of_a_counter_is_named():
    with pytest.raises(TypeError, match="length must return a number, not list"):
        chunks(A, limit=5, length=str.split)
