import pytest

from spacy_sbd import Splitter
from spacy_sbd.errors import ModelError


def test_what_cannot_be_restored_is_refused():
    with pytest.raises(ModelError, match="train --mode unpunctuated"):
        Splitter("de").restore("wie spät ist es")
    with pytest.raises(TypeError, match="must be a str"):
        Splitter().restore(b"hello")
