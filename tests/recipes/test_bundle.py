import numpy as np
import pytest

from corpora import documents as corpora
from corpora.sources import Sources
from recipes import bundle, punctuated
from spacy_sbd import bundled


@pytest.fixture(scope="module")
def danish(mirror):
    return bundle.prepare(Sources(mirror), "da")


def test_the_recipe_gives_the_bundled_lexicon(danish):
    built, shipped = danish[0].lexicon, bundled.read("da").lexicon
    assert built.words == shipped.words
    assert np.array_equal(built.counts, shipped.counts)


def test_a_fold_is_described_by_a_lexicon_that_has_not_seen_it(danish):
    model, folds = danish
    for fold in folds:
        assert corpora.HELD_OUT["da"] not in fold.documents
        assert len(fold.lexicon) < 0.9 * len(model.lexicon)


def test_the_examples_are_seeded_and_have_both_outcomes(danish):
    first, second = (punctuated.fold_examples(*danish, generated=40, seed=3) for _ in range(2))
    assert np.array_equal(first.descriptors[first.windows], second.descriptors[second.windows])
    assert 0.3 < first.labels.mean() < 0.9


def test_a_language_without_a_folder_is_refused(capsys):
    with pytest.raises(SystemExit):
        bundle.main(["--lang", "pl"])
    assert "language.json for pl" in capsys.readouterr().err
