import pytest

from benchmarks import documents
from corpora import layouts
from spacy_sbd import Splitter

KNOWN = [
    f"The {place} was surveyed in {year} by an experienced team of {size} from the university."
    for year, size in zip(range(1990, 1999, 3), ("four", "eleven", "twenty"), strict=True)
    for place in ("river", "forest", "valley", "marsh", "island", "harbour", "meadow")
]


def test_every_layout_of_the_real_tools_is_read():
    if missing := layouts.missing_programs():
        pytest.skip(f"needs {', '.join(missing)}")
    (blocks,) = documents.arranged(KNOWN)
    splitter, names = Splitter(), set()
    for name, format, source in documents.sources_of(blocks, 1):
        found = [sentence.text for sentence in splitter.sentences(source, format)]
        assert documents.whole(KNOWN, found) == 100, name
        names.add(name)
    assert names > set(documents.TARGETS)
