"""Each adapter behind its framework's own loaders, with `format="auto"`."""

import pytest

from spacy_sbd.integrations.loaded import format_for
from tests.sample_documents import SAMPLES, STORY, pdf_file

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

LAST = "It runs when the page loads, and nothing of this may be lost."
PAGE = f"""<!DOCTYPE html>
<html><head><title>&lt;script&gt;: The Script element</title></head>
<body><article><h1>Scripts</h1>
<p>Put code in a <code>&lt;script&gt;</code> element. It is a part of every page that moves.</p>
<p>{LAST}</p></article></body></html>
"""
GUIDE = f"# Scripts\n\nName it `__init__`.\n\n`<script>` holds code.\n\n{LAST}\n"
PAGES = ["It rained all day in the north.", "Dr. Lee stayed at home.", "Nobody came to the door."]
VOICES = (
    "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>It rained.\n\n"
    "00:02.000 --> 00:04.000\n<v Bo>We left.\n"
)


@pytest.fixture
def files(tmp_path):
    texts = {"page.html": PAGE, "guide.md": GUIDE, "film.srt": SAMPLES["subtitles"]}
    for name, text in (texts | {"talk.vtt": VOICES}).items():
        (tmp_path / name).write_text(text)
    (tmp_path / "report.pdf").write_bytes(pdf_file(*PAGES))
    return tmp_path


def need(*packages):
    return [pytest.importorskip(name, reason="needs the integrations extra") for name in packages]


def assert_whole(texts):
    assert "<script>" in " ".join(texts) and LAST in " ".join(texts)
    assert "<p>" not in " ".join(texts)


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("a.html", "\ufeff\n<!doctype html><title>A</title>", "html"),
        ("a.html", "<!-- saved -->\n<html><p>One.", "html"),
        ("a.html", '<p class="a">One.</p>\n', "html"),
        ("a.html", "<h1>One</h1>\nTwo.", "html"),
        ("a.html", "<html>: The root element\nWrite <html></html> first.", "text"),
        ("a.html", "Write <b>this</b>.", "text"),
        ("a.md", "One **bold** word.", "markdown"),
        ("a.md", "Pets\n====\n\nCats.", "markdown"),
        ("a.md", "Intro.\r\n\r\n## Pets\r\nCats.", "markdown"),
        ("a.md", "Run it.\n\n# a comment\nmake\n\nName it __init__.", "text"),
        ("a.md", "Run it.\n\n## a comment\nmake\n\n<script> holds code.", "text"),
        ("a.srt", "9:00 to 17:00, as always.", "text"),
        ("a.txt", PAGE, "text"),
    ],
)
def test_auto_reads_markup_only_where_there_is_some(name, text, format):
    assert format_for("auto", text, {"source": name}) == format


class TestLangChain:
    @pytest.fixture
    def load(self, langchain, files):
        loaders, *_ = need("langchain_community.document_loaders", "bs4", "lxml", "pypdf", "pysrt")

        def load(loader, name, size=1000, **settings):
            documents = getattr(loaders, loader)(str(files / name), **settings).load()
            splitter = langchain.SentenceTextSplitter(format="auto", chunk_size=size)
            return splitter.split_documents(documents)

        return load

    @pytest.mark.parametrize("loader", ["BSHTMLLoader", "TextLoader"])
    def test_a_page(self, load, loader):
        chunks = load(loader, "page.html")
        assert_whole([chunk.page_content for chunk in chunks])
        assert chunks[-1].metadata["headings"].endswith("Scripts") == (loader == "TextLoader")

    @pytest.mark.parametrize("mode", ["page", "single"])
    def test_a_pdf(self, load, mode):
        chunks = load("PyPDFLoader", "report.pdf", 35, mode=mode)
        assert [
            (c.page_content, c.metadata["first_page"], c.metadata["last_page"]) for c in chunks
        ] == [(text, page, page) for page, text in enumerate(PAGES, 1)]

    def test_pages_that_the_loader_ran_together_are_not_cited(self, load):
        chunks = load("PyPDFLoader", "report.pdf", 35, mode="single", pages_delimiter="\n")
        assert len(chunks) == 3 and not any("first_page" in c.metadata for c in chunks)

    def test_subtitles(self, load):
        (extracted,), (read,) = load("SRTLoader", "film.srt"), load("TextLoader", "film.srt")
        assert extracted.page_content.endswith(STORY[-1]) and "start_time" not in extracted.metadata
        assert read.page_content.split() == " ".join(STORY).split()
        assert (read.metadata["start_time"], read.metadata["end_time"]) == (1, 7.5)
        assert load("TextLoader", "talk.vtt")[0].metadata["speakers"] == "Ann, Bo"


class TestLlamaIndex:
    @pytest.fixture
    def load(self, llama, files):
        need("llama_index.readers.file", "pypdf")
        from llama_index.core import SimpleDirectoryReader

        def load(name, **settings):
            documents = SimpleDirectoryReader(input_files=[files / name], **settings).load_data()
            return llama.SentenceNodeParser(format="auto", tokenizer=str.split)(documents)

        return load

    @pytest.mark.parametrize("name", ["page.html", "guide.md"])
    def test_markup(self, load, name):
        nodes = load(name)
        assert_whole([node.text for node in nodes])
        assert nodes[-1].metadata["headings"].endswith("Scripts")

    def test_a_page_whose_text_was_extracted(self, load):
        from llama_index.readers.file import HTMLTagReader

        nodes = load("page.html", file_extractor={".html": HTMLTagReader("article")})
        assert_whole([node.text for node in nodes])

    def test_a_pdf(self, load):
        cited = [(node.metadata["first_page"], node.text) for node in load("report.pdf")]
        assert cited == list(enumerate(PAGES, 1))

    def test_a_page_with_a_roman_number_keeps_only_its_label(self, llama):
        page = llama.Document(text=PAGES[0], metadata={"file_name": "a.pdf", "page_label": "iv"})
        (node,) = llama.SentenceNodeParser(format="auto", tokenizer=str.split)([page])
        assert node.metadata == page.metadata

    def test_subtitles(self, load):
        (node,) = load("talk.vtt")
        assert (node.metadata["speakers"], node.metadata["end_time"]) == ("Ann, Bo", 4)


class TestHaystack:
    @pytest.fixture
    def load(self, haystack, files):
        converters, *_ = need(
            "haystack.components.converters", "pypdf", "trafilatura", "mdit_plain"
        )

        def load(converter, name, size=1000):
            documents = getattr(converters, converter)().run([files / name])["documents"]
            splitter = haystack.SentenceDocumentSplitter(format="auto", chunk_size=size)
            return splitter.run(documents)["documents"]

        return load

    @pytest.mark.parametrize("converter", ["HTMLToDocument", "TextFileToDocument"])
    def test_a_page(self, load, converter):
        assert_whole([part.content for part in load(converter, "page.html")])

    @pytest.mark.parametrize("converter", ["MarkdownToDocument", "TextFileToDocument"])
    def test_markdown(self, load, converter):
        (part,) = load(converter, "guide.md")
        assert_whole([part.content])
        assert "Name it __init__." in part.content

    def test_a_pdf(self, load):
        parts = load("PyPDFToDocument", "report.pdf", 35)
        assert [
            (p.content.strip(), p.meta["page_number"], p.meta["first_page"]) for p in parts
        ] == [(text, page, page) for page, text in enumerate(PAGES, 1)]
