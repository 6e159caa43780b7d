"""The case files measure something only while the training examples hold none of their text."""

import itertools
import json
import re
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from spacy_sbd.training.synthesis import read_examples

CASE_FILES = sorted((Path(__file__).parent / "data").glob("*.jsonl"))
RUN = 5  # words in a row that two sentences may not share
ALIKE = 0.7  # nor this share of their words, in order
SHORTEST = 3  # "Thanks!" and "Best regards" belong to nobody


def words(sentence):
    tokens = (re.sub(r"\W", "", token) for token in sentence.lower().split())
    return tuple(filter(None, tokens))


def is_close(first, second):
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    return matcher.ratio() >= ALIKE or matcher.find_longest_match().size >= RUN


def near_a_case(sentences):
    """Those of the sentences that are, or nearly are, a sentence of a case."""
    by_pair = defaultdict(set)
    for path in CASE_FILES:
        for line in path.read_text("utf-8").split("\n")[:-1]:
            for case in map(words, json.loads(line)["sentences"]):
                for pair in itertools.pairwise(case) if len(case) >= SHORTEST else ():
                    by_pair[pair].add(case)
    found = []
    for sentence in sentences:
        own = words(sentence)
        cases = {case for pair in itertools.pairwise(own) for case in by_pair[pair]}
        cases = {case for case in cases if len(set(case) & set(own)) >= SHORTEST}
        if any(is_close(own, case) for case in cases):
            found.append(sentence)
    return found


def test_a_copy_and_a_near_copy_are_found():
    copies = ["It rained all day.", "You can use collections.Counter to tally the votes."]
    assert near_a_case([*copies, "Nine herons stood in the weir."]) == copies


def test_no_training_example_is_near_a_case():
    sentences, documents = read_examples("en")
    sentences += [sentence for document in documents for sentence in document.sentences()]
    assert len(sentences) > 2000
    assert near_a_case(sentences) == []
