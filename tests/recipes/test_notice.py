from corpora.sources import Sources
from recipes import notice


def test_the_notice_is_that_of_the_manifest():
    text = notice.NOTICE.read_text("utf-8")
    assert notice.renewed(text, Sources()) == text, "run: python -m recipes.notice"
    assert notice.NOTICE_TEXT.read_text("utf-8") == notice.for_models(text)


def test_every_source_that_ships_is_credited_and_no_other():
    sources = Sources()
    text = notice.credits(sources)
    for name in sources.names(use="ship"):
        assert sources.row(name)["repo"].removeprefix("UniversalDependencies/") in text
    assert "Sequoia" not in text
