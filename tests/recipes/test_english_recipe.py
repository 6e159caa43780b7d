import re
from random import Random

import numpy as np
import pytest

from corpora import layouts
from corpora.lines import interrupted
from recipes.english import documents, lexicon, styles
from recipes.english.__main__ import main
from recipes.english.shortening import Shortener
from recipes.english.text import Text
from spacy_sbd import bundled
from spacy_sbd.core.schema.categories import TAG_INDEX, TAGS
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.training.synthesis import marked
from spacy_sbd.training.synthesis.material import Material

PROSE = [
    "The mill at Harrow was sold to Brandt in the spring, and its wheel was taken down.",
    "Nobody wanted the timber, although it was sound.",
    "Was it shipped to the United States?",
    "Most of the stones went to the United States.",
]
TEXT = Text({}, {"en/raw-docs-news.txt.xz": [[PROSE, PROSE[:2]]] * 30})


@pytest.fixture(scope="module")
def describer():
    return bundled.read("en").describer


@pytest.fixture
def shorten(describer):
    return Shortener(describer, Material(PROSE, describer, Random(0)).tag, Random(0))


def test_a_final_abbreviation_shares_the_period(shorten):
    assert {shorten(PROSE[3]) for _ in range(40)} >= {"Most of the stones went to the U.S."}
    assert {shorten(PROSE[2]) for _ in range(40)} >= {"Was it shipped to the U.S.?"}
    assert not any(".." in (shorten(sentence) or "") for sentence in PROSE * 50)


def test_names_become_firms_and_people_but_other_capitals_do_not(shorten):
    found = "\n".join(filter(None, (shorten(PROSE[0]) for _ in range(300))))
    assert "Brandt Inc. in" in found and "Mr. Brandt in" in found
    assert all(line.startswith("The mill") for line in found.split("\n"))


def test_shortening_moves_no_label(shorten):
    found = [marked.unmark(text) for text in documents.shortened(TEXT, shorten, Random(0))]
    assert len(found) > 50
    assert {len(document.ends) for document in found} == {2}


@pytest.mark.parametrize("change", [interrupted, styles.dashed, styles.exclaimed, styles.roughened])
def test_a_change_of_style_keeps_the_sentences(change):
    text, random = "‖ ".join(PROSE) + "‖", Random(0)
    found = {change(text, random) for _ in range(200)}
    assert len(found) > 1
    for each in found:
        sentences = marked.unmark(each).sentences()
        assert list(map(layouts.letters, sentences)) == list(map(layouts.letters, PROSE))


def test_a_name_from_a_program_may_open_a_sentence():
    text, random = "‖ ".join(PROSE) + "‖", Random(0)
    found = [marked.unmark(styles.coded(text, random)).sentences() for _ in range(100)]
    assert {len(sentences) for sentences in found} == {len(PROSE)}
    assert any(re.match(r"`+nobody", sentences[1]) for sentences in found)


@pytest.mark.skipif("fmt" in layouts.missing_programs(), reason="needs fmt on PATH")
def test_filled_paragraphs_keep_their_labels():
    found = [marked.unmark(text) for text in documents.filled(TEXT, Random(0))]
    sentences = [sentence for document in found for sentence in document.sentences()]
    assert any("\n" in sentence for sentence in sentences)
    assert all(sentence[-1] in ".?" for sentence in sentences)


def test_a_stray_tag_does_not_make_a_name_of_a_common_word():
    tally = lexicon.count_usage(["Below it lay the town.", "We went below with Ingrid then."] * 8)
    tags = {word: np.zeros(len(TAGS)) for word in ("below", "ingrid")}
    for counts in tags.values():
        counts[[TAG_INDEX["proper"], TAG_INDEX["adverb"]]] = 1
    built = lexicon.assemble(Lexicon.build([]), tags, [tally])
    names = {word: built.counts[built.rows[word], TAG_INDEX["proper"]] for word in tags}
    assert names == {"below": 0, "ingrid": 4}
    assert built.starters() == {"Below"}


def test_a_network_without_priors_cannot_replace_the_bundled_one(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--mirror", str(tmp_path), "--without-priors"])
    assert "give it an --output" in capsys.readouterr().err
