from itertools import chain
from random import Random

import numpy as np
import pytest

from corpora import languages
from corpora.languages import Ends
from corpora.sources import Sources
from recipes import bundle
from recipes.languages import abbreviations, edges, examples, models, text
from spacy_sbd import bundled
from spacy_sbd.lexicon.lexicon import FINAL, INITIAL, Lexicon


@pytest.fixture(scope="module")
def albanian(mirror):
    return models.count(Sources(mirror), "sq")


def test_the_recipe_gives_the_bundled_lexicon(albanian):
    built, shipped = albanian.model.lexicon, bundled.read("sq").lexicon
    assert built.words == shipped.words
    assert np.array_equal(built.counts, shipped.counts)


def test_a_fold_is_described_by_a_lexicon_that_has_not_seen_it(albanian):
    assert all(len(unseen) < 0.9 * len(albanian.model.lexicon) for unseen in albanian.unseen)


def test_the_text_is_seeded_and_has_both_outcomes(albanian):
    model, fold = albanian.model, albanian.folds[0]
    first, second = (examples.lesson(model, fold, Random(3)) for _ in range(2))
    assert first.documents == second.documents
    assert 0.3 < examples.described(model, first, albanian.unseen[0]).labels.mean() < 0.9


def test_a_language_without_a_folder_is_refused(capsys):
    with pytest.raises(SystemExit):
        bundle.main(["--lang", "qu"])
    assert "language.json for qu" in capsys.readouterr().err


def test_missing_extracts_are_named_before_any_work(capsys, tmp_path):
    with pytest.raises(SystemExit):
        bundle.main(["--lang", "pl", "--mirror", str(tmp_path)])
    assert "The extracts cannot be downloaded" in capsys.readouterr().err


@pytest.mark.parametrize("code", ["br", "da", "th"])
def test_held_back_text_is_not_learned(mirror, code):
    sources = Sources(mirror)
    learned = {sentence for story in text.read(sources, code) for sentence in story.sentences}
    documents = chain(*languages.held_back(sources, code).values())
    held = {s for document in documents for s in document.sentences() if len(s) > 30}
    assert len(held) > 100 and learned.isdisjoint(held)


def test_only_sources_marked_ship_are_read():
    sources = Sources()
    names = [name for code in models.CODES for name in text.source_names(sources, code)]
    assert {sources.row(name)["use"] for name in names} == {"ship"}


@pytest.mark.parametrize(
    ("code", "line", "count"),
    [
        ("de", "Er kam gestern. Sie blieb.", 2),
        ("de", "Er traf Dr. Weiß am 3. Mai.", 1),
        ("de", "„Wer kommt?“, fragte er.", 1),
        ("el", "Τι ώρα είναι; Αργήσαμε.", 2),
        ("hi", "वह आया। हम गए।", 2),
    ],
)
def test_only_evident_ends_are_cut(code, line, count):
    assert len(Ends(code).split(line)) == count


def test_an_abbreviation_is_induced_from_periods_that_end_nothing():
    sentences = ["Mieszka w woj. śląskim od lat.", "To woj. ma góry.", "Ma dom.", "Lubi ten dom."]
    assert [found.entry for found in abbreviations.propose(sentences, lambda word: ())] == ["woj."]
    assert not abbreviations.propose(sentences, {"woj"}.__contains__)


def test_edges_tell_how_sentences_end_and_begin():
    counted = edges.count(["wewent andthen itended", "wesaw andso heended"] * 5)
    lexicon = edges.lexicon(counted, Lexicon.build([]))

    def count(edge, column):
        return lexicon.counts[lexicon.rows[edge], column]

    assert count(" ended", FINAL) > 5 * count(" then", FINAL)
    assert count("  we", INITIAL) > 5 * count("  and", INITIAL)
