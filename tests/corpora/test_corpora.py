import json

import pytest

from corpora import documents as corpora
from corpora.sources import SourceError, Sources


class Given(Sources):
    """The real table of sources, with made-up content."""

    def __init__(self, files):
        super().__init__()
        self.files = files

    def members(self, name):
        yield "file.txt", self.files[name].encode()


def sentences(name, text, **options):
    return [d.sentences() for d in corpora.documents(Given({name: text}), name, **options)]


def conllu(text, comment=""):
    return f"{comment}\n# text = {text}\n1\t{text}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


def test_news_keeps_the_lines_that_end_in_a_mark():
    assert sentences("en/news.txt.gz", 'Headline\nOne.\n"Two?"\n') == [["One.", '"Two?"']]
    (document,) = corpora.held_out(Given({"zh/news.txt.gz": "标题\n好。\n对！"}), "zh")
    assert document.text == "好。对！"


def test_held_out_files_are_not_trained_on_and_read_like_news():
    for lang, name in corpora.HELD_OUT.items():
        sources = Given({name: conllu("Titel") + conllu("En.") + conllu("To.", "# newpar")})
        assert set(sources.names(lang)) - set(corpora.training_names(sources, lang)) == {name}
        assert [document.text for document in corpora.held_out(sources, lang)] == ["En. To."]


def test_has_documents_names_exactly_the_sources_that_can_be_read():
    names = Sources().names("en")
    sources, refused = Given(dict.fromkeys(names, "")), []
    for name in names:
        try:
            corpora.documents(sources, name)
        except SourceError:
            refused.append(name)
        except ValueError:
            pass  # its reader was found, and wants more than an empty file
    assert refused == [name for name in names if not corpora.has_documents(name)] != []


def test_gum_genres():
    text = conllu("A.", "# newdoc id = GUM_news_a") + conllu("B.")
    text += conllu("C.", "# newdoc id = GUM_vlog_c") + conllu("D.")
    assert sentences("en/gum-train.tar.gz", text, genres=corpora.SPOKEN_GENRES) == [["C.", "D."]]
    with pytest.raises(SourceError, match="Only GUM"):
        sentences("en/craft-dev.tar.gz", text, genres=["news"])


def test_earnings_calls():
    rows = ["token|speaker|punctuation", "Well|0|,", "<unk>|0|", "the|0|", "U.S.|0|.", "So|1|…"]
    rows += ["why|1|,", "<inaudible>|1|?", "<laugh>|1|.", "Bye|0|"]
    expected = [["Well, the U.S.", "So… why?", "Bye"]]
    assert sentences("en/earnings22.tar.gz", "\n".join(rows)) == expected


def test_legal_spans_may_overlap():
    record = {"text": "One. Two. Three.", "spans": [[0, 9], [0, 4], [9, 10], [10, 16]]}
    found = sentences("fr/legal-Constitution.jsonl.gz", json.dumps(record))
    assert found == [["One.", "Two.", "Three."]]


def test_sources_without_that_content():
    with pytest.raises(SourceError, match="no sentence ends"):
        corpora.documents(Given({}), "en/inaugural.zip")
    with pytest.raises(SourceError, match="no part-of-speech tags"):
        next(corpora.tagged(Given({}), "en/news.txt.gz"))
    with pytest.raises(SourceError, match="raw text"):
        corpora.raw_texts(Given({}), "en/news.txt.gz")


def test_savelka_leaves_out_the_four_training_decisions(mirror):
    assert len(corpora.documents(Sources(mirror), "en/savelka-scotus.json.gz")) == 16


def test_real_sources(mirror):
    sources = Sources(mirror)
    documents = corpora.documents(sources, "en/en_ewt-ud-test.conllu.gz")
    assert (len(documents), sum(len(d.ends) for d in documents)) == (316, 2077)
    assert len(corpora.raw_texts(sources, "en/state_union.zip")) == 65
    for name in ("en/masc_tagged.zip", "de/de_gsd-ud-dev.conllu.gz", "en/gum-train.tar.gz"):
        assert {tag for _, tag in next(corpora.tagged(sources, name))} - {"other"}
