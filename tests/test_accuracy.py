"""The bundled models keep the scores that their cards state."""

import pytest

from corpora.sources import Sources
from recipes import cards
from spacy_sbd import bundled

pytestmark = pytest.mark.filterwarnings("ignore:spacy-sbd uses its general model")


@pytest.mark.parametrize("code", bundled.languages())
def test_the_card_is_true(mirror, code):
    model = bundled.read(code)
    stated = model.card["punctuated"]["scores"]
    found = cards.scores(Sources(mirror), model, "punctuated", stated)
    assert found == pytest.approx(stated, abs=0.05)
