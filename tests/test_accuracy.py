"""The English model keeps the scores that its card states."""

import pytest

from corpora.sources import Sources
from recipes import cards
from spacy_sbd import bundled


def test_the_card_is_true(mirror):
    model = bundled.read("en")
    stated = model.card["punctuated"]["scores"]
    found = cards.scores(Sources(mirror), model, "punctuated", stated)
    assert found == pytest.approx(stated, abs=0.05)
