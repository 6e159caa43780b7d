import pytest

from spacy_sbd import Splitter


@pytest.fixture(scope="package")
def splitter():
    return Splitter()


@pytest.fixture
def read(splitter, request):
    """The sentences of a source in the test module's `FORMAT`."""
    return lambda source: splitter.sentences(source, request.module.FORMAT)


@pytest.fixture
def texts(read):
    return lambda source: [sentence.text for sentence in read(source)]


@pytest.fixture
def left_out(splitter, request):
    """The texts of a source's furniture."""

    def texts(source):
        found = splitter.sentences(source, request.module.FORMAT, furniture=True)
        return [sentence.text for sentence in found if sentence.kind == "furniture"]

    return texts
