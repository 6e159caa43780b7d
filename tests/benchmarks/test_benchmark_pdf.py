import pytest

from benchmarks import pdf
from benchmarks.documents import arranged
from corpora import layouts
from spacy_sbd import Splitter

KNOWN = [
    f"The {place} was surveyed in {year} by an experienced team of {size} from the university."
    for year, size in zip(range(1990, 1999, 3), ("four", "eleven", "twenty"), strict=True)
    for place in ("river", "forest", "valley", "marsh", "island", "harbour", "meadow")
]


def test_the_text_of_every_extractor_is_read():
    if missing := layouts.missing_programs():
        pytest.skip(f"needs {', '.join(missing)}")
    pytest.importorskip("pypdf", "7")  # older ones put spaces into these files' words
    pytest.importorskip("pypdfium2")
    (blocks,) = arranged(KNOWN)
    splitter, sources = Splitter(), dict(pdf.sources_of(blocks, 1))
    assert len(sources) == 6
    for name, source in sources.items():
        assert pdf.whole(KNOWN, [s.text for s in splitter.sentences(source, "pdf")]) == 100, name


def test_mending_is_no_loss_but_a_changed_number_is():
    found = pdf.loss(
        "Gr¨obner's govern\ufffement, Sept.1, 1946", ["Gröbner's government, Sept., 1946"]
    )
    assert dict(found.missing) == {"1": 1}


def test_a_lost_line_is_told_from_a_running_head():
    seen = "Survey 1\nIt rained.\nTotal due\fSurvey 2\nIt snowed.\n2"
    assert pdf.lost_lines(seen, ["It rained.", "It snowed."]) == ["Total due"]
