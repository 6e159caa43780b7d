"""Line breaks, byte order marks and fixed spaces, and the way back to the caller's offsets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sbd.core.schema.limits import LEAD


@pytest.fixture(scope="module")
def cleaned(interpreted):
    def clean(*pieces):
        buffer = interpreted("text.cleaning").Buffer()
        for piece in pieces:
            buffer.append(interpreted("text.memory").StringView(piece), 0, len(piece))
        return buffer, "".join(buffer.store.chars[LEAD : buffer.size])

    return clean


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("a\r\nb\rc\x85d\u2028e", "a\nb\nc\nd\ne"),
        ("a\u2029b", "a\n\nb"),
        ("\ufeffa\ufeff\ufeffb", "ab"),
        ("a\u200eb\xadc\u2060", "abc"),
        ("e\u0301 e\u0323\u0302 \u1112\u1161\u11ab か\u3099 =\u0338", "é ệ 한 が =\u0338"),
        ("a\xa0b\u202fc\u2009d", "a b c d"),
    ],
    ids=ascii,
)
def test_clean(cleaned, text, clean):
    assert cleaned(text)[1] == clean


@given(st.lists(st.text("ab \r\n\x85\u2029\ufeff", max_size=5)))
def test_the_end_of_each_letter_is_found_again(cleaned, pieces):
    text = "".join(pieces)
    buffer, clean = cleaned(*pieces)
    assert clean == cleaned(text)[1]
    ends = [at + 1 for at, char in enumerate(clean) if char.isalpha()]
    restored = [*map(buffer.restore, ends)]
    assert [len(text[:end].rstrip("\ufeff")) for end in restored] == [
        at + 1 for at, char in enumerate(text) if char.isalpha()
    ]
    if ends:
        half = len(ends) // 2
        buffer.drop(LEAD + ends[half])
        assert [*map(buffer.restore, ends[half:])] == restored[half:]
