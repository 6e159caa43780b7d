import textwrap

import pytest

from corpora import datasets
from corpora.sources import SourceError, Sources
from spacy_sbd.training.corpus.document import Document

TEXT = Document.join(['"Große U.S. firms don\'t pay 3.5%," he said.', "'Why not?'", "..."] * 9)


@pytest.mark.parametrize("document", [TEXT, Document.join(["a " + "b" * 90, "c " * 80])])
def test_wrapping_is_textwraps_and_keeps_the_sentences(document):
    lines = textwrap.wrap(document.text, 72, break_long_words=False)
    assert datasets.wrapped(document).text == "\n".join(lines)
    changed = datasets.crlf(document)
    assert changed.text == "\r\n".join(lines)
    assert [" ".join(s.split()) for s in changed.sentences()] == document.sentences()


def test_upper_case_moves_the_ends_with_the_text():
    assert datasets.map_sentences(TEXT, str.upper).sentences() == [
        sentence.upper() for sentence in TEXT.sentences()
    ]


def test_curly_quotes():
    expected = ["“Große U.S. firms don’t pay 3.5%,” he said.", "‘Why not?’"]
    assert datasets.curly(TEXT).sentences()[:2] == expected


def test_unpunctuated():
    assert datasets.unpunctuated(TEXT, cased=True).sentences()[1] == "Why not"
    expected = ["große u s firms don't pay 3 5 he said", "why not"] * 9
    assert datasets.unpunctuated(datasets.curly(TEXT)).sentences() == expected


def test_unknown_set(tmp_path):
    with pytest.raises(SourceError, match="Choose among news"):
        datasets.load(Sources(tmp_path), "nwes")


def test_every_set_loads(mirror):
    sources = Sources(mirror)
    sizes = {n: sum(len(d.ends) for d in datasets.load(sources, n)) for n in datasets.NAMES}
    assert min(sizes.values()) > 300
    assert {size for name, size in sizes.items() if name.startswith("news")} == {4218}
