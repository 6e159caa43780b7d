import gzip
import hashlib
import io
import lzma
import re
import shutil
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from corpora.sources import SourceError, Sources


def md5(data):
    return hashlib.md5(data).hexdigest()


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Serve three small sources from this machine, and return a maker of Sources for them."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("z/", "")
        file.writestr("z/in.txt", "zipped")
    files = {"a.txt": "Café.".encode(), "z.zip": archive.getvalue(), "d/1 x": b"1", "d/2": b"2"}
    (tmp_path / "site/o/r/c/d").mkdir(parents=True)
    for path, data in files.items():
        (tmp_path / "site/o/r/c" / path).write_bytes(data)
    (tmp_path / "sources.tsv").write_text(
        "file\tuse\tlicence\trepo\tcommit\tpath\tmd5\n"
        f"en/a.txt.gz\tship\tCC0\to/r\tc\ta.txt\t{md5(files['a.txt'])}\n"
        f"en/z.zip\tpapers\tCC0\to/r\tc\tz.zip\t{md5(files['z.zip'])}\n"
        "de/d.tar.gz\tship\tCC0\to/r\tc\td/\t\n"
    )
    members = "".join(f"de/d.tar.gz\t{path}\t{md5(files[path])}\n" for path in ("d/1 x", "d/2"))
    (tmp_path / "members.tsv").write_text("file\tmember\tmd5\n" + members)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        upstream = f"http://127.0.0.1:{server.server_port}"
        yield partial(Sources, cache=tmp_path / "cache", upstream=upstream, tables=tmp_path)
        server.shutdown()


def check_content(sources):
    assert sources.text("en/a.txt.gz") == "Café."
    assert list(sources.members("en/z.zip")) == [("z/in.txt", b"zipped")]
    assert list(sources.members("de/d.tar.gz")) == [("d/1 x", b"1"), ("d/2", b"2")]


def test_downloads_once_into_a_cache_that_is_a_mirror(make, tmp_path):
    check_content(make(""))
    shutil.rmtree(tmp_path / "site")
    check_content(make(None))
    check_content(make(tmp_path / "cache"))


def test_a_changed_or_missing_download_is_not_cached(make, tmp_path):
    (tmp_path / "site/o/r/c/d/2").write_text("changed")
    with pytest.raises(SourceError, match="d/2 is not the pinned file"):
        list(make().members("de/d.tar.gz"))
    (tmp_path / "site/o/r/c/a.txt").unlink()
    with pytest.raises(SourceError, match=r"Could not download .*404.*mirror"):
        make().text("en/a.txt.gz")
    assert not list((tmp_path / "cache").glob("*/*.gz"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("en/a.txt.gz", gzip.compress(b"other"), "not the pinned file"),
        ("en/a.txt.gz", gzip.compress(b"other")[:12], "damaged"),
        ("en/z.zip", b"other", "not the pinned file"),
        ("de/d.tar.gz", gzip.compress(b"other"), "damaged"),
        ("de/d.tar.gz", gzip.compress(bytes(10240)), "lacks d/1 x"),
    ],
    ids=["other text", "cut short", "other zip", "no tar", "empty tar"],
)
def test_local_files_are_verified(make, tmp_path, name, content, message):
    path = tmp_path / "cache" / name
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    for sources, remedy in ((make(), "Delete it"), (make(tmp_path / "cache"), "Replace it")):
        with pytest.raises(SourceError, match=f"{message}.*{remedy}"):
            next(sources.members(name))


def test_a_mirror_never_downloads(make, tmp_path):
    with pytest.raises(SourceError, match=r"has no en/a\.txt\.gz"):
        make(tmp_path).text("en/a.txt.gz")
    with pytest.raises(SourceError, match="not a folder"):
        make(tmp_path / "nowhere")


def test_names_and_credit(make):
    sources = make()
    assert sources.names("en", "ship") == ["en/a.txt.gz"]
    assert sources.names(use="ship") == ["en/a.txt.gz", "de/d.tar.gz"]
    assert sources.credit("en/z.zip") == {
        "name": "en/z.zip",
        "source": "https://github.com/o/r",
        "commit": "c",
        "licence": "CC0",
    }
    with pytest.raises(SourceError, match=r"Did you mean en/a\.txt\.gz"):
        sources.text("en/a.txt")
    with pytest.raises(SourceError, match="many files"):
        sources.text("en/z.zip")
    with pytest.raises(SourceError, match="use must be"):
        sources.names("en", "train")


def test_every_source_is_pinned_and_those_shipped_allow_it(tmp_path):
    sources = Sources(tmp_path)
    for row in map(sources.row, sources.names()):
        assert re.fullmatch("[0-9.]+" if ":" in row["repo"] else "[0-9a-f]{40}", row["commit"])
        md5 = row["prepared" if row["file"].endswith(".xz") else "md5"]
        assert row["file"].endswith(".tar.gz") or re.fullmatch("[0-9a-f]{32}", md5)
        assert row["use"] != "ship" or not re.search("NC|LGPL|non-commercial|^none", row["licence"])


@pytest.mark.slow
def test_the_mirror_has_every_source_as_pinned(mirror):
    sources = Sources(mirror)
    for name in sources.names():
        assert next(sources.members(name))


def test_a_prepared_file_is_verified_and_an_extract_needs_a_mirror(make, tmp_path):
    (tmp_path / "sources.tsv").write_text(
        "file\tuse\tlicence\trepo\tcommit\tpath\tmd5\tprepared\n"
        f"en/a.conllu.xz\tship\tCC0\to/r\tc\ta.txt\t{md5('Café.'.encode())}\t{md5(b'slim')}\n"
        f"en/raw-a.txt.xz\tship\tCC0\to/r\tc\td/\t\t{md5(b'slim')}\n"
    )
    assert (
        make().text("en/a.conllu.xz") == make(tmp_path / "cache").text("en/a.conllu.xz") == "Café."
    )
    assert not make().is_available("en/raw-a.txt.xz")
    with pytest.raises(SourceError, match=r"cannot be downloaded: it is an extract.*mirror"):
        make().text("en/raw-a.txt.xz")
    for name in make().names():
        (tmp_path / "cache" / name).write_bytes(lzma.compress(b"slim"))
        assert make().is_available(name) and make().text(name) == "slim"
        (tmp_path / "cache" / name).write_bytes(lzma.compress(b"other"))
        with pytest.raises(SourceError, match="not the pinned file"):
            make().text(name)


@pytest.fixture
def answers(monkeypatch):
    """What the server does with the next requests, and the ranges that were asked of it."""
    script, asked, serve = [], [], SimpleHTTPRequestHandler.do_GET

    def answer(handler):
        asked.append((handler.path.removeprefix("/o/r/c/"), handler.headers["Range"]))
        step = script.pop(0) if script else None
        if step is None:
            return serve(handler)
        status, length, body = step
        handler.send_response(status)
        handler.send_header("Content-Length", str(length))
        handler.end_headers()
        return handler.wfile.write(body)

    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", answer)
    monkeypatch.setattr("corpora.sources.PAUSES", (0, 0))
    return script, asked


CUT, BUSY = (200, 6, b"Ca"), (503, 0, b"")


@pytest.mark.parametrize(
    ("steps", "ranges"),
    [
        ([BUSY, CUT, (206, 4, "fé.".encode())], [None, None, "bytes=2-"]),
        ([CUT], [None, "bytes=2-"]),
        ([(200, 6, b"xx"), (206, 4, "fé.".encode())], [None, "bytes=2-", None]),
        ([CUT, (416, 0, b"")], [None, "bytes=2-", None]),
    ],
    ids=["goes on", "a server without ranges", "a damaged start", "nothing more"],
)
def test_a_download_is_tried_again_from_what_arrived(make, answers, steps, ranges, tmp_path):
    script, asked = answers
    script += steps
    assert make().text("en/a.txt.gz") == "Café."
    assert [wanted for _, wanted in asked] == ranges
    assert [path.name for path in (tmp_path / "cache" / "en").iterdir()] == ["a.txt.gz"]


def test_the_next_run_fetches_only_what_is_missing(make, answers):
    script, asked = answers
    script += [None, BUSY, BUSY, BUSY]
    with pytest.raises(SourceError, match=r"503.*Run again"):
        list(make().members("de/d.tar.gz"))
    asked.clear()
    assert len(list(make().members("de/d.tar.gz"))) == 2
    assert asked == [("d/2", None)]
