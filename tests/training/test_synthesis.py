from random import Random

import pytest

from spacy_sbd import bundled
from spacy_sbd.training.corpus import END_SIGN
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.synthesis import example_documents, marked

SENTENCES = ["Dr. Okoro (the vet) didn't come.", '"Why not?" she asked.', "Nobody knew, it seems."]


def squeezed(document):
    return ["".join(sentence.split()) for sentence in document.sentences()]


@pytest.mark.parametrize("change", [marked.tokenized, marked.ragged])
def test_labels_move_with_the_text(change):
    document = Document.join(SENTENCES * 3)
    changed = marked.unmark(change(marked.mark(document), Random(0)))
    assert changed.text != document.text
    assert squeezed(changed) == squeezed(document)


def test_wrapping_keeps_the_width_and_the_labels():
    document = Document.join(SENTENCES * 3)
    wrapped = marked.unmark(marked.wrap(marked.mark(document), 30, Random(0)))
    assert 25 < max(map(len, wrapped.text.splitlines())) <= 30
    assert squeezed(wrapped) == squeezed(document)


@pytest.mark.parametrize("code", bundled.languages())
def test_every_language_generates_text_with_no_notation_left(code):
    documents = example_documents(bundled.read(code).language, 60, seed=0)
    text = "".join(document.text for document in documents)
    assert sum(len(document.ends) for document in documents) > 150
    assert END_SIGN not in text
    assert not any(slot in text.lower() for slot in ("<name>", "<clause>", "<word:", "<tag:"))


def test_the_seed_decides_the_text():
    language = bundled.read("en").language
    assert example_documents(language, 30, 1) == example_documents(language, 30, 1)
    assert example_documents(language, 30, 1) != example_documents(language, 30, 2)
