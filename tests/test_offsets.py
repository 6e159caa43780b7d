import re

from hypothesis import given
from hypothesis import strategies as st

from spacy_sbd.offsets import Mapped

SOURCE = "Fish &amp; chips"
MAPPED = Mapped.of(SOURCE, 100).sub(re.compile("&amp;"), "and")


def test_a_copy_maps_by_character_and_a_replacement_as_a_whole():
    assert MAPPED.text == "Fish and chips"
    assert [MAPPED.source_start(at) for at in (1, 5, 6, 9)] == [101, 105, 105, 111]
    assert [MAPPED.source_end(at) for at in (1, 5, 6, 14)] == [101, 105, 110, 116]
    assert [MAPPED.length_before(at) for at in (0, 101, 105, 106, 111, 200)] == [0, 1, 5, 8, 9, 14]


@given(st.integers(0, 14))
def test_slices_join_up_to_the_same_map(cut):
    joined = MAPPED[:cut] + MAPPED[cut:]
    assert joined.text == MAPPED.text
    assert all(joined.source_start(at) == MAPPED.source_start(at) for at in range(14))
    assert all(joined.source_end(at) == MAPPED.source_end(at) for at in range(1, 15))
