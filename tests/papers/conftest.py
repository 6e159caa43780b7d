"""Small models of both systems, trained on the package's own example text."""

import pytest
from plain_text import SENTENCES

from spacy_sbd import bundled, papers
from spacy_sbd.training.corpus.document import Document, ends_with_mark


@pytest.fixture(scope="session")
def lexicon():
    return bundled.load("en").lexicon


@pytest.fixture(scope="session")
def sentences():
    lines = (bundled.DATA / "en/examples/sentences-news.txt").read_text("utf-8").splitlines()
    return [line for line in lines if ends_with_mark(line) and not line.startswith("#")]


@pytest.fixture(scope="session")
def documents(sentences):
    return [
        Document.join(SENTENCES + sentences[at : at + 40]) for at in range(0, len(sentences), 40)
    ]


@pytest.fixture(scope="session")
def models(documents, lexicon):
    return {
        "palmer-hearst": papers.train("palmer-hearst", documents, lexicon, max_epochs=400),
        "stevenson-gaizauskas": papers.train(
            "stevenson-gaizauskas", documents, lexicon, case=True, max_words=4000
        ),
    }
