import pytest

from spacy_sbd import Splitter

SPOKEN = [
    "good morning everyone and thank you for joining us today",
    "my name is sarah and i look after the community garden on the east side of town",
    "we started with six small beds and a broken fence",
    "now there are more than forty families growing their own food",
    "it was not always easy",
    "the first winter we lost almost everything to the frost",
    "so what did we learn from that",
    "we learned that you have to plan for the worst weather",
    "i would like to show you a few pictures of the garden",
    "after that we will have some time for your questions",
]


@pytest.fixture(scope="session")
def spoken():
    return SPOKEN


@pytest.fixture(scope="session")
def transcript():
    return " ".join(SPOKEN)


@pytest.fixture(scope="session")
def unpunctuated():
    return Splitter(mode="unpunctuated")
