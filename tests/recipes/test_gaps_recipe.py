"""The later stages of the recipe, and the test sets of informal text."""

import numpy as np
import pytest

from corpora import informal
from corpora.sources import Sources
from recipes import bundle
from recipes.gaps import build, edges
from recipes.kinds import build as kinds
from spacy_sbd import Splitter, bundled
from spacy_sbd.core.describe.edges import edge_keys
from spacy_sbd.lexicon.language import Language
from spacy_sbd.model import GAPS, PUNCTUATED


def test_the_sieve_passes_a_word_that_opens_sentences_and_not_a_name():
    sentences = ["Heute kam Maria mit dem Rad.", "Wir sahen heute Maria am Fluss."] * 50
    counts = edges.counted([sentences], Language("de"))
    sums = edges.by_bit(counts.keys, counts.uses[0])
    for sieve in (edges.wide_sieve, edges.narrow_sieve):
        bits = np.unpackbits(sieve(sums, Language("de")), bitorder="little")
        assert bits[edge_keys(["Heute", "Wir", "Maria"])[:, 0, -1]].tolist() == [1, 1, 0]


def test_a_tweet_is_cut_between_its_trees(mirror):
    found = informal.tweets(Sources(mirror))
    assert (len(found), sum(len(tweet.ends) for tweet in found)) == (710, 1101)


def test_no_legal_document_is_both_learned_from_and_tested_on(mirror):
    name = "pt/legal-CivilCode.jsonl.gz"
    held, learned = ({d.text for d in informal.laws(Sources(mirror), name, h)} for h in (1, 0))
    assert held and learned and not held & learned


@pytest.mark.slow
def test_the_stages_make_a_model_that_cuts_after_a_headline(mirror):
    sources, start = Sources(mirror), build.without_gaps(bundled.read("sv"))
    (taught,) = kinds.build(sources, [start], 0)
    assert taught.files[PUNCTUATED] != start.files[PUNCTUATED]
    others = map(bundled.read, ["da", "fi", "hu", "id", "ms", "ro", "sw", "tl"])  # one is too few
    model = bundle.finished(sources, next(build.build(sources, [taught, *others], 0)))
    assert GAPS in model.files and model.card["punctuated"]["scores"]["UD"] > 99.5
    text = "Regeringen vill bygga fler bostäder Det sade ministern i går."
    assert max(b.probability for b in Splitter(model=model).boundaries(text)[:-1]) > 0.2
