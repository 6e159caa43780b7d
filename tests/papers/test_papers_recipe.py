from dataclasses import astuple

import pytest
import spacy

from benchmarks.report import Report
from corpora.sources import Sources
from recipes.papers import __main__ as recipe
from recipes.papers import bench, palmer_hearst, wsj
from recipes.papers.results import add_table, fill_in
from spacy_sbd import Splitter
from spacy_sbd.papers.palmer_hearst.settings import Settings


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("`` It is n't Lee 's , '' he said .", "\"It isn't Lee's,\" he said."),
        ("Sales rose 5 % to $ 3 1\\/2 in the U.S. .", "Sales rose 5% to $3 1/2 in the U.S."),
        (
            "Ask Acme Corp . -LRB- Ohio -RRB- -- or wait ... .",
            "Ask Acme Corp. (Ohio) -- or wait. . . .",
        ),
    ],
)
def test_detokenize(tokens, text):
    assert wsj.detokenize([(token, "") for token in tokens.split()]) == text


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        (("Mr", " Gr", True, False), bench.TITLE),
        (("Co", "'s ", True, False), bench.TITLE),
        (("Co", " Th", True, True), bench.FINAL),
        (("Co", ' "W', True, True), bench.FINAL_QUOTES),
        (("ay", '" h', False, False), bench.QUOTES),
        ((". ", " Th", False, True), bench.ELLIPSIS),
        ((" 1", " Bu", False, False), bench.OTHER),
    ],
)
def test_error_kinds(arguments, kind):
    assert bench.error_kind(*arguments) == kind


def test_tables_replace_those_of_a_page():
    report = Report({})
    add_table(report, "A", "x | y", [["1", "2"]])
    page = fill_in("Text\n\n<!-- table: A -->\n\n| old |\n| --- |\n\nMore\n", report)
    assert page == "Text\n\n<!-- table: A -->\n\n| x | y |\n| --- | ---: |\n| 1 | 2 |\n\nMore\n"
    assert fill_in(page, report) == page


@pytest.mark.slow
def test_the_experiments_write_their_tables_and_plots(documents, lexicon, monkeypatch, tmp_path):
    pytest.importorskip("sklearn", reason="needs the extra `papers`")
    plots = pytest.importorskip("recipes.papers.plots", reason="needs the extra `papers`")
    monkeypatch.setattr(palmer_hearst, "SIZES", (286, 573))
    monkeypatch.setattr(palmer_hearst, "SIDES", ((1, 2),))
    monkeypatch.setattr(palmer_hearst, "EXTRAS", ("rate",))
    monkeypatch.setattr(palmer_hearst, "CATEGORISATIONS", {"paper": ()})
    monkeypatch.setattr(
        Settings.__init__, "__defaults__", astuple(Settings(patience=30, max_epochs=100))
    )
    report = palmer_hearst.Experiments(bench.Bench(documents * 2, lexicon), 1).run()
    report.write(tmp_path, "results")
    plots.draw(report.results, tmp_path)
    assert len(list(tmp_path.glob("*.svg"))) == 2
    (figures, *_) = report.results["runs"].values()
    assert figures["accuracy"] > figures["always a boundary"]
    assert sum(map(sum, report.results["kinds"].values())) == sum(figures["errors"])


def test_detokenized_trees_match_the_raw_articles(mirror):
    sources = Sources(mirror)
    raw = {s for document in wsj.treebank_documents(sources) for s in document.sentences()}
    restored = [wsj.detokenize(s) for a in wsj.parsed_articles(sources).values() for s in a]
    assert sum(sentence in raw for sentence in restored) > 0.98 * len(restored) > 3000
    assert not any(".START" in sentence for sentence in raw)


@pytest.mark.slow
def test_the_saved_pipeline_is_the_network_that_was_measured(mirror, tmp_path):
    sources = Sources(mirror)
    newswire = bench.Bench(wsj.treebank_documents(sources), wsj.brown_lexicon(sources))
    train, cross, test = newswire.split(Settings())
    assert (len(train), len(cross)) == (573, 258)
    assert len({*train, *cross, *test}) == len(newswire.marks)
    trial = newswire.network(Settings())
    assert trial.figures()["accuracy"] > 97
    recipe.save_pipeline(sources, newswire, trial, tmp_path / "pipeline")
    found = Splitter.load(tmp_path / "pipeline").score(newswire.document.text).probabilities
    assert [found[index] for index in test] == trial.outputs.tolist()
    doc = spacy.load(tmp_path / "pipeline")("Dr. Lee joined Acme Corp. in May. He left in June.")
    assert len(list(doc.sents)) == 2


def test_a_missing_mirror_is_named(tmp_path):
    pytest.importorskip("sklearn", reason="needs the extra `papers`")
    with pytest.raises(SystemExit, match="is not a folder"):
        recipe.main(["--mirror", str(tmp_path / "nowhere")])
