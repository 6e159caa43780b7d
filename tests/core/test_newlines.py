"""Line breaks, byte order marks and fixed spaces, and the way back to the caller's offsets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sbd.core.newlines import Newlines


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("a\r\nb\rc\x85d\u2028e", "a\nb\nc\nd\ne"),
        ("a\u2029b", "a\n\nb"),
        ("\ufeffa\ufeff\ufeffb", "ab"),
        ("a\xa0b\u202fc\u2009d", "a b c d"),
    ],
    ids=ascii,
)
def test_clean(text, clean):
    assert Newlines().clean(text) == clean


@given(st.lists(st.text("ab \r\n\x85\u2029\ufeff", max_size=5)))
def test_the_end_of_each_letter_is_found_again(pieces):
    newlines, text = Newlines(), "".join(pieces)
    clean = "".join(map(newlines.clean, pieces))
    assert clean == Newlines().clean(text)
    ends = [at + 1 for at, char in enumerate(clean) if char.isalpha()]
    restored = newlines.restore(ends)
    assert [len(text[:end].rstrip("\ufeff")) for end in restored] == [
        at + 1 for at, char in enumerate(text) if char.isalpha()
    ]
    if ends:
        half = len(ends) // 2
        newlines.forget(ends[half])
        assert newlines.restore(ends[half:]) == restored[half:]
