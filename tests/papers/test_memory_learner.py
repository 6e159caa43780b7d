import tracemalloc

import numpy as np
import pytest

from recipes.papers import timbl
from spacy_sbd import Splitter, papers
from spacy_sbd.papers.stevenson_gaizauskas import memory
from spacy_sbd.papers.stevenson_gaizauskas.features import Features, Word, bare, with_prior_tags
from spacy_sbd.papers.stevenson_gaizauskas.memory import MemoryLearner, gain_ratio
from spacy_sbd.papers.stevenson_gaizauskas.settings import Settings
from spacy_sbd.papers.stevenson_gaizauskas.training import run_together, stop_words

needs_timbl = pytest.mark.skipif(not timbl.is_installed(), reason="needs the program timbl")


def vote(points, labels, query):
    learner = MemoryLearner(np.array(points, float)[:, None], np.array(labels), [True])
    return learner.probabilities(np.array([[query]], float))[0]


def noisy(count, seed=0):
    """Few values, so that ties are common."""
    random = np.random.default_rng(seed)
    vectors = random.integers(0, 5, (count, 4)).astype(float)
    return vectors, random.random(count) < vectors @ [1, 2, 3, 5] / 50


def test_the_twelve_features():
    text = [["The", "cat", "sat"], ["The", "dog", "saw", "the", "cat"]]
    words, last = run_together([[Word(w, w[-1]) for w in sentence] for sentence in text])
    gap = [Word("cat", "t")], [Word("The", "e")]
    vectors = {
        settings: Features.count(words, last, ["the"], settings)(*gap)[0].tolist()
        for settings in (Settings(True), Settings(False), Settings(False, "per-word"))
    }
    assert list(vectors.values()) == [
        [1, 0.5, 1, 1, 0, 0, 0, 1, 0, 1, 1, 1],
        [1, 0.5, 1, 1, 0, 0, 1, 0, 1, 1],
        [1, 0.5, 1, 2 / 3, 0, 0, 2 / 3, 0, 2 / 3, 1],
    ]


def test_gain_ratio():
    labels = np.array([False, False, True, True])
    ratios = [gain_ratio(np.array(v), labels) for v in ([0, 0, 1, 1], [0, 1, 2, 3], [0, 1, 0, 1])]
    assert ratios == [1, 0.5, 0]
    assert gain_ratio(np.zeros(4), labels) == 0


def test_all_instances_at_the_nearest_distance_vote():
    assert vote([0, 0, 2, 8], [1, 1, 0, 0], 1) == pytest.approx(2 / 3)


def test_on_a_tie_the_next_distance_joins_once_and_then_the_commonest_class_wins():
    assert vote([0, 0, 1, 8, 8], [0, 1, 1, 0, 0], 0) == pytest.approx(2 / 3)
    assert vote([0, 0, 1, 1, 2, 8, 8], [0, 1, 0, 1, 1, 0, 0], 0) < 0.5
    assert vote([0, 0, 1, 1, 2, 8, 8], [0, 1, 0, 1, 0, 1, 1], 0) > 0.5


def test_the_size_of_blocks_changes_nothing(monkeypatch):
    (instances, labels), (queries, _) = noisy(500), noisy(100, 1)
    numeric = [False, True, False, True]
    whole = MemoryLearner(instances, labels, numeric).probabilities(queries)
    monkeypatch.setattr(memory, "INSTANCE_BLOCK", 37)
    monkeypatch.setattr(memory, "QUERY_BLOCK", 7)
    assert (MemoryLearner(instances, labels, numeric).probabilities(queries) == whole).all()


def test_working_memory_does_not_grow_with_the_instance_base(monkeypatch):
    monkeypatch.setattr(memory, "INSTANCE_BLOCK", 1000)
    random, peaks = np.random.default_rng(0), []
    for count in (4000, 40_000):
        instances = random.random((count, 4))
        learner = MemoryLearner(instances, instances[:, 0] > 0.5, [True] * 4)
        tracemalloc.start()
        learner.probabilities(instances[:100])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_without_case_it_sees_neither_capitals_nor_punctuation(documents, lexicon):
    splitter = Splitter(
        model=papers.train("stevenson-gaizauskas", documents, lexicon, max_words=2000)
    )
    text = documents[0].text
    spoken = " ".join(map(bare, text.upper().split()))
    probabilities = splitter.score(text).probabilities
    assert probabilities == splitter.score(spoken).probabilities
    assert len(set(probabilities)) > 1


@needs_timbl
@pytest.mark.parametrize("settings", [Settings(True), Settings(False), Settings(False, "per-word")])
def test_timbl_agrees_on_text(sentences, lexicon, settings):
    text = [with_prior_tags(lexicon, list(filter(None, map(bare, s.split())))) for s in sentences]
    (words, last), (unseen, _) = run_together(text[::2][:250]), run_together(text[1::2][:80])
    features = Features.count(words, last, stop_words("en"), settings)
    stored = features(words[:-1], words[1:]), last[:-1], features.numeric
    queries = features(unseen[:-1], unseen[1:])
    ours, theirs = (
        MemoryLearner(*stored).probabilities(queries) >= 0.5,
        timbl.classify(*stored, queries),
    )
    assert np.mean(ours == theirs) >= 0.99
    assert (ours & theirs).sum() >= 0.9 * (ours | theirs).sum() > 0  # not only on the easy gaps


@needs_timbl
def test_timbl_breaks_ties_in_the_same_way():
    (instances, labels), (queries, _) = noisy(900), noisy(600, 1)
    ours = MemoryLearner(instances, labels, [False] * 4).probabilities(queries) >= 0.5
    assert (ours == timbl.classify(instances, labels, [False] * 4, queries)).all()
